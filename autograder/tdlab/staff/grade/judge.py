"""A judge process: one pytest session and one template, marking submission after submission."""

import contextlib
import importlib
import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.run.client import WorkerRunner
from tdlab.run.launch import Launcher, open_launcher
from tdlab.run.protocol import Isolation, Load, read_frame, write_frame
from tdlab.staff.grade.lacking import note_what_is_lacking

if TYPE_CHECKING:
    from tdlab.checking.session import Session


@dataclass
class JudgeSetup:
    """What a judge is told before any submission."""

    course: Course
    assignments: list[Assignment]
    isolation: Isolation
    hidden: bool = True
    functions_only: bool = False
    # Whether the hidden checks are followed by the search for examples and faulty lines.
    explains: bool = True


@dataclass
class LoadedChecks:
    """What a judge works with."""

    setup: JudgeSetup
    launcher: Launcher
    session: "Session"
    visible: "Session | None"

    def mark(self, submission: Submission, only: Collection[str] = ()) -> SubmissionResult:
        assert submission.code
        request = Load(submission.code, self.session.suite.terms(submission.assignment))
        with contextlib.closing(WorkerRunner(self.launcher, request)) as runner:
            result = self.session.grade(
                submission, runner, functions_only=self.setup.functions_only, only=only
            )
            if _explains(self.setup):
                from tdlab.checking.explain import Explainer

                explainer = Explainer(self.visible, submission.assignment, runner)
                result.items = explainer.after_hidden_checks(result.items)
        note_what_is_lacking(result, submission.code)
        return result


# Other work than a submission. It and its result are pickled.
Errand = Callable[[LoadedChecks], object]
Inbox = queue.SimpleQueue[bytes]


def get_ready(checks: LoadedChecks) -> None:
    """An errand that is done as soon as the checks are loaded."""


def judge(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Each setup holds until the next. `None` in place of the first says that it will be late."""
    inbox: Inbox = queue.SimpleQueue()
    threading.Thread(target=_receive, args=[requests, inbox], daemon=True).start()
    while (setup := pickle.loads(inbox.get())) is None:
        importlib.import_module("tdlab.checking.fixtures")
    try:
        while True:
            with _forgetting_its_modules(setup.course):
                setup = _answer_under(setup, inbox, replies)
    except UserError as error:
        write_frame(replies, pickle.dumps(error))


def _answer_under(setup: JudgeSetup, inbox: Inbox, replies: IO[bytes]) -> JudgeSetup:
    """Give the next setup, once it comes."""

    def answer_each(session: "Session", visible: "Session | None" = None) -> JudgeSetup:
        checks = LoadedChecks(setup, launcher, session, visible)
        while not isinstance(request := pickle.loads(inbox.get()), JudgeSetup):
            reply = checks.mark(request) if isinstance(request, Submission) else request(checks)
            write_frame(replies, pickle.dumps(reply))
        return request

    launcher = open_launcher(setup.course, setup.assignments, setup.isolation)
    # Only now, while the template does its own imports.
    from tdlab.checking.session import run_both_sessions, run_session

    with contextlib.closing(launcher):
        if _explains(setup):
            return run_both_sessions(setup.course, setup.assignments, answer_each)
        return run_session(setup.course, setup.assignments, answer_each, setup.hidden)


@contextlib.contextmanager
def _forgetting_its_modules(course: Course) -> Iterator[None]:
    """A handout's modules have the names of the course's, and must not be stood in for."""
    before = set(sys.modules)
    yield
    own = {path.name.removesuffix(".py") for path in course.root.iterdir()}
    for name in set(sys.modules) - before:
        if name.partition(".")[0] in own:
            del sys.modules[name]


def _explains(setup: JudgeSetup) -> bool:
    return setup.explains and setup.hidden and not setup.functions_only


def _receive(requests: IO[bytes], inbox: Inbox) -> None:
    """Leave the moment that the batch does, however it ends. The template then ends its worker."""
    try:
        while True:
            inbox.put(read_frame(requests))
    finally:
        os._exit(0)


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a check that prints must not garble the replies
    with contextlib.suppress(BrokenPipeError, EOFError):
        judge(os.fdopen(os.dup(0), "rb"), replies)
    sys.stdout.flush()
    os._exit(0)
