"""nbgrader's `submitted` folder, and the times in it."""

import re
from contextlib import suppress
from datetime import datetime

from tdlab.records.decoding import to_text
from tdlab.records.times import abbreviated_zone, read_clock_time, read_zone
from tdlab.source.limits import Unreadable
from tdlab.staff.download.uploaders import UploadAttempt
from tdlab.upload.tree import File, Folder

_TIMESTAMP = "timestamp.txt"
_ZONE_NAME = re.compile(
    r"(?P<time>.+\d(?: [AP]M)?) (?P<zone>[A-Za-z]{3,5}|[A-Za-z]+/[\w/+-]+)", re.DOTALL
)


def is_submitted_folder(root: Folder, folders: list[Folder]) -> bool:
    """Elsewhere a timestamp.txt is the student's own, and says nothing of when the work came."""

    def is_stamped(student: Folder) -> bool:
        with suppress(Unreadable):
            inside = [each for each in student.entries() if isinstance(each, Folder)]
            return any(entry.name == _TIMESTAMP for each in inside for entry in each.entries())
        return False

    return root.name == "submitted" or (len(folders) > 1 and all(map(is_stamped, folders[:5])))


def time_of(attempt: UploadAttempt, graded_file: str) -> tuple[datetime | None, str | None]:
    """The time in the assignment's folder, and its zone's abbreviation if that leaves it open."""
    with suppress(Unreadable, ValueError):
        for folder in attempt.entries:
            if isinstance(folder, Folder) and graded_file.startswith(f"{folder.name}/"):
                for file in folder.entries():
                    if isinstance(file, File) and file.name == _TIMESTAMP:
                        return _read_stamp(to_text(file.read()).strip()[:100])
    return None, None


def _read_stamp(text: str) -> tuple[datetime, str | None]:
    named = _ZONE_NAME.fullmatch(text)
    time = read_clock_time(named["time"] if named else text)
    if time.tzinfo or not named:
        return time, None
    name = named["zone"]
    is_in_full = "/" in name or name == "UTC"
    zone = read_zone(name) if is_in_full else abbreviated_zone(name, time.date())
    return time.replace(tzinfo=zone), None if zone else name
