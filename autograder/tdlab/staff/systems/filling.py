"""Filling in the gradebook that the instructor downloaded from Canvas, Moodle or Blackboard."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from msgspec import Struct

from tdlab.records.errors import UserError
from tdlab.records.results import SubmissionResult
from tdlab.staff.download.gradebook import Gradebook, StudentRow, System, read_gradebook
from tdlab.staff.spreadsheets.cells import read_number, show_number
from tdlab.staff.spreadsheets.ids import match_ids
from tdlab.staff.systems.lms_columns import Column, choose_column
from tdlab.upload.choice import listed

# Where the submissions did not come from the LMS, their folders may be named by one of these.
_OTHER_IDS = ("sis login id", "sis user id", "student id", "id number", "username", "email address")
# Any other word, such as EX, Exempt or N/A, is a decision of the instructor's.
_AWAITS_A_MARK = re.compile(r"|-|(Needs (Grading|Marking)|In Progress)(\(.*\))?", re.IGNORECASE)
_HIDDEN = "Shown as N/A, since it is not assigned to them or its marks are not posted, so left out"

# The marks that were written, each with its row.
Marked = list[tuple[StudentRow, SubmissionResult]]


class Filled(Struct):
    content: bytes
    heading: str
    marked: Marked
    notes: list[str]


def open_gradebook(system: System, path: Path) -> Gradebook:
    gradebook = read_gradebook(path)
    if gradebook.system != system:
        kind = (
            "a plain roster" if gradebook.system == "plain" else f"from {gradebook.system.title()}"
        )
        raise UserError(f"{path} looks like it is {kind}, not a gradebook from {system.title()}.")
    return gradebook


def fill_gradebook(
    gradebook: Gradebook,
    results: list[SubmissionResult],
    title: str,
    column_name: str | None = None,
    scale: bool = False,
) -> Filled:
    """Changes one column, and in it only the cells of students who have a mark."""
    column = choose_column(gradebook, column_name, [results[0].assignment, title])
    maximum = _maximum(column, results, scale)
    rows = _rows_by_student(gradebook, [each.student for each in results])
    if not rows:
        raise UserError(
            f"No one in the gradebook ({listed([each.id for each in gradebook.students])}) is "
            f"in the results ({listed([each.student for each in results])}). "
            "Is it the gradebook for this course and assignment?"
        )

    marked = []
    noted: dict[str, list[str]] = defaultdict(list)
    lock = gradebook.table.columns(gradebook.header_row).get("grade can be changed")
    for result in results:
        who = result.who
        if result.student not in rows:
            noted["In no row of the gradebook, so not exported"].append(who)
        for row in rows.get(result.student, ()):
            old = gradebook.table.cell(row.row, column.index)
            if result.score is None:
                noted["Not graded, so left as they were"].append(who)
            elif gradebook.table.cell(row.row, lock).casefold() == "no":
                noted["Locked in Moodle, so left as they were"].append(who)
            elif gradebook.system == "canvas" and old == "N/A":
                noted[_HIDDEN].append(who)
            elif read_number(old) is None and not _AWAITS_A_MARK.fullmatch(old):
                noted[f"Left as {old!r}; clear the cell to have it filled"].append(who)
            else:
                score = result.score * maximum / result.max_score if maximum else result.score
                new = _write(gradebook, row, column, score)
                marked.append((row, result))
                if read_number(old) not in (None, read_number(new)):
                    noted["Earlier marks replaced"].append(f"{who} from {old} to {new}")

    notes = [f"{note}: {', '.join(students)}." for note, students in noted.items()]
    matched = {row for own in rows.values() for row in own}
    if absent := [row.name or row.id for row in gradebook.students if row not in matched]:
        notes.append(f"With no result, so left as they were: {listed(absent)}.")
    if maximum:
        notes.append(f"The marks are scaled to a maximum of {show_number(maximum)}.")
    if not column.maximum:
        ours = show_number(results[0].max_score)
        notes.append(f"The gradebook states no maximum. Check in the LMS that it is {ours}.")
    return Filled(gradebook.table.to_bytes(), column.heading, marked, notes)


def _maximum(column: Column, results: list[SubmissionResult], scale: bool) -> float | None:
    """The maximum to scale to. None where the marks go in as they are."""
    if not column.maximum:
        if scale:
            raise UserError(f"The gradebook states no maximum for {column.heading!r} to scale to.")
        return None
    # A mark before three last digits separates thousands: an LMS writes at most two decimals.
    theirs = read_number(re.sub(r"[.,](?=\d{3}(\D|$))", "", column.maximum))
    ours = sorted({each.max_score for each in results if each.score is not None} - {theirs})
    if not ours:
        return None
    mismatch = f"{column.heading!r} is out of {column.maximum}, and the marks are out of"
    if not (theirs and ours[0]):
        raise UserError(f"{mismatch} {show_number(ours[0])}. Set the points in the LMS.")
    if not scale:
        raise UserError(
            f"{mismatch} {show_number(ours[0])}. Pass --scale to convert them in proportion, "
            "or change the points in the LMS and download the gradebook again."
        )
    return theirs


def _rows_by_student(gradebook: Gradebook, students: list[str]) -> dict[str, list[StudentRow]]:
    """By the one column of ids that fits best: mixing two could give a mark to a stranger."""
    headings = gradebook.table.columns(gradebook.header_row)
    candidates = [{row: row.id for row in gradebook.students}] + [
        {row: gradebook.table.cell(row.row, headings[name]) for row in gradebook.students}
        for name in _OTHER_IDS
        if name in headings
    ]
    return max((_rows_by_id(ids, students) for ids in candidates), key=len)


def _rows_by_id(ids: dict[StudentRow, str], students: list[str]) -> dict[str, list[StudentRow]]:
    rows = defaultdict(list)
    for row, written in ids.items():
        if written:
            rows[written].append(row)
    matches = match_ids(students, rows)
    claims = Counter(matches.values())
    return {
        student: rows[written]
        for student, written in matches.items()
        # Two people who share an id, or two results for one row, are left to the instructor.
        if len({row.id for row in rows[written]}) == 1
        and (student == written or claims[written] == 1)
    }


def _write(gradebook: Gradebook, row: StudentRow, column: Column, score: float) -> str:
    has_decimal_comma = re.search(r",\d\d?$", column.maximum)
    text = show_number(score).replace(".", "," if has_decimal_comma else ".")
    cells = gradebook.table.rows[row.row]
    cells += [""] * (column.index + 1 - len(cells))
    cells[column.index] = text
    return text
