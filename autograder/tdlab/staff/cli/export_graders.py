"""`export gradescope` and `export nbgrader`."""

import importlib.util
from pathlib import Path

import click

from tdlab.cli.options import PATH, assignment_option, course_option
from tdlab.records.course import find_course
from tdlab.records.errors import UserError
from tdlab.records.text import printable


@click.command()
@click.option("--assignment", required=True, metavar="ID", help="The assignment that it grades.")
@click.option("--out", type=PATH, required=True, metavar="ZIP", help="The file to upload.")
@click.option(
    "--visibility",
    type=click.Choice(["visible", "after_due_date", "after_published"]),
    default="visible",
    show_default=True,
    help="When students see their marks and feedback.",
)
@course_option
def gradescope(assignment: str, out: Path, visibility: str, course_folder: Path | None) -> None:
    """Write the zip that Gradescope builds an autograder from."""
    from tdlab.staff.systems.gradescope.archive import write_autograder
    from tdlab.staff.systems.gradescope.run import Options

    write_autograder(find_course(course_folder), Options(assignment, visibility), out)
    click.echo(printable(f"Upload {out} as the autograder. Keep it private: it holds solutions."))


@click.command()
@click.option("--out", type=PATH, required=True, metavar="DIR", help="The nbgrader course.")
@click.option(
    "--results",
    type=PATH,
    metavar="DIR",
    help="The output of `tdlab grade`: write its marks into the course's gradebook.",
)
@assignment_option
@course_option
def nbgrader(
    out: Path, results: Path | None, assignment: str | None, course_folder: Path | None
) -> None:
    """Write an nbgrader course, or put marks into its gradebook."""
    if not importlib.util.find_spec("nbgrader"):
        raise UserError("This takes nbgrader. Install it with: pip install nbgrader")
    if results is None:
        from tdlab.staff.systems.nbgrader.settings import course_for
        from tdlab.staff.systems.nbgrader.source import write_course

        course = course_for(out, course_folder)
        assignments = course.select(assignment)
        notes = write_course(course, assignments, out)
        summary = f"Next, in {out}, run: nbgrader generate_assignment {assignments[0].id}"
    else:
        from tdlab.staff.grade.final import read_final
        from tdlab.staff.systems.nbgrader.gradebook import write_marks

        chosen = read_final(results, course_folder, assignment, only_one=False).results
        written, notes = write_marks(chosen, out)
        summary = f"Wrote the marks of {written} of {len(chosen)} submissions into the gradebook."
    for line in (*notes, summary):
        click.echo(printable(line))


commands = [gradescope, nbgrader]
