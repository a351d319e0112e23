"""Blackboard's Grade Center download: its students, and the columns that take marks."""

import re

from tdlab.staff.download.gradebook import Gradebook, MarksColumn
from tdlab.staff.spreadsheets.tables import Table

_COLUMN = re.compile(r"(?P<title>.+?) *(?:\[(?P<about>[^\[\]]*)\])? *\|(?P<id>\d+)", re.DOTALL)
_POINTS = re.compile(r"[^:]+: *(?P<maximum>\d[\d.,]*) *(?P<display>.*)")
_NOT_IN_POINTS = ("percentage", "letter", "text", "complete/incomplete")


class GradeCenter(Gradebook):
    system = "blackboard"
    awaits_a_mark = re.compile(r"|-|(Needs (Grading|Marking)|In Progress)(\(.*\))?", re.IGNORECASE)

    @classmethod
    def under(cls, table: Table, row: int) -> Gradebook | None:
        column = table.columns(row)
        if "username" in column:
            names = [column.get("first name"), column.get("last name")]
            return cls(table, row, column["username"], names)
        # Translated headings keep their order: last name, first name, username.
        is_translated = len(column) > 3 and any(re.search(r"\|\d+$", each) for each in column)
        return cls(table, row, 2, [1, 0]) if is_translated else None

    def marks_columns(self, asked: str | None) -> list[MarksColumn]:
        columns = []
        for index, heading in enumerate(self.table.rows[self.header_row]):
            if match := _COLUMN.fullmatch(heading.strip()):
                column = MarksColumn(index, match[0], (match["title"], match["id"]))
                if points := _POINTS.fullmatch(match["about"] or ""):
                    column.maximum = points["maximum"]
                    column.takes_points = points["display"].casefold() not in _NOT_IN_POINTS
                # A calculated total says "up to 20".
                if points or not match["about"]:
                    columns.append(column)
        return columns
