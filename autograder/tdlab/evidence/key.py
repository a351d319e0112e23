"""The answer key: what the solution and each wrong variant give on every probe.

A course computes it from its solutions. A handout carries it recorded, as outputs without code.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tdlab.evidence.mistakes import Catalogue, Variant
from tdlab.evidence.probe import Case, Probe
from tdlab.evidence.solution import Given, Solution
from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.worker.execute import LocalRunner
from tdlab.worker.protocol import Output, Raised, Runner

RECORDED_KEY = "expected.bin"
_LARGE_CASE_BYTES = 16_000


class Suspect(NamedTuple):
    """A wrong variant, as far as diagnosis needs it."""

    mistakes: tuple[str, ...]
    # None where they were not recorded.
    outputs: Callable[[Probe], list[Output] | None]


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


class LiveKey(Key):
    def __init__(self, course: Course, assignment: Assignment) -> None:
        super().__init__(assignment)
        self._course = course
        self.solution = Solution(course, assignment)
        self.runner: Runner = LocalRunner.from_namespace(
            self.solution.namespace, list(assignment.functions)
        )
        self._suspects: dict[tuple[str, int], list[Suspect]] = {}

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self._course, self.solution)

    def _fill(self, probe: Probe, cases: Iterable[Case]) -> None:
        probe.set_cases(cases)
        probe.expected = probe.run(self.runner, 0)
        for output in probe.expected:
            if isinstance(output, Raised):
                raise RuntimeError(
                    f"the solution fails: {output.kind} {output.text or output.objection}"
                )

    def describe(self) -> Descriptions:
        mistakes = self.catalogue.mistakes
        return Descriptions(
            {name: self.solution.parameters(name) for name in self.assignment.functions},
            {name: mistake.message for name, mistake in mistakes.items()},
            {name: each.only_right_in for name, each in mistakes.items() if each.only_right_in},
        )

    def given(self) -> Given:
        return self.solution.given

    def suspects(self, function: str, n_mistakes: int) -> list[Suspect]:
        if (function, n_mistakes) not in self._suspects:
            singles = filter(self.catalogue.is_named_by_output, self.catalogue.variants(function))
            variants = singles if n_mistakes == 1 else self.catalogue.pairs(function)
            self._suspects[function, n_mistakes] = list(self._as_suspects(variants))
        return self._suspects[function, n_mistakes]

    def _as_suspects(self, variants: Iterable[Variant]) -> Iterator[Suspect]:
        for variant in variants:
            try:
                function = self.solution.function_with(variant.function, variant.answer)
            except SyntaxError as error:
                if len(variant.mistakes) > 1:
                    continue  # two edits that do not fit together
                raise UserError(
                    f"The mistake {variant.mistakes[0]} breaks {variant.function}: {error.msg}."
                ) from error
            runner = LocalRunner.from_namespace({variant.function: function}, [])
            outputs = cache(partial(self._run, runner))
            yield Suspect(variant.mistakes, partial(_by_check, outputs))

    def _run(self, runner: Runner, check: str) -> list[Output]:
        return self.probes[check].run(runner, 0)

    def record(self) -> bytes:
        """All that a handout needs of this key. The checks must have run first."""
        suspects = {name: self._record_suspects(name) for name in self.assignment.functions}
        cases = {check: (probe.cases, probe.expected) for check, probe in self.probes.items()}
        return msgspec.msgpack.encode(_Recording(self.describe(), self.given(), cases, suspects))

    def _record_suspects(self, function: str) -> bytes:
        probes = [probe for probe in self.probes.values() if probe.function == function]
        places: dict[bytes, int] = {}

        def outputs_on(some: list[Probe], suspect: Suspect) -> dict[str, int]:
            encoded = {each.check: _encode_outputs(suspect.outputs(each) or []) for each in some}
            return {check: places.setdefault(each, len(places)) for check, each in encoded.items()}

        singles = [(each.mistakes, outputs_on(probes, each)) for each in self.suspects(function, 1)]
        # There are a thousand pairs for a loop, too many to run on its longest inputs. A pair is
        # kept if the other probes tell it from every single mistake.
        small = [each for each in probes if max(map(len, each.cases)) < _LARGE_CASE_BYTES]
        known = {tuple(where[each.check] for each in small) for _, where in singles}
        pairs = [(each.mistakes, outputs_on(small, each)) for each in self.suspects(function, 2)]
        entries = singles + [each for each in pairs if tuple(each[1].values()) not in known]
        return zlib.compress(msgspec.msgpack.encode(_RecordedSuspects(list(places), entries)))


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
    return LiveKey(course, assignment)


def _by_check(outputs: Callable[[str], list[Output]], probe: Probe) -> list[Output]:
    return outputs(probe.check)


def _encode_outputs(outputs: list[Output]) -> bytes:
    """Without the text of errors, which may quote a solution's names."""
    return msgspec.msgpack.encode(
        [
            Raised(each.kind, objection=each.objection) if isinstance(each, Raised) else each
            for each in outputs
        ]
    )
