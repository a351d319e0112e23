"""Which top-level statements an exercise can depend on. The source alone decides.

Where the source leaves it in doubt, a statement runs: a demo that runs costs time, but a
statement that is wrongly left out costs marks.
"""

from collections.abc import Collection, Iterator, Sequence

from tdlab.source.effects import ANY_NAME, REFLECTIVE, surely_bound
from tdlab.source.flow import Flow, Reach, TopLevel
from tdlab.source.imports import KIT, packages_of

# These act on the folder or on the whole process, where no name shows who depends on them.
_ACT_ON_FILES = {"open", "os", "pathlib", "shutil"}
_ACT_ON_PROCESS = {"builtins", "logging", "sys", "warnings"}


class Selection:
    """Sets the `reach` of each step. Give it the helpers' steps first, then the main file's."""

    def __init__(
        self, steps: Sequence[TopLevel], exercises: Collection[str], helpers: Collection[str]
    ) -> None:
        self._steps, self._exercises = steps, exercises
        self._helpers = {name.partition(".")[0] for name in helpers}
        self._places = {step: place for place, step in enumerate(steps)}
        in_helpers = {name for step in steps if step.module for name in step.statement.defines}
        flow = Flow(exercises, self._helpers, in_helpers)
        for step in steps:
            flow.follow(step)
        self._affecting = flow.affecting

    def select(self, wanted: Collection[str]) -> None:
        relied_on = self.behind([*wanted, ANY_NAME])
        if any(REFLECTIVE & (s.effects.reads | s.reading.later.reads) for s in relied_on):
            relied_on = self.behind([], [*relied_on, *(s for s in self._steps if not s.is_demo)])
        used = {name for step in relied_on for name in _packages_imported(step)} - set(KIT)
        set_up = [step for step in self._steps if self._is_set_up(step, used)]
        # Even a demo counts where it may write a file that is read further down.
        readers = [self._places[step] for step in relied_on if step.packages & _ACT_ON_FILES]
        set_up += [s for s in self._steps[: max(readers, default=0)] if s.acts_on & _ACT_ON_FILES]
        for step in relied_on | self.behind([], set_up):
            step.is_relied_on = step in relied_on
            if step.is_demo:
                step.reach = Reach.EVERYTHING
            else:
                step.reach = (
                    Reach.PLAIN if step in relied_on and not step.is_slow else Reach.COMPUTED
                )

    def exercises_behind(self, exercise: str) -> list[str]:
        defined = {name for step in self.behind([exercise]) for name in step.statement.defines}
        return [other for other in self._exercises if other != exercise and other in defined]

    def _is_set_up(self, step: TopLevel, used: set[str]) -> bool:
        """Such as `os.makedirs("out")` or `np.random.seed(0)`, which bind nothing."""
        if step.is_demo:
            return False
        imports_helper = not self._helpers.isdisjoint(packages_of(step.reading.now.imports))
        quick = set() if step.is_slow else used | _ACT_ON_PROCESS
        return imports_helper or bool(step.acts_on & (_ACT_ON_FILES | quick))

    def behind(self, names: Collection[str], steps: Collection[TopLevel] = ()) -> set[TopLevel]:
        """These steps, those that make these names, and all that they depend on in turn."""
        end = len(self._steps)
        found: set[TopLevel] = set()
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

    def _makers(self, name: str, before: int, is_read: bool) -> Iterator[TopLevel]:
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


def _packages_imported(step: TopLevel) -> set[str]:
    return packages_of(step.reading.now.imports + step.reading.later.imports)
