"""The files of a course that student code may see: the drivers, and the data."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from tdlab.records.course import Assignment, Course
from tdlab.records.decoding import unix_lines
from tdlab.records.files import files_under
from tdlab.source.imports import imported_names

DATA_FOLDER = "data"
PLAY_FILE = "play.py"
_NOT_DATA = (".py", ".ipynb", ".bak")


def public_files(course: Course, assignment: Assignment, with_hidden: bool = True) -> list[Path]:
    """The modules under assignments/ that the checks or the stub import, and their data."""
    if assignment.files:  # a handout's own list, which leaves out the student's files
        return [path for name in assignment.files if (path := course.root / name).is_file()]
    folder = course.public_folder(assignment.id)
    folders = [folder, *[course.hidden_folder(assignment.id)] * with_hidden]
    sources = [path for each in folders for path in files_under(each) if is_check_file(path)]
    others = course.solution_file(assignment.id), folder / "plots.py", folder / PLAY_FILE
    sources += filter(Path.is_file, others)
    modules = with_imported_modules(course, sources)
    # A hidden check reads its own data in the grader, so what only it names stays private.
    readers = [path for path in modules if not path.is_relative_to(course.root / "tests")]
    text = "\n".join(_as_module(path.read_bytes()) for path in readers)
    public = [path for path in modules if path.is_relative_to(course.root / "assignments")]
    data = {
        path
        for each in {folder, *(module.parent for module in public)}
        for path in _data_in(each, text, is_own=each == folder)
    }
    drivers = (path for path in public if not is_check_file(path) and path.name != "plots.py")
    return sorted({*drivers, *data})


def is_check_file(path: Path) -> bool:
    return path.name == "conftest.py" or path.match("test_*.py") or path.match("*_test.py")


def with_imported_modules(course: Course, modules: Iterable[Path]) -> set[Path]:
    """With those under assignments/ that they import, directly or not. A stub is never one."""
    stubs = {course.stub_file(each.id) for each in course.select()}
    found = set(pending := list(modules))
    while pending:
        for path in modules_imported_by(pending.pop(), course.root):
            if path.is_relative_to(course.root / "assignments") and path not in found | stubs:
                found.add(path)
                pending.append(path)
    return found


def modules_imported_by(module: Path, root: Path) -> Iterator[Path]:
    package = ".".join(module.relative_to(root).parent.parts)
    at_top = {name.removesuffix(".py") for name in os.listdir(root)}  # noqa: PTH208
    for name in names_imported_by(module.read_bytes(), package):
        if name.partition(".")[0] in at_top:
            stem = root.joinpath(*name.split("."))
            yield from filter(Path.is_file, [Path(f"{stem}.py"), stem / "__init__.py"])


@lru_cache(maxsize=512)
def names_imported_by(code: bytes, package: str) -> frozenset[str]:
    return frozenset(imported_names(_as_module(code), package))


def _as_module(code: bytes) -> str:
    """Read as Python reads a module by default, since guessing its encoding is slow."""
    return unix_lines(code.decode("utf-8-sig", "replace"))


def _data_in(folder: Path, code: str, is_own: bool) -> Iterator[Path]:
    """All of `data/`, and any other file or folder whose name begins or ends a path in the code."""
    for entry in folder.iterdir():
        named = any(f"{a}{entry.name}{b}" in code for a in "'\"/" for b in "'\"/")
        is_assignment = (
            folder.name == "assignments" and entry.is_dir() and entry.name != DATA_FOLDER
        )
        if (named and not is_assignment) or (is_own and entry.name == DATA_FOLDER):
            yield from (path for path in files_under(entry) if path.suffix not in _NOT_DATA)
