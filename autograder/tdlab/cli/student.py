"""`check`, `hint`, `plot`, `play`, `submit` and `update`."""

import atexit
import contextlib
import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tdlab.cli.options import PATH
from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.results import encode_results
from tdlab.run.launch import ONE_THREAD
from tdlab.student.checker import Checker, is_finished, with_checker
from tdlab.student.handout import find_handout, handout_root, meant_assignments

if TYPE_CHECKING:
    from tdlab.student.work import Work

_id_argument = click.argument("name", metavar="[ID]", required=False)
_file_option = click.option(
    "--file",
    type=PATH,
    metavar="FILE",
    help="Use this file, if you have answers in several, such as a .py file and a notebook.",
)


@click.command()
@_id_argument
@click.option("--watch", is_flag=True, help="Check again each time that you save.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the results as JSON, for a program to read."
)
@_file_option
def check(name: str | None, watch: bool, as_json: bool, file: Path | None) -> None:
    """Check your work, and show the first thing to fix.

    Run it anywhere in your handout. ID is the name of an assignment's folder. If you leave it out,
    tdlab checks the assignment whose folder you are in, or else all of them.

    \b
    Examples:
      tdlab check
      tdlab check targets --watch
    """
    if watch and as_json:
        raise click.UsageError("--watch and --json do not work together. Leave one out.")
    course, assignments = _open_handout(name, file)

    def run(checker: Checker) -> bool:
        from tdlab.student.check import CourseProgress

        progress = CourseProgress(checker, assignments, file)
        if watch:
            from tdlab.student import watch as watching

            with contextlib.suppress(KeyboardInterrupt):
                watching.watch(course, assignments, progress)
            return True
        progress.read(assignments)
        if as_json:
            click.echo(encode_results(progress.results_in_full()), nl=False)
        else:
            progress.show()
        return all(map(is_finished, progress.results()))

    if not with_checker(course, assignments, run):
        raise SystemExit(1)


@click.command()
@_id_argument
@click.argument("function", required=False)
@_file_option
def hint(name: str | None, function: str | None, file: Path | None) -> None:
    """Show one more hint for a function.

    If you name no FUNCTION, the hint is for the first thing to fix. Ask again to see the next
    hint. Add the assignment's ID if two assignments have a function of the same name.

    \b
    Examples:
      tdlab hint
      tdlab hint sarsa_target
    """
    from tdlab.student.hints import hint_for_first_failure, show_hint

    course, nearby = _open_handout(None)
    if function is None and name not in (None, *(each.id for each in course.select())):
        function, name = name, _assignment_with(course, nearby, name)
    course, assignments = _open_handout(name, file)
    if function is not None:
        return show_hint(course, assignments[0], function)

    def run(checker: Checker) -> None:
        from tdlab.student.work import find_work

        works = (find_work(course, each, file) for each in assignments)
        hint_for_first_failure(course, (checker.check(w, functions_only=True) for w in works))

    return with_checker(course, assignments, run)


@click.command()
@_id_argument
@_file_option
def plot(name: str | None, file: Path | None) -> None:
    """Draw an assignment's plots with your own functions.

    The pictures go into plots/ID/. If you leave out the assignment's ID, tdlab takes the one whose
    folder you are in, or else each one that you have started.

    \b
    Example:
      tdlab plot targets
    """
    course, assignments = _open_handout(name, file)

    from tdlab.student.plots import save_plots

    save_plots(course, lambda: _started(course, assignments, file))


@click.command()
@_id_argument
@click.option(
    "--out", type=PATH, metavar="FILE", help="The .html file to write. Default: plots/ID.html."
)
@_file_option
def play(name: str | None, out: Path | None, file: Path | None) -> None:
    """Write a web page in which you watch your own functions learn.

    Open the page in a browser to step through an agent's updates. It needs no connection. ID is
    the name of an assignment's folder. Not every assignment has such a page.

    \b
    Example:
      tdlab play targets
    """
    course, assignments = _open_handout(name, file)
    if len(assignments) > 1:
        raise UserError(f"Name the assignment, as in `tdlab play {assignments[0].id}`.")
    if out is not None and (out.is_dir() or out.suffix.lower() not in (".html", ".htm")):
        raise UserError("--out must name a file that ends in .html.")

    def run(checker: Checker) -> None:
        from tdlab.student.player.page import save_page

        [work] = _started(course, assignments, file)
        save_page(checker, work, out or course.root / "plots" / f"{work.assignment.id}.html")

    with_checker(course, assignments, run)


@click.command()
@_id_argument
@_file_option
def submit(name: str | None, file: Path | None) -> None:
    """Pack your work into a zip to hand in.

    It writes submit/ID.zip, and lists what is unfinished. It sends nothing, so upload the zip
    yourself. If you leave out the assignment's ID, tdlab takes the one whose folder you are in, or
    else each one that you have started.

    \b
    Example:
      tdlab submit targets
    """
    course, assignments = _open_handout(name, file)

    def run(checker: Checker) -> None:
        from tdlab.student import submit as submitting

        for work in _started(course, assignments, file):
            submitting.submit(checker, work)

    with_checker(course, assignments, run)


@click.command()
@click.argument("new", type=PATH, metavar="NEW.zip")
def update(new: Path) -> None:
    """Bring your handout up to date, and keep your work.

    Save and close your files. Then run this in the handout that you work in, with the path of the
    new one, which may be a zip or a folder. Do not unzip the new handout over your own.

    \b
    Example:
      tdlab update ../week2.zip
    """
    from tdlab.student import update as updating

    updating.update(handout_root().resolve(), new)


def _open_handout(name: str | None, file: Path | None = None) -> tuple[Course, list[Assignment]]:
    # Looking for garbage among freshly imported modules would take an eighth of a cold check,
    # and as long again on the way out. NumPy's idle threads would take a core from the worker.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.update(ONE_THREAD)
    course = find_handout()
    assignments = meant_assignments(course, name)
    if file is not None and len(assignments) > 1:
        raise UserError("With --file, name the assignment too. Put its name after the command.")
    return course, assignments


def _assignment_with(course: Course, nearby: list[Assignment], function: str | None) -> str:
    for assignments in (nearby, course.select()):
        owners = [each.id for each in assignments if function in each.functions]
        if len(owners) == 1:
            return owners[0]
    if owners:
        raise UserError(f"Name the assignment too, as in `tdlab hint {owners[0]} {function}`.")
    raise UserError(
        f"There is no assignment or function {function!r}. Run `tdlab check` to see their names."
    )


def _started(course: Course, assignments: list[Assignment], file: Path | None) -> list["Work"]:
    """The work on one assignment, or on each of several that the student has begun."""
    from tdlab.student.work import find_work

    works = [find_work(course, each, file) for each in assignments]
    if len(works) > 1 and not (works := [work for work in works if work.is_started]):
        raise UserError("No assignment has answers yet. `tdlab check` shows where to begin.")
    return works


commands = [check, hint, plot, play, submit, update]
