"""Who gets the mark for each upload, under what name, and who has handed in nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tdlab.records.errors import UserError
from tdlab.records.origin import Origin
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.staff.download.gradebook import Gradebook, read_gradebook
from tdlab.staff.download.groups import Groups, read_groups
from tdlab.staff.download.uploaders import Uploader
from tdlab.staff.spreadsheets.ids import match_ids, squashed
from tdlab.staff.systems.canvas import download as canvas
from tdlab.staff.systems.moodle.download import Worksheet
from tdlab.upload.choice import listed

NAME_THE_MEMBERS = "Say who is in which group with --groups FILE, and grade again."
NOTHING = "Nothing was handed in."
_OTHER_WORK = "What was handed in holds no work on this assignment."


class Known(Struct):
    """What is known of the class, apart from the download."""

    roster: Path | None = None
    gradebook: Gradebook | None = None
    # Each student's group, from --groups.
    groups: dict[str, str] | None = None
    earlier: Sequence[SubmissionResult] = ()

    @classmethod
    def read(
        cls, roster: Path | None, groups: Path | None, earlier: Sequence[SubmissionResult]
    ) -> "Known":
        gradebook = read_gradebook(roster) if roster else None
        return cls(roster, gradebook, read_groups(groups) if groups else None, earlier)

    @property
    def ids(self) -> set[str]:
        """Of the results, only those that a roster has named: others may have been misread."""
        rows = self.gradebook.students if self.gradebook else []
        named = (each.student for each in self.earlier if each.origin and _has_own_name(each))
        return {*(row.id for row in rows), *(self.groups or ()), *named}


def _has_own_name(result: SubmissionResult) -> bool:
    return bool(result.name) and result.name != (result.origin and result.origin.label)


class Roster:
    def __init__(self, known: Known, uploads: list[Uploader], assignments: list[str]) -> None:
        self.warnings: list[str] = []
        self._known = known
        book = known.gradebook
        self.test_students = {row.id for row in book.test_students} if book else set()
        self.uploads = self._without_test_student(uploads)
        self._by_id = {each.id: each for each in self.uploads}
        is_moodle = any(each.system == "moodle" for each in uploads)
        self.worksheet = Worksheet(book) if book and book.system == "moodle" and is_moodle else None
        self._groups = {name: self._groups_for(name) for name in assignments}
        self._names = {each.student: each.name for each in known.earlier if _has_own_name(each)}
        # Those on the roster, under their ids as the download spells them.
        self._enrolled: dict[str, str | None] = {}
        # Uploads of groups whose members are not known.
        self._unplaced: list[str] = []

        present = {
            student
            for upload in self.uploads
            for name in assignments
            for student in self._recipients(upload, name)
        }
        self.warnings += [each.doubt for each in self.uploads if each.doubt]
        if any(each.system == "canvas" and canvas.is_anonymous(each.id) for each in uploads):
            self.warnings.append(canvas.ANONYMOUS)
        elif book and self.uploads:
            self._enrol(book, present)
        self.size = len(present | self._enrolled.keys())

    def is_enrolled(self, student: str) -> bool:
        return student in self._enrolled

    def share(self, record: Submission) -> Iterator[Submission]:
        """An upload's record, for each student whose work it is."""
        upload = self._by_id[record.student]
        origin = replace(
            record.origin or Origin(upload.system),
            uploader=upload.id,
            label=upload.name,
            group=self._groups[record.assignment].of(upload.id),
        )
        for student in self._recipients(upload, record.assignment):
            name = self._name_of(student) or (upload.name if student == upload.id else None)
            if origin.group and name == upload.name:
                name = None
            own = replace(record, student=student, name=name, origin=origin)
            if self.worksheet:
                self.worksheet.add_to(own)
            yield own

    def absences(
        self, assignment: str, recorded: set[str], passed_over: Sequence[str]
    ) -> Iterator[Submission]:
        """A record for everyone on the roster, or in a group, who has none yet."""
        groups = self._groups[assignment]
        contested = [each for each, group in groups.group_of.items() if group in groups.contested]
        files = _by_word(passed_over)
        for student in dict.fromkeys([*self._enrolled, *contested]):
            if student in recorded:
                continue
            group, name = groups.group_of.get(student), self._name_of(student)
            upload, doubt = self._by_id.get(student), None
            if group in groups.contested:
                doubt = f"The download holds several uploads for {group}. Remove all but one."
            elif own := files.get(student.casefold()):
                doubt = f"{listed(own)} may be this student's, but was passed over."
            elif upload and not group and upload.system not in ("folder", "nbgrader"):
                doubt = _OTHER_WORK
            elif self.worksheet and self.worksheet.shows_work(student):
                doubt = "The worksheet shows a submission, but the download holds none."
            elif self._unplaced and not group:
                doubt = "This student may be in a group that handed in work."
            yield Submission(
                student,
                assignment,
                problem="needs_attention" if doubt else "missing",
                reason=doubt or (_OTHER_WORK if upload and not group else NOTHING),
                name=name,
                origin=Origin("roster", group=group),
            )

    def _name_of(self, student: str) -> str | None:
        return self._enrolled.get(student) or self._names.get(student)

    def _without_test_student(self, uploads: list[Uploader]) -> list[Uploader]:
        ids = self._known.ids
        self.test_students |= {
            each.id for each in uploads if canvas.is_test_student(each) and each.id not in ids
        }
        kept = [each for each in uploads if each.id not in self.test_students]
        if len(kept) < len(uploads):
            self.warnings.append("The upload of Canvas's test student was left out.")
        return kept

    def _groups_for(self, assignment: str) -> Groups:
        known = self._known
        if known.groups is not None:
            return Groups(known.groups, self.uploads, by_member=True)
        if self.worksheet:
            labels = (each.name or "" for each in self.uploads)
            return Groups(self.worksheet.groups(labels), self.uploads, by_member=False)
        origins = {
            each.student: each.origin
            for each in known.earlier
            if each.assignment == assignment and each.origin and each.origin.group
        }
        remembered = {student: each.group or "" for student, each in origins.items()}
        by_member = any(each.uploader in origins for each in origins.values())
        groups = Groups(remembered, self.uploads, by_member)
        is_theirs = any(groups.of(each.id) for each in self.uploads)
        return groups if is_theirs else Groups({}, [], by_member)

    def _recipients(self, upload: Uploader, assignment: str) -> list[str]:
        groups = self._groups[assignment]
        if group := groups.of(upload.id):
            return groups.members(group)
        if upload.system == "moodle" and groups.group_of and upload.name:
            # Before 4.1 each member had a folder, named for the group and then the member.
            group, label = squashed(groups.group_of.get(upload.id, "")), squashed(upload.name)
            is_named = self.worksheet and self.worksheet.is_named(upload.id, upload.name)
            if not (is_named or (group and label.startswith(group) and label != group)):
                return [f"{upload.name} {upload.id}"]  # A group's id may be some participant's too.
        return [upload.id]

    def _enrol(self, book: Gradebook, present: set[str]) -> None:
        ids = {row.id for row in book.students}
        # Where the roster has both spellings, they are two students.
        meant = match_ids(ids - present, present - ids)
        self._enrolled = {meant.get(row.id, row.id): row.name for row in book.students}
        if present.isdisjoint(self._enrolled):
            raise UserError(
                f"No one in {self._known.roster} ({listed(list(self._enrolled))}) is in the "
                f"download ({listed(sorted(present))}). Is it the roster for this course and "
                "assignment? If these are groups, say who is in them with --groups FILE."
            )
        loose = {each.id for each in self.uploads if each.is_loose}
        if strangers := sorted(present - loose - self._enrolled.keys()):
            self.warnings.append(f"Not on the roster, but graded: {listed(strangers)}.")
        if book.system == "canvas":
            self._find_unplaced(self._enrolled)

    def _find_unplaced(self, names: Mapping[str, str | None]) -> None:
        self._unplaced = canvas.group_labels(
            [
                (each.name, name)
                for each in self.uploads
                if each.system == "canvas" and each.name and (name := names.get(each.id))
                if not any(groups.of(each.id) for groups in self._groups.values())
            ]
        )
        if self._unplaced:
            self.warnings.append(
                f"These look like groups, and Canvas names only one member of each: "
                f"{listed(self._unplaced)}. {NAME_THE_MEMBERS}"
            )


def _by_word(files: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in files:
        name = file.casefold()
        for word in {name, name.rpartition(".")[0], *re.findall(r"[^\W_]+", name)}:
            found.setdefault(word, []).append(file)
    return found
