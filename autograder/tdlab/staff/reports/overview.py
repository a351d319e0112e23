"""What the class report says of one assignment."""

import statistics
from collections import Counter, defaultdict

from msgspec import Struct

from tdlab.records.results import SubmissionResult

_BANDS = 10


class Band(Struct):
    label: str
    students: int


class ItemRates(Struct):
    name: str
    outcomes: Counter[str]
    students: int


class Misconception(Struct):
    name: str
    explanation: str
    items: list[str] = []
    results: list[SubmissionResult] = []


class Overview(Struct):
    id: str
    title: str
    students: int
    marked: int
    max_score: float
    # Marks out of another maximum, which are in none of the figures.
    set_apart: int
    median: float | None
    mean: float | None
    bands: list[Band]
    items: list[ItemRates]
    misconceptions: list[Misconception]


def mistakes_of(result: SubmissionResult) -> list[str]:
    return list(dict.fromkeys(name for item in result.items for name in item.mistakes))


def _comparable(results: list[SubmissionResult]) -> list[SubmissionResult]:
    """Those with a mark out of the commonest maximum. No figure mixes two maximums."""
    marked = [each for each in results if each.score is not None]
    usual = statistics.mode(each.max_score for each in marked) if marked else None
    return [each for each in marked if each.max_score == usual]


def overview(title: str, results: list[SubmissionResult]) -> Overview:
    alike = _comparable(results)
    scores = [each.score or 0.0 for each in alike]
    marked = sum(each.score is not None for each in results)
    return Overview(
        results[0].assignment,
        title,
        len(results),
        marked,
        (alike or results)[0].max_score,
        marked - len(alike),
        statistics.median(scores) if scores else None,
        statistics.fmean(scores) if scores else None,
        _bands(alike),
        _item_rates(results),
        _misconceptions(results),
    )


def _bands(results: list[SubmissionResult]) -> list[Band]:
    """Tenths of the maximum, with full marks as a band of their own."""
    counts = Counter(
        int(round(_BANDS * each.score / each.max_score, 6))
        if each.score < each.max_score
        else _BANDS
        for each in results
        if each.score is not None
    )
    return [Band(f"{100 * band // _BANDS}", counts[band]) for band in range(_BANDS + 1)]


def _item_rates(results: list[SubmissionResult]) -> list[ItemRates]:
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        for item in result.items:
            outcomes[item.name][item.outcome] += 1
    return [ItemRates(name, counts, counts.total()) for name, counts in outcomes.items()]


def _misconceptions(results: list[SubmissionResult]) -> list[Misconception]:
    """The commonest first. A student counts once, however many items show the mistake."""
    found: dict[str, Misconception] = {}
    for result in results:
        for item in result.items:
            explanations = dict(zip(item.mistakes, item.explanations, strict=False))
            for name in item.mistakes:
                entry = found.setdefault(name, Misconception(name, explanations.get(name, "")))
                if item.name not in entry.items:
                    entry.items.append(item.name)
        for name in mistakes_of(result):
            found[name].results.append(result)
    return sorted(found.values(), key=lambda each: (-len(each.results), each.name))
