"""The names in a Moodle download."""

import re
from functools import partial

from msgspec.structs import replace

from tdlab.staff.download.uploaders import Named, UploadAttempt, Uploader, grouped
from tdlab.upload.tree import Entry, Folder

# The default group, of those who are in no other, has no id.
FORM = re.compile(
    r"(?P<name>[^_]*)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?",
    re.DOTALL,
)


def students(named: Named) -> list[Uploader]:
    """Moodle numbers its groups apart from its participants."""
    return [
        Uploader(
            student, partial(_attempts, own), own[0][0]["name"], "moodle", has_personal_id=False
        )
        for student, own in grouped(named, lambda match: match["id"] or match["name"]).items()
    ]


def _attempts(named: Named) -> list[UploadAttempt]:
    """No attempt at all, for a student who only typed into the online text box."""
    files = [(match["file"], entry) for match, entry in named if match["plugin"] == "file"]
    entries: list[Entry] = []
    for name, entry in files:
        if isinstance(entry, Folder) and not name:
            entries += entry.entries()
        else:
            entries.append(replace(entry, name=name or entry.name))
    return [UploadAttempt(entries)] if files else []
