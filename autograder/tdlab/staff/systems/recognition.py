"""Recognises which LMS a download came from, by the names in it."""

import re
from collections.abc import Callable, Container
from functools import partial

from tdlab.staff.download.uploaders import Named, Uploader
from tdlab.staff.systems.blackboard import download as blackboard
from tdlab.staff.systems.canvas import download as canvas
from tdlab.staff.systems.moodle import download as moodle
from tdlab.upload.tree import Entry


def lms_students(
    entries: list[Entry], enrolled: Container[str] = ()
) -> tuple[list[Uploader], list[Entry]]:
    """The students, by the system whose form most names have, and the entries left over."""
    systems: dict[re.Pattern[str], Callable[[Named], list[Uploader]]] = {
        moodle.FORM: moodle.students,
        blackboard.FORM: blackboard.students,
        canvas.FORM: partial(canvas.students, enrolled=enrolled),
    }
    matches = {
        form: [(match, entry) for entry in entries if (match := form.fullmatch(entry.name))]
        for form in systems
    }
    form = max(matches, key=lambda each: len(matches[each]))
    rest = [entry for entry in entries if not form.fullmatch(entry.name)]
    return systems[form](matches[form]), rest
