"""tdlab's lines in `nbgrader_config.py`, which tie an nbgrader course to a tdlab one."""

from collections.abc import Iterator
from pathlib import Path

from tdlab.records.course import Course
from tdlab.records.files import write_atomically

_FILE = "nbgrader_config.py"
_IMPORT = "from tdlab.staff.systems.nbgrader.autograde import configure"
_SETTINGS = """
# `nbgrader autograde` marks tdlab's cells with the hidden checks of this course.
# With sandbox=False, which macOS and Windows need, student code can do whatever you can.
{imports}

configure(c, course={course!r}, sandbox=True)
"""


def write_settings(course: Course, folder: Path) -> Iterator[str]:
    path = folder / _FILE
    settings = path.read_bytes() if path.exists() else b"c = get_config()\n"
    if _IMPORT.encode() not in settings:
        ours = _SETTINGS.format(imports=_IMPORT, course=str(course.root))
        write_atomically(path, settings + ours.encode())
    elif is_of_another_course(folder, course):
        yield f"Kept {path}, which names another course than {course.root}. Check `course=` there."


def is_of_another_course(folder: Path, course: Course) -> bool:
    path = folder / _FILE
    settings = path.read_bytes() if path.is_file() else b""
    return _IMPORT.encode() in settings and repr(str(course.root)).encode() not in settings
