"""What a handout's version of an assignment covers, and what has changed in the course since."""

import json
import re
from collections.abc import Collection, Mapping
from functools import cached_property

from tdlab.records.course import Assignment, Course
from tdlab.records.edition import EDITION_FILE, EDITION_KEY, Edition
from tdlab.records.errors import UserError
from tdlab.records.files import digest
from tdlab.staff.build.copy import files_under
from tdlab.staff.build.solution import Solution
from tdlab.student.archive import readable_json

# An answer passes or fails the same whatever these say.
_ONLY_READ = re.compile(r"hints\.yaml|plots\.py|[^/]*\.md|(?!data/).*\.(png|jpe?g|gif|svg)")


class CurrentEdition:
    """Worked out from the course's own files, with no handout built."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self._course, self._assignment = course, assignment

    def of(self, released: Collection[str]) -> Edition:
        """A stray file in the assignment's folder counts for nothing."""
        return self._of_solution | {
            name: each
            for name, each in self._of_files.items()
            if name in released or re.fullmatch(r"test_\w+\.py", name)
        }

    def changes_since(self, used: Edition) -> list[str]:
        try:
            now = self.of(used)
        except (UserError, OSError):  # an assignment that is being rewritten holds up no report
            return []
        return [name for name in now | used if now.get(name) != used.get(name)]

    @cached_property
    def _of_solution(self) -> Edition:
        solution = Solution(self._course, self._assignment)
        stub = solution.stub()
        given = set(stub.splitlines())
        answers = "\n".join(line for line in solution.source.splitlines() if line not in given)
        return {
            "the stub": _short(stub.encode()),
            # The visible checks expect what it returns. Its comments and layout change nothing.
            "the solution": _short(re.sub(r"#.*|\s", "", answers).encode()),
            "the list of items": _short(" ".join(sorted(self._assignment.points)).encode()),
        }

    @cached_property
    def _of_files(self) -> Edition:
        own = self._assignment.id
        folder = self._course.public_folder(own)
        paths = {path.relative_to(folder).as_posix(): path for path in files_under(folder)}
        return {
            name: _short(path.read_bytes())
            for name, path in paths.items()
            if not (_ONLY_READ.fullmatch(name) or name in (f"{own}.py", f"{own}.ipynb"))
        }


def edition_files(
    course: Course, assignment: Assignment, handout: Mapping[str, bytes]
) -> dict[str, bytes]:
    """The file that records the version, and the notebook with the same record in it."""
    folder = f"assignments/{assignment.id}/"
    released = [name.removeprefix(folder) for name in handout if name.startswith(folder)]
    edition = CurrentEdition(course, assignment).of(released)
    notebook = json.loads(handout[name := f"{folder}{assignment.id}.ipynb"])
    notebook["metadata"][EDITION_KEY] = edition
    made = {folder + EDITION_FILE: edition, name: notebook}
    return {name: readable_json(each) for name, each in made.items()}


def _short(content: bytes) -> str:
    """A checkout on Windows may have changed the line endings."""
    return digest(content.replace(b"\r\n", b"\n"))[:10]
