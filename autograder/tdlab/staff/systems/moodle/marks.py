"""What is particular to Moodle in an export: its worksheet's warnings, and the feedback zip."""

import re

from msgspec.structs import replace

from tdlab.records.errors import UserError
from tdlab.records.origin import Origin
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.staff.download.gradebook import Gradebook
from tdlab.staff.grade.final import FinalMarks
from tdlab.staff.systems.filling import Marked
from tdlab.staff.systems.moodle.download import Worksheet, lacks_worksheet
from tdlab.student.archive import zipped
from tdlab.upload.choice import listed

_GRADE_WITH_IT = "Run `tdlab grade` again with this worksheet as --roster."
_IMPORTS_ONCE = (
    "Moodle takes a worksheet once. For a second import, download a fresh worksheet and export "
    "again, or Moodle skips every row without a word."
)


def checked(
    gradebook: Gradebook, results: list[SubmissionResult]
) -> tuple[list[SubmissionResult], list[str]]:
    """The results as Moodle can take them, and notes."""
    _require_worksheet_seen(Worksheet(gradebook), results)
    notes = [_IMPORTS_ONCE]
    if above := [each.who for each in results if (each.score or 0) > each.max_score]:
        notes.append(f"Moodle takes no mark above the maximum, so these get that: {listed(above)}.")
    capped = [
        replace(each, score=min(each.score, each.max_score)) if each.score else each
        for each in results
    ]
    return capped, notes


def feedback_zip(final: FinalMarks, marked: Marked) -> tuple[bytes, list[str]]:
    uncapped = {each.key: each for each in final.results}
    pages = {}
    for row, result in marked:
        # Moodle splits at underscores, and takes the number after the first for the student.
        name = " ".join(re.findall(r"[^\W_]+", row.name or ""))[:60] or "Participant"
        # Moodle before 4.1 needs the last underscore, and later ones allow it.
        path = f"{name}_{row.id}_assignsubmission_file_/feedback.html"
        pages[path] = final.page(uncapped[result.key])
    return zipped(pages), []


def _require_worksheet_seen(worksheet: Worksheet, results: list[SubmissionResult]) -> None:
    """Stop if the worksheet says something that the grading, which had none, did not know."""
    unseen = [
        each for each in results if each.raw_score is not None and lacks_worksheet(each.origin)
    ]
    # The first release kept no origin, so its results may or may not have come from Moodle.
    unseen += [each for each in results if each.raw_score is not None and not each.origin]
    was_shared = any(each.origin and each.origin.group for each in results)
    is_team = worksheet.groups(each.name or "" for each in unseen)
    for result in unseen:
        label = result.origin.label if result.origin else None
        seen = Submission(result.student, result.assignment, origin=Origin("moodle"))
        worksheet.add_to(seen)
        # Once the teams are known, an upload that is none of theirs is in no row anyway.
        matters = not was_shared or (seen.origin and seen.origin.status is not None)
        if is_team and matters and not worksheet.is_named(result.student, label or ""):
            raise UserError(f"This is a team assignment. {_GRADE_WITH_IT}")
        is_draft = seen.origin and seen.origin.is_draft
        lacks_time = result.due and seen.submitted_at and not result.handed_in_at
        if not result.overridden and (is_draft or lacks_time):
            what = "a draft" if is_draft else "a time of submission"
            raise UserError(
                f"The worksheet shows {what} for {result.who}, which the grading did not know of. "
                + _GRADE_WITH_IT
            )
