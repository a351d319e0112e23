"""`variants.yaml`: how many wrong variants each mistake has had, so that none is lost unseen.

An edit that is aimed at no function applies wherever its text is found. It would stop applying
without a word when a solution is reworded.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator

import yaml

from tdlab.records.course import PACKAGED_COURSE
from tdlab.records.files import read_yaml, write_atomically
from tdlab.staff.build.inputs import VARIANTS_FILE
from tdlab.staff.build.mistakes import Catalogue
from tdlab.staff.build.solution import Solution

_HEADER = """\
# How many wrong answers each mistake makes of each exercise. `tdlab verify` adds to this file, and
# reports any count that falls. If a fall is meant, lower the count or delete its line.
"""


class VariantCounts:
    def __init__(self, solution: Solution, catalogue: Catalogue) -> None:
        self._path = solution.path.with_name(VARIANTS_FILE)
        self._mistakes = catalogue.mistakes
        exists = self._path.exists()
        self._recorded = read_yaml(self._path, dict[str, dict[str, int] | None]) if exists else {}
        self._now = {
            name: dict(Counter(each.mistakes[0] for each in catalogue.variants(name)))
            for name in solution.assignment.functions
        }

    def losses(self) -> Iterator[str]:
        for exercise, counts in self._now.items():
            lost = {
                mistake: before - counts.get(mistake, 0)
                for mistake, before in (self._recorded.get(exercise) or {}).items()
                if mistake in self._mistakes and before > counts.get(mistake, 0)
            }
            if lost:
                yield (
                    f"{exercise} has lost {sum(lost.values())} wrong variants, of "
                    f"{', '.join(lost)}: their edits no longer fit its solution. Restore the text "
                    f"that they change, or give them new edits. If the loss is meant, delete "
                    f"those lines from {self._path}."
                )

    def record(self) -> None:
        counts = self._recorded | {name: own for name, own in self._now.items() if own}
        if counts != self._recorded and PACKAGED_COURSE not in self._path.parents:
            with contextlib.suppress(PermissionError):
                write_atomically(self._path, _HEADER + yaml.safe_dump(counts, sort_keys=False))
