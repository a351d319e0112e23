"""One assignment's part of a handout. Only what is named here, or is used by that, gets in."""

import threading
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from msgspec.structs import replace

from tdlab.checking.key import KEY_FILE
from tdlab.practice.bank import Bank
from tdlab.records.archive import readable_json
from tdlab.records.course import Assignment, Course
from tdlab.records.edition import EDITION_FILE
from tdlab.records.files import read_yaml
from tdlab.run.launch import best_isolation
from tdlab.run.public import PLAY_FILE, public_files, with_imported_modules
from tdlab.staff.build import cache
from tdlab.staff.build.answer_digests import AnswerDigests
from tdlab.staff.build.bank import files_of_bank
from tdlab.staff.build.editions import CurrentEdition
from tdlab.staff.build.inputs import Inputs
from tdlab.staff.build.lesson import images_in, read_lesson, self_contained_lesson, web_page
from tdlab.staff.build.mistakes import Catalogue
from tdlab.staff.build.notebook import student_notebook
from tdlab.staff.build.rounds import Round
from tdlab.staff.build.solution import Solution
from tdlab.staff.build.solved import Solved, solve
from tdlab.staff.build.written import as_markdown, as_python
from tdlab.staff.grade.judge import JudgeSetup

# By path from the top of the handout.
Files = dict[str, bytes]

_OPTIONAL = ("hints.yaml", "experiments.py", "plots.py")


@dataclass
class Part:
    # As the handout's course.yaml has it.
    assignment: Assignment
    # The course's files that go in as they are.
    copied: list[str]
    made: Files
    bank: Bank


class PartBuilder:
    """Run its `rounds`, then ask for the `part`. There are none unless code has to be run."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self._course, self._assignment = course, assignment
        self.inputs = Inputs(course, assignment)
        self._name = cache.entry_name(assignment.id, "part", self.inputs.of_everything)
        self._lock = threading.Lock()
        self._part: Part | None = cache.recall(self._name)

    @cached_property
    def solution(self) -> Solution:
        return Solution(self._course, self._assignment)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self._course, self.solution)

    @cached_property
    def answers(self) -> AnswerDigests:
        return AnswerDigests(self.solution, self.catalogue)

    @cached_property
    def rounds(self) -> list[Round]:
        if self._part or self._solved:
            return []
        setup = JudgeSetup(self._course, [self._assignment], best_isolation(), hidden=False)
        return [Round(lambda: setup, [partial(solve, self._assignment.id)], self._keep_solved)]

    def part(self) -> Part:
        """Raises a `UserError` if the assignment cannot be released."""
        with self._lock:
            if self._part is None:
                self._part = self._build(self._solved or self.rounds[0].results[0].result())
                self.inputs.keep(self._name, self._part)
            return self._part

    @cached_property
    def _name_of_solved(self) -> str:
        inputs = self.inputs.of_checks(hidden=False), self.inputs.of_practice(), self.answers.of_all
        return cache.entry_name(self._assignment.id, "solved", inputs)

    @cached_property
    def _solved(self) -> Solved | None:
        solved: Solved | None = cache.recall(self._name_of_solved)
        return solved

    def _keep_solved(self) -> None:
        if not (result := self.rounds[0].results[0]).exception():
            self.inputs.keep(self._name_of_solved, result.result())

    def _build(self, solved: Solved) -> Part:
        course = self._course
        public = public_files(course, self._assignment, with_hidden=False)
        practice = [course.root / name for name in files_of_bank(course, solved.bank)]
        paths = [*public, *self._copied(solved), *(p for p in practice if p.suffix == ".py")]
        paths += with_imported_modules(course, [path for path in paths if path.suffix == ".py"])
        names = [name_in(course, path) for path in public]
        released = replace(self._assignment, stubs=self.solution.stub_digests, files=names)
        copied = sorted({name_in(course, path) for path in paths})
        return Part(released, copied, self._made(solved), solved.bank)

    def _copied(self, solved: Solved) -> list[Path]:
        root, folder = self._course.root, self._course.public_folder(self._assignment.id)
        if (hints := folder / "hints.yaml").is_file():
            read_yaml(hints, dict[str, list[str]])  # so that a slip in it stops here
        names = "lesson.md", *_OPTIONAL, *images_in(read_lesson(folder))
        checks = [root / name for name in solved.check_files]
        rooms = {each for path in checks for each in path.parents if root in each.parents}
        paths = [*(folder / name for name in names), *checks]
        paths += [room / name for room in rooms for name in ("conftest.py", "__init__.py")]
        return [path for path in paths if path.is_file() and path.is_relative_to(folder.parent)]

    def _made(self, solved: Solved) -> Files:
        course, assignment, stub = self._course, self._assignment, self.solution.stub()
        folder = course.public_folder(assignment.id)
        edition = CurrentEdition(course, assignment).digests
        lesson, plays = self_contained_lesson(folder), (folder / PLAY_FILE).is_file()
        questions = as_markdown(course, assignment).values()
        made = {
            f"{assignment.id}.py": (stub + as_python(course, assignment)).encode(),
            f"{assignment.id}.ipynb": student_notebook(
                assignment, lesson, stub, solved.captions, questions, edition, plays
            ),
            "lesson.html": web_page(assignment.title, read_lesson(folder)),
            EDITION_FILE: readable_json(edition),
            KEY_FILE: solved.key,
        }
        return {name_in(course, folder / name): content for name, content in made.items()}


def name_in(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()
