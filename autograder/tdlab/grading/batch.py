"""Grading a class: read the download, mark what has changed, and write everything out."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tdlab.grading.fingerprint import Fingerprints
from tdlab.grading.judge import Brief
from tdlab.grading.pool import all_cores, mark_all
from tdlab.grading.store import Store, open_store
from tdlab.intake.choice import listed
from tdlab.intake.download import find_submissions
from tdlab.records.course import Course
from tdlab.records.errors import UserError
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.reports.publish import publish
from tdlab.worker.protocol import Isolation


@dataclass
class Summary:
    # Every result in the output folder, earlier runs' included.
    results: list[SubmissionResult] = field(default_factory=list)
    marked: int = 0
    unchanged: int = 0
    warnings: list[str] = field(default_factory=list)


def grade_class(
    course: Course,
    path: Path,
    out: Path,
    assignment: str | None = None,
    *,
    roster: Path | None = None,
    jobs: int | None = None,
    use_cache: bool = True,
    sandbox: bool = True,
    run_as: str | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Summary:
    assignments = course.select(assignment)
    course.require_private_parts(assignments)
    if path.exists() and path.resolve() == out.resolve():
        raise UserError("Give --out a folder of its own, apart from the submissions.")
    batch = find_submissions(
        path, assignments, roster, ignore=[out], course_assignments=course.settings.assignments
    )
    isolation = Isolation(sandbox, run_as, (str(path.resolve()), str(out.resolve())))
    brief = Brief(course, assignments, isolation)
    fingerprints = Fingerprints(brief)
    summary = Summary()
    seen: set[tuple[str, str]] = set()
    students: set[str] = set()

    def done(submission: Submission) -> None:
        seen.add((submission.student, submission.assignment))
        students.add(submission.student)
        on_progress(len(students), batch.students)

    def needing_marks(store: Store) -> Iterator[Submission]:
        for submission in batch:
            earlier = store.results.get((submission.student, submission.assignment))
            if earlier and submission.problem == "missing" and earlier.status != "missing":
                continue  # handed in with an earlier download
            if submission.code is None:
                store.put(SubmissionResult.about(submission, course))
            elif use_cache and earlier and earlier.fingerprint == fingerprints.of(submission):
                store.put(_with_marks_of(earlier, SubmissionResult.about(submission, course)))
                summary.unchanged += 1
            else:
                yield submission
                continue
            done(submission)

    with open_store(out) as store:
        marks = mark_all(brief, needing_marks(store), jobs or all_cores())
        with contextlib.closing(marks):
            for submission, result in marks:
                assert submission.code
                if result.status == "graded":
                    result.fingerprint = fingerprints.of(submission)
                    store.journal(result, submission.code)
                store.put(result)
                summary.marked += 1
                done(submission)
        order = {each.id: place for place, each in enumerate(course.settings.assignments)}
        results = sorted(
            store.results.values(),
            key=lambda each: (
                order.get(each.assignment, len(order)),
                each.assignment,
                each.student,
            ),
        )
        summary.results, warnings = publish(course, out, results, store.code_of)
        store.save(summary.results)
    summary.warnings = batch.warnings + list(_kept_from_earlier(results, seen)) + warnings
    return summary


def _with_marks_of(earlier: SubmissionResult, fresh: SubmissionResult) -> SubmissionResult:
    """The code is the same, but the name or the time of the upload may not be."""
    return replace(
        fresh,
        score=earlier.raw_score,
        raw_score=earlier.raw_score,
        items=earlier.items,
        code_notes=earlier.code_notes,
        lacking=earlier.lacking,
        fingerprint=earlier.fingerprint,
    )


def _kept_from_earlier(
    results: list[SubmissionResult], seen: set[tuple[str, str]]
) -> Iterator[str]:
    for assignment in sorted({assignment for _, assignment in seen}):
        absent = [
            each.student
            for each in results
            if each.assignment == assignment and (each.student, assignment) not in seen
        ]
        if absent:
            yield (
                f"Not in this download, so their earlier results for {assignment} stand "
                f"without a regrade: {listed(absent)}."
            )
