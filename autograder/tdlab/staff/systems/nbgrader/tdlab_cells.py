"""The `%tdlab ASSIGNMENT ITEM` cells of this notebook. Keep this file beside it.

They run the visible checks on the saved notebook, and need only the `tdlab` of a handout. They
are magics, and not calls, so that grading the notebook passes over them.
"""

import atexit
import os
import shutil
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

import msgspec

from tdlab.notebook import Tutor
from tdlab.records.course import load_course
from tdlab.records.files import write_atomically

# The handout's files for this assignment, packed so that nobody takes its stub for their work.
VISIBLE_CHECKS = "visible_checks.bin"
# A variable that is set while `nbgrader autograde` takes these cells' marks from the hidden checks.
MARKED_ELSEWHERE = "TDLAB_MARKED_ELSEWHERE"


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
    folder, unpacked = Path(__file__).resolve().parent, Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, unpacked, ignore_errors=True)
    packed = zlib.decompress((folder / VISIBLE_CHECKS).read_bytes())
    for name, content in msgspec.msgpack.decode(packed, type=dict[str, bytes]).items():
        write_atomically(unpacked / name, content)
    course = load_course(unpacked)
    tutors = {each.id: Tutor(each.id, course, folder) for each in course.select()}

    def tdlab(line: str) -> float:
        assignment, item = line.split()
        return tutors[course.assignment(assignment).id].points(item)

    shell.register_magic_function(tdlab)
