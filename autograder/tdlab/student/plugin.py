"""Plain pytest in a handout. The student's code runs in pytest's process, for their debugger."""

import contextlib
from functools import partial

import pytest
from msgspec.structs import replace

from tdlab.checking.bench import BENCH, Bench
from tdlab.evidence.key import Key
from tdlab.records.course import load_course
from tdlab.records.errors import UserError
from tdlab.student.work import find_work
from tdlab.worker.client import WorkerRunner
from tdlab.worker.execute import LocalRunner
from tdlab.worker.launch import best_isolation, open_launcher
from tdlab.worker.protocol import Load, WorkerLost

pytest_plugins = ["tdlab.checking.plugin"]


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("submission") is None:
        course = load_course(config.rootpath)
        config.stash[BENCH] = Bench(course, False, partial(_local_runner, config))


def _local_runner(config: pytest.Config, key: Key) -> LocalRunner:
    bench = config.stash[BENCH]
    work = find_work(bench.course, key.assignment)
    if (code := work.submission.code) is None:
        raise UserError(work.submission.reason)
    if not any(cell.number for cell in code.cells):
        # A debugger knows a breakpoint by its file's whole path.
        code = replace(code, file=str(work.folder / code.file))
    request = Load(code, bench.terms(key.assignment.id))
    # A worker goes first, to find the scratch work that would hang or end this process.
    with (
        contextlib.closing(open_launcher(bench.course, [], best_isolation())) as launcher,
        contextlib.closing(WorkerRunner(launcher, request)) as scout,
    ):
        try:
            scout.load()
        except WorkerLost as lost:
            raise UserError(f"{code.file}: {lost}.") from lost
    return LocalRunner.from_code(request)
