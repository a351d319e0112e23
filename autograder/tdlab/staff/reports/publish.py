"""Writing everything in the output folder that derives from the results."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from tdlab.records.course import Course
from tdlab.records.errors import UserError
from tdlab.records.files import digest, write_atomically
from tdlab.records.results import Key, SubmissionResult
from tdlab.records.submission import Code
from tdlab.staff.outputs import Outputs, overwriting
from tdlab.staff.reports import changes, grades
from tdlab.staff.reports.adjustments import create_adjustments
from tdlab.staff.reports.attention import Concern, concerns
from tdlab.staff.reports.changes import Change, changes_between, log_changes, read_log
from tdlab.staff.reports.feedback import page_path
from tdlab.staff.reports.marks import final_marks
from tdlab.staff.reports.pages import class_page, feedback_page
from tdlab.staff.reports.receipt import (
    Receipt,
    adjustments_digest,
    leave_receipt,
    stamp,
    take_receipt,
)

CLASS_REPORT = "index.html"
NAMES = (CLASS_REPORT, "feedback", grades.FILE_NAME, changes.FILE_NAME)


class Published(Struct):
    """The terminal and the class report both tell all of this."""

    # With the marks that count. Those that are withdrawn are among them.
    results: list[SubmissionResult]
    warnings: list[str]
    concerns: list[Concern]
    changes: list[Change]


def require_own_files(out: Path) -> None:
    """Stop if something of the user's has taken the place of what `publish` writes."""
    _outputs(out).require_replaceable([grades.FILE_NAME])
    read_log(out)
    page = (out / CLASS_REPORT).read_bytes() if (out / CLASS_REPORT).is_file() else b""
    # A damaged report is rebuilt. A whole page of another kind is someone's.
    if b"</html>" in page.lower() and b"<title>Class report" not in page:
        raise overwriting(out / CLASS_REPORT, "is not a class report")


def publish(
    course: Course,
    out: Path,
    results: list[SubmissionResult],
    code_of: Callable[[SubmissionResult], Code | None],
    before: Mapping[Key, SubmissionResult],
    warnings: Sequence[str] = (),
) -> Published:
    """`before` is what the last run published, and `warnings` are those of the grading."""
    pages = _Pages(out, take_receipt(out))
    create_adjustments(out)
    try:
        results, more = final_marks(course, out, results)
    except UserError as error:
        raise UserError(
            f"{error}\nThe grading is saved, but no marks or pages in {out} were updated. "
            "Put this right and run the same command again."
        ) from error
    adjustments = adjustments_digest(out)
    shown = [each for each in results if not each.withdrawn]
    titles = {each.id: each.title for each in course.settings.assignments}
    for result in shown:
        result.feedback = page_path(result)
        title = titles.setdefault(result.assignment, result.assignment)
        pages.write(result.feedback, (title, result), partial(_feedback, title, result, code_of))
    for key in before.keys() - {each.key for each in shown}:
        (out / page_path(before[key])).unlink(missing_ok=True)

    found = concerns(shown, course)
    published = Published(results, [*warnings, *more], found, changes_between(before, results))
    withdrawn = [each for each in results if each.withdrawn]
    told = course.settings.title, titles, published.warnings, found, published.changes, withdrawn
    pages.write(CLASS_REPORT, (told, pages.digests), partial(class_page, *told, shown))
    _outputs(out).write({grades.FILE_NAME: grades.grades_csv(shown)})
    log_changes(out, published.changes)
    leave_receipt(out, Receipt(adjustments, pages.digests, pages.stamps))
    return published


def _outputs(out: Path) -> Outputs:
    return Outputs(out, "grade", grades.has_own_headings)


def _feedback(
    title: str, result: SubmissionResult, code_of: Callable[[SubmissionResult], Code | None]
) -> str:
    return feedback_page(title, result, code_of(result))


class _Pages:
    """Writes a page only if what it is made from has changed, or the file itself has."""

    def __init__(self, out: Path, earlier: Receipt) -> None:
        self._out, self._earlier = out, earlier
        here = Path(__file__).parent
        design = sorted([*here.glob("*.py"), *here.glob("templates/*.*")])
        self._design = digest(b"".join(path.read_bytes() for path in design))
        self.digests: dict[str, str] = {}
        self.stamps: dict[str, str] = {}

    def write(self, name: str, made_from: object, render: Callable[[], str]) -> None:
        path, earlier = self._out / name, self._earlier
        self.digests[name] = digest(msgspec.json.encode((self._design, made_from)))
        if self.digests[name] == earlier.pages.get(name) and earlier.is_intact(self._out, name):
            self.stamps[name] = earlier.stamps[name]
            return
        page = render()
        # Renaming over an old file waits for the disk, which takes longer than the page does.
        path.unlink(missing_ok=True)
        write_atomically(path, page)
        self.stamps[name] = stamp(path)
