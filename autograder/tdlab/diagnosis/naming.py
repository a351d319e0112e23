"""Naming a mistake from behaviour alone. A wrong name is worse than none."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from tdlab.checking.compare import difference, is_number, same_behaviour
from tdlab.checking.key import Key, Suspect
from tdlab.checking.probe import Probe
from tdlab.run.protocol import Output, Raised, Returned, encode


class Observation(NamedTuple):
    """What the student's function did on one probe."""

    probe: Probe
    outputs: list[Output]
    is_edge_case: bool
    # The cases on which it differs from the solution.
    wrong: list[int]

    @classmethod
    def of(cls, probe: Probe, outputs: list[Output], is_edge_case: bool) -> "Observation":
        agreed = map(same_behaviour, outputs, probe.expected, probe.slacks)
        return cls(probe, outputs, is_edge_case, [n for n, same in enumerate(agreed) if not same])


def diagnose(key: Key, function: str, observations: list[Observation]) -> list[str]:
    """The fewest known mistakes that give the same outputs on every case of every probe."""
    failed = [each for each in observations if each.wrong]
    if not failed or not _is_telling([output for each in observations for output in each.outputs]):
        return []
    failed_first = sorted(observations, key=lambda each: not each.wrong)
    for n_mistakes in (1, 2):
        suspects = key.suspects(function, n_mistakes)
        matches = [set(each.mistakes) for each in suspects if _explains(each, failed_first)]
        if matches:
            return sorted(set.intersection(*matches))
    ordinary = [each for each in observations if not each.is_edge_case]
    passed = {each.probe.check for each in ordinary if not each.wrong}
    return [
        mistake
        for mistake, name in key.describe().only_right_in.items()
        if 0 < len(passed) < len(ordinary)
        and passed == {each.probe.check for each in ordinary if name in each.probe.check}
    ]


def implements_nothing(observations: list[Observation]) -> bool:
    """Whether it mostly returns a constant or an argument, which some edge cases would reward."""
    results = list(_ordinary_results(observations))
    first = _numbers(results[0][0]) if results else []
    trivial = sum(
        (numbers := _numbers(value)) == first
        or len(set(numbers)) == 1 < len(numbers)
        or any(difference(value, argument) is None for argument in arguments)
        for value, arguments in results
    )
    return 2 * trivial >= len(results)


def _is_telling(outputs: list[Output]) -> bool:
    """Many different faults give nothing but exceptions, or nothing but zeros."""
    return any(
        each.objection if isinstance(each, Raised) else set(_numbers(each.value)) != {0}
        for each in outputs
    )


def _explains(suspect: Suspect, observations: list[Observation]) -> bool:
    return all(
        all(map(same_behaviour, each.outputs, outputs, each.probe.slacks))
        for each in observations
        if (outputs := suspect.outputs(each.probe)) is not None
    )


def _ordinary_results(observations: list[Observation]) -> Iterator[tuple[Any, list[Any]]]:
    for each in observations:
        for index, output in enumerate(() if each.is_edge_case else each.outputs):
            if isinstance(output, Returned):
                yield output.value, msgspec.msgpack.decode(encode(each.probe.case(index)))


def _numbers(value: Any) -> list[float]:
    """Without recursion, since a result may be nested to any depth."""
    numbers, pending = [], [value]
    while pending:
        if is_number(each := pending.pop()):
            numbers.append(each)
        elif isinstance(each, list | dict):
            pending.extend(each.values() if isinstance(each, dict) else each)
    return numbers
