"""Doing jobs on several cores, each in a fork of this process. Elsewhere they are done in turn.

A job's result is pickled, and whatever else it changes may be lost. Nothing here confines it.
"""

import contextlib
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import NoReturn, TypeVar, cast

Result = TypeVar("Result")
# More than one, so that a long job which is first in line leaves no core idle.
_JOBS_PER_CORE = 3
# A shared server shows all its cores to each user, and gives each little memory.
_MOST_CORES = 4


def at_once(jobs: Iterable[Callable[[], Result]]) -> Generator[Result, None, None]:
    """Each job's result, in the order of the jobs."""
    waiting: deque[Callable[[], Result]] = deque()
    with contextlib.ExitStack() as started:
        for job in jobs:
            waiting.append(started.enter_context(meanwhile(job)))
            if len(waiting) >= _JOBS_PER_CORE * usable_cores():
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()


@contextlib.contextmanager
def meanwhile(job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start the job, and give a function that waits for its result or raises its error."""
    if usable_cores() == 1:
        yield job
        return
    parent, (reading, writing) = os.getpid(), os.pipe()
    if (child := os.fork()) == 0:
        _do(job, writing, parent)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:

        def wait() -> Result:
            try:
                result, error = pickle.load(pipe)
            except (EOFError, pickle.UnpicklingError):
                raise ChildProcessError(
                    "A second Python process ended before its work was done, as one does when "
                    "memory runs short. Try again"
                ) from None
            if error:
                raise error
            return cast(Result, result)

        try:
            yield wait
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _do(job: Callable[[], object], writing: int, parent: int) -> NoReturn:
    try:
        from tdlab.run.sandbox import die_with

        die_with(parent)
        try:
            reply = pickle.dumps((job(), None))
        except BaseException as error:
            reply = pickle.dumps((None, error))
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(reply)
    finally:
        os._exit(0)


def usable_cores() -> int:
    """A fork is safe only on Linux, and only with no other thread, so never in a notebook."""
    if sys.platform == "linux" and threading.active_count() == 1:
        return min(len(os.sched_getaffinity(0)), _MOST_CORES)
    return 1
