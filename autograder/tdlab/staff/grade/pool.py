"""Spreading submissions over judge processes, each started only when there is work for it."""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from typing import Any

from tdlab.records.course import PACKAGE
from tdlab.records.errors import UserError
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.run.launch import ONE_THREAD
from tdlab.run.protocol import read_frame, write_frame
from tdlab.staff.grade.judge import Errand, JudgeSetup

Marked = tuple[Submission, SubmissionResult]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class JudgeDied(UserError):
    pass


class Judge:
    def __init__(self, setup: JudgeSetup | None = None) -> None:
        """Without a setup, it does its imports while it waits for one."""
        # Not in the user's folder, where a submission could pose as a library.
        self.process = subprocess.Popen(
            [sys.executable, "-c", "from tdlab.staff.grade.judge import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=PACKAGE.parent,
            env=os.environ | ONE_THREAD,
            start_new_session=True,
        )
        self.take_up(setup)

    def take_up(self, setup: JudgeSetup | None) -> None:
        self._setup = setup
        self._send(setup)

    def ask(self, request: Submission | Errand) -> Any:
        assert self.process.stdout
        self._send(request)
        try:
            reply = pickle.loads(read_frame(self.process.stdout))
        except (EOFError, ConnectionError):
            self.end()
            raise JudgeDied("The grader's own process died. Try again.") from None
        if isinstance(reply, UserError):
            raise reply
        return reply

    def mark(self, submission: Submission) -> Marked:
        try:
            return submission, self.ask(submission)
        except JudgeDied:
            assert self._setup
            result = SubmissionResult.about(submission, self._setup.course)
            result.status, result.reason = "error", "The grader's own process died. Grade again."
            return submission, result

    def end(self) -> None:
        self.process.kill()
        self.process.wait()

    def _send(self, message: JudgeSetup | Submission | Errand | None) -> None:
        assert self.process.stdin
        # A judge that refused its setup has gone, but its reason is still there to read.
        with contextlib.suppress(OSError):
            write_frame(self.process.stdin, pickle.dumps(message))


def mark_all(
    setup: JudgeSetup, submissions: Iterable[Submission], jobs: int
) -> Generator[Marked, None, None]:
    """Each submission with its result, as they finish. Few are held in memory at a time."""
    idle: list[Judge] = []
    busy: dict[Future[Marked], Judge] = {}

    def next_finished() -> Future[Marked]:
        finished = next(as_completed(busy))
        if (judge := busy.pop(finished)).process.returncode is None:
            idle.append(judge)
        return finished

    with ThreadPoolExecutor(jobs) as threads:
        try:
            for submission in submissions:
                finished = next_finished() if len(busy) == jobs else None
                judge = idle.pop() if idle else Judge(setup)
                busy[threads.submit(judge.mark, submission)] = judge
                if finished:  # only now, so that its judge does not wait for the caller
                    yield finished.result()
            while busy:
                yield next_finished().result()
        finally:
            for judge in (*idle, *busy.values()):
                judge.end()
