"""Building a key in workers, each part when it is first needed, and keeping it for next time."""

import contextlib
import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import msgspec
from platformdirs import user_cache_path

from tdlab.checking.key import About, Expected, Key, LineUp, Suspect
from tdlab.checking.probe import Case, Probe
from tdlab.checking.suite import Suite
from tdlab.records.course import Assignment
from tdlab.records.files import write_atomically
from tdlab.records.submission import Code
from tdlab.run.client import WorkerRunner
from tdlab.run.protocol import Load, Output, Raised, Runner, WorkerLost
from tdlab.staff.build.inputs import digest_of_inputs
from tdlab.staff.build.mistakes import Catalogue, Variant
from tdlab.staff.build.solution import Solution

_LARGE_CASE_BYTES = 16_000
_KEYS_KEPT = 200


class BuiltKey(Key):
    def __init__(self, suite: Suite, assignment: Assignment) -> None:
        self._suite, course = suite, suite.course
        self._seconds = course.settings.limits.function_seconds
        self.solution = Solution(course, assignment)
        name = digest_of_inputs(course, assignment, suite.seed)
        self._file = user_cache_path("tdlab", appauthor=False) / "keys" / name
        self._is_saved = True
        assignment.stubs = assignment.stubs or self.solution.stub_digests
        super().__init__(assignment, self._stored())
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

    def line_up(self, function: str, n_mistakes: int) -> LineUp:
        """It covers the probes that have run so far, and is built again if another joins them."""
        name = f"wrong/{function}/{n_mistakes}"
        probes = [probe for probe in self.probes.values() if probe.function == function]
        if name not in self.parts:
            self.parts = self._stored() | self.parts  # another judge may have built it meanwhile
        covered = super().line_up(function, n_mistakes).checks if name in self.parts else None
        if covered is None or any(probe.check not in covered for probe in probes):
            build = self._singles if n_mistakes == 1 else self._pairs
            self._line_ups[name] = build(function, probes)
            self._keep(name, self._line_ups[name])
            self.save()
        return self._line_ups[name]

    def solution_runner(self) -> Runner:
        return self._runner

    def is_sound(self, check: str, passes: Callable[[Runner], bool]) -> bool:
        if (name := f"sound/{check}") not in self.parts and passes(self._runner):
            self._keep(name, True)
        return name in self.parts

    def whole(self) -> bytes:
        """All that a handout needs. The checks must have run first."""
        for function in self.assignment.functions:
            self.line_up(function, 1)
            self.line_up(function, 2)
        needed = (part for part in self.parts.items() if not part[0].startswith("sound/"))
        return msgspec.msgpack.encode(dict(sorted(needed)))

    def save(self) -> None:
        """Without a cache, the key is only built again."""
        if self._is_saved:
            return
        self._is_saved = True
        with contextlib.suppress(OSError):
            self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(self._file, msgspec.msgpack.encode(self._stored() | self.parts))
            kept = sorted(self._file.parent.iterdir(), key=lambda path: path.stat().st_mtime)
            for path in kept[:-_KEYS_KEPT]:
                path.unlink()

    def _keep(self, name: str, part: object) -> None:
        self.parts[name], self._is_saved = zlib.compress(msgspec.msgpack.encode(part)), False

    def _stored(self) -> dict[str, bytes]:
        try:
            parts = msgspec.msgpack.decode(self._file.read_bytes(), type=dict[str, bytes])
            for part in parts.values():
                zlib.decompress(part)  # which has a checksum
        except (OSError, msgspec.DecodeError, zlib.error):
            return {}
        return parts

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
        )

    def _singles(self, function: str, probes: list[Probe]) -> LineUp:
        variants = filter(self._catalogue.is_named_by_output, self._catalogue.variants(function))
        tried = ((each, self._outputs(each, probes, self._seconds)) for each in variants)
        return _lined_up(probes, tried)

    def _pairs(self, function: str, probes: list[Probe]) -> LineUp:
        """A loop has a thousand, too many to run on its longest inputs.

        So those inputs are kept for the pairs that the others cannot tell from a single mistake.
        """
        small = [each for each in probes if max(map(len, each.cases)) < _LARGE_CASE_BYTES]
        large = [each for each in probes if each not in small]
        singles = self.line_up(function, 1)
        known = {
            tuple(singles.outputs[each.places[probe.check]] for probe in small)
            for each in singles.suspects
        }
        seconds = self._seconds / 3  # two mistakes that each end may well loop together

        def tried() -> Iterator[tuple[Variant, dict[str, bytes] | None]]:
            for pair in self._catalogue.pairs(function):
                outputs = self._outputs(pair, small, seconds)
                if outputs is not None and tuple(outputs.values()) in known:
                    more = self._outputs(pair, large, seconds)
                    outputs = None if more is None else outputs | more
                yield pair, outputs

        return _lined_up(probes, tried())

    def _outputs(
        self, variant: Variant, probes: list[Probe], seconds: float
    ) -> dict[str, bytes] | None:
        """None where the variant hangs or crashes its worker, so that it can explain nothing."""
        source = self.solution.exercise_with(variant.function, variant.answer)
        try:
            return {
                probe.check: msgspec.msgpack.encode(
                    _public(probe.run(self._runner, seconds, source))
                )
                for probe in probes
            }
        except WorkerLost:
            return None


def _lined_up(
    probes: list[Probe], tried: Iterable[tuple[Variant, dict[str, bytes] | None]]
) -> LineUp:
    places: dict[bytes, int] = {}
    suspects = [
        Suspect(variant.mistakes, {c: places.setdefault(o, len(places)) for c, o in found.items()})
        for variant, found in tried
        if found is not None
    ]
    return LineUp([probe.check for probe in probes], suspects, list(places))


def _public(outputs: list[Output]) -> list[Output]:
    """Without the text of errors or of prints, which may quote a solution."""
    return [
        Raised(each.kind, objection=each.objection)
        if isinstance(each, Raised)
        else msgspec.structs.replace(each, printed="")
        for each in outputs
    ]
