"""How what a download holds stands to the result that a student already has."""

from collections.abc import Container

from msgspec.structs import replace

from tdlab.records.results import SubmissionResult
from tdlab.staff.systems.canvas.download import is_anonymous

# An assignment, and the LMS's name for an upload to it.
UploadName = tuple[str, str]


def is_absence(result: SubmissionResult) -> bool:
    return result.origin.system == "roster" if result.origin else result.status == "missing"


def is_older(new: SubmissionResult, earlier: SubmissionResult) -> bool:
    """By the download's own account or, where it gives none, by having been replaced before."""
    one, other = new.origin, earlier.origin
    if one and other and one.group != other.group and one.uploader != other.uploader:
        return False  # The student turns out to be in another group.
    if order := _order(new, earlier):
        return order < 0
    # In the download that the result came from, going back is the instructor's own edit.
    is_elsewhere = one and other and one.download != other.download
    return bool(is_elsewhere) and new.work in earlier.superseded


def came_along(new: SubmissionResult, earlier: SubmissionResult) -> bool:
    """Handing in the whole handout for a later assignment is no new attempt at this one."""
    company = [each.origin.came_with if each.origin else None for each in (new, earlier)]
    return company[0] not in (None, company[1]) and _order(new, earlier) > 0


def following(new: SubmissionResult, earlier: SubmissionResult) -> SubmissionResult:
    """The new result, with what only the earlier one knows."""
    if new.work != earlier.work:
        replaced = [*earlier.superseded, *filter(None, [earlier.work])]
        return replace(new, superseded=[each for each in replaced if each != new.work])
    # A failure on other work is not put right by marking this again.
    fault = earlier.fault if earlier.fault and earlier.fault.work != new.work else None
    new = replace(new, superseded=earlier.superseded, fault=fault)
    if new.origin and earlier.origin and earlier.origin.status is not None and not new.submitted_at:
        # The same work, without the worksheet that gave its time and its status.
        new.submitted_at, new.flagged_late = earlier.submitted_at, earlier.flagged_late
        if new.origin.status is None:
            new.origin = replace(earlier.origin, download=new.origin.download)
    return new


def upload_of(result: SubmissionResult) -> UploadName | None:
    """The LMS's own name for the upload, which stays the same whoever it is found to be from."""
    origin = result.origin
    if origin is None:  # The first release took a Moodle group for a student of that name.
        return result.assignment, f"{result.name}_{result.student}"
    if origin.system == "moodle":
        return result.assignment, f"{origin.label}_{origin.uploader}"
    return (result.assignment, str(origin.attachment)) if origin.attachment else None


def is_anothers(result: SubmissionResult, claimed: Container[UploadName | None]) -> bool:
    """Whether its upload was a group's or anonymous, and has now been given to others."""
    origin, upload = result.origin, upload_of(result)
    is_own = origin and origin.system == "canvas" and not origin.group and claim_of(result)
    return not is_own and upload is not None and upload in claimed


def claim_of(result: SubmissionResult) -> UploadName | None:
    """The upload that is now known to be this student's. An anonymous one says less than before."""
    return None if is_anonymous(result.student) else upload_of(result)


def _order(new: SubmissionResult, earlier: SubmissionResult) -> float:
    """Above 0 if the new one came later, and 0 if nothing says."""
    one, other = new.submitted_at, earlier.submitted_at
    if one and other and bool(one.tzinfo) == bool(other.tzinfo):
        return one.timestamp() - other.timestamp() if one.tzinfo else (one - other).total_seconds()
    if new.origin and earlier.origin and new.origin.attachment and earlier.origin.attachment:
        return new.origin.attachment - earlier.origin.attachment
    return 0
