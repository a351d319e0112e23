"""`export qti`, `export gift` and `export quiz`."""

import importlib
import secrets
from pathlib import Path

import click

from tdlab.cli.options import PATH, assignment_option, course_option
from tdlab.records.course import find_course
from tdlab.staff.written_files import write_output


def _quiz_command(name: str, module: str, variants: int, form: str) -> click.Command:
    """A command that writes what `render(bank)` of this module in `tdlab.staff` returns."""

    @click.command(name, help=f"Write the practice questions {form}.")
    @click.option("--out", type=PATH, required=True, metavar="FILE", help="The file to write.")
    @assignment_option
    @click.option("--topic", help="Only this topic.")
    @click.option("--seed", type=int, metavar="N", help="For the drills. Default: a fresh one.")
    @click.option(
        "--variants",
        type=click.IntRange(1, 1000),
        default=variants,
        metavar="N",
        help=f"How many of each drill. Default: {variants}.",
    )
    @course_option
    def command(
        out: Path,
        assignment: str | None,
        topic: str | None,
        seed: int | None,
        variants: int,
        course_folder: Path | None,
    ) -> None:
        from tdlab.practice.bank import Prediction
        from tdlab.staff.build.bank import build_bank

        if out.is_dir():
            raise click.ClickException(f"{out} is a folder. Name a file with --out.")
        course = find_course(course_folder)
        # Not the handout's seed, or every student would already hold these very numbers.
        seed = secrets.randbelow(10**9) if seed is None else seed
        bank = build_bank(course, course.select(assignment), seed, variants)
        # A prediction needs the lab to run it.
        bank.questions = [each for each in bank.about(topic) if not isinstance(each, Prediction)]
        if not bank.questions:
            raise click.ClickException("Those questions are all predictions, which need the lab.")
        content = importlib.import_module(f"tdlab.staff.{module}").render(bank)
        write_output(out, content, f"export {name}")
        click.echo(f"Wrote {len(bank.questions)} questions to {out}, with --seed {seed}.")

    return command


commands = [
    _quiz_command("qti", "systems.canvas.qti", 10, "as a QTI zip, for Canvas"),
    _quiz_command("gift", "systems.moodle.gift", 10, "as a GIFT file, for Moodle"),
    _quiz_command("quiz", "build.quiz_page", 50, "as one web page"),
]
