"""Telling whether anything that a mark depends on has changed."""

import hashlib
import sys
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

import msgspec

from tdlab.records.course import ALWAYS_OFFERED
from tdlab.records.submission import Submission
from tdlab.source.imports import imported_names
from tdlab.staff.build.inputs import digest_of_inputs, library_folders
from tdlab.staff.grade.judge import JudgeSetup


class Fingerprints:
    def __init__(self, setup: JudgeSetup) -> None:
        course = setup.course
        self._of_package = cache(_files_of_package)
        self._of_checks = {
            each.id: msgspec.json.encode(
                (
                    digest_of_inputs(course, each, course.settings.seed),
                    each.points,
                    setup.isolation.sandbox,
                )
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


def _files_of_package(package: str) -> str:
    """A library that was put on Python's path by hand has no version to go by."""
    is_known = package in sys.stdlib_module_names or package in ("tdlab", *ALWAYS_OFFERED)
    if is_known or not (spec := PathFinder.find_spec(package, library_folders())):
        return ""
    folders = map(Path, spec.submodule_search_locations or ())
    files = [file for folder in folders for file in folder.rglob("*.py")]
    files = files or [Path(spec.origin or "")]
    stats = [file.stat() for file in sorted(filter(Path.is_file, files))]
    return hashlib.sha256(str([(s.st_size, s.st_mtime_ns) for s in stats]).encode()).hexdigest()
