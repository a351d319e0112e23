"""What is particular to Canvas in an export: anonymous grading, groups, and the feedback zip."""

from msgspec.structs import replace

from tdlab.records.errors import UserError
from tdlab.records.results import SubmissionResult
from tdlab.staff.download.gradebook import Gradebook
from tdlab.staff.download.roster import NAME_THE_MEMBERS
from tdlab.staff.grade.final import FinalMarks
from tdlab.staff.spreadsheets.ids import squashed
from tdlab.staff.systems.canvas import download as canvas
from tdlab.staff.systems.filling import Marked
from tdlab.student.archive import zipped
from tdlab.upload.choice import listed


def checked(
    gradebook: Gradebook, results: list[SubmissionResult]
) -> tuple[list[SubmissionResult], list[str]]:
    """The results as Canvas can take them, and notes."""
    marked = [each for each in results if each.score is not None]
    if marked and all(canvas.is_anonymous(each.student) for each in marked):
        raise UserError(canvas.ANONYMOUS)
    names = {row.id: row.name for row in gradebook.students}
    labelled = [
        (each.origin.label, name)
        for each in marked
        if each.origin and each.origin.system == "canvas" and not each.origin.group
        if each.origin.label and (name := names.get(each.student))
    ]
    if groups := canvas.group_labels(labelled):
        note = f"These look like groups, of which one member each has a mark: {listed(groups)}."
        return results, [f"{note} {NAME_THE_MEMBERS}"]
    return results, []


def feedback_zip(final: FinalMarks, marked: Marked) -> tuple[bytes | None, list[str]]:
    """For Re-Upload Submissions, which takes the first two numbers for a user and their file."""
    pages, by_hand = {}, []
    for _, result in marked:
        origin = result.origin
        if not (origin and origin.attachment):
            by_hand.append(result.who)
            continue
        name = squashed(origin.label or "")[:60]
        name = name if name.strip("0123456789") else "student"
        path = f"{name}_{origin.uploader}_{origin.attachment}_feedback.html"
        if path not in pages:
            pages[path] = final.page(_for_the_group(result) if origin.group else result)
    note = (
        f"With no uploaded file to return a page on, so attach theirs by hand: {listed(by_hand)}."
    )
    return zipped(pages) if pages else None, [note] if by_hand else []


def _for_the_group(result: SubmissionResult) -> SubmissionResult:
    """Canvas shows a returned file to all of a group, so it holds nothing that is one member's."""
    assert result.origin and result.origin.group
    shared = SubmissionResult(
        result.origin.group, result.assignment, "graded", result.raw_score, result.max_score
    )
    return replace(
        shared,
        items=result.items,
        reason="This is the checks' mark for your group. The gradebook has your own.",
        notes=result.notes,
        code_notes=result.code_notes,
        work=result.work,
    )
