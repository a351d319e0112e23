"""Which top-level statements an exercise can depend on. The source alone decides.

Where the source leaves it in doubt, a statement runs: a demo that runs costs time, but a
statement that is wrongly left out costs marks.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from tdlab.worker.effects import ANY_NAME, OWN_VARIABLE, Effects, Reading, surely_bound
from tdlab.worker.libraries import KIT, packages_of
from tdlab.worker.protocol import Reach
from tdlab.worker.statements import Statement

# These act on the folder or on the whole process, where no name shows who depends on them.
_ACT_ON_FILES = {"open", "os", "pathlib", "shutil"}
_ACT_ON_PROCESS = {"builtins", "logging", "sys", "warnings"}
# Code that uses these can read a name without spelling it out.
_REFLECTIVE = {"eval", "exec", "globals", "vars"}
_LITERAL = ast.Constant | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.Name


@dataclass(eq=False)
class Step:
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
    is_demo: bool = False
    is_slow: bool = False
    # The packages whose state it may alter.
    acts_on: set[str] = field(default_factory=set)


@dataclass
class _Value:
    """What a name holds at some point in the file."""

    # The statements whose functions may be called through it.
    code: set[Step] = field(default_factory=set)
    # The statements that made it or its parts. Two values with one in common may be one object.
    origins: set[Step] = field(default_factory=set)
    packages: set[str] = field(default_factory=set)
    is_library: bool = False
    from_demo: bool = False
    from_slow: bool = False


class Selection:
    """Sets the `reach` of each step. Give it the helpers' steps first, then the main file's."""

    def __init__(
        self, steps: Sequence[Step], exercises: Collection[str], helpers: Collection[str]
    ) -> None:
        self._steps, self._exercises, self._helpers = steps, exercises, helpers
        self._places = {step: place for place, step in enumerate(steps)}
        self._values: dict[str, _Value] = {"open": _Value(packages={"open"}, is_library=True)}
        # By name, in the file's order: the steps that bind it, change it or may change it.
        self._affecting: dict[str, list[Step]] = defaultdict(list)
        in_helpers = {name for step in steps if step.module for name in step.statement.defines}
        for step in steps:
            step.reading = Reading(step.statement.node, in_helpers)
            self._follow(step)

    def select(self, wanted: Collection[str]) -> None:
        relied_on = self._behind([*wanted, ANY_NAME])
        if any(_REFLECTIVE & (s.effects.reads | s.reading.later.reads) for s in relied_on):
            relied_on = self._behind([], [*relied_on, *(s for s in self._steps if not s.is_demo)])
        used = {name for step in relied_on for name in _packages_imported(step)} - set(KIT)
        set_up = [step for step in self._steps if self._is_set_up(step, used)]
        for step in relied_on | self._behind([], set_up):
            step.is_relied_on = step in relied_on
            if step.is_demo:
                step.reach = Reach.EVERYTHING
            else:
                step.reach = (
                    Reach.PLAIN if step in relied_on and not step.is_slow else Reach.COMPUTED
                )

    def exercises_behind(self, exercise: str) -> list[str]:
        defined = {name for step in self._behind([exercise]) for name in step.statement.defines}
        return [other for other in self._exercises if other != exercise and other in defined]

    def _is_set_up(self, step: Step, used: set[str]) -> bool:
        """Such as `os.makedirs("out")` or `np.random.seed(0)`, which bind nothing."""
        if step.is_demo:
            return False
        imports_helper = any(
            self._is_helper(name) for name in packages_of(step.reading.now.imports)
        )
        quick = set() if step.is_slow else used | _ACT_ON_PROCESS
        return imports_helper or bool(step.acts_on & (_ACT_ON_FILES | quick))

    def _is_helper(self, package: str) -> bool:
        return any(name.partition(".")[0] == package for name in self._helpers)

    def _behind(self, names: Collection[str], steps: Collection[Step] = ()) -> set[Step]:
        """These steps, those that make these names, and all that they depend on in turn."""
        end = len(self._steps)
        found: set[Step] = set()
        pending = [*steps, *(step for name in names for step in self._makers(name, end, True))]
        asked: set[tuple[str, int, bool]] = set()
        while pending:
            if (step := pending.pop()) in found:
                continue
            found.add(step)
            for effects, place in ((step.effects, self._places[step]), (step.reading.later, end)):
                for name in effects.mentions:
                    if (question := (name, place, name in effects.reads)) not in asked:
                        asked.add(question)
                        pending += self._makers(*question)
        return found

    def _makers(self, name: str, before: int, is_read: bool) -> Iterator[Step]:
        """`is_read` is false of a log, say, which is written to and has only to exist."""
        replaced_in: set[str] = set()
        for step in reversed(self._affecting.get(name, [])):
            if self._places[step] >= before or (step.is_slow and step.module in replaced_in):
                continue
            is_direct = name in step.effects.binds or (is_read and name in step.effects.changes)
            if is_direct or not step.is_demo:
                yield step
            if name in surely_bound(step.statement.node) and not step.statement.is_placeholder:
                replaced_in.add(step.module)

    def _follow(self, step: Step) -> None:
        """Work out what the step does, given the values that the earlier ones left."""
        step.effects = effects = self._with_calls(step)
        used = [self._values[name] for name in effects.mentions if name in self._values]
        step.is_demo = any(name in self._exercises for name in effects.reads) or any(
            value.from_demo for value in used
        )
        step.is_slow = step.is_demo or effects.loops or any(value.from_slow for value in used)
        for name in effects.changes | effects.commands | (effects.reads & {"open"}):
            step.acts_on |= self._values.get(name, _Value()).packages
        effects.changes -= {n for n in effects.changes if self._values.get(n, _Value()).is_library}
        for name in effects.binds | effects.changes | self._sharing(effects):
            self._affecting[name].append(step)
        self._record_values(step, used)

    def _with_calls(self, step: Step) -> Effects:
        """What an exercise itself does is left out: the checks call it often enough."""
        effects = Effects(binds=set(step.statement.defines))
        effects.add(step.reading.now)
        is_definition = isinstance(step.statement.node, ast.FunctionDef | ast.ClassDef)
        called: set[Step] = set()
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
        if OWN_VARIABLE in effects.changes | effects.touches:
            effects.touches |= effects.reads
        effects.changes.discard(OWN_VARIABLE)
        return effects

    def _code_in(self, names: Collection[str]) -> list[Step]:
        known = (name for name in names if name in self._values and name not in self._exercises)
        return [step for name in known for step in self._values[name].code]

    def _sharing(self, effects: Effects) -> set[str]:
        """The names of whatever the step may alter in place, under any other name too."""
        altered = effects.changes | effects.touches
        if altered & effects.binds:  # as in `for row in table: row.sort()`
            altered |= effects.reads
        origins = {each for name in altered for each in self._values.get(name, _Value()).origins}
        sharing = (name for name, value in self._values.items() if value.origins & origins)
        return set(sharing) if origins else set()

    def _record_values(self, step: Step, used: list[_Value]) -> None:
        node = step.statement.node
        imported = packages_of(step.reading.now.imports)
        libraries = {name for name in imported if not self._is_helper(name)}
        origins = {each for value in used for each in value.origins}
        is_constant = isinstance(node, ast.Assign) and all(
            isinstance(each, _LITERAL)
            for each in ast.walk(node.value)
            if isinstance(each, ast.expr)
        )
        is_plain_function = isinstance(node, ast.FunctionDef) and not node.decorator_list
        if not (is_constant or is_plain_function or libraries):
            origins.add(step)
        aliases = {
            a.asname or a.name.partition(".")[0] for i in step.reading.now.imports for a in i.names
        }
        replaced = () if imported and not libraries else surely_bound(node)
        for name in step.effects.binds | step.effects.changes:
            if name in replaced or name not in self._values:
                self._values[name] = _Value()
            value = self._values[name]
            value.code.update([step], *(each.code for each in used))
            value.origins |= origins
            value.packages.update(libraries, *(each.packages for each in used))
            value.is_library |= bool(libraries) and name in aliases
            value.from_demo |= step.is_demo
            value.from_slow |= step.is_slow


def _packages_imported(step: Step) -> set[str]:
    return packages_of(step.reading.now.imports + step.reading.later.imports)
