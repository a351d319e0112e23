"""Looking through a handout for answers, hidden checks and the seed.

It catches accidents, such as a pasted answer that was then reformatted or renamed. No scan can
catch an answer that was written again in other words.
"""

import ast
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tdlab.records.course import Assignment, Course
from tdlab.records.decoding import to_text
from tdlab.records.files import files_under
from tdlab.staff.build.cache import WHOLE_COURSE, cached, entry_name
from tdlab.staff.build.contents import (
    TOKEN,
    body_of,
    functions_in,
    pairs_in,
    read_contents,
    shape_of,
    tokens_of,
)
from tdlab.staff.build.inputs import FIGURES_FILE
from tdlab.staff.build.kit import KIT_FOLDER
from tdlab.staff.build.solution import Solution
from tdlab.staff.build.written import WRITTEN_FILE, all_questions

# Fewer tokens than this are anybody's code. A run of the larger number is too long for chance.
_FEWEST_TOKENS, _LONG_RUN = 6, 32
# Likewise, of the words in a model answer or a rubric line.
_FEWEST_WORDS, _LONG_PASSAGE = 8, 20


class _Secret(NamedTuple):
    # The top-level function or class that it is, or is a method of.
    owner: str
    label: str
    runs: list[str]
    shape: str


class Scanner:
    """Knows the whole course, since one assignment's handout may give another away."""

    def __init__(self, course: Course) -> None:
        self._seed = course.settings.seed or 0
        self._exercises = {name for each in course.select() for name in each.functions}
        self._assignments = course.select()
        stubs = {
            each.id: tokens_of(Solution(course, each).stub())
            for each in self._assignments
            if course.solution_file(each.id).exists()
        }
        self._secrets = [
            secret._replace(runs=runs)
            for folder in (course.root / "solutions", course.root / "tests/hidden")
            for path in files_under(folder)
            if path.suffix == ".py"
            for given in [stubs.get(path.relative_to(folder).parts[0], "")]
            for secret in self._known_secrets(
                path.relative_to(course.root).as_posix(), path.read_bytes()
            )
            if (runs := [run for run in secret.runs if run not in given])
        ]
        self._passages = dict(_passages_of(course))
        runs = [*self._passages, *(run for secret in self._secrets for run in secret.runs)]
        # To save time, a run is sought only in a file that has all its pairs of words. Its first
        # word may be the end of a longer one.
        self._runs_by_pair: dict[str, list[tuple[str, set[str]]]] = {}
        for run in runs:
            pairs = pairs_in(run.split()[1:])
            self._runs_by_pair.setdefault(max(pairs, key=len), []).append((run, pairs))

    def leaks(self, files: Mapping[str, bytes]) -> list[str]:
        """tdlab's own package is passed over: it is public, and was written before the course."""
        own = [name for name in files if not name.startswith(KIT_FOLDER)]
        found = (f"{name} {leak}." for name in own for leak in self._leaks_in(name, files[name]))
        return list(dict.fromkeys(found))

    def _known_secrets(self, name: str, content: bytes) -> list[_Secret]:
        entry = entry_name(WHOLE_COURSE, "secrets", ascii(name), content, sorted(self._exercises))
        return cached(entry, lambda: list(self._secrets_in(name, content)))

    def _secrets_in(self, name: str, content: bytes) -> Iterator[_Secret]:
        # Figures share passages with the plots, as hidden checks do with the visible ones.
        is_answer = name.startswith("solutions/") and Path(name).name != FIGURES_FILE
        for owner, function in functions_in(to_text(content)):
            tokens = TOKEN.findall("\n".join(map(ast.unparse, body_of(function))))
            is_main = owner in self._exercises or function.name.startswith("test_")
            # A method such as `self.total = 0` is anybody's code, though it be an answer.
            fewest = _FEWEST_TOKENS if function.name == owner else _LONG_RUN // 2
            if len(tokens) >= (fewest if is_main else _LONG_RUN):
                # A hidden check may share passages with a visible one, so only all of it counts.
                length = min(_LONG_RUN, len(tokens)) if is_answer else len(tokens)
                starts = [*range(0, len(tokens) - length, 4), len(tokens) - length]
                runs = [" ".join(tokens[start : start + length]) + " " for start in starts]
                label = f"{function.name} of {name}"
                yield _Secret(owner, label, runs, shape_of(function) if is_answer else "")

    def _leaks_in(self, name: str, content: bytes) -> Iterator[str]:
        entry = entry_name(WHOLE_COURSE, "contents", ascii(name), content, str(self._seed))
        file = cached(entry, partial(read_contents, name, content, self._seed))
        if file.holds_seed:
            yield "holds the course's seed"
        held = {
            run
            for pair in file.pairs & self._runs_by_pair.keys()
            for run, pairs in self._runs_by_pair[pair]
            if pairs <= file.pairs and run in file.tokens
        }
        home = next((a for a in self._assignments if name.startswith(f"assignments/{a.id}/")), None)
        given = set(home.gives if home else ())
        for secret in self._secrets:
            is_held = secret.shape in file.shapes or not held.isdisjoint(secret.runs)
            if is_held and secret.owner not in given:
                yield f"holds code from {secret.label}{self._remedy(secret.owner, home)}"
        for passage, question in self._passages.items():
            if passage in held:
                yield f"holds part of the model answer or the rubric of {question}"
        if home and Path(name).stem == home.id:  # its stub, or its notebook
            given |= home.functions.keys()
        for exercise in sorted((self._exercises - given) & file.defined):
            yield f"defines {exercise}, which is an exercise{self._remedy(exercise, home)}"

    def _remedy(self, name: str, home: Assignment | None) -> str:
        if home is None or name in home.functions or name not in self._exercises:
            return ""
        return f". If {home.id} is meant to give it away, add `gives: [{name}]` in course.yaml"


def _passages_of(course: Course) -> Iterator[tuple[str, str]]:
    """Runs of words that only markers may see, each with the question that it is from."""
    for assignment in course.select():
        for name, question in all_questions(course, assignment).items():
            label = f"{name}, in solutions/{assignment.id}/{WRITTEN_FILE}"
            for text in (question.model_answer, *(each.says for each in question.rubric.values())):
                words = tokens_of(text).split()
                last = max(len(words) - _LONG_PASSAGE, 0)
                for start in (*range(0, last, 10), last) if len(words) >= _FEWEST_WORDS else ():
                    passage = " ".join(words[start : start + _LONG_PASSAGE]) + " "
                    if passage not in tokens_of(question.question):
                        yield passage, label
