"""Errands for judges, in rounds that each have a setup of their own, spread over the cores."""

import contextlib
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any

from tdlab.staff.grade.judge import Errand, JudgeSetup, get_ready
from tdlab.staff.grade.pool import Judge, JudgeDied, all_cores

Progress = Callable[[int, int], None]
# A further judge is slow to start, so it joins only a round with this many left for each one.
_WORTH_JOINING = 12


class Round:
    """`setup` is called when its turn comes, and may wait for the results of an earlier round."""

    def __init__(
        self,
        setup: Callable[[], JudgeSetup],
        errands: Iterable[Errand],
        when_done: Callable[[], None],
    ) -> None:
        self.setup, self.when_done = cache(setup), when_done
        self.waiting = deque((errand, Future[Any]()) for errand in errands)
        self.results = [result for _, result in self.waiting]
        self.judges = 0
        self.lock = threading.Lock()

    def take(self) -> Iterator[tuple[Errand, Future[Any]]]:
        with contextlib.suppress(IndexError):
            while True:
                yield self.waiting.popleft()


class Crew:
    """At most one judge for each job, each going from round to round. Close it afterwards."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs, self._lock = jobs or all_cores(), threading.Lock()
        self._rounds: list[Round] = []
        self._judges: list[Judge] = []
        self._idle: list[Judge] = []

    def expect_work(self) -> None:
        """Start a judge on a spare core, while the caller is still planning the rounds."""
        if self._jobs > 1 and not self._judges:
            self._idle.append(self._hire(None))

    def run(self, rounds: list[Round], on_progress: Progress | None) -> None:
        """Start them in order. Each one's `when_done` is called in this thread."""
        self._rounds = rounds
        finished: queue.SimpleQueue[Round] = queue.SimpleQueue()
        left = {each: len(each.results) for each in rounds}
        for each in rounds:
            for result in each.results:
                result.add_done_callback(lambda _, each=each: finished.put(each))  # type: ignore[misc]
        total, report = sum(left.values()), on_progress or (lambda done, total: None)
        with ThreadPoolExecutor(self._jobs) as threads, contextlib.closing(self):
            report(0, total)
            for _ in range(min(self._jobs, total)):
                threads.submit(self._work)
            for done in range(1, total + 1):
                left[each := finished.get()] -= 1
                report(done, total)
                if not left[each]:
                    each.when_done()

    def close(self) -> None:
        with self._lock:
            for each in self._rounds:
                for _, result in each.take():
                    result.cancel()
            for judge in self._judges:
                judge.end()

    def _work(self) -> None:
        while chosen := self._choose():
            try:
                self._serve(chosen)
            except Exception as error:
                for _, result in chosen.take():
                    result.set_exception(error)

    def _choose(self) -> Round | None:
        with self._lock:
            fresh = (each for each in self._rounds if each.waiting and not each.judges)
            chosen = next(fresh, None) or max(
                self._rounds, key=lambda each: len(each.waiting) / (each.judges + 1)
            )
            if len(chosen.waiting) <= _WORTH_JOINING * chosen.judges:
                return None
            chosen.judges += 1
            return chosen

    def _hire(self, setup: JudgeSetup | None) -> Judge:
        self._judges.append(judge := Judge(setup))
        return judge

    def _serve(self, chosen: Round) -> None:
        """Until nothing is left. Where a judge dies, another takes its place."""
        with chosen.lock:
            setup = chosen.setup()
        while True:
            with self._lock:
                if not chosen.waiting:
                    return
                if self._idle:
                    (judge := self._idle.pop()).take_up(setup)
                else:
                    judge = self._hire(setup)
            try:
                judge.ask(get_ready)  # so that no errand waits for it while another judge is free
                if _outlives_errands(judge, chosen):
                    self._idle.append(judge)
            except Exception:
                judge.end()
                raise


def _outlives_errands(judge: Judge, chosen: Round) -> bool:
    for errand, result in chosen.take():
        try:
            result.set_result(judge.ask(errand))
        except JudgeDied as error:
            result.set_exception(error)
            return False
        except Exception as error:
            result.set_exception(error)
            raise
    return True
