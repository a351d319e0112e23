"""Stretching ordinary cases to the sizes that real problems have, where a clip or a default shows.

A check says what kind of number each argument is, and `span` does the rest. The sizes stop short
of what harmless guards assume: no value nears a mask of −1e8, and no gap `isclose`'s 1e-8.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tdlab.lab.datasets import Dataset

Case = tuple[Any, ...]
Stretch = Callable[[Any], Any]

# No difference this small counts, so a guard of 1e-8 does not. Rounding to six places does.
_LEAST_SLACK = 2e-7
# Several guards of 1e-8, and some tens of roundings in float32.
_GUARDS, _ROUNDINGS = 5e-8, 3e-6


def _times(*factors: float) -> list[Stretch]:
    return [partial(np.multiply, factor) for factor in factors]


def _set_to(*numbers: float) -> list[Stretch]:
    return [partial(np.full_like, fill_value=number) for number in numbers]


def _all_beyond(bound: float, values: Any) -> Any:
    """Of the bound's sign, and at least twice its size. Zeros stay."""
    return bound * (np.abs(values) + 2 * (values != 0))


def _highest_is_zero(values: Any) -> Any:
    return values - np.max(values, axis=-1, keepdims=True) if np.ndim(values) else 0.0


def _lowest_is_zero(values: Any) -> Any:
    return -_highest_is_zero(-values) / 100


def _first_has(chance: float, probs: Any) -> Any:
    others = probs[..., 1:] * (1 - chance) / probs[..., 1:].sum(axis=-1, keepdims=True)
    return np.insert(others, 0, chance, axis=-1)


def _first_times(factor: int, counts: Any) -> Any:
    return counts * [factor, *[1] * (counts.shape[-1] - 1)] if np.ndim(counts) else counts


class ArgumentKind(NamedTuple):
    """The first stretch that fails is the one shown, so the mildest come first."""

    # Applied at once to all the arguments whose kinds have it.
    together: Sequence[Stretch] = ()
    # Applied to one argument, while the rest stay as they are.
    alone: Sequence[Stretch] = ()
    # Large ones may cancel in the result, and leave only their rounding.
    is_added: bool = False
    # A right answer may add 1e-8 to it, before it divides or takes a logarithm.
    is_guarded: bool = False
    is_signed: bool = True


_ONE_SIGN: list[Stretch] = [partial(_all_beyond, bound) for bound in (-100, 1e6, -1e6, 1e-6)]
_UNITS = [*_ONE_SIGN, *_times(1e6, -1e6, 1e-4, 1e-6)]
_FACTORS = _times(1e3, 1e6, 1e-3, 1e-6)
_ZERO = _set_to(0)
_RARE = [partial(_first_has, chance) for chance in (4e-4, 3e-7)]

# Rewards and values. A cost is never negative. A gain is multiplied, and not added. Scores are
# compared, so they are never all 0, which is a tie.
VALUE = ArgumentKind(_UNITS + _ZERO, [_highest_is_zero], is_added=True)
COST = VALUE._replace(is_signed=False)
GAIN = VALUE._replace(is_added=False)
SCORE = ArgumentKind(_UNITS, [_highest_is_zero, _lowest_is_zero])
# Fewer stretches, for cases that are slow to run.
BRIEF_VALUE = ArgumentKind([*_ONE_SIGN, partial(_all_beyond, 1e-5)], is_added=True)
# γ, α and ε, from 0 to 1.
FRACTION = ArgumentKind(alone=_set_to(0, 1, 0.00044, 0.000044, 0.99956))
# From 0 up, as κ is. A divisor is never 0.
WEIGHT = ArgumentKind(alone=_ZERO + _FACTORS)
RATIO = ArgumentKind(_FACTORS, _ZERO + _times(1e3, 1e-3), is_guarded=True)
DIVISOR = ArgumentKind(alone=_FACTORS, is_guarded=True)
COUNT = ArgumentKind([*_times(100, 100_000), partial(_first_times, 100_000)])
# A row of probabilities, or a table of them. Those that go into a ratio are never made 0.
POLICY = ArgumentKind(alone=[*(partial(_first_has, chance) for chance in (0, 1)), *_RARE])
RARE_POLICY = ArgumentKind(alone=_RARE, is_guarded=True)
FIXED = ArgumentKind()


def span(probe: Callable[..., None], cases: Iterable[Case], *kinds: ArgumentKind) -> None:
    """Probe every stretch of some ordinary cases, whose arguments are of these kinds."""
    probe(stretched(cases, *kinds), slack=partial(slack, kinds))


def stretched(cases: Iterable[Case], *kinds: ArgumentKind) -> Iterator[Case]:
    plans = [{place: each} for place, kind in enumerate(kinds) for each in kind.alone]
    for each in dict.fromkeys(each for kind in kinds for each in kind.together):
        plans.append({place: each for place, kind in enumerate(kinds) if each in kind.together})
    for case in cases:
        for plan in plans:
            yield tuple(
                _stretch(argument, plan[place], kind) if place in plan else argument
                for place, (argument, kind) in enumerate(zip(case, kinds, strict=True))
            )


def slack(kinds: Sequence[ArgumentKind], case: Case, expected: Any) -> float:
    """How far float32 and harmless guards can move a result."""
    pairs = list(zip(case, kinds, strict=True))
    added = max(_sizes([each for each, kind in pairs if kind.is_added]), default=0)
    guarded = min(_sizes([each for each, kind in pairs if kind.is_guarded]), default=1)
    # A guard moves a small number by a large share of itself, and the result by as large a share.
    share = _GUARDS / min(guarded, 1)
    return _LEAST_SLACK + _ROUNDINGS * added + share * max([added, *_sizes(expected)])


def _stretch(argument: Any, stretch: Stretch, kind: ArgumentKind) -> Any:
    def apply(numbers: Any) -> Any:
        # Adding 0 turns −0.0 into 0.0.
        result = stretch(numbers) + 0 if kind.is_signed else np.abs(stretch(numbers))
        return result if np.ndim(result) else np.asarray(result).item()

    return apply(argument) if kind is COUNT else _map_floats(apply, argument)


def _sizes(value: Any) -> list[float]:
    """Of all the floats in it but 0 and infinity."""
    found: list[float] = []
    _map_floats(lambda floats: found.extend(np.ravel(floats).tolist()), value)
    return [abs(each) for each in found if 0 < abs(each) < np.inf]


def _map_floats(function: Stretch, value: Any) -> Any:
    """In a dataset or a buffer these are the rewards: the rest are indices and flags."""
    if isinstance(value, float) or getattr(value, "dtype", None) == np.float64:
        return function(value)
    if isinstance(value, list | tuple):
        parts = [_map_floats(function, each) for each in value]
        return getattr(value, "_make", type(value))(parts)
    if isinstance(value, Dataset):
        return replace(value, rewards=function(value.rewards))
    return value
