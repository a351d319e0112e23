"""`tdlab plot`: an assignment's plots, drawn with the student's own functions."""

import contextlib
import importlib
import inspect
import io
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.files import write_atomically
from tdlab.run.blame import describe_error
from tdlab.run.execute import LocalRunner
from tdlab.run.scratch import furnish_folder
from tdlab.student.checker import Checker
from tdlab.student.handout import as_typed
from tdlab.student.work import Work
from tdlab.terminal import say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Namespace = Mapping[str, Any]


@dataclass
class Plot:
    name: str
    caption: str
    needs: list[str]
    draw: Callable[..., "Figure"]


@dataclass
class Drawing:
    plot: Plot
    png: bytes | None
    # Why there is no picture, or why it may mislead.
    remark: str = ""


def plots_of(course: Course, assignment: Assignment) -> list[Plot]:
    """Call it within a session, which puts the course on Python's path."""
    if not (course.public_folder(assignment.id) / "plots.py").exists():
        return []
    plots = [
        Plot(
            draw.__name__,
            " ".join((draw.__doc__ or "").split()),
            list(inspect.signature(draw).parameters),
            draw,
        )
        for draw in importlib.import_module(f"assignments.{assignment.id}.plots").PLOTS
    ]
    # A plot goes when course.yaml drops an exercise that it needs.
    return [plot for plot in plots if set(plot.needs) <= assignment.functions.keys()]


def draw_plots(
    checker: Checker, work: Work, plots: list[Plot], kernel: Namespace | None = None
) -> Iterator[Drawing]:
    """The code runs in this process, but only the parts that a worker has survived."""
    result = checker.check(work, functions_only=True)
    if result.reason or checker.last_load is None:
        raise UserError(result.reason)
    outcomes = {item.name: item.outcome for item in result.items}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path.cwd() if kernel else Path(scratch)
        with _undisturbed(folder):
            if not kernel:
                furnish_folder(checker.last_load, checker.course.root)
            namespace = kernel or LocalRunner(checker.last_load).namespace
        for plot in plots:
            if unusable := [n for n in plot.needs if outcomes[n] not in ("passed", "wrong")]:
                yield Drawing(plot, None, f"It needs a working {', '.join(unusable)}.")
                continue
            with _undisturbed(folder):
                drawing = _draw(plot, namespace)
            if wrong := [name for name in plot.needs if outcomes[name] == "wrong"]:
                drawing.remark += f" It uses your {', '.join(wrong)}, which is not right yet."
            yield drawing


def save_plots(checker: Checker, work: Work) -> None:
    import matplotlib

    matplotlib.use("agg")  # in case the student's own code draws
    say(work.assignment.title, bold=True)
    for note in work.submission.notes:
        say(note, fg="magenta")
    folder = checker.course.root / "plots" / work.assignment.id
    if not (plots := plots_of(checker.course, work.assignment)):
        say("This assignment has no plots.", indent=2)
    for drawing in draw_plots(checker, work, plots):
        say()
        if drawing.png:
            write_atomically(path := folder / f"{drawing.plot.name}.png", drawing.png)
            say(as_typed(path), indent=2, label="✓ ", fg="green")
            say(drawing.plot.caption, indent=4)
        else:
            say(drawing.plot.name, indent=2, label="· ")
        if drawing.remark:
            say(drawing.remark.strip(), indent=4, fg="magenta")
    say()


def _draw(plot: Plot, namespace: Namespace) -> Drawing:
    png = io.BytesIO()
    try:
        plot.draw(*(namespace[name] for name in plot.needs)).savefig(png, format="png")
    except (Exception, SystemExit) as error:
        return Drawing(plot, None, f"It could not be drawn: {describe_error(error)}.")
    return Drawing(plot, png.getvalue())


@contextlib.contextmanager
def _undisturbed(folder: Path) -> Iterator[None]:
    """As in a worker, scratch work cannot print, ask for input or leave files behind."""
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        pytest.MonkeyPatch.context() as patch,
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        patch.chdir(folder)
        patch.setattr(sys, "stdin", io.StringIO())
        patch.setattr(sys, "stdout", nowhere)
        patch.setattr(sys, "stderr", nowhere)
        patch.setattr(sys, "breakpointhook", lambda *args, **kwargs: None)
        yield
