"""What a handout gets by running the course's code, which a judge does."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tdlab.practice.bank import Bank
from tdlab.records.errors import UserError
from tdlab.records.submission import Code, Submission
from tdlab.staff.build import cache
from tdlab.staff.build.bank import build_bank

if TYPE_CHECKING:
    from tdlab.staff.grade.judge import LoadedChecks


@dataclass
class Solved:
    key: bytes
    check_files: list[str]
    # By the name of the plot.
    captions: dict[str, str]
    bank: Bank


def solve(name: str, checks: "LoadedChecks") -> Solved:
    from tdlab.staff.build.key import BuiltKey
    from tdlab.student.plots import plots_of

    suite = checks.session.suite
    suite.launcher = checks.launcher  # one is enough, since the two workers take turns
    course, key = suite.course, suite.key(name)
    assert isinstance(key, BuiltKey)
    # A key knows its probes only once the checks have run.
    for function in key.assignment.functions:
        checks.session.probes_of(name, function)
    code = Code.from_source(key.solution.path.name, key.solution.as_submitted())
    result = checks.mark(Submission("solution", name, code))
    failures = [f"{item.name}: {item.message}" for item in result.items if item.outcome != "passed"]
    if result.reason or failures:
        raise UserError(
            f"The solution of {name} fails its visible checks. "
            f"{result.reason or failures[0]} Run `tdlab verify`."
        )
    captions = cache.cached(
        cache.entry_name(name, "captions", key.inputs.of_plots()),
        lambda: {plot.name: plot.caption for plot in plots_of(course, key.assignment)},
        key.inputs.keep,
    )
    files = {check.test.path.relative_to(course.root).as_posix() for check in suite.checks[name]}
    return Solved(key.whole(), sorted(files), captions, build_bank(course, [key.assignment]))
