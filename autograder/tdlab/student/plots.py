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
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.files import write_atomically
from tdlab.records.results import SubmissionResult
from tdlab.run.at_once import at_once, meanwhile
from tdlab.run.blame import describe_error
from tdlab.run.execute import LocalRunner
from tdlab.run.protocol import Load
from tdlab.run.scratch import furnish_folder
from tdlab.student.checker import Checker, with_checker
from tdlab.student.handout import as_typed
from tdlab.terminal import say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from tdlab.student.work import Work

Namespace = Mapping[str, Any]


@dataclass
class Plot:
    name: str
    caption: str
    needs: list[str]
    draw: Callable[..., "Figure"]


@dataclass
class Drawing:
    png: bytes | None
    # Why there is no picture, or why it may mislead.
    remark: str = ""


def plots_of(course: Course, assignment: Assignment) -> list[Plot]:
    """The course must be on Python's path, as it is within a session."""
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


def draw_in_kernel(plot: Plot, checked: SubmissionResult, kernel: Namespace) -> Drawing:
    return _draw(plot, checked, contextlib.nullcontext(kernel))


def save_plots(course: Course, find_works: Callable[[], list["Work"]]) -> None:
    """The code runs unconfined, but only the parts that a worker has survived."""
    with meanwhile(lambda: _check(course, find_works())) as checked:
        _prepare_matplotlib()
        works, results, loads = checked()
    sys.path.insert(0, str(course.root))
    plots = {work.assignment.id: plots_of(course, work.assignment) for work in works}
    jobs = (
        partial(_draw, plot, result, _loaded(course, loads[result.assignment]))
        for result in results
        if not result.reason
        for plot in plots[result.assignment]
    )
    with contextlib.closing(at_once(jobs)) as drawings:
        for work, result in zip(works, results, strict=True):
            say(work.assignment.title, bold=True)
            for note in work.submission.notes:
                say(note, fg="magenta")
            if result.reason:
                raise UserError(result.reason)
            if not plots[result.assignment]:
                say("This assignment has no plots.", indent=2)
            for plot in plots[result.assignment]:
                _save(plot, next(drawings), course.root / "plots" / result.assignment)
            say()


def _check(
    course: Course, works: list["Work"]
) -> tuple[list["Work"], list[SubmissionResult], dict[str, Load]]:
    def check(checker: Checker) -> tuple[list[SubmissionResult], dict[str, Load]]:
        return [checker.check(work, functions_only=True) for work in works], checker.loads

    return works, *with_checker(course, [work.assignment for work in works], check)


def _prepare_matplotlib() -> None:
    """The first picture loads fonts and writers, which each plot then finds ready."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.use("agg")  # in case the student's own code draws
    figure = Figure(figsize=(1, 1))
    figure.suptitle("Ready")
    figure.savefig(io.BytesIO(), format="png")


def _save(plot: Plot, drawing: Drawing, folder: Path) -> None:
    say()
    if drawing.png:
        write_atomically(path := folder / f"{plot.name}.png", drawing.png)
        say(as_typed(path), indent=2, label="✓ ", fg="green")
        say(plot.caption, indent=4)
    else:
        say(plot.name, indent=2, label="· ")
    if drawing.remark:
        say(drawing.remark, indent=4, fg="magenta")


def _draw(
    plot: Plot, checked: SubmissionResult, code: contextlib.AbstractContextManager[Namespace]
) -> Drawing:
    outcomes = {item.name: item.outcome for item in checked.items}
    if unusable := [name for name in plot.needs if outcomes[name] not in ("passed", "wrong")]:
        return Drawing(None, f"It needs a working {', '.join(unusable)}.")
    with _undisturbed(), code as namespace:
        try:
            figure = plot.draw(*(namespace[name] for name in plot.needs))
            figure.savefig(png := io.BytesIO(), format="png")
            drawing = Drawing(png.getvalue())
        except (Exception, SystemExit) as error:
            drawing = Drawing(None, f"It could not be drawn: {describe_error(error)}.")
    if wrong := ", ".join(name for name in plot.needs if outcomes[name] == "wrong"):
        drawing.remark = f"{drawing.remark} It uses your {wrong}, which is not right yet.".strip()
    return drawing


@contextlib.contextmanager
def _loaded(course: Course, request: Load) -> Iterator[Namespace]:
    """In a folder of its own, so that it leaves no files behind."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, _within(scratch):
        furnish_folder(request, course.root)
        yield LocalRunner(request).namespace


@contextlib.contextmanager
def _within(folder: Path | str) -> Iterator[None]:
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    """As in a worker, scratch work cannot print, ask for input or move to another folder."""
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        warnings.catch_warnings(),
        _within("."),
    ):
        warnings.simplefilter("ignore")
        quiet: dict[str, Any] = {"stdin": io.StringIO(), "stdout": nowhere, "stderr": nowhere}
        quiet |= {"breakpointhook": lambda *args, **kwargs: None}
        usual = {name: getattr(sys, name) for name in quiet}
        vars(sys).update(quiet)
        try:
            yield
        finally:
            vars(sys).update(usual)
