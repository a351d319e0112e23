"""From the checks' marks to the marks that count."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tdlab.records.course import Course
from tdlab.records.errors import UserError
from tdlab.records.results import ItemResult, SubmissionResult
from tdlab.records.written import WrittenResult
from tdlab.staff.private_course import calendar_of
from tdlab.staff.reports.adjustment_rows import Adjustment
from tdlab.staff.reports.adjustments import read_adjustments
from tdlab.staff.reports.lateness import with_lateness
from tdlab.staff.review.log import MarkingLog
from tdlab.staff.review.sheet import sheets_of
from tdlab.staff.spreadsheets.cells import show_number

_NO_ADJUSTMENT = Adjustment()
_DRAFT = "The LMS shows this work as a draft that was not submitted."
_PENDING = "A written answer awaits its marker, so there is no mark yet."


def final_marks(
    course: Course, out: Path, results: list[SubmissionResult]
) -> tuple[list[SubmissionResult], list[str]]:
    """The results with penalties and adjustments, and warnings of rows that had no effect."""
    calendar = calendar_of(course)
    adjustments = read_adjustments(out, course, results)
    final, warnings = [], adjustments.warnings
    for result in with_written_marks(course, out, results):
        adjustment = adjustments.by_result.get(result.key, _NO_ADJUSTMENT)
        changed = replace(result, item_changes=_item_changes(result, adjustment))
        timed = with_lateness(changed, adjustment, calendar, course.settings.late)
        final.append(_with_score(_with_pending(_with_draft_held(timed, adjustment)), adjustment))
        warnings += _points_not_given(final[-1], adjustment)
    return final, warnings + [_unmatched(row, final) for row in adjustments.unmatched]


def with_written_marks(
    course: Course, out: Path, results: list[SubmissionResult]
) -> Iterator[SubmissionResult]:
    """Each result, with what the markers have given it so far."""
    log, graded = MarkingLog(out), {each.assignment for each in results}
    sheets = {x.id: sheets_of(course, x, log) for x in course.select() if x.id in graded}
    for result in results:
        if result.assignment in sheets:
            own = sheets[result.assignment] if result.raw_score is not None else []
            result = replace(result, written=[sheet.result_of(result) for sheet in own])
        yield result


def _with_pending(result: SubmissionResult) -> SubmissionResult:
    if result.status not in ("graded", "pending"):
        return result
    if any(each.score is None for each in result.written):
        return replace(result, status="pending", reason=_PENDING)
    return replace(result, status="graded", reason=None)


def _item_changes(result: SubmissionResult, adjustment: Adjustment) -> dict[str, float]:
    """An item stays within its points, so that a regrade that mends it does not pay twice."""
    items: list[ItemResult | WrittenResult] = [*result.items, *result.written]
    return {
        item.name: round(min(max(points, -item.score), item.max_score - item.score), 6)
        for item in items
        if item.score is not None and (points := adjustment.item_changes.get(item.name))
    }


def _with_draft_held(result: SubmissionResult, adjustment: Adjustment) -> SubmissionResult:
    """A draft is marked, but counts only once the instructor gives it a time."""
    if not (result.origin and result.origin.is_draft) or result.raw_score is None:
        return result
    if adjustment.submitted:
        return replace(result, status="graded", reason=None)
    return replace(result, status="needs_attention", reason=_DRAFT)


def _with_score(result: SubmissionResult, adjustment: Adjustment) -> SubmissionResult:
    score, bonus = adjustment.score, 0.0
    if score is None and result.raw_score is not None and result.status == "graded":
        bonus = adjustment.bonus
        earned = result.earned + sum(result.item_changes.values()) - result.late_penalty
        score = round(max(0.0, max(0.0, earned) + bonus), 6)
    return replace(
        result,
        score=score,
        bonus=bonus,
        overridden=adjustment.score is not None,
        withdrawn=adjustment.withdrawn,
        comment="\n\n".join(adjustment.comments),
    )


def _points_not_given(result: SubmissionResult, adjustment: Adjustment) -> Iterator[str]:
    if result.withdrawn or result.status == "pending" or not adjustment.gives_points:
        return
    where = f"{adjustment.where}: {result.who}"
    if result.score is None:
        yield f"{where} has no mark in {result.assignment} to add points to. Give a `score`."
        return
    for item, given in result.item_changes.items():
        if given != round(asked := adjustment.item_changes[item], 6):
            yield (
                f"{where} gets {show_number(given)} of the {show_number(asked)} points for {item}, "
                "since an item stays between 0 and its maximum."
            )


def _unmatched(row: Adjustment, results: list[SubmissionResult]) -> str:
    """The work may be still to come. But if the id is mistyped, no mark may suffer for it."""
    where = row.assignment or "any assignment"
    message = f"{row.where}: {row.student!r} matches no student in {where}."
    may_be_meant = (
        row.assignment in (None, each.assignment) and each.late_penalty and not each.extended
        for each in results
    )
    is_extension = row.due or row.extra_days
    changes_a_mark = row.score is not None or row.submitted or row.gives_points
    if changes_a_mark or (is_extension and any(may_be_meant)):
        raise UserError(
            f"{message} Use the id from grades.csv or, for someone who has handed in nothing, "
            "grade with --roster."
        )
    return f"{message} It has no effect until they hand in."
