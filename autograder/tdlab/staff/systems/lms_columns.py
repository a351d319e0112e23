"""Finding an assignment's column, and its maximum, in an LMS's gradebook."""

import re

from msgspec import Struct

from tdlab.records.errors import UserError
from tdlab.staff.download.gradebook import Gradebook
from tdlab.staff.spreadsheets.cells import read_number

_CANVAS = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)", re.DOTALL)
_BLACKBOARD = re.compile(r"(?P<title>.+?) *(?:\[(?P<about>[^\[\]]*)\])? *\|(?P<id>\d+)", re.DOTALL)
_BLACKBOARD_POINTS = re.compile(r"[^:]+: *(?P<maximum>\d[\d.,]*) *(?P<display>.*)")
_NOT_IN_POINTS = ("percentage", "letter", "text", "complete/incomplete")


class Column(Struct):
    index: int
    heading: str
    # What the instructor may call it, in lower case.
    names: set[str]
    # As written, since it shows the decimal mark too. Empty where the file gives none.
    maximum: str = ""
    takes_points: bool = True


def choose_column(gradebook: Gradebook, asked: str | None, assignment_names: list[str]) -> Column:
    """The column asked for, or named like the assignment, or else the only one if it is empty."""
    columns = _columns(gradebook, asked)
    if not columns:
        raise UserError(
            "The gradebook has no column that takes points for an assignment. Create the "
            "assignment in the LMS, graded in points, and download the gradebook again."
        )
    wanted = {name.strip().casefold() for name in ([asked] if asked else assignment_names)}
    found = [each for each in columns if each.names & wanted]
    if not found and not asked and len(columns) == 1:
        cells = (gradebook.table.cell(row.row, columns[0].index) for row in gradebook.students)
        # A worksheet belongs to one assignment. Elsewhere, marks may be another's.
        if gradebook.system == "moodle" or all(read_number(cell) is None for cell in cells):
            found = columns
    if len(found) != 1:
        problem = "Several columns are" if found else "No column is"
        choices = "".join(f"\n  {each.heading}" for each in found or columns)
        raise UserError(
            f"{problem} called {asked or assignment_names[0]!r}. Choose one with --column:{choices}"
        )
    if not found[0].takes_points:
        raise UserError(
            f"{found[0].heading!r} does not take a score in points. Set it to show a score in "
            "the LMS, and download the gradebook again."
        )
    return found[0]


def _columns(gradebook: Gradebook, asked: str | None) -> list[Column]:
    if gradebook.system == "moodle":
        return _moodle_columns(gradebook, asked)
    is_canvas = gradebook.system == "canvas"
    columns = []
    for index, written in enumerate(gradebook.table.rows[gradebook.header_row]):
        if match := (_CANVAS if is_canvas else _BLACKBOARD).fullmatch(written.strip()):
            names = {name.casefold() for name in (match[0], match["title"].strip(), match["id"])}
            column = Column(index, match[0], names)
            if is_canvas:
                column.maximum = _points_possible(gradebook, index)
            elif match["about"]:
                # A calculated total says "up to 20".
                points = _BLACKBOARD_POINTS.fullmatch(match["about"])
                if points is None:
                    continue
                column.maximum = points["maximum"]
                column.takes_points = points["display"].casefold() not in _NOT_IN_POINTS
            columns.append(column)
    return columns


def _points_possible(gradebook: Gradebook, column: int) -> str:
    """It is the one number in Canvas's column that is no student's."""
    rows = set(range(gradebook.header_row + 1, len(gradebook.table.rows)))
    others = sorted(rows - {each.row for each in (*gradebook.students, *gradebook.test_students)})
    cells = (gradebook.table.cell(row, column) for row in others)
    return next((cell for cell in cells if re.fullmatch(r"\d[\d.,]*", cell)), "")


def _moodle_columns(gradebook: Gradebook, asked: str | None) -> list[Column]:
    table, header = gradebook.table, gradebook.header_row
    headings = table.columns(header)
    if "scale" in headings:
        return []

    def cells(index: int) -> list[str]:
        return [table.cell(row.row, index) for row in gradebook.students]

    # In any language, the grade is followed by the maximum, which is the same in every row.
    before_maximum = [
        each
        for each in sorted(headings.values())
        if len(set(after := cells(each + 1))) == 1 and read_number(after[0])
    ]
    index = headings.get((asked or "").casefold(), headings.get("grade"))
    if index is None and not before_maximum:
        return []
    index = before_maximum[-1] if index is None else index
    heading = table.cell(header, index)
    maximum = next(filter(read_number, cells(headings.get("maximum grade", index + 1))), "")
    return [Column(index, heading, {heading.casefold()}, maximum)]
