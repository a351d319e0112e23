"""The names in a Canvas download, and what they show of groups and anonymous grading."""

import re
from collections.abc import Container, Iterable
from functools import partial

from msgspec.structs import replace

from tdlab.staff.download.uploaders import Named, UploadAttempt, Uploader, grouped
from tdlab.staff.spreadsheets.ids import squashed

_AFTER_NAME = (
    r"(?P<late>(?i:LATE_))?(?P<id>[1-9]\d{0,30}|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<attachment>[1-9]\d{0,30})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
# It takes its first match, since the end of a name is the student's to choose.
FORM = re.compile(r"(?:(?=(?i:LATE_)?anon_)|(?P<name>.{0,200}?)_)" + _AFTER_NAME, re.DOTALL)
_NUMBER = re.compile(r"_\d+(?=_)")
_LONGEST_GROUP_NUMBER = 2

# The columns of ids and of groups in the export of a group set.
GROUP_HEADINGS = ("canvas_user_id", "group_name")
NAME_THE_MEMBERS = "Say who is in which group with --groups FILE, and grade again."
ANONYMOUS = (
    "The work was downloaded under anonymous grading, so it matches no row of a gradebook, and "
    "Canvas takes no marks by upload until they are posted. Enter the marks in SpeedGrader, or "
    "post them, download the submissions again and grade those."
)


def students(named: Named, enrolled: Container[str] = ()) -> list[Uploader]:
    read = [(_likeliest(match, enrolled), entry) for match, entry in named]
    found = []
    for student, own in grouped(read, lambda match: match["id"]).items():
        match, entry = own[0]
        found.append(Uploader(student, partial(_attempts, own), match["name"] or None, "canvas"))
        if match.re is not FORM and student not in enrolled:
            found[-1].doubt = (
                f"{entry.name} was read as the work of {match['name']}, with the id {student}. "
                "Give the gradebook as --roster to make sure."
            )
    return found


def is_anonymous(student: str) -> bool:
    return student.startswith("anon_")


def group_labels(labels_and_names: Iterable[tuple[str | None, str | None]]) -> list[str]:
    """A group's upload bears the group's name, beside the id of one of its members.

    A few that do not bear their student's name are only people who have changed it.
    """
    known = [(label, name) for label, name in labels_and_names if label and name]
    others = [label for label, name in known if not _bears_name(label, name)]
    return others if 2 * len(others) >= len(known) else []


def _bears_name(label: str, name: str) -> bool:
    words = [word for word in map(squashed, re.split(r"[\s,]+", name)) if len(word) > 1]
    return any(each in squashed(label) for each in (squashed(name), *words))


def _likeliest(first: re.Match[str], enrolled: Container[str]) -> re.Match[str]:
    """In `team_2_4822_90518_hw.py` a number ends the name. In `li_48_905_2_hw.py` it does not."""
    readings, end = [first], first.end("name")
    while first["name"] and (number := _NUMBER.match(first.string, end)):
        end = number.end()
        if longer := re.fullmatch(rf"(?P<name>.{{{end}}})_{_AFTER_NAME}", first.string, re.DOTALL):
            readings.append(longer)
    readings = [each for each in readings if each["id"] in enrolled] or readings
    if len(readings[0]["id"]) > _LONGEST_GROUP_NUMBER:
        return readings[0]
    # Canvas has numbered many more files than people.
    return max(readings, key=lambda each: int(each["attachment"] or 10**40))


def _attempts(named: Named) -> list[UploadAttempt]:
    """A download holds only the current attempt, so all of a student's files came together."""
    entries = [replace(entry, name=match["file"] or match["entry"]) for match, entry in named]
    attachments = [int(match["attachment"]) for match, _ in named if match["attachment"]]
    is_late = any(match["late"] for match, _ in named)
    return [UploadAttempt(entries, flagged_late=is_late, attachment=max(attachments, default=None))]
