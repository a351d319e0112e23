"""The files of a handout. Only what is named here, or imported by it, gets in."""

import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import msgspec
import yaml

from tdlab.checking.session import Session, run_session
from tdlab.checking.key import RECORDED_KEY
from tdlab.staff.build.kit import kit_files
from tdlab.staff.build.key import LiveKey
from tdlab.records.decoding import to_text
from tdlab.staff.build.bank import handout_files as practice_files
from tdlab.records.course import ALWAYS_OFFERED, PACKAGE, PACKAGED_COURSE, Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.submission import Submission
from tdlab.staff.build.copy import files_under
from tdlab.staff.build.editions import edition_files
from tdlab.staff.build.notebook import student_notebook
from tdlab.staff.build.template import fill
from tdlab.student.plots import plots_of
from tdlab.source.imports import imported_names
from tdlab.run.rules import RULES

# By path from the top of the handout.
Files = dict[str, bytes]

_REQUIRED = ("lesson.md", "hints.yaml")
_OPTIONAL = ("experiments.py", "plots.py", "conftest.py")
_IMAGE = re.compile(r"!\[[^\]]*\]\(([\w./-]+\.(?:png|jpe?g|gif|svg))[ )]")


def handout_files(course: Course, assignments: list[Assignment]) -> Files:
    course.require_private_parts(assignments)
    files = kit_files(course, assignments)

    def add_assignments(session: Session) -> None:
        for assignment in assignments:
            files.update(_assignment_files(session, assignment))

    run_session(course, assignments, add_assignments, hidden=False)
    files |= practice_files(course, assignments)
    _add_imported_modules(course, files)
    for assignment in assignments:
        files |= edition_files(course, assignment, files)
    return dict(sorted(files.items()))


def left_out(course: Course, assignments: list[Assignment], files: Files) -> list[str]:
    """What lies in these assignments' folders and is not in the handout."""
    paths = (path for each in assignments for path in files_under(course.public_folder(each.id)))
    return [name for path in paths if (name := _name(course, path)) not in files]


def _assignment_files(session: Session, assignment: Assignment) -> Files:
    course = session.suite.course
    folder = course.public_folder(assignment.id)
    for name in _REQUIRED:
        if not (folder / name).is_file():
            raise UserError(f"{folder / name} is missing. A handout needs it.")
    lesson = to_text((folder / "lesson.md").read_bytes())
    optional = [folder / name for name in (*_OPTIONAL, *_IMAGE.findall(lesson)) if ".." not in name]
    paths = [folder / name for name in _REQUIRED]
    paths += [path for path in optional if path.is_file() and path.is_relative_to(folder)]
    paths += [check.test.path for check in session.suite.checks[assignment.id]]
    files = {_name(course, path): path.read_bytes() for path in dict.fromkeys(paths)}

    key = _solved_key(session, assignment)
    stub = key.solution.stub()
    captions = {plot.name: plot.caption for plot in plots_of(course, assignment)}
    made = {
        f"{assignment.id}.py": stub.encode(),
        f"{assignment.id}.ipynb": student_notebook(assignment, lesson, stub, captions),
        RECORDED_KEY: key.record(),
    }
    return files | {_name(course, folder / name): content for name, content in made.items()}


def _solved_key(session: Session, assignment: Assignment) -> LiveKey:
    """A key knows its probes only once the checks have run."""
    key = session.suite.key(assignment.id)
    assert isinstance(key, LiveKey)
    result = session.grade(Submission("solution", assignment.id), key.runner, functions_only=True)
    failures = [f"{item.name}: {item.message}" for item in result.items if item.outcome != "passed"]
    if result.reason or failures:
        raise UserError(
            f"The solution of {assignment.id} fails its visible checks. "
            f"{result.reason or failures[0]} Run `tdlab verify`."
        )
    return key


def _add_imported_modules(course: Course, files: Files) -> None:
    """The modules under assignments/ that the handout's own import, directly or not."""
    stubs = {course.stub_file(each.id) for each in course.select()}
    pending = [name for name in files if name.endswith(".py")]
    while pending:
        name = pending.pop()
        package = ".".join(name.split("/")[:-1])
        for module in imported_names(files[name].decode(errors="replace"), package):
            if module.partition(".")[0] != "assignments":
                continue
            stem = course.root.joinpath(*module.split("."))
            for path in (stem.with_suffix(".py"), stem / "__init__.py"):
                if path.is_file() and path not in stubs and _name(course, path) not in files:
                    files[_name(course, path)] = path.read_bytes()
                    pending.append(_name(course, path))


def _name(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()
