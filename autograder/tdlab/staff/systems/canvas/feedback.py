"""The pages for Canvas's Re-Upload Submissions."""

from tdlab.records.results import SubmissionResult
from tdlab.records.text import listed
from tdlab.staff.download.gradebook import PageOf
from tdlab.staff.spreadsheets.ids import squashed

_BY_HAND = "With no uploaded file to return a page on, so attach theirs by hand"


def returned_pages(
    results: list[SubmissionResult], page_of: PageOf
) -> tuple[dict[str, str], list[str]]:
    """Canvas takes the first two numbers in a name for a user and their file."""
    pages, by_hand = {}, []
    for result in results:
        origin = result.origin
        if not (origin and origin.attachment):
            by_hand.append(result.who)
            continue
        name = squashed(origin.label or "")[:60]
        name = name if name.strip("0123456789") else "student"
        path = f"{name}_{origin.uploader}_{origin.attachment}_feedback.html"
        if path not in pages:
            pages[path] = page_of(_for_group(origin.group, result) if origin.group else result)
    return pages, [f"{_BY_HAND}: {listed(by_hand)}."] if by_hand else []


def _for_group(group: str, result: SubmissionResult) -> SubmissionResult:
    """Canvas shows a returned file to all of a group, so it holds nothing that is one member's."""
    return SubmissionResult(
        group,
        result.assignment,
        "graded",
        result.raw_score,
        result.max_score,
        result.items,
        reason="This is the checks' mark for your group. The gradebook has your own.",
        notes=result.notes,
        code_notes=result.code_notes,
        work=result.work,
    )
