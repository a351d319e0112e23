"""Finds the students in a Canvas, Moodle or Blackboard gradebook, or in a plain roster."""

import re
from collections import Counter
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tdlab.records.errors import UserError
from tdlab.staff.spreadsheets.tables import Table, read_table

System = Literal["canvas", "moodle", "blackboard", "plain"]

# "Participant 5531", in any language.
_PARTICIPANT = re.compile(r"(\D{2,}?)\s*([1-9]\d*)")
# A worksheet has at least: identifier, status, grade, maximum, lock, two dates.
_WORKSHEET_WIDTH = 6
_BLACKBOARD_COLUMN = re.compile(r"\|\d+$")


class StudentRow(Struct, frozen=True):
    row: int  # an index into `table.rows`
    id: str  # as in the same system's download of submissions
    name: str | None


class Gradebook(Struct):
    system: System
    table: Table
    header_row: int
    students: list[StudentRow]
    # The account behind Canvas's Student View, which is no one.
    test_students: list[StudentRow] = []


class _Layout(Struct):
    system: System
    header_row: int
    id_column: int
    name_columns: list[int | None]


def read_gradebook(path: Path) -> Gradebook:
    table = read_table(path)
    layouts = (_layout_by_headings(table, row) for row in range(len(table.rows)))
    layout = next(filter(None, layouts), None) or _translated_worksheet(table)
    if layout is None:
        raise UserError(
            f"{path} has no column of students. Use Canvas's gradebook export (Student, ID), "
            "the Moodle assignment's grading worksheet (Identifier), Blackboard's download "
            "(Username), or a table with a column headed `student`."
        )
    heading = table.cell(layout.header_row, layout.id_column)
    students = []
    for row in range(layout.header_row + 1, len(table.rows)):
        written = table.cell(row, layout.id_column)
        if written in ("", heading):
            continue
        student = _student_id(written, layout.system)
        if student is None:
            raise UserError(f"{path}, row {row + 1}: {written!r} is not an id under {heading!r}.")
        name = " ".join(
            word for each in layout.name_columns for word in table.cell(row, each).split()
        )
        students.append(StudentRow(row, student, name or None))
    tests = [row for row in students if _is_test_student(row, table, layout)]
    students = [row for row in students if row not in tests]
    if not students:
        raise UserError(f"{path} lists no students under {heading!r}.")
    return Gradebook(layout.system, table, layout.header_row, students, tests)


def canvas_id(written: str) -> str | None:
    """A spreadsheet may have formatted the number: 4821.00 or 4,821."""
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:[.,]00?)?", written)
    return re.sub(r"\D", "", number[1]) if number else None


def _is_test_student(row: StudentRow, table: Table, layout: _Layout) -> bool:
    """A person of that name would have an id in the registrar's system."""
    return (
        layout.system == "canvas"
        and (row.name or "").casefold() in ("student, test", "test student")
        and not table.cell(row.row, table.columns(layout.header_row).get("sis user id"))
    )


def _layout_by_headings(table: Table, row: int) -> _Layout | None:
    column = table.columns(row)
    split_name = [column.get("first name"), column.get("last name")]
    if "id" in column and (
        column.keys() & {"sis user id", "sis login id"}
        or ("section" in column and column.keys() & {"student", "lastname"})
        or (table.cell(row, 0), table.cell(row, 1)) == ("Student", "ID")
    ):
        names = [column.get(heading) for heading in ("student", "firstname", "lastname")]
        return _Layout("canvas", row, column["id"], names)
    if "student" in column:
        name = column.get("name", column.get("full name"))
        return _Layout("plain", row, column["student"], split_name if name is None else [name])
    if "identifier" in column:
        return _Layout("moodle", row, column["identifier"], [column.get("full name")])
    if "username" in column:
        return _Layout("blackboard", row, column["username"], split_name)
    if any(_BLACKBOARD_COLUMN.search(heading) for heading in column) and len(column) > 3:
        # Translated headings, in Blackboard's fixed order: last name, first name, username.
        return _Layout("blackboard", row, 2, [1, 0])
    return None


def _translated_worksheet(table: Table) -> _Layout | None:
    """Moodle translates the headings, so go by the rows that start with a participant."""
    words = {
        row: match[1]
        for row, cells in enumerate(table.rows)
        if len(cells) >= _WORKSHEET_WIDTH
        and any(cells[1:])
        and (match := _PARTICIPANT.fullmatch(table.cell(row, 0)))
    }
    if not words:
        return None
    [(usual, _)] = Counter(words.values()).most_common(1)
    rows = [row for row, word in words.items() if word == usual]
    headers = [row for row in range(rows[0]) if len(table.columns(row)) >= _WORKSHEET_WIDTH]
    if not headers:
        return None
    # Under blind marking the second column holds a status, which repeats, and not a name.
    has_names = 2 * len({table.cell(row, 1) for row in rows}) > len(rows)
    return _Layout("moodle", headers[-1], 0, [1] if has_names else [])


def _student_id(written: str, system: System) -> str | None:
    if system == "moodle":
        participant = _PARTICIPANT.fullmatch(written)
        return participant[2] if participant else None
    return canvas_id(written) if system == "canvas" else written
