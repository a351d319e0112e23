"""Grade right answers on fresh course seeds, and show how close each comes to failing.

    python benchmarks/fairness.py --seeds 1000

Each seed grades one right answer to each assignment in a real worker: the solution and its
other styles, in turn. With --mistakes it also checks that every known mistake gets its name.
"""

import hashlib
import math
import multiprocessing
import secrets
import statistics
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import click

from tdlab.checking.session import Session, run_session
from tdlab.cli.options import assignment_option, jobs_option
from tdlab.records.course import find_course
from tdlab.records.results import Measurement
from tdlab.records.submission import Code, Submission
from tdlab.run.launch import best_isolation, open_launcher
from tdlab.staff.build.mistakes import Catalogue
from tdlab.staff.build.solution import Solution
from tdlab.staff.build.trials import right_sources, wrong_answer
from tdlab.staff.grade.judge import JudgeSetup, LoadedChecks
from tdlab.staff.grade.pool import all_cores

_MOST_SEEDS_PER_PROCESS = 50
# A slack that varies less than this is rounding: the check is exact.
_ROUNDING = 2e-5


@dataclass
class Tally:
    failures: list[str] = field(default_factory=list)
    measurements: list[Measurement] = field(default_factory=list)


def grade_on_seeds(name: str, run: str, numbers: range, mistakes: bool) -> Tally:
    course = find_course()
    assignment = course.assignment(name)
    solution = Solution(course, assignment)
    answers = list(right_sources(solution).items())
    catalogue = Catalogue(course, solution)
    variants = [each for function in assignment.functions for each in catalogue.variants(function)]
    wrong_answers = [wrong_answer(solution, each) for each in variants if mistakes]
    setup = JudgeSetup(course, [assignment], best_isolation(), explains=False)
    launcher = open_launcher(course, [assignment], best_isolation())
    # One for the solution too, since starting another for each seed would double the time.
    for_keys = open_launcher(course, [assignment], best_isolation())
    tally = Tally()

    def try_seed(session: Session) -> None:
        session.suite.launcher = for_keys
        checks = LoadedChecks(setup, launcher, session, None)
        label, source = answers[number % len(answers)]
        result = checks.mark(Submission("", name, Code.from_source(f"{name}.py", source)))
        problems = [result.reason] if result.reason else []
        problems += [
            f"{label}: {i.name}: {i.message}" for i in result.items if i.outcome != "passed"
        ]
        tally.measurements += [each for item in result.items for each in item.measurements]
        problems += [problem for each in wrong_answers for problem in each(checks).problems]
        tally.failures += [f"{name}, seed {seed}: {problem}" for problem in problems]

    for number in numbers:
        seed = int(hashlib.sha256(f"{run}/{number}".encode()).hexdigest()[:32], 16)
        run_session(course.with_seed(seed), [assignment], try_seed, hidden=True)
    launcher.close()
    for_keys.close()
    return tally


def margin_rows(measurements: list[Measurement]) -> Iterator[str]:
    by_claim: dict[tuple[str, str, str], list[Measurement]] = defaultdict(list)
    for each in measurements:
        by_claim[each.label, each.relation, each.reference_label].append(each)
    for claim, runs in by_claim.items():
        gaps = [each.value - each.reference for each in runs if each.value is not None]
        slacks = [each.slack for each in runs if each.value is not None]
        if len(gaps) < 2 or statistics.stdev(gaps) < _ROUNDING:
            continue
        mean, spread = statistics.mean(gaps), statistics.stdev(gaps)
        margin = statistics.mean(each.margin for each in runs)
        if claim[1] == "near":
            rule, room = f"within ±{margin:.2g}", (margin - abs(mean)) / spread
        else:
            rule = f"> {margin:.2g}" if claim[1] == "above" else f"< {-margin + 0.0:.2g}"
            room = statistics.mean(slacks) / statistics.stdev(slacks)
        yield (
            f"| {claim[0]} − {claim[2]} | {rule} | {mean:.3g} ± {spread:.2g} "
            f"| {room:.1f} | {min(slacks):.2g} |"
        )


@click.command(help=__doc__)
@click.option("--seeds", default=1000, show_default=True)
@click.option("--run", help="The name that an earlier run printed, to get its seeds again.")
@click.option("--mistakes", is_flag=True, help="Grade every known mistake on each seed too.")
@assignment_option
@jobs_option
def main(
    seeds: int, run: str | None, mistakes: bool, assignment: str | None, jobs: int | None
) -> None:
    run = run or secrets.token_hex(4)
    print(f"Run {run}")
    jobs = jobs or all_cores()
    size = min(_MOST_SEEDS_PER_PROCESS, math.ceil(seeds / jobs))
    chunks = [range(seeds)[n : n + size] for n in range(0, seeds, size)]
    failed = False
    for each in find_course().select(assignment):
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
            futures = [
                pool.submit(grade_on_seeds, each.id, run, chunk, mistakes) for chunk in chunks
            ]
            tallies = [future.result() for future in futures]
        failures = [failure for tally in tallies for failure in tally.failures]
        failed = failed or bool(failures)
        print(f"\n### `{each.id}`: {len(failures)} failures on {seeds} seeds\n")
        print("| Difference | Must be | Mean ± s.d. | Margin in s.d. | Least slack |")
        print("|---|---|---|---|---|")
        rows = margin_rows([each for tally in tallies for each in tally.measurements])
        print(*rows, *failures, sep="\n", flush=True)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
