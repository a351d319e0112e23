"""Answers whose results are known, and what is wrong if the grader gives any other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Code, Submission
from tdlab.staff.build.answer_digests import AnswerDigests, digest_of_source
from tdlab.staff.build.mistakes import Catalogue, Variant
from tdlab.staff.build.solution import Solution

if TYPE_CHECKING:
    from tdlab.staff.grade.judge import LoadedChecks


@dataclass
class TrialReport:
    problems: list[str]
    # Whether the checks could reach no exercise but the wrong one.
    was_alone: bool


@dataclass
class KnownAnswer:
    """An errand for a judge."""

    assignment: str
    label: str
    source: str
    # Gives what is wrong with a result.
    expectation: Callable[[SubmissionResult], Iterator[str]]
    # A wrong answer is named by the checks of its function, so it meets no others.
    function: str | None = None

    def __call__(self, checks: "LoadedChecks") -> TrialReport:
        from tdlab.staff.build.key import is_checked_alone

        suite, name = checks.session.suite, self.assignment
        only = {self.function} if self.function else set()
        for _ in only and suite.course.assignment(name).functions:  # each pass goes one further
            only |= {each for c in suite.checks[name] if c.item in only for each in c.needs}
        code = Code.from_source(f"{name}.py", self.source)
        result = checks.mark(Submission(self.label, name, code), only)
        kind = "hidden" if suite.hidden else "visible"
        if result.reason:
            return TrialReport([f"{kind} checks: {result.reason}"], False)
        problems = [f"{kind} checks, {self.label}: {each}" for each in self.expectation(result)]
        was_alone = self.function is not None and is_checked_alone(suite, name, self.function)
        return TrialReport(problems, was_alone)


@dataclass
class TrialGroup:
    """Trials that the same edits put in doubt."""

    trials: list[KnownAnswer]
    # What they depend on beside the checks: at most, and if each one `was_alone`.
    inputs: object
    inputs_if_alone: object


def right_sources(solution: Solution) -> dict[str, str]:
    """The solution, and the same answers in other styles."""
    styles = sorted((solution.path.parent / "styles").glob("*.py"))
    return {"the solution": solution.as_submitted()} | {
        f"styles/{path.name}": path.read_text(encoding="utf-8-sig") for path in styles
    }


def trial_groups(
    solution: Solution, catalogue: Catalogue, digests: AnswerDigests
) -> Iterator[TrialGroup]:
    name, points = solution.assignment.id, solution.assignment.points
    for label, source in right_sources(solution).items():
        right = KnownAnswer(name, label, source, _earns_everything)
        inputs: object = "right", digests.of_solution, digest_of_source(source)
        yield TrialGroup([right], inputs, inputs)
    stub = KnownAnswer(name, "the stub", solution.stub(), _earns_nothing)
    inputs = "stub", digests.of_solution, points
    yield TrialGroup([stub], inputs, inputs)
    for function in solution.assignment.functions:
        if wrong := [wrong_answer(solution, each) for each in catalogue.variants(function)]:
            both = [
                ("wrong", digests.of_variants(function, alone), alone, points[function] > 0)
                for alone in (False, True)
            ]
            yield TrialGroup(wrong, *both)


def wrong_answer(solution: Solution, variant: Variant) -> KnownAnswer:
    source = solution.as_submitted({variant.function: variant.answer})
    label = f"{variant.mistakes[0]} in {variant.function}"
    expectation = partial(naming_problems, variant)
    return KnownAnswer(solution.assignment.id, label, source, expectation, variant.function)


def _earns_everything(result: SubmissionResult) -> Iterator[str]:
    failed = [item for item in result.items if item.outcome != "passed"]
    for item in failed:
        yield f"{item.name} is {item.outcome}. {item.message}"
    if not failed and result.score != result.max_score:
        yield f"the items add up to {result.score}, not {result.max_score}."


def _earns_nothing(result: SubmissionResult) -> Iterator[str]:
    for item in result.items:
        if item.score or item.outcome not in ("not_started", "blocked"):
            yield f"{item.name} is {item.outcome} with {item.score:g} points. Does it lack `needs`?"


def naming_problems(variant: Variant, result: SubmissionResult) -> Iterator[str]:
    item = next(item for item in result.items if item.name == variant.function)
    if item.outcome == "passed":
        yield "no check catches it. Add a case on which it differs from the solution."
    elif item.score >= item.max_score > 0:
        yield "it loses no marks."
    elif item.mistakes != list(variant.mistakes):
        named = ", ".join(item.mistakes) or "as no mistake"
        yield f"it is caught, but named {named}. {item.message}"
