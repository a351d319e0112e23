"""Known mistakes: each is a message, and edits that turn a solution into a wrong variant."""

import ast
import builtins
import itertools
import re
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct, field

from tdlab.checking.key import MUTATES_ARGUMENT
from tdlab.records.course import Course
from tdlab.records.errors import UserError
from tdlab.records.files import read_yaml
from tdlab.source.effects import OWN_VARIABLE, Reading
from tdlab.staff.build.solution import Solution


class Edit(Struct, forbid_unknown_fields=True):
    """One way of making a mistake."""

    change: Annotated[dict[str, str], Meta(min_length=1)]
    # Where this is left out, the edit applies to every answer that holds the text.
    functions: list[str] = field(name="in", default_factory=list)
    # One variant for each of these, put in place of `$each`.
    each: list[str | int | float] = field(default_factory=lambda: [""])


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
        self._found: dict[str, list[tuple[Variant, dict[str, str]]]] = {}
        self._own_edits: list[Edit] = []
        self._globals_in = cache(self._find_globals)
        for folder in (course.root / "solutions", solution.path.parent):
            if (path := folder / "mistakes.yaml").exists():
                for name, own in read_yaml(path, dict[str, Mistake]).items():
                    self._own_edits += own.edits * (folder == solution.path.parent)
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

    def _singles(self, function: str) -> list[tuple[Variant, dict[str, str]]]:
        if function not in self._found:
            found = list(self._applied(function))
            # Where the author aims a mistake at the very code of a shared one, theirs is meant.
            aimed = {variant.answer for variant, _, is_aimed in found if is_aimed}
            self._found[function] = [
                (variant, change)
                for variant, change, is_aimed in found
                if is_aimed or variant.answer not in aimed
            ]
        return self._found[function]

    def _applied(self, function: str) -> Iterator[tuple[Variant, dict[str, str], bool]]:
        right = self._solution.answer(function)
        for name, mistake in self.mistakes.items():
            for edit in mistake.edits:
                if edit.functions and function not in edit.functions:
                    continue
                # The course's shared edits were written with other solutions in mind.
                is_aimed = bool(edit.functions) and edit in self._own_edits
                for value in edit.each:
                    change = {
                        old: new.replace("$each", str(value)) for old, new in edit.change.items()
                    }
                    answer = _apply(change, right, whole_names=not is_aimed)
                    if is_aimed:
                        self._require_usable(name, function, change, answer)
                    if answer and (is_aimed or self._fits(function, answer)):
                        yield Variant(function, (name,), answer), change, is_aimed

    def _require_usable(
        self, mistake: str, function: str, change: dict[str, str], answer: str | None
    ) -> None:
        if answer is None:
            raise UserError(
                f"The mistake {mistake} changes {' and '.join(map(repr, change))}, "
                f"which the solution of {function} does not hold."
            )
        if error := self._syntax_error(function, answer):
            raise UserError(f"The mistake {mistake} breaks {function}: {error.msg}.")

    def _fits(self, function: str, answer: str) -> bool:
        """Whether an edit that was written for other code is Python here, with no unknown name."""
        if self._syntax_error(function, answer):
            return False
        right = self._solution.answer(function)
        added = self._globals_in(function, answer) - self._globals_in(function, right)
        return added <= {*self._solution.top_level_names, *vars(builtins), OWN_VARIABLE}

    def _find_globals(self, function: str, answer: str) -> set[str]:
        reading = Reading(ast.parse(self._solution.exercise_with(function, answer)).body[0])
        return reading.now.mentions | reading.later.mentions

    def _syntax_error(self, function: str, answer: str) -> SyntaxError | None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(self._solution.exercise_with(function, answer), "<variant>", "exec")
        except SyntaxError as error:
            return error
        return None


def _apply(change: dict[str, str], answer: str, whole_names: bool = False) -> str | None:
    """Replace text throughout. New lines take the indentation of the line that they join.

    With `whole_names`, `gamma` is found in neither `self.gamma` nor `gamma_t`.
    """
    for old, new in change.items():
        before = r"(?<![\w.])" * (whole_names and old[:1].isidentifier())
        after = r"(?!\w)" * (whole_names and old[-1:].isidentifier())
        pattern = re.compile(before + re.escape(old) + after)
        if not pattern.search(answer):
            return None
        lines = answer.split("\n")
        indents = (line[: len(line) - len(line.lstrip())] for line in lines)
        answer = "\n".join(
            new.replace("\n", f"\n{indent}").join(pattern.split(line))
            for line, indent in zip(lines, indents, strict=True)
        )
    return answer
