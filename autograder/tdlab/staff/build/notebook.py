"""An assignment as a notebook: its lesson and its code, cut into cells."""

import ast
import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from tdlab.records.course import Assignment
from tdlab.staff.build.template import fill

# A heading inside a fenced block is none, so fences are matched too, and passed over.
_HEADING = re.compile(r"^```.*?^```|^(## )", re.MULTILINE | re.DOTALL)


class NotebookCell(NamedTuple):
    kind: Literal["markdown", "code"]
    source: str
    # The exercise that a code cell defines. None for imports and whatever else is given.
    exercise: str | None = None


def lesson_cells(lesson: str) -> tuple[list[NotebookCell], list[NotebookCell]]:
    """One cell for each section: those up to the end of "Tasks", and those after the code."""
    cuts = [match.start() for match in _HEADING.finditer(lesson) if match[1]]
    sections = [lesson[a:b].strip() for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    cells = [NotebookCell("markdown", section) for section in sections if section]
    tasks = (n for n, cell in enumerate(cells, 1) if cell.source.startswith("## Tasks"))
    end = next(tasks, len(cells))
    return cells[:end], cells[end:]


def code_cells(source: str, exercises: Collection[str]) -> list[NotebookCell]:
    """Cut a stub or a solution, markers and all, so that each exercise has a cell of its own.

    The file's docstring becomes a first cell of Markdown.
    """
    module, lines = ast.parse(source), source.split("\n")
    cells, done = [], 0
    if docstring := ast.get_docstring(module):
        cells.append(NotebookCell("markdown", docstring))
        done = module.body[0].end_lineno or 0
    for node in module.body:
        if isinstance(node, ast.FunctionDef) and node.name in exercises:
            start = min([node.lineno, *(each.lineno for each in node.decorator_list)]) - 1
            end = node.end_lineno or node.lineno
            # A closing marker is a comment, so it lies past the last statement.
            while end < len(lines) and lines[end][:1] in ("", " ", "\t"):
                end += 1
            cells.append(NotebookCell("code", "\n".join(lines[done:start]).strip()))
            cells.append(NotebookCell("code", "\n".join(lines[start:end]).strip(), node.name))
            done = end
    cells.append(NotebookCell("code", "\n".join(lines[done:]).strip()))
    return [cell for cell in cells if cell.source]


def student_notebook(
    assignment: Assignment, lesson: str, source: str, captions: Mapping[str, str]
) -> bytes:
    """The lesson around the code, with a check under each exercise and a cell for each plot."""
    cells = _student_cells(assignment, lesson, source, captions)
    notebook = {
        "cells": [_stored(cell, f"cell-{number}") for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _student_cells(
    assignment: Assignment, lesson: str, source: str, captions: Mapping[str, str]
) -> Iterator[NotebookCell]:
    before, after = lesson_cells(lesson)
    yield from before
    yield NotebookCell(
        "markdown",
        "## Your code\n\nFirst run every code cell from here down to the first function: they set "
        "up the checks and do the imports. Then write each function, run its cell, and run the "
        'check under it. `tutor.hint("NAME")` gives a hint for a function.',
    )
    yield NotebookCell("code", fill("colab", assignment=assignment.id).strip())
    yield NotebookCell(
        "code", f'from tdlab.notebook import Tutor\n\ntutor = Tutor("{assignment.id}")'
    )
    for cell in code_cells(source, assignment.functions):
        text = cell.source.replace(f"`tdlab check {assignment.id}`", "the check under it")
        yield cell._replace(source=text) if cell.kind == "markdown" else cell
        if cell.exercise:
            yield NotebookCell("code", f'tutor.check("{cell.exercise}")')
    yield NotebookCell(
        "markdown", "## Your results\n\nThis checks everything, experiments included."
    )
    yield NotebookCell("code", "tutor.check()")
    for name, caption in captions.items():
        yield NotebookCell("markdown", caption)
        yield NotebookCell("code", f'tutor.plot("{name}")')
    yield from after
    yield NotebookCell(
        "markdown",
        "## Handing in\n\nSave this notebook, run `tutor.check()` once more, and hand in the file. "
        "On Colab, get it with File > Download > Download .ipynb.\n\n"
        "If your code imports a `.py` file of your own, the notebook alone is not enough. In a "
        f"terminal, run `tdlab submit {assignment.id}`, and hand in the zip that it makes.",
    )


def _stored(cell: NotebookCell, identifier: str) -> dict[str, Any]:
    source = cell.source.splitlines(keepends=True)
    stored = {"cell_type": cell.kind, "id": identifier, "metadata": {}, "source": source}
    return stored | {"execution_count": None, "outputs": []} if cell.kind == "code" else stored
