"""Building a key in workers, each part when it is first needed, and keeping it for next time."""

import math
import zlib
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial

import msgspec

from tdlab.checking.key import About, Agrees, Expected, Key, LineUp, Suspect
from tdlab.checking.probe import Case, Probe
from tdlab.checking.suite import Suite
from tdlab.records.course import Assignment
from tdlab.records.submission import Code
from tdlab.run.client import WorkerRunner
from tdlab.run.protocol import Load, Output, Raised, Runner, WorkerLost
from tdlab.staff.build.answer_digests import AnswerDigests
from tdlab.staff.build.cache import cached, entry_name, keep, recall
from tdlab.staff.build.inputs import Inputs
from tdlab.staff.build.mistakes import Catalogue, Variant
from tdlab.staff.build.solution import Solution


def is_checked_alone(suite: Suite, assignment: str, function: str) -> bool:
    """Whether its checks can call no other exercise, as when all that they do is `probe`."""
    checks = [each for each in suite.checks[assignment] if each.item == function]
    return not any(c.needs or {"student", "solution"} & {*c.test.fixturenames} for c in checks)


class BuiltKey(Key):
    def __init__(self, suite: Suite, assignment: Assignment) -> None:
        self._suite, course = suite, suite.course
        self._seconds = course.settings.limits.function_seconds
        self.inputs = Inputs(course, assignment, suite.began)
        self.solution = Solution(course, assignment)
        self._name = entry_name(assignment.id, "key", self.inputs.of_marks(suite.seed))
        self._is_saved = True
        self._variants = cache(self._list_variants)
        self._outputs = cache(self._run)
        assignment.stubs = assignment.stubs or self.solution.stub_digests
        super().__init__(assignment, recall(self._name) or {})
        if "about" not in self.parts:
            self._keep("about", self._describe())

    def prepare(self, probe: Probe, cases: Iterable[Case]) -> Probe:
        if (name := f"expected/{probe.check}") not in self.parts:
            probe.set_cases(cases)
            try:
                outputs = probe.run(self._runner, self._seconds)
            except WorkerLost as lost:
                raise RuntimeError(f"the solution was stopped: {lost}") from lost
            for output in outputs:
                if isinstance(output, Raised):
                    raise RuntimeError(f"the solution fails: {output} {output.objection}")
            self._keep(name, Expected(probe.cases, _public(outputs), probe.largest_result))
        return super().prepare(probe, cases)

    def matching(
        self, function: str, n_mistakes: int, probes: list[Probe], agrees: Agrees
    ) -> list[tuple[str, ...]]:
        """Most variants part from the student at the first probe, and are run no further."""
        variants = self._variants(function, n_mistakes)
        return [
            each.mistakes for each in variants if self._evidence(each, probes, agrees) is not None
        ]

    def solution_runner(self) -> Runner:
        return self._runner

    def is_sound(self, check: str, passes: Callable[[Runner], bool]) -> bool:
        if (name := f"sound/{check}") not in self.parts and passes(self._runner):
            self._keep(name, True)
        return name in self.parts

    def whole(self) -> bytes:
        """All that a handout needs. The checks must have run first."""
        for probe in [
            each for each in self.probes.values() if each.smaller and not each.is_smaller
        ]:
            self.prepare(*probe.smaller_cases())
        self.save()
        needed = {name: part for name, part in self.parts.items() if not name.startswith("sound/")}
        name, answers = self.assignment.id, AnswerDigests(self.solution, self._catalogue)
        for function in self.assignment.functions:
            alone = is_checked_alone(self._suite, name, function)
            checks = self.inputs.of_checks(self._suite.hidden, function if alone else None)
            variants = answers.of_variants(function, alone)
            # What the solution gives is named too, so that the two halves of a key always fit.
            expected = [needed[f"expected/{each.check}"] for each in self._probes_of(function)]
            entry = entry_name(name, "line-ups", checks, variants, expected)
            needed |= cached(entry, partial(self._line_ups_of, function), self.inputs.keep)
        return msgspec.msgpack.encode(dict(sorted(needed.items())))

    def save(self) -> None:
        if not self._is_saved and self.inputs.is_unchanged():
            keep(self._name, (recall(self._name) or {}) | self.parts)
        self._is_saved = True

    def _keep(self, name: str, part: object) -> None:
        self.parts[name], self._is_saved = _packed(part), False

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._suite.course, self.solution)

    @cached_property
    def _runner(self) -> WorkerRunner:
        """All of the solution is loaded, since a wrong variant may use any of it."""
        code = Code.from_source(self.solution.path.name, self.solution.source)
        terms = self._suite.terms(self.assignment.id)
        terms.given, terms.libraries = self.solution.top_level_names, None
        return WorkerRunner(self._suite.launcher, Load(code, terms), seconds=math.inf)

    def _describe(self) -> About:
        solution, mistakes = self.solution, self._catalogue.mistakes
        return About(
            {name: solution.parameters(name) for name in self.assignment.functions},
            solution.given,
            solution.kit_imports,
            solution.libraries,
            {name: mistake.message for name, mistake in mistakes.items()},
            {name: each.only_right_in for name, each in mistakes.items() if each.only_right_in},
            {name: solution.parameters_read(name) for name in self.assignment.functions},
        )

    def _list_variants(self, function: str, n_mistakes: int) -> list[Variant]:
        if n_mistakes == 2:
            return list(self._catalogue.pairs(function))
        return list(filter(self._catalogue.is_named_by_output, self._catalogue.variants(function)))

    def _probes_of(self, function: str) -> list[Probe]:
        return [p for p in self.probes.values() if p.function == function and not p.is_smaller]

    def _line_ups_of(self, function: str) -> dict[str, bytes]:
        self._runner.close()  # so that they are the same whatever was built before them
        return {f"wrong/{function}/{n}": _packed(self._line_up(function, n)) for n in (1, 2)}

    def _line_up(self, function: str, n_mistakes: int) -> LineUp:
        probes = self._probes_of(function)
        places: dict[bytes, int] = {}
        suspects = [
            Suspect(each.mistakes, {c: places.setdefault(o, len(places)) for c, o in found.items()})
            for each in self._variants(function, n_mistakes)
            if (found := self._evidence(each, probes, lambda *_: True)) is not None
        ]
        return LineUp(suspects, list(places))

    def _evidence(
        self, variant: Variant, probes: list[Probe], agrees: Agrees
    ) -> dict[str, bytes] | None:
        """Its outputs by check. None once it disagrees, hangs or crashes its worker.

        A loop has a thousand pairs, too many to run on its longest inputs. So a pair meets those
        only if the others cannot tell it from a single mistake.
        """
        found: dict[Probe, bytes] = {}
        for probe in sorted(probes, key=lambda each: each.is_large):
            if probe.is_large and not self._may_be_single(variant, found):
                break
            if (outputs := self._outputs(variant, probe)) is None or not agrees(probe, outputs):
                return None
            found[probe] = outputs
        return {probe.check: outputs for probe, outputs in found.items()}

    def _may_be_single(self, variant: Variant, found: dict[Probe, bytes]) -> bool:
        small = [probe for probe in found if not probe.is_large]
        return len(variant.mistakes) == 1 or any(
            all(self._outputs(single, probe) == found[probe] for probe in small)
            for single in self._variants(variant.function, 1)
        )

    def _run(self, variant: Variant, probe: Probe) -> bytes | None:
        source = self.solution.exercise_with(variant.function, variant.answer)
        # Two mistakes that each end may well loop together, and there are many pairs.
        seconds = self._seconds / len(variant.mistakes)
        try:
            return msgspec.msgpack.encode(_public(probe.run(self._runner, seconds, source)))
        except WorkerLost:
            return None


def _packed(part: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(part))


def _public(outputs: list[Output]) -> list[Output]:
    """Without the text of errors or of prints, which may quote a solution."""
    return [
        Raised(each.kind, objection=each.objection)
        if isinstance(each, Raised)
        else msgspec.structs.replace(each, printed="")
        for each in outputs
    ]
