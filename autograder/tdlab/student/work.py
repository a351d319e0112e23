"""Which file holds a student's work on an assignment. It is read as the grader reads it."""

import copy
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.submission import Submission
from tdlab.records.text import listed
from tdlab.run.protocol import Held
from tdlab.source.limits import PastLimit, Unreadable
from tdlab.source.versions import Version
from tdlab.student.handout import as_typed
from tdlab.upload.choice import FileChoice, needs_attention
from tdlab.upload.contents import Upload
from tdlab.upload.tree import Folder, on_disk
from tdlab.upload.written import add_answers


@dataclass
class Work:
    assignment: Assignment
    folder: Path
    submission: Submission
    # The main file, what it imports, and what holds written answers, by their paths in `folder`.
    files: list[str] = field(default_factory=list)
    is_started: bool = True
    # In a notebook: the kernel's functions, of which the submission's code is only an outline.
    held: Held | None = None


def find_work(course: Course, assignment: Assignment, file: Path | None = None) -> Work:
    """Of several files, take the one that answers most, or else the one that was saved last."""
    folder = course.public_folder(assignment.id)
    try:
        upload = read_folder(folder, assignment)
        unusable = [str(each) for each in upload.troubles if each.may_hold != "printout"]
        versions = [v for v in upload.versions[assignment.id] if (folder / v.path).is_file()]
        if file is not None:
            versions = [_named_version(versions, folder, file, assignment)]
        if not versions:
            reason = (
                " ".join(unusable) or f"There is no {as_typed(course.stub_file(assignment.id))}."
            )
            return _no_work(assignment, folder, f"{reason} A fresh handout has the original.")
        work = _choose(upload, versions, assignment, folder)
    except (PastLimit, Unreadable) as problem:
        return _no_work(assignment, folder, f"{as_typed(folder)} {problem}.")
    work.submission.notes += unusable
    return work


def read_folder(folder: Path, assignment: Assignment) -> Upload:
    entry = on_disk(folder)
    return Upload(entry.entries() if isinstance(entry, Folder) else [], [assignment])


def work_in(version: Version, upload: Upload, assignment: Assignment, folder: Path) -> Work:
    """This version, whatever else the folder holds."""
    submission = _graders_choice(upload, [version], assignment)
    helpers = upload.helpers_of(version).values() if submission.code else ()
    files = [version.path, *sorted({helper.path for helper in helpers})]
    if assignment.written and submission.code:
        files += _with_answers_beside(submission, version, upload, assignment)
    has_answers = version.answered(assignment.functions) or any(submission.answers.values())
    return Work(
        assignment, folder, submission, [*dict.fromkeys(files)], bool(helpers or has_answers)
    )


def _with_answers_beside(
    submission: Submission, version: Version, upload: Upload, assignment: Assignment
) -> list[str]:
    """Add the written answers of each file that can be handed in too, and give what they need."""
    beside = [
        other
        for other in upload.versions[assignment.id]
        if other.path != version.path
        and (code := _graders_choice(upload, [version, other], assignment).code)
        and code.file == version.path
    ]
    if beside:
        add_answers(submission, upload, assignment, [version, *beside])
    answers = submission.answers.values()
    named = (x.name for x in submission.other_files if any(x.name in each.text for each in answers))
    return [*(file for each in answers for file in each.files), *named]


def _choose(upload: Upload, versions: list[Version], assignment: Assignment, folder: Path) -> Work:
    answers = {version: version.answered(assignment.functions) for version in versions}
    if code := _graders_choice(upload, versions, replace(assignment, written={})).code:
        chosen, why = next(each for each in versions if each.path == code.file), ""
    else:
        fullest = [v for v in versions if not any(answers[v] < other for other in answers.values())]
        chosen = max(fullest, key=lambda version: (folder / version.path).stat().st_mtime_ns)
        why = ", which was saved last"
    work = work_in(chosen, upload, assignment, folder)
    if others := [each for each in versions if answers[each] and each.path not in work.files]:
        if all(answers[each] < answers[chosen] for each in others):
            why = ", which answers more"
        work.submission.notes.append(
            f"This is {chosen.path}{why}. You also have answers in "
            f"{listed([each.path for each in others])}. Choose with --file."
        )
    return work


def _graders_choice(upload: Upload, versions: list[Version], assignment: Assignment) -> Submission:
    # A damaged file beside the work makes the grader ask the instructor. Here it is only a note.
    upload = copy.copy(upload)
    upload.versions, upload.troubles = {assignment.id: versions}, []
    return FileChoice(upload, assignment, [assignment]).submission("you")


def _named_version(
    versions: list[Version], folder: Path, file: Path, assignment: Assignment
) -> Version:
    path = (file if file.exists() else folder / file).resolve()
    for version in versions:
        if (folder / version.path).resolve() == path:
            return version
    raise UserError(
        f"--file must name a file in {as_typed(folder)} that defines the functions of "
        f"{assignment.id}: {listed([each.path for each in versions]) or 'there is none'}."
    )


def _no_work(assignment: Assignment, folder: Path, reason: str) -> Work:
    return Work(assignment, folder, needs_attention("you", assignment, reason))
