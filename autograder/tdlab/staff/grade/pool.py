"""Spreading submissions over judge processes, each started only when there is work for it."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from tdlab.records.course import PACKAGE
from tdlab.records.errors import UserError
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.run.launch import ONE_THREAD
from tdlab.run.protocol import read_frame, write_frame
from tdlab.staff.grade.judge import JudgeSetup

Marked = tuple[Submission, SubmissionResult]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Judge:
    def __init__(self, setup: JudgeSetup) -> None:
        self._setup = setup
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def mark(self, submission: Submission) -> SubmissionResult:
        try:
            reply = self._ask(submission)
        except (EOFError, ConnectionError):
            self._end_process()
            reply = SubmissionResult.about(submission, self._setup.course)
            reply.status, reply.reason = "error", "The grader's own process died. Grade again."
        if isinstance(reply, UserError):
            raise reply
        return reply

    def dismiss(self) -> None:
        self._dismissed = True
        self._end_process()

    def _ask(self, submission: Submission) -> SubmissionResult | UserError:
        process = self._process
        messages: list[object] = [submission]
        if process is None:
            # Not in the user's folder, where a submission could pose as a library.
            process = self._process = subprocess.Popen(
                [sys.executable, "-c", "from tdlab.staff.grade.judge import main; main()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=PACKAGE.parent,
                env=os.environ | ONE_THREAD,
                start_new_session=True,
            )
            messages.insert(0, self._setup)
        if self._dismissed:
            raise EOFError
        assert process.stdin and process.stdout
        # A judge that refused its setup has gone, but its reason is still there to read.
        with contextlib.suppress(BrokenPipeError):
            for message in messages:
                write_frame(process.stdin, pickle.dumps(message))
        reply: SubmissionResult | UserError = pickle.loads(read_frame(process.stdout))
        return reply

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


def mark_all(
    setup: JudgeSetup, submissions: Iterable[Submission], jobs: int
) -> Generator[Marked, None, None]:
    """Each submission with its result, as they finish. Few are held in memory at a time."""
    judges = [_Judge(setup) for _ in range(jobs)]
    idle: queue.LifoQueue[_Judge] = queue.LifoQueue()
    for judge in judges:
        idle.put(judge)

    def mark(submission: Submission) -> Marked:
        judge = idle.get()
        try:
            return submission, judge.mark(submission)
        finally:
            idle.put(judge)

    threads = ThreadPoolExecutor(jobs)
    pending: set[Future[Marked]] = set()

    def finished(leaving: int) -> Iterator[Marked]:
        while len(pending) > leaving:
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                pending.remove(future)
                yield future.result()

    try:
        for submission in submissions:
            pending.add(threads.submit(mark, submission))
            yield from finished(leaving=2 * jobs)
        yield from finished(leaving=0)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for judge in judges:
            judge.dismiss()
        threads.shutdown()
