"""The names in a Moodle download, and what the grading worksheet adds to them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from tdlab.records.origin import Origin
from tdlab.records.submission import Submission
from tdlab.records.times import read_clock_time
from tdlab.staff.download.gradebook import Gradebook, StudentRow
from tdlab.staff.download.uploaders import Named, UploadAttempt, Uploader, grouped
from tdlab.staff.spreadsheets.ids import squashed
from tdlab.upload.tree import Entry, Folder

# The default group, of those who are in no other, has no id.
FORM = re.compile(
    r"(?P<name>[^_]*)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?",
    re.DOTALL,
)
_TIME = "%A, %d %B %Y, %I:%M %p"
_PARTS = re.compile(r"\s-(?:\s|$)")
# Translations of "Draft (not submitted)" keep its brackets.
_NOT_SUBMITTED = re.compile(r"[(（]|^reopened", re.IGNORECASE)


def students(named: Named) -> list[Uploader]:
    return [
        Uploader(student, partial(_attempts, own), own[0][0]["name"], "moodle")
        for student, own in grouped(named, lambda match: match["id"] or match["name"]).items()
    ]


def lacks_worksheet(origin: Origin | None) -> bool:
    return bool(origin and origin.system == "moodle" and origin.status is None and not origin.group)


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


class Worksheet:
    """Its headings may be translated, so a column is also known by what it holds."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._table = gradebook.table
        self._rows = {row.id: row for row in gradebook.students}
        self._headings = gradebook.table.columns(gradebook.header_row)
        columns = sorted(self._headings.values())[1:]
        with_parts = (each for each in columns if all(map(_PARTS.search, self._cells(each))))
        self._status = self._headings.get("status", next(with_parts, None))
        # The times of the submission and of the grade, in that order, differ by a bracketed word.
        times = sorted(column for name, column in self._headings.items() if name.endswith(")"))
        self._time = self._headings.get(
            "last modified (submission)", times[-2] if len(times) > 1 else None
        )
        self.unread_times: list[str] = []

    def groups(self, labels: Iterable[str]) -> dict[str, str]:
        """Each participant's group, if it is a team assignment. `labels` name the uploads."""
        column = self._headings.get("group")
        if "identifier" not in self._headings and self._status:
            named = set(map(squashed, labels)) - {""}
            after = self._status + 1
            column = after if named & set(map(squashed, self._cells(after))) else column
        cells = zip(self._rows, self._cells(column), strict=True)
        return {student: group for student, group in cells if group}

    def is_named(self, student: str, label: str) -> bool:
        """Whether an upload's label ends in this participant's own name."""
        row = self._rows.get(student)
        return bool(row and row.name and squashed(label).endswith(squashed(row.name)))

    def shows_work(self, student: str) -> bool:
        row = self._rows.get(student)
        return bool(row and self._time_of(row) and not self._status_of(row).startswith("No sub"))

    def add_to(self, submission: Submission) -> None:
        """Give a submission its time and its status."""
        if not (submission.origin and (row := self._rows.get(submission.student))):
            return
        status = self._status_of(row)
        extension = re.search(r"Extension granted until: (.+?)(?: -(?: |$)|$)", status)
        submission.submitted_at = self._read_time(self._time_of(row))
        submission.flagged_late = bool(re.search(r"\blate\b", status))
        state = _PARTS.split(status)[0].strip()
        submission.origin = replace(
            submission.origin,
            status=state,
            is_draft=bool(_NOT_SUBMITTED.search(state)),
            extended_to=self._read_time(extension[1]) if extension else None,
        )

    def _cells(self, column: int | None) -> list[str]:
        return [self._table.cell(row.row, column) for row in self._rows.values()]

    def _status_of(self, row: StudentRow) -> str:
        return " ".join(self._table.cell(row.row, self._status).split())

    def _time_of(self, row: StudentRow) -> str:
        return " ".join(self._table.cell(row.row, self._time).split()).strip("-")

    def _read_time(self, text: str) -> datetime | None:
        with suppress(ValueError):  # Moodle's own form first, since the general reader is slow.
            return datetime.strptime(text, _TIME)
        try:
            return read_clock_time(text) if text else None
        except ValueError as problem:
            self.unread_times.append(str(problem))
            return None
