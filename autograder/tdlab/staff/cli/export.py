"""`export`, and its commands for an LMS's gradebook."""

from pathlib import Path

import click

from tdlab.cli.options import PATH, course_option
from tdlab.records.errors import UserError
from tdlab.records.text import printable
from tdlab.staff.cli import export_graders, export_quizzes


@click.group()
def export() -> None:
    """Write marks, assignments or questions for another system."""


def _add_lms_command(system: str, summary: str) -> None:
    @export.command(system, help=summary)
    @click.option(
        "--gradebook", type=PATH, required=True, metavar="FILE", help="As downloaded from the LMS."
    )
    @click.option("--out", type=PATH, required=True, metavar="FILE", help="The file to upload.")
    @click.option(
        "--results",
        "folder",
        type=PATH,
        default="results",
        show_default=True,
        metavar="DIR",
        help="The folder that `tdlab grade` wrote.",
    )
    @click.option("--assignment", metavar="ID", help="Needed if the results hold several.")
    @click.option("--column", metavar="NAME", help="The assignment's title or id in the LMS.")
    @click.option("--scale", is_flag=True, help="Convert the marks to the LMS's maximum.")
    @course_option
    def command(
        gradebook: Path,
        out: Path,
        folder: Path,
        assignment: str | None,
        column: str | None,
        scale: bool,
        course_folder: Path | None,
    ) -> None:
        from tdlab.staff.grade.final import read_final
        from tdlab.staff.systems.export_marks import write_upload

        if out.is_dir():
            raise UserError(f"{out} is a folder. Give --out a file, such as upload.csv.")
        final = read_final(folder, course_folder, assignment, only_one=True)
        notes, summary = write_upload(system, final, gradebook, out, column, scale)
        for note in notes:
            click.secho(printable(note, 10_000), fg="yellow")
        click.echo(printable(summary))


_add_lms_command("canvas", "Fill in Canvas's gradebook export, and zip the feedback.")
_add_lms_command("moodle", "Fill in Moodle's grading worksheet, and zip the feedback.")
_add_lms_command("blackboard", "Fill in Blackboard's Grade Center download.")
for _command in (*export_graders.commands, *export_quizzes.commands):
    export.add_command(_command)

commands = [export]
