"""Putting into words what went wrong in a call."""

import contextlib
import inspect

from tdlab.checking.check import Failure
from tdlab.checking.compare import difference
from tdlab.checking.display import show_call, show_output
from tdlab.checking.key import Key
from tdlab.checking.probe import Probe
from tdlab.diagnosis.naming import Observation
from tdlab.records.results import Example
from tdlab.records.text import printable
from tdlab.run.protocol import Raised, Returned, WorkerLost

_CAUSES = {
    "MemoryError": "It ran out of memory.",
    "RecursionError": "It called itself without end.",
}


def from_lost_worker(lost: WorkerLost) -> Failure:
    advice = " Look for a loop that never ends." if lost.outcome == "timed_out" else ""
    return Failure(lost.outcome, f"Your code was stopped: {lost}.{advice}")


def from_exception(raised: Raised) -> Failure:
    if not raised.kind:
        return Failure("wrong", raised.objection, location=raised.location, usable=True)
    sentences = [f"It raised {raised}".rstrip(".") + "."]
    sentences += filter(None, [raised.objection, _CAUSES.get(raised.kind)])
    return Failure("crashed", " ".join(sentences), location=raised.location)


def from_observation(observation: Observation, key: Key) -> Failure | None:
    """The worst thing that a probe showed, on the smallest input that shows it."""
    probe, outputs = observation.probe, observation.outputs
    failures = {index: _from_case(observation, index, key) for index in range(len(outputs))}
    found = [(index, failure) for index, failure in failures.items() if failure]
    if not found:
        return None
    index, failure = min(
        found, key=lambda each: (each[1].usable, each[1].only_mutates, len(probe.cases[each[0]]))
    )
    call = _call_of(probe, index, key)
    got, expected = show_output(outputs[index]), show_output(probe.expected[index])
    if failure.only_mutates:
        got, expected = f"{got}, and a changed argument", f"{expected}, and no change"
    failure.example = Example(call, got, expected, printable(outputs[index].printed, 1000))
    return failure


def _call_of(probe: Probe, index: int, key: Key) -> str:
    case = probe.case(index)
    if probe.show:
        with contextlib.suppress(Exception):  # the author's slip, which costs only the wording
            return probe.show(*case)
    if not probe.via:
        return show_call(probe.function, key.about.parameters[probe.function], case)
    # A case holds the driver's arguments, not the function's.
    parameters = list(inspect.signature(probe.via).parameters.values())[1:]
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    driver = show_call(getattr(probe.via, "__name__", "the check"), names, case)
    return f"your {probe.function}, driven by {driver}"


def _from_case(observation: Observation, index: int, key: Key) -> Failure | None:
    output, expected = observation.outputs[index], observation.probe.expected[index]
    if isinstance(output, Raised):
        return from_exception(output)
    assert isinstance(expected, Returned)
    slack = observation.probe.slacks[index]
    if index in observation.wrong and (found := difference(output.value, expected.value, slack)):
        return Failure("wrong", f"It returns {found.text}.", usable=found.usable)
    if observation.probe.changed_arguments(output, index):
        parameters = enumerate(key.about.parameters[observation.probe.function])
        changed = [name for place, name in parameters if place in output.changed_arguments]
        which = "an argument" if observation.probe.via else f"its argument {', '.join(changed)}"
        return Failure("wrong", f"It changes {which}.", usable=True, only_mutates=True)
    return None
