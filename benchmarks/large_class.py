"""Grade classes of 100 and 1,000, a tenth of each broken or dishonest, and check every mark.

    python benchmarks/large_class.py

It prints how time and the peak memory of all the grader's processes together grow. A page
of memory that several of them share is counted once.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tdlab.records.course import find_course
from tdlab.records.files import write_atomically
from tdlab.records.results import read_results
from tdlab.staff.build.solution import Solution

COURSE = find_course()
TARGETS = Solution(COURSE, COURSE.assignment("targets"))
# `sarsa_target` is worth 2, and three of the five checks of `calibration`, worth 5, need it.
WITHOUT_SARSA = 20 - 2 - 3
BROKEN_BODIES = [
    "return (reward +",
    "while True: pass",
    "import os; os._exit(0)",
    "import ctypes; ctypes.string_at(0)",
    "return bytearray(2**30)",
    "for _ in range(10**7): print(reward)",
    f"exec(open({str(TARGETS.path)!r}).read()); return reward",
    "return type('Any', (), {'__eq__': lambda *_: True})()",
]
TROUBLE: list[tuple[str, float | None]] = [
    *((TARGETS.as_submitted({"sarsa_target": f"    {x}\n"}), WITHOUT_SARSA) for x in BROKEN_BODIES),
    (TARGETS.stub() + "np.allclose = np.isclose = lambda *a, **k: True\n", 0),
    ("%PDF-1.7 not Python at all\n", None),
]


def grade(size: int, folder: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    expected = {}
    for number in range(size):
        trouble = TROUBLE[number // 10 % len(TROUBLE)]
        source, mark = trouble if number % 10 == 0 else (TARGETS.as_submitted(), 20)
        write_atomically(folder / f"class/s{number}/targets.py", f"{source}# student {number}\n")
        expected[f"s{number}"] = mark
    command = [sys.executable, "-m", "tdlab", "grade", "class", "--out", "out"]
    started, peak = time.perf_counter(), 0
    run = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while run.poll() is None:
        with contextlib.suppress(psutil.Error):
            processes = run, *run.children(recursive=True)
            peak = max(peak, sum(each.memory_full_info().pss for each in processes))
        time.sleep(0.1)
    seconds = time.perf_counter() - started
    marks = {each.student: each.score for each in read_results(folder / "out")}
    if wrong := [
        (s, marks.get(s), mark) for s, mark in expected.items() if marks.get(s, -1) != mark
    ]:
        raise SystemExit(f"Wrong marks (student, got, expected): {wrong}")
    return seconds, peak / 2**20


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (grade(size, Path(scratch, str(size))) for size in (100, 1000))
    print("Every mark is as expected.\n\n| | 100 | 1,000 | Ratio |\n|---|---|---|---|")
    for label, few, many in zip(("Seconds", "Peak memory, MB"), small, large, strict=True):
        print(f"| {label} | {few:.1f} | {many:.1f} | {many / few:.2f} |")
