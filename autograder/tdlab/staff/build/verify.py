"""Proving a course sound, by grading right, empty and wrong answers with the real grader."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from tdlab.staff.build.mistakes import Catalogue, Variant
from tdlab.staff.build.solution import Solution
from tdlab.staff.grade.judge import JudgeSetup
from tdlab.staff.grade.pool import all_cores, mark_all
from tdlab.records.course import Assignment, Course
from tdlab.records.files import read_yaml, write_atomically
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Code, Submission
from tdlab.run.launch import best_isolation

# Gives what is wrong with a result.
Expectation = Callable[[SubmissionResult], Iterator[str]]


@dataclass
class Findings:
    assignment: Assignment
    right_answers: int = 0
    wrong_answers: int = 0
    mistakes: int = 0
    problems: list[str] = field(default_factory=list)


@dataclass
class _Trial:
    assignment: str
    label: str
    source: str
    expectation: Expectation


def update_stubs(course: Course, assignments: list[Assignment]) -> None:
    for assignment in assignments:
        write_atomically(course.stub_file(assignment.id), Solution(course, assignment).stub())


def verify(
    course: Course,
    assignments: list[Assignment],
    jobs: int | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Findings]:
    course.require_private_parts(assignments)
    findings = {each.id: Findings(each) for each in assignments}
    whole: list[_Trial] = []
    wrong: list[_Trial] = []
    for found in findings.values():
        solution = Solution(course, found.assignment)
        catalogue = Catalogue(course, solution)
        variants = [v for name in found.assignment.functions for v in catalogue.variants(name)]
        right = list(_right_answers(solution))
        whole += [*right, _Trial(found.assignment.id, "the stub", solution.stub(), _earns_nothing)]
        wrong += [_wrong_answer(solution, variant) for variant in variants]
        found.right_answers, found.wrong_answers = len(right), len(variants)
        found.mistakes = len({variant.mistakes for variant in variants})
        found.problems += _problems_of_files(course, solution)

    isolation = best_isolation()
    done, total = 0, 2 * len(whole + wrong)
    for hidden in (True, False):
        # A wrong answer is named by the checks of its function, so it skips the experiments.
        for trials in (whole, wrong):
            setup = JudgeSetup(course, assignments, isolation, hidden, functions_only=trials is wrong)
            submissions = (
                Submission(str(n), t.assignment, Code.from_source(f"{t.assignment}.py", t.source))
                for n, t in enumerate(trials)
            )
            for submission, result in mark_all(setup, submissions, jobs or all_cores()):
                trial = trials[int(submission.student)]
                problems = [result.reason] if result.reason else trial.expectation(result)
                where = f"{'hidden' if hidden else 'visible'} checks, {trial.label}"
                findings[trial.assignment].problems += [f"{where}: {each}" for each in problems]
                on_progress(done := done + 1, total)
    for found in findings.values():
        found.problems = sorted(set(found.problems))
    return list(findings.values())


def right_sources(solution: Solution) -> dict[str, str]:
    """The solution, and the same answers in other styles."""
    styles = sorted((solution.path.parent / "styles").glob("*.py"))
    return {"the solution": solution.as_submitted()} | {
        f"styles/{path.name}": path.read_text(encoding="utf-8-sig") for path in styles
    }


def _right_answers(solution: Solution) -> Iterator[_Trial]:
    for label, source in right_sources(solution).items():
        yield _Trial(solution.assignment.id, label, source, _earns_everything)


def _wrong_answer(solution: Solution, variant: Variant) -> _Trial:
    source = solution.as_submitted({variant.function: variant.answer})
    label = f"{variant.mistakes[0]} in {variant.function}"
    return _Trial(solution.assignment.id, label, source, partial(naming_problems, variant))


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
        yield "no check catches it."
    elif item.score >= item.max_score > 0:
        yield "it loses no marks."
    elif item.mistakes != list(variant.mistakes):
        yield f"it is named {', '.join(item.mistakes) or 'as nothing'}. {item.message}"


def _problems_of_files(course: Course, solution: Solution) -> Iterator[str]:
    assignment = solution.assignment
    stub, folder = course.stub_file(assignment.id), course.public_folder(assignment.id)
    if not stub.exists() or stub.read_text(encoding="utf-8-sig") != solution.stub():
        yield f"{stub.name} is not its solution's stub. Run `tdlab verify --update-stubs`."
    if not (folder / "lesson.md").exists():
        yield "there is no lesson.md."
    path = folder / "hints.yaml"
    hints = read_yaml(path, dict[str, list[str]]) if path.exists() else {}
    if without := [name for name in assignment.functions if not hints.get(name)]:
        yield f"hints.yaml has no hints for {', '.join(without)}."
