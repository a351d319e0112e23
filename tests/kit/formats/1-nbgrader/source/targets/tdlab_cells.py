"""The `%tdlab ASSIGNMENT ITEM` cells of this notebook. Keep this file beside it.

They run the visible checks on the saved notebook, and need only the `tdlab` of a handout. They
are magics, and not calls, so that grading the notebook passes over them.
"""

import os
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

import msgspec

from tdlab.intake.work import read_work
from tdlab.records.course import load_course
from tdlab.records.files import write_atomically
from tdlab.records.results import SubmissionResult
from tdlab.student.as_text import item_as_text
from tdlab.student.checker import with_checker
from tdlab.student.work import Work

# The handout's files for this assignment, packed so that nobody takes its stub for their work.
VISIBLE_CHECKS = "visible_checks.bin"
# A variable that is set while `nbgrader autograde` takes these cells' marks from the hidden checks.
MARKED_ELSEWHERE = "TDLAB_MARKED_ELSEWHERE"


class Checks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unpacked = tempfile.TemporaryDirectory()
        packed = zlib.decompress((folder / VISIBLE_CHECKS).read_bytes())
        for name, content in msgspec.msgpack.decode(packed, type=dict[str, bytes]).items():
            write_atomically(Path(self._unpacked.name, name), content)
        self._course = load_course(Path(self._unpacked.name))
        self._latest: tuple[Work, SubmissionResult] | None = None

    def show(self, line: str) -> float:
        """nbgrader reads the value as the cell's points, and shows a student only stderr."""
        assignment, name = line.split()
        result = self._result(assignment)
        item = next((each for each in result.items if each.name == name), None)
        hidden_only = self._course.assignment(assignment).experiments
        if item is None and not result.reason and name in hidden_only:
            print(f"{name} has no visible check. It is marked in grading.", flush=True)
            return float(hidden_only[name])
        if item is None:
            print(result.reason or f"{assignment} has no item {name}.", file=sys.stderr, flush=True)
            return 0.0
        stream = sys.stdout if item.outcome == "passed" else sys.stderr
        print(item_as_text(item), file=stream, flush=True)
        return float(item.score)

    def _result(self, name: str) -> SubmissionResult:
        assignment = self._course.assignment(name)
        work = Work(assignment, self._folder, read_work(self._folder, assignment))
        if self._latest is None or self._latest[0] != work:
            self._latest = work, with_checker(self._course, [assignment], lambda c: c.check(work))
        return self._latest[1]


def load_ipython_extension(shell: Any) -> None:
    if os.environ.get("NBGRADER_EXECUTION") == "autograde" and MARKED_ELSEWHERE not in os.environ:
        # An exception would be scored as a zero. A dead kernel leaves the work unmarked.
        print(
            "These cells are marked by tdlab, which this run's nbgrader_config.py has not set up. "
            "Run `tdlab export nbgrader --out .` in the nbgrader course, and autograde there.",
            file=sys.__stderr__,
            flush=True,
        )
        os._exit(1)
    shell.register_magic_function(Checks(Path(__file__).resolve().parent).show, "line", "tdlab")
