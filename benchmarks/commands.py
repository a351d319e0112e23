"""Time every command on a small and on a large input, and print the table of docs/speed.md.

    python benchmarks/commands.py

Each time is also given as a multiple of `python -c "import numpy, gymnasium, pytest"`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tdlab.records.course import find_course
from tdlab.records.files import write_atomically
from tdlab.staff.build.solution import Solution

COURSE = find_course()
SOLUTIONS = {each.id: Solution(COURSE, each) for each in COURSE.select()}
CLASS_SIZES = (10, 1000)
# One edit of each kind to `targets`: its file, a text there, and what takes that text's place.
EDITS = {
    "a comment in its solution": (
        "solutions/targets/targets.py",
        "@ q\n",
        "@ q  # a dot product\n",
    ),
    "its mistakes": (
        "solutions/targets/mistakes.yaml",
        "\n\n",
        "\n\nhalf-step: {message: Half., edits: [{in: [td_update], change: {alpha: alpha / 2}}]}\n",
    ),
    "a hidden check": ("tests/hidden/targets/test_experiments.py", "NOISE = 0.3", "NOISE = 0.31"),
    "a driver": ("assignments/targets/experiments.py", "episodes // 4", "episodes // 5"),
    "a visible check": ("assignments/targets/test_functions.py", "range(16)", "range(17)"),
    "a helper that most checks use": (
        "assignments/targets/test_functions.py",
        "yield row(rng, size, best)",
        "yield row(rng, size, size - 1 - best)",
    ),
    "its lesson": ("assignments/targets/lesson.md", "\n## ", "\nOne more line.\n\n## "),
    "its hints": ("assignments/targets/hints.yaml", "td_update:", "td_update:  # the first"),
    "its points": ("course.yaml", "td_update: 1", "td_update: 2"),
}
ANSWER = "solutions/targets/targets.py"
# The heading, and a row with a student's number in it.
GRADEBOOKS = {
    "canvas": ("Student,ID,Section,targets (1)", "Student {0},{0},A,"),
    "moodle": (
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade)",
        "Participant {0},Student {0},,20.00,-",
    ),
    "blackboard": ('"Username","targets [Total Pts: 20 Score] |1"', '"{0}",""'),
}


def seconds(arguments: list[str], folder: Path) -> float:
    started = time.perf_counter()
    run = subprocess.run(
        [sys.executable, *arguments], cwd=folder, input="q\n", capture_output=True, encoding="utf-8"
    )
    if run.returncode:
        raise SystemExit(f"{' '.join(arguments)} failed:\n{run.stdout}{run.stderr}")
    return time.perf_counter() - started


class Table:
    def __init__(self, home: Path) -> None:
        imports = ["-c", "import numpy, gymnasium, pytest"]
        self._unit = min(seconds(imports, home) for _ in range(5))
        print(f"The import takes {self._unit:.2f} s.\n")
        print("| Command | Input | Seconds | Imports |\n|---|---|---|---|")

    def time(self, command: str, label: str, folder: Path) -> None:
        taken = seconds(["-m", "tdlab", *command.split()], folder)
        name = " ".join(command.split()[: 1 + command.startswith("export")])
        print(f"| `{name}` | {label} | {taken:.2f} | {taken / self._unit:.1f} |", flush=True)


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    if old not in text:
        raise SystemExit(f"{path} no longer holds {old!r}, which this benchmark edits.")
    write_atomically(path, text.replace(old, new, 1))


def time_edits(table: Table, course: Path) -> None:
    """In a copy of the course. Where the cache is empty, the label says cold."""
    release = "release --out ../handout"
    for command in (release, "verify"):
        os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=course.parent)
        table.time(command, "the whole course, cold", course)
    table.time("verify", "the whole course, unchanged", course)
    edit(course / ANSWER, "float(expectation)", "float(expectation) + 0")
    table.time("verify", "the whole course, after an edit to an answer of `targets`", course)
    table.time(release, "the whole course, after that `verify`", course)
    for label, (name, old, new) in EDITS.items():
        edit(course / name, old, new)
        if label == "a driver":  # or `verify` would ask for it
            seconds(["-m", "tdlab", "figures", "--assignment", "targets"], course)
        table.time("verify", f"the whole course, after an edit to {label}", course)
    edit(course / ANSWER, "float(expectation) + 0", "float(expectation) * 1")
    table.time(release, "the whole course, straight after an edit to an answer", course)


def time_authoring(table: Table, home: Path) -> None:
    table.time("new copy", "the whole course", home)
    time_edits(table, home / "copy")
    table.time("export nbgrader --out ../nbgrader", "the whole course, once built", home / "copy")
    for state in ("once built", "again"):
        table.time("export site --out ../site", f"the whole course, {state}", home / "copy")
    table.time("figures --assignment targets", "`targets`", home / "copy")
    table.time("demo --assignment targets", "`targets`", home)
    table.time("export gradescope --assignment targets --out autograder.zip", "`targets`", home)
    for kind, file in (("qti", "quiz.zip"), ("gift", "quiz.gift"), ("quiz", "quiz.html")):
        table.time(f"export {kind} --out {file}", "the whole bank", home)


def time_student(table: Table, handout: Path) -> None:
    for name, solution in SOLUTIONS.items():
        write_atomically(handout / f"assignments/{name}/{name}.py", solution.as_submitted())
    for command in ("check", "plot", "submit"):
        table.time(f"{command} targets", "`targets`, solved", handout)
        table.time(command, "the whole course, solved", handout)
    edit(handout / "assignments/targets/targets.py", "float(expectation)", "float(expectation) + 0")
    table.time("plot targets", "`targets`, after an answer changed", handout)
    for name in ("targets", "control"):
        table.time(f"play {name}", f"`{name}`, solved", handout)
    seconds(["-m", "tdlab", "release", "--out", "../new.zip"], handout.parent / "copy")
    table.time("update ../new.zip", "the whole course", handout)
    table.time("hint td_update", "one function", handout)
    table.time("practice", "to the first question", handout)
    notebook = handout / "assignments/targets/targets.ipynb"
    content = json.loads(notebook.read_bytes())
    picture = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 500_000}}
    content["cells"][-1] |= {"cell_type": "code", "outputs": [picture] * 100}
    write_atomically(notebook, json.dumps(content))
    table.time("check targets", "beside a notebook of 50 MB", handout)


def time_class(table: Table, folder: Path, size: int) -> None:
    """Stubs, so that the time goes to the reports and not to the checks."""
    students = range(1000, 1000 + size)
    for number in students:
        stub = f"{SOLUTIONS['targets'].stub()}# {number}\n"
        write_atomically(folder / f"class/{number}/targets.py", stub)
    table.time("grade class --out results", f"{size:,} stubs", folder)
    comments = "".join(f"{number},targets,,,,See me.\n" for number in students)
    with (folder / "results/adjustments.csv").open("a", encoding="utf-8") as adjustments:
        adjustments.write(comments)
    table.time("grade class --out results", f"{size:,} pages to write again", folder)
    table.time("similar", f"{size:,} stubs", folder)
    for system, (heading, row) in GRADEBOOKS.items():
        write_atomically(folder / "book.csv", "\n".join([heading, *map(row.format, students)]))
        command = f"export {system} --gradebook book.csv --out {system}.csv"
        table.time(command, f"{size:,} students", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        table = Table(home)
        time_authoring(table, home)
        time_student(table, home / "handout")
        for size in CLASS_SIZES:
            time_class(table, home / str(size), size)
