"""Marks that were lost for want of a library or a newer Python, which staff can put right."""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import lru_cache

import msgspec

from tdlab.records.results import ItemResult, Location, SubmissionResult
from tdlab.records.submission import Code

_MISSING_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w{1,100})'")
_ADDED_IN = re.compile(r"added in Python (3\.\d+)")
_THIS_PYTHON = sys.version_info[:2]


class _Place(msgspec.Struct):
    row: int


class _RuffFinding(msgspec.Struct):
    message: str
    location: _Place


def note_what_is_lacking(result: SubmissionResult, code: Code) -> None:
    found = (lack for item in result.items for lack in _lacks(item, code))
    result.lacking = list(dict.fromkeys(found))


def _lacks(item: ItemResult, code: Code) -> Iterator[str]:
    if item.outcome != "crashed":
        return
    if missing := _MISSING_MODULE.search(item.message):
        item.message += (
            f" The grader has no library {missing[1]}, and no file of that name was handed in."
        )
        yield f"the library {missing[1]}"
    elif "SyntaxError" in item.message and (version := _version_needed(code, item.location)):
        item.message += (
            f" That line needs a newer Python, {version} or later, and the grader has "
            f"{_THIS_PYTHON[0]}.{_THIS_PYTHON[1]}."
        )
        yield f"a newer Python ({version} or later)"


def _version_needed(code: Code, location: Location | None) -> str | None:
    if location is None:
        return None
    if location.file == code.file:
        source = next((cell.source for cell in code.cells if cell.number == location.cell), "")
    else:
        source = code.helpers.get(location.file.removesuffix(".py").replace("/", "."), "")
    nearest = min(
        _syntax_errors(source),
        key=lambda each: (abs(each.location.row - location.line), _version_in(each) is not None),
        default=None,
    )
    return _version_in(nearest) if nearest else None


def _version_in(finding: _RuffFinding) -> str | None:
    return added[1] if (added := _ADDED_IN.search(finding.message)) else None


@lru_cache(maxsize=1)
def _syntax_errors(source: str) -> list[_RuffFinding]:
    """Ruff parses every version of Python, and says when each piece of syntax was added."""
    from ruff.__main__ import find_ruff_bin

    options = "check --isolated --no-cache --select E902 --output-format json --target-version"
    command = [find_ruff_bin(), *options.split(), "py{}{}".format(*_THIS_PYTHON), "-"]
    try:
        run = subprocess.run(command, input=source.encode(), capture_output=True, timeout=20)
        return msgspec.json.decode(run.stdout, type=list[_RuffFinding])
    except (subprocess.TimeoutExpired, msgspec.DecodeError):
        return []
