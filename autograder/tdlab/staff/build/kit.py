"""What every handout has beside its assignments: the package, and the files at its top."""

import json
from collections.abc import Iterable, Iterator
from importlib import metadata

import msgspec
import yaml

from tdlab.records.course import (
    ALWAYS_OFFERED,
    PACKAGE,
    PACKAGED_COURSE,
    Assignment,
    Course,
    default_course_root,
)
from tdlab.records.files import files_under
from tdlab.run.libraries import library_name
from tdlab.run.rules import RULES
from tdlab.source.imports import imported_names
from tdlab.staff.build.cache import WHOLE_COURSE, cached, entry_name
from tdlab.staff.build.template import fill
from tdlab.student.requirements import project_in

KIT_FOLDER = "autograder/"
_PUBLIC_SETTINGS = ("format", "title", "preload", "libraries", "limits", "time_zone")


def kit_files(course: Course, assignments: list[Assignment]) -> dict[str, bytes]:
    package = dict(_package_files())
    project = project_in((default_course_root() / "pyproject.toml").read_bytes())
    inputs = project["dependencies"], [package[name] for name in sorted(package)]
    needed = cached(entry_name(WHOLE_COURSE, "needed", inputs), lambda: list(_imported(*inputs)))
    settings = {name: getattr(course.settings, name) for name in _PUBLIC_SETTINGS}
    settings = msgspec.to_builtins(settings | {"assignments": assignments})
    libraries = course.settings.libraries
    texts = {
        "course.yaml": yaml.safe_dump(settings, sort_keys=False, allow_unicode=True),
        "README.md": fill(
            "README",
            title=course.settings.title,
            first=assignments[0].id,
            libraries=", ".join(f"`{each}`" for each in (*ALWAYS_OFFERED, *libraries)),
            rules=RULES,
        ),
        "pyproject.toml": fill(
            "pyproject",
            version=project["version"],
            dependencies=json.dumps([*needed, *libraries], indent=4),
        ),
        "pytest.ini": fill("pytest"),
        f"{KIT_FOLDER}LICENSE": (default_course_root() / "LICENSE").read_text(encoding="utf-8"),
    }
    return package | {name: text.encode() for name, text in texts.items()}


def _imported(requirements: list[str], sources: Iterable[bytes]) -> Iterator[str]:
    """Those of tdlab's requirements that this code imports, or that every course offers."""
    modules = {name for each in sources for name in imported_names(each.decode())}
    for requirement in requirements:
        name = library_name(requirement)
        # One that only another system installs is known by its name alone.
        files = [file for each in metadata.distributions(name=name) for file in each.files or ()]
        if name in (*ALWAYS_OFFERED, *modules) or modules & {file.parts[0] for file in files}:
            yield requirement


def _package_files() -> Iterator[tuple[str, bytes]]:
    for part in set(PACKAGE.iterdir()) - {PACKAGE / "staff", PACKAGED_COURSE}:
        for path in files_under(part):
            if path.suffix in (".py", ".js", ".css") and path.stem.isidentifier():
                yield f"{KIT_FOLDER}tdlab/{path.relative_to(PACKAGE).as_posix()}", path.read_bytes()
