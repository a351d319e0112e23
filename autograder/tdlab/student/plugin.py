"""Plain pytest in a handout. The student's code runs in pytest's process, for their debugger."""

import contextlib
from functools import partial

import pytest
from msgspec.structs import replace

from tdlab.checking.key import Key
from tdlab.checking.suite import SUITE, Suite
from tdlab.records.course import load_course
from tdlab.records.errors import UserError
from tdlab.run.client import WorkerRunner
from tdlab.run.execute import LocalRunner
from tdlab.run.launch import best_isolation, open_launcher
from tdlab.run.protocol import Load, WorkerLost
from tdlab.student.work import find_work

pytest_plugins = ["tdlab.checking.plugin"]


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("submission") is None:
        course = load_course(config.rootpath)
        config.stash[SUITE] = Suite(course, False, partial(_local_runner, config))


def _local_runner(config: pytest.Config, key: Key) -> LocalRunner:
    suite = config.stash[SUITE]
    work = find_work(suite.course, key.assignment)
    if (code := work.submission.code) is None:
        raise UserError(work.submission.reason)
    if not any(cell.number for cell in code.cells):
        # A debugger knows a breakpoint by its file's whole path.
        code = replace(code, file=str(work.folder / code.file))
    request = Load(code, suite.terms(key.assignment.id))
    # A worker goes first, to find the scratch work that would hang or end this process.
    with (
        contextlib.closing(
            open_launcher(suite.course, [key.assignment], best_isolation())
        ) as launcher,
        contextlib.closing(WorkerRunner(launcher, request)) as scout,
    ):
        try:
            scout.load()
        except WorkerLost as lost:
            raise UserError(f"{code.file}: {lost}.") from lost
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.chdir(work.folder)  # where its data is
    return LocalRunner(request)
