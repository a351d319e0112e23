"""Known mistakes: each is a message, and edits that turn a solution into a wrong variant."""

import itertools
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct, field

from tdlab.staff.build.solution import Solution
from tdlab.checking.key import MUTATES_ARGUMENT
from tdlab.records.course import Course
from tdlab.records.errors import UserError
from tdlab.records.files import read_yaml


class Edit(Struct, forbid_unknown_fields=True):
    """One way of making a mistake."""

    change: Annotated[dict[str, str], Meta(min_length=1)]
    # Where this is left out, the edit applies to every answer that holds the text.
    functions: list[str] = field(name="in", default_factory=list)
    # One variant for each of these, put in place of `$each`.
    each: list[str | float] = field(default_factory=lambda: [""])


class Mistake(Struct, forbid_unknown_fields=True):
    message: str = ""
    edits: list[Edit] = []
    # For a mistake whose outputs depend on how it is written: it is named when a function is
    # right throughout this check, and wrong in an ordinary one.
    only_right_in: str = ""
    # Mistakes of one group are alternatives: no answer is said to make two of them.
    group: str = ""


class Variant(Struct, frozen=True):
    """A wrong answer to one exercise."""

    function: str
    mistakes: tuple[str, ...]
    answer: str


class Catalogue:
    """An assignment's mistakes: its own, and those that the whole course shares."""

    def __init__(self, course: Course, solution: Solution) -> None:
        self._solution = solution
        self.mistakes: dict[str, Mistake] = {}
        for folder in (course.root / "solutions", solution.path.parent):
            if (path := folder / "mistakes.yaml").exists():
                for name, own in read_yaml(path, dict[str, Mistake]).items():
                    shared = self.mistakes.get(name, Mistake())
                    self.mistakes[name] = Mistake(
                        (own.message or shared.message).strip(),
                        shared.edits + own.edits,
                        own.only_right_in or shared.only_right_in,
                        own.group or shared.group or name,
                    )
        for name, mistake in self.mistakes.items():
            if not mistake.message:
                raise UserError(f"The mistake {name} has no message in mistakes.yaml.")

    def variants(self, function: str) -> list[Variant]:
        """Every known way of getting this function wrong by one mistake."""
        return [variant for variant, _ in self._singles(function)]

    def pairs(self, function: str) -> Iterator[Variant]:
        """Two mistakes at once, wherever one edit leaves the text that the other needs."""
        singles = [each for each in self._singles(function) if self.is_named_by_output(each[0])]
        seen = {variant.answer for variant, _ in singles}
        for (first, _), (second, change) in itertools.permutations(singles, 2):
            answer = _apply(change, first.answer)
            groups = {self.mistakes[name].group for name in first.mistakes + second.mistakes}
            if len(groups) == 2 and answer and answer not in seen:
                seen.add(answer)
                yield Variant(function, tuple(sorted(first.mistakes + second.mistakes)), answer)

    def is_named_by_output(self, variant: Variant) -> bool:
        name = variant.mistakes[0]
        return name != MUTATES_ARGUMENT and not self.mistakes[name].only_right_in

    def _singles(self, function: str) -> Iterator[tuple[Variant, dict[str, str]]]:
        right = self._solution.answer(function)
        for name, mistake in self.mistakes.items():
            for edit in mistake.edits:
                if edit.functions and function not in edit.functions:
                    continue
                for value in edit.each:
                    change = {
                        old: new.replace("$each", str(value)) for old, new in edit.change.items()
                    }
                    if answer := _apply(change, right):
                        yield Variant(function, (name,), answer), change
                    elif edit.functions:
                        raise UserError(
                            f"The mistake {name} changes {' and '.join(map(repr, change))}, "
                            f"which the solution of {function} does not hold."
                        )


def _apply(change: dict[str, str], answer: str) -> str | None:
    """Replace text throughout. New lines take the indentation of the line that they join."""
    for old, new in change.items():
        if old not in answer:
            return None
        lines = answer.splitlines(keepends=True)
        indents = (line[: len(line) - len(line.lstrip())] for line in lines)
        answer = "".join(
            line.replace(old, new.replace("\n", f"\n{indent}"))
            for line, indent in zip(lines, indents, strict=True)
        )
    return answer
