"""Numbers and student ids, on their way into and out of a spreadsheet."""

import re

from tdlab.records.text import printable

# A spreadsheet set to another separator also starts a cell after a semicolon or a tab.
_FORMULA = re.compile(r'(^|[;\t\n])(?=[\s"]*[=+\-@＝＋－＠])')


def show_number(number: float | None, places: int = 4) -> str:
    return "" if number is None else f"{number:.{places}f}".rstrip("0").rstrip(".")


def read_number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None if it is anything else."""
    is_number = re.fullmatch(r"-?(\d+[.,]?\d*|[.,]\d+)", text)
    return float(text.replace(",", ".")) if is_number else None


def as_text(cell: str | None) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1'", printable(cell, 10_000)) if cell else ""
