"""The marks in a results folder, provided that they are fit to leave it."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tdlab.records.course import Course
from tdlab.records.errors import UserError
from tdlab.records.results import DamagedResults, SubmissionResult, read_results
from tdlab.records.text import listed
from tdlab.staff.grade.own_course import own_course
from tdlab.staff.grade.store import (
    JOURNAL,
    NOTES,
    RESULTS,
    Store,
    turn_to_publish,
    unfinished_grading,
)
from tdlab.staff.reports import adjustments
from tdlab.staff.reports.marks import final_marks, with_written_marks
from tdlab.staff.reports.pages import feedback_page
from tdlab.staff.reports.receipt import adjustments_digest, read_receipt
from tdlab.staff.reports.terms import Terms
from tdlab.staff.times import is_same_time


class FinalMarks(Struct):
    course: Course
    store: Store
    results: list[SubmissionResult]

    def title_of(self, assignment: str) -> str:
        titles = {each.id: each.title for each in self.course.settings.assignments}
        return titles.get(assignment, assignment)

    def page(self, result: SubmissionResult) -> str:
        """Made afresh, since the file may have been damaged."""
        return feedback_page(self.title_of(result.assignment), result, self.store.code_of(result))


def read_final(
    folder: Path, course_folder: Path | None, assignment: str | None, *, only_one: bool
) -> FinalMarks:
    """One assignment's marks, or all. With `only_one`, it must be named if there are several."""
    folder = folder.parent if folder.is_file() and folder.name == RESULTS else folder
    with turn_to_publish(folder):
        return _read_final(folder, course_folder, assignment, only_one)


def _read_final(
    folder: Path, course_folder: Path | None, assignment: str | None, only_one: bool
) -> FinalMarks:
    results = _read_finished(folder)
    present = list(dict.fromkeys(each.assignment for each in results))
    if not present:
        raise UserError(f"The results in {folder} hold no marks. Grade some work first.")
    if assignment not in present and (assignment or (only_one and present[1:])):
        cause = f"no marks for {assignment}" if assignment else "several assignments"
        raise UserError(
            f"The results hold {cause}. Name one of these with --assignment: {listed(present)}."
        )
    course = own_course(folder, course_folder)
    if (folder / NOTES).is_dir() and lags_the_marking(course, folder, results):
        from tdlab.staff.grade.batch import publish_again

        results = [each for each in publish_again(course, folder).results if not each.withdrawn]
    store = Store(folder)
    chosen = [each for each in results if assignment in (None, each.assignment)]
    _require_current(course, folder, chosen, store)
    return FinalMarks(course, store, list(map(_without_stale_mark, chosen)))


def _read_finished(folder: Path) -> list[SubmissionResult]:
    try:
        results = read_results(folder)
    except DamagedResults as damage:
        raise UserError(f"{damage} Run `tdlab grade` again to rebuild it.") from damage
    if (folder / NOTES).is_dir():
        receipt = read_receipt(folder)
        if receipt is None or (folder / JOURNAL).exists():
            raise unfinished_grading(folder)
        if receipt.adjustments != adjustments_digest(folder):
            raise UserError(
                f"{folder / adjustments.FILE_NAME} has changed since the marks were worked out. "
                "Run `tdlab grade` again to apply it."
            )
    return results


def lags_the_marking(course: Course, folder: Path, results: list[SubmissionResult]) -> bool:
    """A marker may have gone on since the marks were worked out, or a rubric may have changed."""
    if not any(each.written for each in results):
        return False
    marked = with_written_marks(course, folder, results)
    return any(
        was.written and was.written != now.written for was, now in zip(results, marked, strict=True)
    )


def _require_current(
    course: Course, folder: Path, chosen: list[SubmissionResult], store: Store
) -> None:
    terms = Terms(course)
    # All of them, since a row of the adjustments may name any.
    everyone = store.published | {each.key: each for each in chosen}
    now = {each.key: each for each in final_marks(course, folder, [*everyone.values()])[0]}

    for result in chosen:
        new = now[result.key]
        is_as_late = is_same_time(result.due, new.due) and result.late_penalty == new.late_penalty
        if result.score is not None and (terms.has_outdated(result) or not is_as_late):
            raise UserError(
                f"{course.root / 'course.yaml'} has changed since {result.assignment} was marked "
                f"for {result.who}. Run `tdlab grade` again to apply it."
            )


def _without_stale_mark(result: SubmissionResult) -> SubmissionResult:
    if result.fault and result.fault.work != result.work and not result.overridden:
        return replace(result, score=None, reason="The grader failed on their latest work.")
    return result
