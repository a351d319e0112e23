"""Grade every mutant that Cosmic Ray can make of each solution.

    pip install -e ".[benchmarks]"
    python benchmarks/mutants.py

A mutant must lose marks, or be listed with its reason in equivalent_mutants.yaml. One that is
given a mistake's name must get the same name on a second seed, and is printed for review.
"""

import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from tdlab.cli.options import assignment_option, jobs_option
from tdlab.records.course import Course, find_course
from tdlab.records.files import read_yaml
from tdlab.records.results import ItemResult
from tdlab.records.submission import Code, Submission
from tdlab.run.launch import best_isolation
from tdlab.staff.build.solution import Solution
from tdlab.staff.grade.judge import JudgeSetup
from tdlab.staff.grade.pool import all_cores, mark_all

EQUIVALENT = Path(__file__).with_name("equivalent_mutants.yaml")
HEADER = "def exercise():\n"


class Mutant(NamedTuple):
    function: str
    answer: str
    changed_line: str


def mutants_of(solution: Solution) -> Iterator[Mutant]:
    operators = [each() for each in map(get_operator, operator_names()) if not each.arguments()]
    for function in solution.assignment.functions:
        right = solution.answer(function)
        for operator in operators:
            occurrence = 0
            while mutated := mutate_code(HEADER + right, operator, occurrence):
                answer = mutated.removeprefix(HEADER)
                lines = [line for line in answer.splitlines() if line not in right.splitlines()]
                yield Mutant(function, answer, " ".join(" ".join(lines).split()))
                occurrence += 1


def grade(
    course: Course, solution: Solution, mutants: list[Mutant], jobs: int
) -> dict[Mutant, ItemResult]:
    name = solution.assignment.id
    fresh = course.with_seed(secrets.randbits(128))
    setup = JudgeSetup(fresh, [solution.assignment], best_isolation(), functions_only=True)
    sources = (solution.as_submitted({each.function: each.answer}) for each in mutants)
    submissions = (
        Submission(str(number), name, Code.from_source(f"{name}.py", source))
        for number, source in enumerate(sources)
    )
    items = {}
    for submission, result in mark_all(setup, submissions, jobs):
        mutant = mutants[int(submission.student)]
        items[mutant] = next(item for item in result.items if item.name == mutant.function)
    return items


@click.command(help=__doc__)
@assignment_option
@jobs_option
def main(assignment: str | None, jobs: int | None) -> None:
    course, jobs = find_course(), jobs or all_cores()
    equivalent = read_yaml(EQUIVALENT, dict[str, dict[str, str]])
    rows, problems = [], []
    for each in course.select(assignment):
        solution = Solution(course, each)
        items = grade(course, solution, sorted(set(mutants_of(solution))), jobs)
        survivors = sorted(mutant for mutant, item in items.items() if item.score == item.max_score)
        named = sorted(mutant for mutant, item in items.items() if item.mistakes)
        for mutant, again in sorted(grade(course, solution, named, jobs).items()):
            print(
                f"{', '.join(items[mutant].mistakes)} in {mutant.function}: {mutant.changed_line}"
            )
            if again.mistakes != items[mutant].mistakes:
                problems.append(f"NAME NOT REPEATED in {mutant.function}: {mutant.changed_line}")
        problems += [
            f"SURVIVED in {mutant.function}: {mutant.changed_line}"
            for mutant in survivors
            if mutant.changed_line not in equivalent.get(mutant.function, {})
        ]
        counts = len(items), len(items) - len(survivors), len(survivors), len(named)
        rows.append(f"| `{each.id}` | {' | '.join(map(str, counts))} |")
    print(
        "\n| Assignment | Mutants | Lose marks | Keep full marks | Named |\n|---|---|---|---|---|"
    )
    print(*rows, *problems, sep="\n")
    raise SystemExit(bool(problems))


if __name__ == "__main__":
    main()
