"""The state of one pytest session: the course, its checks, their keys, and who is being checked."""

from collections.abc import Callable

import pytest

from tdlab.checking.attempt import Attempt
from tdlab.checking.check import Check
from tdlab.checking.key import Key, open_key
from tdlab.records.course import ALWAYS_OFFERED, Assignment, Course
from tdlab.records.errors import UserError
from tdlab.run.libraries import library_name
from tdlab.run.protocol import LoadTerms, Runner

# The visible checks' seed. It is no secret, and has nothing to do with the course's.
PUBLIC_SEED = "visible"


class Suite:
    def __init__(
        self, course: Course, hidden: bool, runner_for: Callable[[Key], Runner] | None = None
    ) -> None:
        self.course = course
        self.hidden = hidden
        self.seed = course.settings.seed if hidden else PUBLIC_SEED
        self.checks: dict[str, list[Check]] = {}
        self.attempts: dict[str, Attempt] = {}
        self._runner_for = runner_for
        self._keys: dict[str, Key] = {}

    def add_checks(self, checks: list[Check]) -> list[Check]:
        """Keep those whose item is in course.yaml: functions first, ordinary cases first."""
        for assignment in self.course.settings.assignments:
            items = list(assignment.points)
            own = [c for c in checks if c.assignment == assignment.id and c.item in items]
            for check in own:
                for name in set(check.needs) - set(assignment.functions):
                    raise UserError(
                        f"A check of {check.item} needs {name}, which course.yaml does not list "
                        f"under {assignment.id}. List it, or drop {check.item} too."
                    )
            own.sort(key=lambda check: (items.index(check.item), check.is_edge_case))
            self.checks[assignment.id] = own
        return [check for own in self.checks.values() for check in own]

    def unchecked(self, assignment: Assignment) -> list[str]:
        checked = {check.item for check in self.checks.get(assignment.id, ())}
        return [item for item in assignment.points if item not in checked]

    def key(self, assignment: str) -> Key:
        if assignment not in self._keys:
            self._keys[assignment] = open_key(self.course, self.course.assignment(assignment))
        return self._keys[assignment]

    def terms(self, assignment: str) -> LoadTerms:
        """The visible checks allow the libraries on offer, and grading whatever is installed."""
        key, settings = self.key(assignment), self.course.settings
        given = key.given()
        offered = [*ALWAYS_OFFERED, *map(library_name, settings.libraries), *given.libraries]
        offered += [module.partition(".")[0] for module in settings.preload]
        libraries = None if self.hidden else list(dict.fromkeys(offered))
        return LoadTerms(
            list(key.assignment.functions), given.definitions, given.kit_imports, libraries
        )

    def begin(self, assignment: str, runner: Runner) -> Attempt:
        attempt = Attempt(self.key(assignment), runner, self.course.settings.limits)
        self.attempts[assignment] = attempt
        return attempt

    def attempt_at(self, assignment: str) -> Attempt:
        if assignment not in self.attempts and self._runner_for:
            self.close_runners()  # a launcher has one worker at a time
            self.begin(assignment, self._runner_for(self.key(assignment)))
        return self.attempts[assignment]

    def close_runners(self) -> None:
        for attempt in self.attempts.values():
            attempt.runner.close()


SUITE = pytest.StashKey[Suite]()
