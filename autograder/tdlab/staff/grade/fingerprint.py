"""Telling whether anything that a mark depends on has changed."""

import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

import msgspec

from tdlab.records.course import ALWAYS_OFFERED, PACKAGE, PACKAGED_COURSE, Assignment, Course
from tdlab.records.submission import Submission
from tdlab.source.imports import imported_names
from tdlab.staff.grade.judge import JudgeSetup


class Fingerprints:
    def __init__(self, setup: JudgeSetup) -> None:
        course, settings = setup.course, setup.course.settings
        sources = (path for path in PACKAGE.rglob("*.py") if PACKAGED_COURSE not in path.parents)
        shared = (
            _digest(sources),
            sys.version,
            _installed(),
            str(settings.seed),
            settings.limits,
            setup.isolation.sandbox,
        )
        self._of_package = cache(_files_of_package)
        self._of_checks = {
            each.id: msgspec.json.encode(
                (shared, each.points, _digest(_files_behind(course, each)))
            )
            for each in setup.assignments
        }

    def of(self, submission: Submission) -> str:
        code = submission.code
        sources = [*(cell.source for cell in code.cells), *code.helpers.values()] if code else []
        packages = {name for each in sources for name in imported_names(each) if "." not in name}
        libraries = list(map(self._of_package, sorted(packages)))
        content = self._of_checks[submission.assignment] + msgspec.msgpack.encode((code, libraries))
        return hashlib.sha256(content).hexdigest()[:32]


def _files_behind(course: Course, assignment: Assignment) -> Iterator[Path]:
    for folder in (course.hidden_folder(assignment.id), course.solution_folder(assignment.id)):
        yield from (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
        yield from folder.parent.glob("*.*")
    public = course.public_folder(assignment.id)
    for folder in (public, public.parent, course.root, course.root / "tests"):
        yield from folder.glob("*.py")


def _digest(paths: Iterator[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        digest.update(hashlib.sha256(path.name.encode() + path.read_bytes()).digest())
    return digest.hexdigest()


def _library_folders() -> list[str]:
    """The first on Python's path depends on how tdlab was started, and workers do without it."""
    return sys.path[1:]


def _installed() -> list[str]:
    """Every library with its version, since one may import another."""
    records = (each for folder in _library_folders() for each in Path(folder).glob("*.*-info"))
    return sorted({each.name for each in records})


def _files_of_package(package: str) -> str:
    """A library that was put on Python's path by hand has no version to go by."""
    is_known = package in sys.stdlib_module_names or package in ("tdlab", *ALWAYS_OFFERED)
    if is_known or not (spec := PathFinder.find_spec(package, _library_folders())):
        return ""
    folders = map(Path, spec.submodule_search_locations or ())
    files = [file for folder in folders for file in folder.rglob("*.py")]
    files = files or [Path(spec.origin or "")]
    stats = [file.stat() for file in sorted(filter(Path.is_file, files))]
    return hashlib.sha256(str([(s.st_size, s.st_mtime_ns) for s in stats]).encode()).hexdigest()
