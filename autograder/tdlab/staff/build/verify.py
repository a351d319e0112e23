"""Proving a course sound, by grading right, empty and wrong answers with the real grader.

Only what passed is remembered, so a problem is found afresh each time.
"""

import tempfile
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tdlab.records.course import Assignment, Course, load_course
from tdlab.records.errors import UserError
from tdlab.records.files import write_atomically
from tdlab.run.launch import best_isolation
from tdlab.staff.build import cache
from tdlab.staff.build.figures import problems_of_figures
from tdlab.staff.build.handout import handout_of
from tdlab.staff.build.kit import KIT_FOLDER
from tdlab.staff.build.leaks import Scanner
from tdlab.staff.build.part import Part, PartBuilder
from tdlab.staff.build.rounds import Crew, Progress, Round
from tdlab.staff.build.solution import Solution
from tdlab.staff.build.trials import TrialGroup, TrialReport, right_sources, trial_groups
from tdlab.staff.build.variants import VariantCounts
from tdlab.staff.build.written import all_questions
from tdlab.staff.grade.judge import JudgeSetup
from tdlab.staff.grade.pool import JudgeDied
from tdlab.staff.private_course import require_private_parts


@dataclass
class Findings:
    assignment: Assignment
    right_answers: int = 0
    wrong_answers: int = 0
    mistakes: int = 0
    problems: list[str] = field(default_factory=list)


class _Unreleasable(Exception):
    """There is no handout for the visible checks to run in."""


def update_stubs(course: Course, assignments: list[Assignment]) -> None:
    for assignment in assignments:
        write_atomically(course.stub_file(assignment.id), Solution(course, assignment).stub())


def verify(
    course: Course,
    assignments: list[Assignment],
    jobs: int | None = None,
    on_progress: Progress | None = None,
) -> list[Findings]:
    require_private_parts(course, assignments)
    with tempfile.TemporaryDirectory() as folder, closing(Crew(jobs)) as crew:
        proofs = [_Proof(course, each, Path(folder, each.id), crew) for each in assignments]
        # The keys come first, since the visible checks wait for them.
        rounds = [each for proof in proofs for each in proof.builder.rounds]
        rounds += [each for h in (True, False) for proof in proofs for each in proof.rounds(h)]
        with ThreadPoolExecutor(1) as aside:
            # It needs only the keys, so it goes on beside the trials.
            leaks = aside.submit(_leaks_by_assignment, course, proofs)
            crew.run(rounds, on_progress)
    for proof in proofs:
        proof.conclude(leaks.result().get(proof.found.assignment.id, []))
    return [proof.found for proof in proofs]


class _Proof:
    """Of one assignment."""

    def __init__(self, course: Course, assignment: Assignment, folder: Path, crew: Crew) -> None:
        self._course, self._assignment, self._folder = course, assignment, folder
        self._isolation = best_isolation()
        self.builder = PartBuilder(course, assignment)
        self._name = self._entry("sound", self.builder.inputs.of_everything)
        self._groups: list[TrialGroup] = []
        self._counts: VariantCounts | None = None
        self.found: Findings = cache.recall(self._name) or self._plan(crew)

    def rounds(self, hidden: bool) -> list[Round]:
        if not self._groups:
            return []
        due = [
            (group, names)
            for group in self._groups
            for names in [self._names_of(group, hidden)]
            if not any(map(cache.recall, names))
        ]
        trials = [trial for group, _ in due for trial in group.trials]

        def when_done() -> None:
            results, is_current = iter(work.results), self.builder.inputs.is_unchanged()
            for group, (name, name_if_alone) in due:
                reports = [_report(next(results), hidden) for _ in group.trials]
                self.found.problems += (problems := [p for r in reports for p in r.problems])
                if is_current and not problems:
                    was_alone = all(each.was_alone for each in reports)
                    cache.keep(name_if_alone if was_alone else name, True)

        work = Round(partial(self._setup, hidden), trials, when_done)
        return [work]

    def part(self) -> Part | None:
        try:
            return self.builder.part()
        except UserError as error:
            self.found.problems.append(_refusal(error))
            return None

    def conclude(self, leaks: list[str]) -> None:
        """A leak may come of another assignment's edit, so the scan is no part of what is kept."""
        problems = self.found.problems
        if self._counts and not problems:
            self.builder.inputs.keep(self._name, self.found)
        problems += [_refusal(each) for each in leaks if each not in problems]
        self.found.problems = sorted(set(problems))
        if self._counts and not problems:
            self._counts.record()

    def _entry(self, *inputs: object) -> str:
        return cache.entry_name(self._assignment.id, self._isolation, inputs)

    def _names_of(self, group: TrialGroup, hidden: bool) -> tuple[str, str]:
        """What it is kept under: at most, and if each of its trials `was_alone`."""
        checks = partial(self.builder.inputs.of_checks, hidden)
        return (
            self._entry(hidden, checks(), group.inputs),
            self._entry(hidden, checks(group.trials[0].function), group.inputs_if_alone),
        )

    def _plan(self, crew: Crew) -> Findings:
        crew.expect_work()
        course, assignment = self._course, self._assignment
        solution, catalogue = self.builder.solution, self.builder.catalogue
        variants = [each for name in assignment.functions for each in catalogue.variants(name)]
        self._groups = list(trial_groups(solution, catalogue, self.builder.answers))
        self._counts = VariantCounts(solution, catalogue)
        problems = [
            *_problems_of_stub(course, solution),
            *_problems_of_questions(course, assignment),
            *problems_of_figures(course, assignment),
            *self._counts.losses(),
        ]
        counts = len(right_sources(solution)), len(variants), len({v.mistakes for v in variants})
        return Findings(assignment, *counts, problems)

    def _setup(self, hidden: bool) -> JudgeSetup:
        """The visible checks run in a real handout, so that a sound course can be released."""
        course = self._course
        if not hidden:
            try:
                files = handout_of(course, [self.builder.part()])
            except UserError as error:
                raise _Unreleasable(_refusal(error)) from error
            for name, content in files.items():
                if not name.startswith(KIT_FOLDER):  # a judge has its own tdlab
                    write_atomically(self._folder / name, content)
            course = load_course(self._folder)
        chosen = course.select(self._assignment.id)
        return JudgeSetup(course, chosen, self._isolation, hidden, explains=False)


def _report(result: Future[TrialReport], hidden: bool) -> TrialReport:
    try:
        return result.result()
    except JudgeDied as error:
        return TrialReport([f"{'hidden' if hidden else 'visible'} checks: {error}"], False)
    except _Unreleasable as error:
        return TrialReport([str(error)], False)


def _refusal(reason: object) -> str:
    return f"it cannot be released: {reason}".removesuffix(" Run `tdlab verify`.")


def _leaks_by_assignment(course: Course, proofs: list[_Proof]) -> dict[str, list[str]]:
    """Only if the whole handout has a leak is it worth asking whose that is."""
    parts = [part for proof in proofs if (part := proof.part())]
    if not _leaks(course, parts):
        return {}
    return {part.assignment.id: _leaks(course, [part]) for part in parts}


def _leaks(course: Course, parts: list[Part]) -> list[str]:
    try:
        return Scanner(course).leaks(handout_of(course, parts)) if parts else []
    except UserError as error:
        return [str(error)]


def _problems_of_stub(course: Course, solution: Solution) -> Iterator[str]:
    stub = course.stub_file(solution.assignment.id)
    if not stub.exists() or stub.read_text(encoding="utf-8-sig") != solution.stub():
        yield f"{stub.name} is missing or out of date. Run `tdlab verify --update-stubs`."


def _problems_of_questions(course: Course, assignment: Assignment) -> Iterator[str]:
    """Also of those that course.yaml does not ask yet."""
    try:
        all_questions(course, assignment)
    except UserError as error:
        yield str(error)
