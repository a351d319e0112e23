"""Following values down a file, to learn what each statement may bind or alter."""

import ast
import builtins
import enum
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from tdlab.source.effects import OWN_VARIABLE, Effects, Reading, surely_bound
from tdlab.source.imports import packages_of
from tdlab.source.statements import Statement, bound_names

_LITERAL = ast.Constant | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.Name


class Reach(enum.IntEnum):
    """How much is loaded. Each time that the budget for loading runs out, it goes down by one."""

    PLAIN = 0  # definitions, and values that take no loop to work out
    COMPUTED = 1  # all else that does not call an exercise
    EVERYTHING = 2


@dataclass(eq=False)
class TopLevel:
    """A statement of the main file or of a helper, and what has been worked out about it."""

    statement: Statement
    # The helper's name. It is empty in the main file.
    module: str
    label: str
    # The least reach at which it runs. None where nothing can depend on it.
    reach: Reach | None = None
    # Whether an exercise depends on it through names, and not just as set-up.
    is_relied_on: bool = False
    reading: Reading = field(init=False)
    # Its own effects, and those of the student's functions that it may call.
    effects: Effects = field(init=False)
    # It calls an exercise, or uses what came of one.
    is_demo: bool = False
    is_slow: bool = False
    # The packages that it uses as it runs, and those whose state it may alter.
    packages: set[str] = field(default_factory=set)
    acts_on: set[str] = field(default_factory=set)


@dataclass
class _Value:
    """What a name holds at some point in the file."""

    # The statements whose functions may be called through it.
    code: set[TopLevel] = field(default_factory=set)
    # Where it and its parts were made. Two values with one in common may be one object.
    origins: set[object] = field(default_factory=set)
    packages: set[str] = field(default_factory=set)
    is_library: bool = False
    from_demo: bool = False
    from_slow: bool = False


class Flow:
    """Give it each step in turn. One name in two of a submission's files is taken to be one."""

    def __init__(self, exercises: Collection[str], helpers: set[str], in_helpers: set[str]) -> None:
        self._exercises, self._helpers, self._in_helpers = exercises, helpers, in_helpers
        self._values = {"open": _Value(packages={"open"}, is_library=True)}
        # By name, in the file's order: the steps that bind it, change it or may change it.
        self.affecting: dict[str, list[TopLevel]] = defaultdict(list)

    def follow(self, step: TopLevel) -> None:
        """Work out what the step does, given the values that the earlier ones left."""
        step.reading = Reading(step.statement.node, self._in_helpers)
        step.effects = effects = self._with_calls(step)
        used = [self._value(name) for name in effects.mentions.difference(self._exercises)]
        step.is_demo = not effects.reads.isdisjoint(self._exercises) or any(
            v.from_demo for v in used
        )
        step.is_slow = step.is_demo or effects.loops or any(value.from_slow for value in used)
        step.packages.update(*(value.packages for value in used))
        for name in effects.changes | effects.commands | (effects.reads & {"open"}):
            step.acts_on |= self._value(name).packages
        # `np.save(...)` does not make a new `np`: that is a use of it, and perhaps set-up.
        libraries = {n for n in effects.changes if self._value(n).is_library}
        effects.reads |= libraries
        effects.changes -= libraries
        self._spread_to_aliases(effects)
        for name in effects.binds | effects.changes | effects.touches:
            self.affecting[name].append(step)
        self._record_values(step, used)

    def _with_calls(self, step: TopLevel) -> Effects:
        """What an exercise itself does is left out: the checks call it often enough."""
        effects = Effects(binds=set(step.statement.defines))
        effects.add(step.reading.now)
        is_definition = isinstance(step.statement.node, ast.FunctionDef | ast.ClassDef)
        called: set[TopLevel] = set()
        pending = [] if is_definition or step.reading.now.imports else [step]
        pending += self._code_in(effects.mentions)
        while pending:
            if (each := pending.pop()) not in called:
                called.add(each)
                effects.add(each.reading.later)
                pending += self._code_in(each.reading.later.mentions)
        for callee, place, name in effects.passes:
            for each in self._code_in([callee]):
                effects.touches.add(name)
                if place in each.reading.later.changed_parameters:
                    effects.changes.add(name)
        for callee, name in effects.subjects:
            is_library = self._value(callee).is_library or hasattr(builtins, callee)
            if is_library and self._value(name).origins:
                effects.changes.add(name)
        if OWN_VARIABLE in effects.changes | effects.touches:
            effects.touches |= effects.reads
        effects.changes.discard(OWN_VARIABLE)
        return effects

    def _code_in(self, names: Collection[str]) -> list[TopLevel]:
        known = (name for name in names if name in self._values and name not in self._exercises)
        return [step for name in known for step in self._values[name].code]

    def _value(self, name: str) -> _Value:
        return self._values.get(name) or _Value()

    def _spread_to_aliases(self, effects: Effects) -> None:
        """What is altered under one name is altered under any other that it has."""
        altered = effects.changes | effects.touches
        if altered & effects.binds:  # as in `for row in reversed(table): row.sort()`
            altered |= effects.reads
        perhaps = {each for name in altered for each in self._value(name).origins}
        surely = {each for name in effects.changes for each in self._value(name).origins}
        known = self._values.items() if perhaps else ()
        effects.touches = {name for name, value in known if value.origins & perhaps}
        effects.changes |= {name for name, value in known if value.origins & surely}

    def _record_values(self, step: TopLevel, used: list[_Value]) -> None:
        node = step.statement.node
        imported = packages_of(step.reading.now.imports)
        libraries = imported - self._helpers
        # What a demo's call returns is taken to be new, whatever it was given.
        sources = (
            step.effects.changes
            if step.is_demo and step.reading.now.calls
            else step.effects.mentions
        )
        origins = {each for name in sources for each in self._value(name).origins}
        is_constant = isinstance(node, ast.Assign) and all(
            isinstance(each, _LITERAL)
            for each in ast.walk(node.value)
            if isinstance(each, ast.expr)
        )
        is_plain_function = isinstance(node, ast.FunctionDef) and not node.decorator_list
        is_changeable = not (is_constant or is_plain_function or libraries)
        is_chained = isinstance(node, ast.Assign) and len(node.targets) > 1
        imported_names = {n for each in step.reading.now.imports for n in bound_names(each)}
        replaced = () if imported and not libraries else surely_bound(node)
        for name in step.effects.binds | step.effects.changes:
            if name in replaced or name not in self._values:
                self._values[name] = _Value()
            value = self._values[name]
            value.code.update([step], *(each.code for each in used))
            own = {step if is_chained else (step, name)} if is_changeable else set()
            value.origins |= origins | own
            value.packages |= libraries | step.packages
            value.is_library |= bool(libraries) and name in imported_names
            value.from_demo |= step.is_demo
            value.from_slow |= step.is_slow
