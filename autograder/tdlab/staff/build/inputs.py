"""The files and settings behind an assignment, as a digest for each kind of result."""

import functools
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tdlab.practice.pointers import FOLDER as PRACTICE
from tdlab.records.course import Assignment, Course
from tdlab.records.files import digest
from tdlab.run.public import (
    modules_imported_by,
    names_imported_by,
    public_files,
    with_imported_modules,
)
from tdlab.staff.build import cache
from tdlab.staff.build.check_digests import CheckDigests
from tdlab.staff.build.machine import digest_of_library, digest_of_machine
from tdlab.staff.build.written import WRITTEN_FILE

VARIANTS_FILE = "variants.yaml"
FIGURES_FOLDER, FIGURES_FILE, DRAWN_FROM_FILE = "figures", "figures.py", "figures.digest"
_NO_CHECK_READS = re.compile(
    rf"(.*/)?(lesson\.md|notation\.md|hints\.yaml|{WRITTEN_FILE}|{VARIANTS_FILE}|{DRAWN_FROM_FILE})"
    rf"|assignments/\w+/{FIGURES_FOLDER}/[^/]+\.png|solutions/\w+/{FIGURES_FILE}"
)
_VISIBLE_ROOMS = ("assignments", "solutions")
_ROOMS = (*_VISIBLE_ROOMS, "tests/hidden")
_REACHES_SOLUTIONS = re.compile(rb"""(["'/.]|from\s+|import\s+)solutions\b""")
_QUOTED_PATH = re.compile(rb"""["'](\w[\w ./-]{0,200})["']""")


def digest_of_inputs(course: Course, assignment: Assignment, seed: object) -> str:
    return Inputs(course, assignment).of_marks(seed)


class _Uses(NamedTuple):
    files: list[Path]
    libraries: set[str]


class Inputs:
    """`since` is when work on these files began, if that was before now."""

    def __init__(self, course: Course, assignment: Assignment, since: float | None = None) -> None:
        self.course, self.assignment = course, assignment
        self._since = since or time.time()
        self._contents: dict[str, bytes] = {}
        self._uses: dict[str, _Uses] = {}
        self._checks = functools.cache(self._read_checks)
        self._at_top = {path.name.lower() for path in course.root.iterdir()}
        self._files = self._behind((*_ROOMS, PRACTICE), only_for_checks=False)
        settings = replace(course.settings, seed=None, assignments=[replace(assignment, stubs={})])
        ids = [each.id for each in course.select()]
        # For a verdict, and for a handout's files.
        self.of_everything = self._digest(self._files, settings, ids, str(course.settings.seed))

    def of_marks(self, seed: object) -> str:
        return self._digest(self._behind(_ROOMS), digest_of_machine(), self._terms(seed))

    def of_checks(self, hidden: bool, item: str | None = None) -> str:
        """Of them all, or of one item's. `AnswerDigests` has the answers themselves."""
        surroundings, checks = self._checks(hidden)
        return surroundings + (checks.of_item(item) if item else checks.of_all())

    def of_plots(self) -> str:
        surroundings, checks = self._checks(False)
        return surroundings + checks.behind("PLOTS")

    def of_practice(self) -> str:
        return self._digest(self._behind([PRACTICE]), str(self.course.settings.seed))

    def is_unchanged(self) -> bool:
        """Whether no file was saved, added or removed while the work was being done."""
        try:
            stats = [(self.course.root / name).stat() for name in self._files]
            now = Inputs(self.course, self.assignment)
        except OSError:
            return False
        times = (each for stat in stats for each in (stat.st_mtime, stat.st_ctime))
        was_saved = any(self._since <= each <= now._since for each in times)
        return not was_saved and now.of_everything == self.of_everything

    def keep(self, name: str, value: object) -> None:
        if self.is_unchanged():
            cache.keep(name, value)

    @functools.cached_property
    def _public(self) -> set[str]:
        return set(map(self._name, public_files(self.course, self.assignment)))

    def _read_checks(self, hidden: bool) -> tuple[str, CheckDigests]:
        """A digest of the data and the settings, and then the code of the checks and drivers."""
        course, name = self.course, self.assignment.id
        files = self._behind(_ROOMS if hidden else _VISIBLE_ROOMS)
        stub = f"assignments/{name}/{name}.py"
        answers = re.compile(
            rf"solutions/({name}/)?mistakes\.yaml|solutions/{name}/({name}|styles/[^/]+)\.py|{stub}"
        )
        modules = {each for each in files if each.endswith(".py")}
        whole = {each for each in files | self._public if not answers.fullmatch(each)}
        # An answer may use any part of a module that it imports.
        imported = with_imported_modules(course, [course.solution_file(name)])
        code = (whole & modules) - set(map(self._name, imported))
        # Nothing can be left out if some code may import the answers or open them by itself.
        if any(
            _REACHES_SOLUTIONS.search(self._read(each))
            or course.root / stub in self._uses_of(each).files
            for each in modules
        ):
            whole, code = files | self._public, set()
        terms = self._terms(course.settings.seed if hidden else None)
        libraries = course.settings.libraries, self._libraries_of(modules)
        surroundings = self._digest(whole - code, sorted(self._public), terms, libraries)
        return surroundings, CheckDigests({each: self._read(each) for each in code})

    def _terms(self, seed: object) -> object:
        settings, assignment = self.course.settings, self.assignment
        items = list(assignment.functions), list(assignment.experiments)
        return str(seed), settings.limits, settings.preload, items

    def _behind(self, rooms: Iterable[str], only_for_checks: bool = True) -> set[str]:
        """Its own folders, what belongs to no assignment, and what their code imports or names."""
        root = self.course.root
        others = {each.id for each in self.course.select()} - {self.assignment.id}
        pending = [*root.glob("*.py"), *root.glob("tests/*.py")]
        pending += [
            path for room in rooms for path in root.glob(f"{room}/*") if path.name not in others
        ]
        seen, found, dotted = set[str](), set[str](), list[Path]()
        while pending:
            if (name := self._name(path := pending.pop())) in seen or path.name == "__pycache__":
                pass
            elif path.name.startswith(".") and not self._is_mentioned(path.name, found):
                dotted.append(path)  # such as an editor's file, unless a later one names it
                continue
            elif path.is_dir():
                pending += path.iterdir()
            elif path.is_file() and not (only_for_checks and _NO_CHECK_READS.fullmatch(name)):
                found.add(name)
                pending, dotted = [*dotted, *pending], []
                for used in self._uses_of(name).files if name.endswith(".py") else ():
                    # A module comes with its folder, which may hold the data that it reads.
                    is_alone = used.suffix != ".py" or _is_room(self._name(used.parent))
                    pending.append(used if is_alone else used.parent)
            seen.add(name)
        return found

    def _is_mentioned(self, word: str, names: Iterable[str]) -> bool:
        texts = (self._read(name) for name in names if name.endswith((".py", ".md")))
        return any(word.encode(errors="surrogateescape") in text for text in texts)

    def _uses_of(self, module: str) -> _Uses:
        if module not in self._uses:
            root, code = self.course.root, self._read(module)
            quoted = {each.decode().rstrip("/") for each in _QUOTED_PATH.findall(code)}
            imported = names_imported_by(code, ".".join(module.split("/")[:-1]))
            named = [
                path
                for name in quoted
                if self._is_in_course(name)
                and ".." not in name
                and (path := root / name).exists()
                and not ((path / ".tdlab").exists() or path.name == "course.yaml" or _is_room(name))
            ]
            files = [*named, *modules_imported_by(root / module, root)]
            libraries = {n for n in imported if "." not in n and not self._is_in_course(n)}
            self._uses[module] = _Uses(files, libraries)
        return self._uses[module]

    def _is_in_course(self, name: str) -> bool:
        """Whether its first part is. Some systems pay no heed to case."""
        return name.partition("/")[0].lower() in self._at_top

    def _libraries_of(self, names: Iterable[str]) -> list[str]:
        modules = (name for name in names if name.endswith(".py"))
        libraries = {each for name in modules for each in self._uses_of(name).libraries}
        return sorted(filter(None, map(digest_of_library, libraries)))

    def _digest(self, names: set[str], *settings: object) -> str:
        files = [(ascii(name), digest(self._read(name))) for name in sorted(names)]
        return digest(msgspec.json.encode((files, self._libraries_of(names), settings)))

    def _read(self, name: str) -> bytes:
        if name not in self._contents:
            self._contents[name] = (self.course.root / name).read_bytes()
        return self._contents[name]

    def _name(self, path: Path) -> str:
        return "/".join(path.parts[len(self.course.root.parts) :])


def _is_room(name: str) -> bool:
    """Whether it is a folder that holds every assignment."""
    return not name or any(f"{room}/".startswith(f"{name}/") for room in _ROOMS)
