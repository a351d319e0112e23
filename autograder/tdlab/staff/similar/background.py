"""What an honest student might write: the yardstick that needs no class.

Each thing is plain (0), found somewhere else in the course (a half), or strange (1).
"""

import contextlib
import re
import textwrap
from collections.abc import Hashable, Iterable
from pathlib import Path

from tdlab.records.course import PACKAGE, Course
from tdlab.records.errors import UserError
from tdlab.records.files import files_under
from tdlab.source.notebooks import stored_cells
from tdlab.staff.build.mistakes import Catalogue
from tdlab.staff.build.notebook import student_notebook
from tdlab.staff.build.solution import Solution
from tdlab.staff.similar import prose, structure
from tdlab.staff.similar.listing import MOST_CHARACTERS, CodeListing

# So many words in a row make a phrase, and so many are a quotation if the course has them.
PHRASE, QUOTATION = 4, 6
ORDINARY = Path(__file__).with_name("ordinary")
_FENCED = re.compile(r"^[ \t]*```.*\n((?:.*\n)*?)[ \t]*```", re.MULTILINE)
_NAME = re.compile(r"\w+")


class Corpus:
    """All that is found in some texts."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.stems: set[str] = set()
        self.phrases: set[str] = set()
        self.code: set[Hashable] = set()

    def add_text(self, text: str) -> None:
        names = set(_NAME.findall(text)) - self.names
        self.names |= names
        self.stems.update(prose.stem(word) for name in names for word in prose.words_in_name(name))
        words = prose.words_in(text)
        self.phrases.update(prose.phrases(words, PHRASE), prose.phrases(words, QUOTATION))

    def add_code(self, source: str) -> None:
        parts = CodeListing.of_source(source).parts()
        own = structure.renamable(parts)
        for build in (build for part in parts for build in structure.builds(part, own)):
            self.code.update(build.pieces, build.joints, build.turns, (build.whole, build.literal))

    def add_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path.suffix in (".py", ".md", ".yaml", ".txt"):
                with path.open(encoding="utf-8-sig", errors="replace") as file:
                    text = file.read(MOST_CHARACTERS)
                self.add_text(text)
                for source in [text] if path.suffix == ".py" else _FENCED.findall(text):
                    self.add_code(textwrap.dedent(source))


def whole_course(course: Course) -> Corpus:
    corpus = Corpus()
    for folder in (course.root / each for each in ("assignments", "solutions", "practice")):
        corpus.add_files(path for path in files_under(folder) if path.name != "figures.py")
    corpus.add_files(sorted((PACKAGE / "lab").glob("*.py")))
    return corpus


def notebook_code(solution: Solution) -> str:
    """What a handout's notebook has beyond the stub."""
    written = student_notebook(solution.assignment, "", "", {"": ""}, [], {}, has_player=True)
    cells = stored_cells(written)
    return "\n\n\n".join(cell.text for cell in cells if cell.cell_type == "code") + "\n"


class Background:
    """`told` is whatever else the checks print, which students paste into their answers."""

    def __init__(self, course: Course, solution: Solution, rest: Corpus, told: Iterable[str]):
        self._rest, self._plain = rest, Corpus()
        self._add((ORDINARY / "code.txt").read_text("utf-8"))
        name = solution.assignment.id
        self._plain.add_files(
            [
                ORDINARY / "words.txt",
                *course.public_folder(name).glob("hints.yaml"),
                *filter(Path.is_file, (course.solution_file(each.id) for each in course.select())),
            ]
        )
        for lesson in course.public_folder(name).glob("lesson.md"):
            for block in _FENCED.findall(lesson.read_text(encoding="utf-8-sig", errors="replace")):
                self._add(textwrap.dedent(block))
        self._add(notebook_code(solution))
        # A mistake that is still being written is no reason to stop.
        with contextlib.suppress(UserError):
            catalogue = Catalogue(course, solution)
            for function in solution.assignment.functions:
                for variant in catalogue.variants(function):
                    self._plain.add_code(solution.exercise_with(function, variant.answer))
        for text in told:
            self._plain.add_text(text)

    def of_word(self, word: str) -> float:
        stems = {prose.stem(word), prose.stem(word[1:])}  # as in `qtable`
        if len(word) <= 3 or stems & self._plain.stems:
            return 0
        return 0.5 if prose.stem(word) in self._rest.stems else 1

    def is_foreign(self, words: list[str]) -> bool:
        """Odd English still has its "the" and "of"."""
        return sum(map(self.has_name, words)) < 0.4 * len(words)

    def of_code(self, thing: Hashable) -> float:
        return 0 if thing in self._plain.code else 0.5 if thing in self._rest.code else 1

    def has_name(self, name: str) -> bool:
        return name in self._plain.names or name in self._rest.names

    def has_phrase(self, phrase: str) -> bool:
        return phrase in self._plain.phrases or phrase in self._rest.phrases

    def _add(self, source: str) -> None:
        self._plain.add_text(source)
        self._plain.add_code(source)
