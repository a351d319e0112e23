"""What every handout has beside its assignments: the package, and the files at its top."""

from collections.abc import Iterator
from importlib import metadata

import msgspec
import yaml

from tdlab.records.course import ALWAYS_OFFERED, PACKAGE, PACKAGED_COURSE, Assignment, Course
from tdlab.records.files import files_under
from tdlab.run.rules import RULES
from tdlab.staff.build.template import fill

_PUBLIC_SETTINGS = ("format", "title", "preload", "libraries", "limits", "time_zone")


def kit_files(course: Course, assignments: list[Assignment]) -> dict[str, bytes]:
    return _top_files(course, assignments) | dict(_package_files())


def _top_files(course: Course, assignments: list[Assignment]) -> dict[str, bytes]:
    settings = {name: getattr(course.settings, name) for name in _PUBLIC_SETTINGS}
    settings = msgspec.to_builtins(settings | {"assignments": assignments})
    listed = (f"- [{each.title}](assignments/{each.id}/lesson.md)" for each in assignments)
    libraries = course.settings.libraries
    own = metadata.distribution("tdlab")
    texts = {
        "course.yaml": yaml.safe_dump(settings, sort_keys=False, allow_unicode=True),
        "README.md": fill(
            "README",
            title=course.settings.title,
            assignments="\n".join(listed),
            first=assignments[0].id,
            libraries=", ".join(f"`{each}`" for each in (*ALWAYS_OFFERED, *libraries)),
            rules=RULES,
        ),
        "pyproject.toml": fill(
            "pyproject",
            version=own.version,
            libraries="".join(f'\n    "{each}",' for each in libraries),
        ),
        "pytest.ini": fill("pytest"),
    }
    if licence := own.read_text("licenses/LICENSE"):
        texts["autograder/LICENSE"] = licence
    return {name: text.encode() for name, text in texts.items()}


def _package_files() -> Iterator[tuple[str, bytes]]:
    for part in set(PACKAGE.iterdir()) - {PACKAGE / "staff", PACKAGED_COURSE}:
        for path in files_under(part):
            if path.suffix == ".py" and path.stem.isidentifier():
                yield f"autograder/tdlab/{path.relative_to(PACKAGE).as_posix()}", path.read_bytes()
