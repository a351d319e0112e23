"""Recognises which LMS a download came from, by the names in it."""

import re
from collections.abc import Callable, Container
from functools import partial

from tdlab.intake import blackboard, canvas, moodle
from tdlab.intake.attempts import Named, Student
from tdlab.intake.tree import Entry


def lms_students(
    entries: list[Entry], enrolled: Container[str] = ()
) -> tuple[list[Student], list[Entry]]:
    """The students, by the system whose form most names have, and the entries left over."""
    systems: dict[re.Pattern[str], Callable[[Named], list[Student]]] = {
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
