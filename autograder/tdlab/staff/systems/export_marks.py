"""Writing the files that carry one assignment's marks and feedback into an LMS."""

from pathlib import Path

from tdlab.staff.download.gradebook import System
from tdlab.staff.grade.final import FinalMarks
from tdlab.staff.systems.canvas import marks as canvas
from tdlab.staff.systems.filling import fill_gradebook, open_gradebook
from tdlab.staff.systems.moodle import marks as moodle
from tdlab.staff.written_files import WrittenFiles, overwriting

_CHECKS = {"canvas": canvas.checked, "moodle": moodle.checked}
_FEEDBACK = {"canvas": canvas.feedback_zip, "moodle": moodle.feedback_zip}


def write_upload(
    system: System, final: FinalMarks, path: Path, out: Path, column: str | None, scale: bool
) -> tuple[list[str], str]:
    """`path` is the gradebook as downloaded. Give notes for the instructor, and a summary."""
    gradebook = open_gradebook(system, path)
    if out.exists() and out.samefile(path):
        raise overwriting(out, "is the gradebook itself")
    results = final.results
    notes: list[str] = []
    if system in _CHECKS:
        results, notes = _CHECKS[system](gradebook, results)
    title = final.title_of(results[0].assignment)
    filled = fill_gradebook(gradebook, results, title, column, scale)
    files = {out.name: filled.content}
    if system in _FEEDBACK:
        feedback, more = _FEEDBACK[system](final, filled.marked)
        notes += more
        if feedback:
            files[f"{out.stem}-feedback.zip"] = feedback
    WrittenFiles(out.parent, f"export {system}").write(files)
    count = f"{len(filled.marked)} of {len(results)}"
    upload = " and ".join(str(out.with_name(name)) for name in files)
    return filled.notes + notes, f"Wrote {count} marks under {filled.heading!r}. Upload {upload}"
