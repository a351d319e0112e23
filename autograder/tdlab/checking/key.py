"""The answer key: what the solution and each wrong variant give on every probe.

A course computes it from its solutions. A handout carries it recorded, as outputs without code.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tdlab.checking.probe import Case, Probe
from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.run.protocol import Output, Runner

RECORDED_KEY = "expected.bin"
# The worker sees this mistake for itself, whatever the function returns.
MUTATES_ARGUMENT = "mutates-argument"


class Suspect(NamedTuple):
    """A wrong variant, as far as diagnosis needs it."""

    mistakes: tuple[str, ...]
    # None where they were not recorded.
    outputs: Callable[[Probe], list[Output] | None]


class Given(Struct):
    """What the stub gives a student, beside the exercises."""

    definitions: list[str]
    kit_imports: list[str]
    libraries: list[str]


class Descriptions(Struct):
    parameters: dict[str, list[str]]
    messages: dict[str, str]
    only_right_in: dict[str, str]


class _Recording(Struct):
    descriptions: Descriptions
    given: Given
    # By check: its cases, and the solution's outputs.
    probes: dict[str, tuple[list[bytes], list[Output]]]
    # By function: compressed `_RecordedSuspects`, unpacked only for a function that is wrong.
    suspects: dict[str, bytes]


class _RecordedSuspects(Struct):
    distinct_outputs: list[bytes]
    suspects: list[tuple[tuple[str, ...], dict[str, int]]]


class Key(ABC):
    runner: Runner | None = None

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.probes: dict[str, Probe] = {}

    def prepare(self, probe: Probe, cases: Iterable[Case]) -> Probe:
        """Fill in the probe's cases and expected outputs, once for the whole class."""
        if probe.check not in self.probes:
            self._fill(probe, cases)
            self.probes[probe.check] = probe
        return self.probes[probe.check]

    @abstractmethod
    def _fill(self, probe: Probe, cases: Iterable[Case]) -> None: ...

    @abstractmethod
    def describe(self) -> Descriptions: ...

    @abstractmethod
    def given(self) -> Given: ...

    @abstractmethod
    def suspects(self, function: str, n_mistakes: int) -> list[Suspect]: ...


class RecordedKey(Key):
    def __init__(self, path: Path, assignment: Assignment) -> None:
        super().__init__(assignment)
        try:
            self._recording = msgspec.msgpack.decode(path.read_bytes(), type=_Recording)
        except (OSError, msgspec.DecodeError) as error:
            raise UserError(
                f"{path} is missing or damaged. Copy it from a fresh handout."
            ) from error

    def _fill(self, probe: Probe, cases: Iterable[Case]) -> None:
        # The recorded cases, since another NumPy may draw other numbers from the same seed.
        if probe.check not in self._recording.probes:
            raise UserError(f"This handout has no expected results for {probe.check}.")
        probe.cases, probe.expected = self._recording.probes[probe.check]

    def describe(self) -> Descriptions:
        return self._recording.descriptions

    def given(self) -> Given:
        return self._recording.given

    def suspects(self, function: str, n_mistakes: int) -> list[Suspect]:
        packed = zlib.decompress(self._recording.suspects[function])
        recorded = msgspec.msgpack.decode(packed, type=_RecordedSuspects)

        def outputs(where: dict[str, int], probe: Probe) -> list[Output] | None:
            if probe.check not in where:
                return None
            encoded = recorded.distinct_outputs[where[probe.check]]
            return msgspec.msgpack.decode(encoded, type=list[Output])

        return [
            Suspect(mistakes, partial(outputs, where))
            for mistakes, where in recorded.suspects
            if len(mistakes) == n_mistakes
        ]


def open_key(course: Course, assignment: Assignment) -> Key:
    if course.is_handout:
        return RecordedKey(course.public_folder(assignment.id) / RECORDED_KEY, assignment)
    from tdlab.staff.build.key import LiveKey

    return LiveKey(course, assignment)
