"""tdlab's lines in `nbgrader_config.py`, which tie an nbgrader course to a tdlab one."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tdlab.records.course import Course, enclosing_course_root, find_course
from tdlab.records.errors import UserError
from tdlab.records.files import write_if_changed

_FILE = "nbgrader_config.py"
_IMPORT = "from tdlab.staff.systems.nbgrader.autograde import configure"
_FIRST_IMPORT = "from tdlab.export.nbgrader.autograde import configure"
_COURSE = re.compile(rb"""^configure\(\s*c,\s*course\s*=\s*(r?(['"]).*?\2)""", re.MULTILINE)
_SETTINGS = """
# `nbgrader autograde` marks tdlab's cells with the hidden checks of this course.
# With sandbox=False, which macOS and Windows need, student code can do whatever you can.
{imports}

configure(c, course={course!r}, sandbox=True)
"""


def write_settings(course: Course, folder: Path) -> Iterator[str]:
    path = folder / _FILE
    settings = _read(folder) or b"c = get_config()\n"
    if _IMPORT.encode() not in settings:
        settings += _SETTINGS.format(imports=_IMPORT, course=str(course.root)).encode()
    write_if_changed(path, settings)
    if is_of_another_course(folder, course):
        yield f"Kept {path}, which names another course than {course.root}. Check `course=` there."


def is_of_another_course(folder: Path, course: Course) -> bool:
    return _IMPORT.encode() in _read(folder) and _course_root(folder) != course.root


def course_for(folder: Path, named: Path | None) -> Course:
    """Away from any course, that of the earlier export, and never tdlab's own in its place."""
    if named or enclosing_course_root() or _IMPORT.encode() not in _read(folder):
        return find_course(named)
    root = _course_root(folder)
    if root and (root / "course.yaml").is_file():
        return find_course(root)
    raise UserError(f"The course that {folder / _FILE} names is not there. Name it with --course.")


def _course_root(folder: Path) -> Path | None:
    """None where the instructor has put anything but a string in its place."""
    with suppress(SyntaxError, ValueError):
        if written := _COURSE.search(_read(folder)):
            return (folder / ast.literal_eval(written[1].decode())).resolve()
    return None


def _read(folder: Path) -> bytes:
    """With the import that the first release wrote brought up to date."""
    path = folder / _FILE
    settings = path.read_bytes() if path.is_file() else b""
    return settings.replace(_FIRST_IMPORT.encode(), _IMPORT.encode())
