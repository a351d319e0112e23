"""What `grade` and `verify` show in the terminal."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Table

from tdlab.records.course import PACKAGED_COURSE, Course
from tdlab.records.results import SubmissionResult
from tdlab.records.text import listed, printable
from tdlab.staff.reports.overview import Overview

if TYPE_CHECKING:
    from tdlab.staff.build.verify import Findings
    from tdlab.staff.grade.batch import GradedClass
    from tdlab.staff.reports.attention import Concern

_MOST_ROWS = 30


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def _table(*columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for column in columns:
        table.add_column(column, overflow="fold")
    return table


def show_class(summary: "GradedClass", course: Course, out: Path) -> None:
    console, published = _console(), summary.published

    def say(*lines: str, style: str | None = None) -> None:
        for line in lines:
            console.print(_one_line(line), style=style, soft_wrap=True)

    shown = [each for each in published.results if not each.withdrawn]
    by_assignment: dict[str, list[SubmissionResult]] = {}
    for result in shown:
        by_assignment.setdefault(result.assignment, []).append(result)
    if 0 < len({result.student for result in shown}) <= _MOST_ROWS:
        console.print(_marks_table(shown, list(by_assignment)))
    table = _table("Assignment", "Graded", "Median", "Full marks", "Commonest mistake")
    for assignment, results in by_assignment.items():
        table.add_row(assignment, *_overview(results))
    console.print(table)

    say(*published.warnings, *_concerns(published.concerns), style="yellow")
    if changes := published.changes:
        marks = "1 mark" if len(changes) == 1 else f"{len(changes)} marks"
        say(f"{marks} changed, as {out / 'changes.csv'} records:")
        say(*_at_most(list(map(str, changes))), style="cyan")
    which = "tdlab's own" if course.root == PACKAGED_COURSE else course.root
    counts = f"{summary.marked} graded, {summary.unchanged} unchanged."
    say(f"Course: {which}", f"{counts} The class report is {out / 'index.html'}")


def show_findings(findings: list["Findings"]) -> None:
    console = _console()
    table = _table("Assignment", "Points", "Right answers", "Wrong answers", "Mistakes", "Result")
    table.columns[0].no_wrap = True
    for each in findings:
        counts = map(str, (each.right_answers, each.wrong_answers, each.mistakes))
        verdict = f"problems: {len(each.problems)}" if each.problems else "sound"
        table.add_row(each.assignment.id, f"{each.assignment.max_score:g}", *counts, verdict)
    console.print(table)
    for each in findings:
        for problem in each.problems:
            console.print(
                printable(f"{each.assignment.id}: {problem}"), style="red", soft_wrap=True
            )


def _concerns(concerns: list["Concern"]) -> Iterator[str]:
    for concern in concerns:
        kind, cases = concern.kind, concern.cases
        students = f"{len(cases)} student{'s' * (len(cases) > 1)}"
        yield f"{kind.title}: {students} in {concern.assignment}. {kind.advice}"
        if any(case.detail for case in cases):
            yield from _at_most([f"{case.result.who}: {case.detail}" for case in cases])
        else:
            yield f"  {listed([case.result.who for case in cases])}"


def _at_most(lines: list[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_MOST_ROWS])
    if len(lines) > _MOST_ROWS:
        yield f"  The class report has {len(lines) - _MOST_ROWS} more."


def _marks_table(results: list[SubmissionResult], assignments: list[str]) -> Table:
    marks: dict[str, dict[str, str]] = {}
    for each in results:
        mark = each.status if each.score is None else f"{each.score:.4g}/{each.max_score:g}"
        marks.setdefault(each.student, {})[each.assignment] = mark
    table = _table("Student", *assignments)
    table.collapse_padding, table.pad_edge = True, False
    for student, own in sorted(marks.items()):
        table.add_row(_one_line(student), *(own.get(name, "") for name in assignments))
    return table


def _overview(results: list[SubmissionResult]) -> list[str]:
    figures = Overview("", results)
    return [
        f"{figures.marked} of {figures.students}",
        "" if figures.median is None else f"{figures.median:.4g}/{figures.max_score:g}",
        str(figures.bands[-1]),
        "".join(f"{each.name} ({len(each.results)})" for each in figures.misconceptions[:1]),
    ]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")
