"""Writing the files that carry one assignment's marks and feedback into an LMS."""

from pathlib import Path

from tdlab.records.archive import zipped
from tdlab.records.errors import UserError
from tdlab.staff.grade.final import FinalMarks
from tdlab.staff.systems.filling import fill_gradebook
from tdlab.staff.systems.recognition import read_gradebook
from tdlab.staff.written_files import WrittenFiles, overwriting


def write_upload(
    system: str, final: FinalMarks, path: Path, out: Path, column: str | None, scale: bool
) -> tuple[list[str], str]:
    """`path` is the gradebook as downloaded. Give notes for the instructor, and a summary."""
    gradebook = read_gradebook(path)
    if (found := gradebook.system) != system:
        kind = "a plain roster" if found == "plain" else f"from {found.title()}"
        raise UserError(f"{path} looks like it is {kind}, not a gradebook from {system.title()}.")
    if out.exists() and out.samefile(path):
        raise overwriting(out, "is the gradebook itself")
    results = final.results
    notes = gradebook.check(results)
    title = final.title_of(results[0].assignment)
    filled = fill_gradebook(gradebook, results, title, column, scale)
    files = {out.name: filled.content}
    pages, more = gradebook.feedback(filled.marked, final.page)
    if pages:
        files[f"{out.stem}-feedback.zip"] = zipped(pages)
    WrittenFiles(out.parent, f"export {system}").write(files)
    count = f"{len(filled.marked)} of {len(results)}"
    upload = " and ".join(str(out.with_name(name)) for name in files)
    return (
        filled.notes + notes + more,
        f"Wrote {count} marks under {filled.heading!r}. Upload {upload}",
    )
