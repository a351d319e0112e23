"""Reads the code of a .py file or a notebook, whichever the content shows it to be."""

import itertools
import re

import msgspec
from msgspec import Raw, Struct

from tdlab.records.decoding import BOM, to_text, unix_lines
from tdlab.records.submission import Cell
from tdlab.source.kinds import disguised_kind
from tdlab.source.limits import MAX_CELLS, MAX_CODE_MB, MB, Unreadable
from tdlab.source.magics import undo_export

_TOO_MUCH_CODE = f"holds more than {MAX_CODE_MB} MB of code, the limit for one file"
# The optional bytes are a BOM, and the zeros of UTF-16.
_NOTEBOOK_START = re.compile(rb'[\xef\xbb\xbf\xff\xfe\s\0]*\{[\s\0]*(?:"|$)')
# Found in real outputs, but not valid JSON: Python's NaN, and half of an emoji that was cut off.
_NOT_JSON = re.compile(r"(?:NaN|-?Infinity)(?=,?\n)|(?<!\\)\\ud[89ab]\w\w(?!\\ud[c-f])")
# A function's definition at the start of a line, in a cell's undecoded JSON.
_DEFINITION = re.compile(rb'(?:"|\\n) *(?:def|class) +\w+ *[(:]')
_LONGEST_MISPLACED_CODE = 20_000
_MOST_REPAIRS = 100_000


def read_cells(content: bytes) -> list[Cell]:
    """The code as it was written, magics included."""
    if _NOTEBOOK_START.match(content):
        return _notebook_cells(content.removeprefix(BOM.encode()))
    return [Cell(read_source(content))]


def read_source(content: bytes) -> str:
    if kind := disguised_kind(content):
        raise Unreadable(f"is really {kind}, not Python code or a notebook")
    if len(content) > MAX_CODE_MB * MB:
        raise Unreadable(_TOO_MUCH_CODE)
    source = to_text(content)
    if "\0" in source:
        raise Unreadable("is not text")
    return undo_export(source)


def _notebook_cells(content: bytes) -> list[Cell]:
    try:
        try:
            return _decode(content)
        except msgspec.ValidationError:
            raise
        except (msgspec.DecodeError, UnicodeDecodeError):
            return _decode(_NOT_JSON.sub("null", to_text(content), _MOST_REPAIRS).encode())
    except msgspec.ValidationError as error:
        raise Unreadable(f"is not a notebook of format 4 ({error})") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable("is a truncated or damaged notebook") from error


def _decode(content: bytes) -> list[Cell]:
    """Outputs are skipped unread, and the limits apply while decoding, so memory stays small."""
    count = itertools.count(1)

    class StoredCell(Struct):
        cell_type: str = "code"
        source: Raw = Raw(b'""')

        def __post_init__(self) -> None:
            if next(count) > MAX_CELLS:
                raise Unreadable(f"has more than {MAX_CELLS:,} cells, the limit")

    class Notebook(Struct):
        cells: list[StoredCell]

    stored = list(enumerate(msgspec.json.decode(content, type=Notebook).cells, start=1))
    code = [(number, cell.source) for number, cell in stored if cell.cell_type == "code"]
    if sum(len(source) for _, source in code) > MAX_CODE_MB * MB:
        raise Unreadable(_TOO_MUCH_CODE)
    cells = [Cell(_source_text(source), number) for number, source in code]
    for number, cell in stored:
        if cell.cell_type != "code" and _is_misplaced_code(cell.source):
            cells.append(Cell(_source_text(cell.source), number, is_code=False))
    return sorted(cells, key=lambda cell: cell.number or 0)


def _is_misplaced_code(source: Raw) -> bool:
    return len(source) < _LONGEST_MISPLACED_CODE and bool(_DEFINITION.search(source))


def _source_text(source: Raw) -> str:
    lines = msgspec.json.decode(source, type=str | list[str] | None)
    return unix_lines("".join(lines or ""))
