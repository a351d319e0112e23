"""Writing the course folder: nbgrader's settings, and a source notebook for each assignment."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.files import write_atomically
from tdlab.staff.build.handout import Files, handout_files
from tdlab.staff.build.leaks import Scanner
from tdlab.staff.build.notebook import NotebookCell, code_cells, lesson_cells
from tdlab.staff.build.solution import Solution
from tdlab.staff.systems.nbgrader.cells import CheckCell, nbgrader_metadata
from tdlab.staff.systems.nbgrader.settings import write_settings
from tdlab.staff.systems.nbgrader.tdlab_cells import VISIBLE_CHECKS
from tdlab.staff.written_files import WrittenFiles

_EXTENSION = Path(__file__).with_name("tdlab_cells.py")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg")
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_INSTRUCTIONS = """\
## Your code

The checks need the `tdlab` of your handout. Run the next cell first. Then write each function, \
**save the notebook**, and run the check under it: a check reads the saved file. It shows the \
points that the visible checks give. Grading adds hidden checks."""


def write_course(course: Course, assignments: list[Assignment], out: Path) -> list[str]:
    """Add what is missing, and give a note on each thing that was left as it stood."""
    course.require_private_parts(assignments)
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. Give a folder for the nbgrader course.")
    support = {each.id: _support_files(course, each) for each in assignments}
    notebooks = {each.id: _notebook(course, each) for each in assignments}
    WrittenFiles(out, "export nbgrader", _is_support_file).write(
        {f"source/{name}/{file}": own[file] for name, own in support.items() for file in own}
    )
    notes = list(write_settings(course, out))
    for name, notebook in notebooks.items():
        path = out / "source" / name / f"{name}.ipynb"
        if not path.exists():
            write_atomically(path, notebook)
        elif path.read_bytes() != notebook:
            notes.append(f"Kept {path}, which differs from the course. Delete it to get a new one.")
    return notes


def _is_support_file(path: Path) -> bool:
    return path.name in (_EXTENSION.name, VISIBLE_CHECKS)


def _support_files(course: Course, assignment: Assignment) -> Files:
    """What students get beside the notebook."""
    handout = handout_files(course, [assignment])
    public = {
        name: content
        for name, content in handout.items()
        if name == "course.yaml" or name.startswith("assignments/")
    }
    if leaks := Scanner(course).leaks(public):
        raise UserError("\n".join(["Nothing was written, since students would get:", *leaks]))
    own = f"assignments/{assignment.id}/"
    return {name.removeprefix(own): public[name] for name in public if name.endswith(_IMAGES)} | {
        _EXTENSION.name: _EXTENSION.read_bytes(),
        VISIBLE_CHECKS: zlib.compress(msgspec.msgpack.encode(public)),
    }


def _notebook(course: Course, assignment: Assignment) -> bytes:
    cells = list(_cells(course, assignment))
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"  # not random, so that an unchanged export is the same file
    notebook = new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    return f"{nbformat.writes(notebook)}\n".encode()


def _cells(course: Course, assignment: Assignment) -> Iterator[NotebookNode]:
    def check(item: str) -> NotebookNode:
        return CheckCell(item, assignment.points[item], assignment.id, item).node()

    lesson = course.public_folder(assignment.id) / "lesson.md"
    before, after = lesson_cells(lesson.read_text(encoding="utf-8-sig"))
    yield from map(_node, before)
    yield new_markdown_cell(_INSTRUCTIONS)
    locked = nbgrader_metadata("load-checks", locked=True)
    yield new_code_cell(f"%load_ext {_EXTENSION.stem}", metadata=locked)
    solution = Solution(course, assignment)
    answers = {c.exercise: c.source for c in code_cells(solution.source, assignment.functions)}
    # The stub's cells, since the solution also has the exercises that course.yaml leaves out.
    for cell in code_cells(solution.stub(), assignment.functions):
        if cell.exercise:
            metadata = nbgrader_metadata(f"{cell.exercise}-answer", solution=True)
            yield new_code_cell(answers[cell.exercise], metadata=metadata)
            yield check(cell.exercise)
        else:
            yield _node(cell)
    if assignment.experiments:
        yield new_markdown_cell("## Experiments\n\nThese run on the functions above.")
    yield from map(check, assignment.experiments)
    yield from map(_node, after)


def _node(cell: NotebookCell) -> NotebookNode:
    is_code = cell.kind == "code"
    node: NotebookNode = new_code_cell(cell.source) if is_code else new_markdown_cell(cell.source)
    return node
