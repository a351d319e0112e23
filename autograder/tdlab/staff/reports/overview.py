"""What the class report says of one assignment."""

import statistics
from collections import Counter, defaultdict

from msgspec import Struct

from tdlab.records.results import SubmissionResult

_BANDS = 10


class Misconception(Struct):
    name: str
    explanation: str
    items: list[str] = []
    results: list[SubmissionResult] = []


class Overview:
    """No figure mixes two maximums: marks out of any but the commonest are set apart."""

    def __init__(self, title: str, results: list[SubmissionResult]) -> None:
        self.id, self.title, self.students = results[0].assignment, title, len(results)
        marks = [(each.score, each.max_score) for each in results if each.score is not None]
        self.max_score = statistics.mode([most for _, most in marks] or [results[0].max_score])
        scores = [score for score, most in marks if most == self.max_score]
        self.marked, self.set_apart = len(marks), len(marks) - len(scores)
        self.median = statistics.median(scores) if scores else None
        self.mean = statistics.fmean(scores) if scores else None
        # How many are in each tenth of the maximum, with full marks as a band of their own.
        self.bands = [0] * (_BANDS + 1)
        for score in scores:
            share = score / self.max_score if score < self.max_score else 1
            self.bands[max(0, int(round(_BANDS * share, 6)))] += 1
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        for item in (item for result in results for item in result.items):
            self.outcomes[item.name][item.outcome] += 1
        self.misconceptions = _misconceptions(results)


def mistakes_of(result: SubmissionResult) -> list[str]:
    return list(dict.fromkeys(name for item in result.items for name in item.mistakes))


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
