"""Who gets the mark for each upload, under what name, and who has handed in nothing."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from tdlab.records.errors import UserError
from tdlab.records.origin import Origin
from tdlab.records.results import SubmissionResult
from tdlab.records.submission import Submission
from tdlab.records.text import listed
from tdlab.staff.download.gradebook import Gradebook
from tdlab.staff.download.groups import Groups, read_groups
from tdlab.staff.download.uploaders import Uploader
from tdlab.staff.spreadsheets.ids import match_ids
from tdlab.staff.systems.recognition import read_gradebook, rules_of

NOTHING = "Nothing was handed in."
_OTHER_WORK = "What was handed in holds no work on this assignment."


class KnownStudents:
    """What is known of the class, apart from the download. `earlier` results fill the gaps."""

    def __init__(
        self, roster: Path | None, groups: Path | None, earlier: Sequence[SubmissionResult]
    ) -> None:
        self.gradebook = read_gradebook(roster) if roster else None
        self.group_of = read_groups(groups) if groups else None
        self.earlier = earlier
        self.files = [each for each in (roster, groups) if each]
        rows = self.gradebook.students if self.gradebook else []
        # Of the results, only those that a roster has named: others may have been misread.
        named = (each.student for each in earlier if each.origin and _has_own_name(each))
        self.ids = {*(row.id for row in rows), *(self.group_of or ()), *named}


def _has_own_name(result: SubmissionResult) -> bool:
    return bool(result.name) and result.name != (result.origin and result.origin.label)


class Roster:
    def __init__(
        self, known: KnownStudents, uploads: list[Uploader], assignments: list[str]
    ) -> None:
        self._known = known
        self.rules = rules_of(uploads, known.gradebook, known.ids)
        self.uploads = self.rules.uploads
        self.warnings = [each.doubt for each in self.uploads if each.doubt]
        self._by_id = {each.id: each for each in self.uploads}
        self._groups = {name: self._groups_for(name) for name in assignments}
        self._names = {each.student: each.name for each in known.earlier if _has_own_name(each)}
        # Those on the roster, under their ids as the download spells them.
        self._enrolled: dict[str, str | None] = {}

        present = {
            student
            for upload in self.uploads
            for name in assignments
            for student in self._recipients(upload, name)
        }
        if known.gradebook and self.uploads and not self.rules.is_anonymous:
            self._enrol(known.gradebook, present)
        self.warnings += self.rules.warnings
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
            self.rules.add_to(own)
            yield own

    def absences(
        self, assignment: str, recorded: set[str], passed_over: Sequence[str]
    ) -> Iterator[Submission]:
        """A record for everyone on the roster, or in a group, who has none yet."""
        groups = self._groups[assignment]
        contested = [each for each, group in groups.group_of.items() if group in groups.contested]
        files = _by_word(passed_over)
        # Results remember a group only through its upload, which a contested one lacks.
        undecided = {
            each.student: each.origin.group
            for each in self._known.earlier
            if self._known.group_of is None and each.assignment == assignment
            if each.origin and each.status == "needs_attention"
            if each.student not in groups.group_of
        }
        for student in dict.fromkeys([*self._enrolled, *contested]):
            if student in recorded:
                continue
            group, name = groups.group_of.get(student), self._name_of(student)
            upload = self._by_id.get(student)
            doubt: str | None
            if group in groups.contested:
                doubt = f"The download holds several uploads for {group}. Remove all but one."
            elif former := undecided.get(student):
                group, doubt = former, f"They were in {former} last time. Give --groups again."
            elif own := files.get(student.casefold()):
                doubt = f"{listed(own)} may be this student's, but was passed over."
            elif upload and not group and upload.is_from_lms:
                doubt = _OTHER_WORK
            else:
                doubt = self.rules.why_not_missing(student, group)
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

    def _groups_for(self, assignment: str) -> Groups:
        known = self._known
        if known.group_of is not None:
            given = {self.rules.student_id(each): own for each, own in known.group_of.items()}
            return Groups(given, self.uploads, by_member=True)
        if (stated := self.rules.stated_groups()) is not None:
            return Groups(stated, self.uploads, by_member=False)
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
        group = groups.of(upload.id)
        return groups.members(group) if group else [self.rules.owner(upload, groups.group_of)]

    def _enrol(self, book: Gradebook, present: set[str]) -> None:
        ids = {row.id for row in book.students}
        # Where the roster has both spellings, they are two students.
        meant = match_ids(ids - present, present - ids)
        self._enrolled = {meant.get(row.id, row.id): row.name for row in book.students}
        if present.isdisjoint(self._enrolled):
            raise UserError(
                f"No one in {book.table.path} ({listed(list(self._enrolled))}) is in the "
                f"download ({listed(sorted(present))}). Is it the roster for this course and "
                "assignment? If these are groups, say who is in them with --groups FILE."
            )
        loose = {each.id for each in self.uploads if each.is_loose}
        if strangers := sorted(present - loose - self._enrolled.keys()):
            self.warnings.append(
                f"These students are not on the roster, but were graded: {listed(strangers)}."
            )
        placed = {
            each for groups in self._groups.values() for each in filter(groups.of, self._by_id)
        }
        self.rules.look_for_groups(self._enrolled, placed)


def _by_word(files: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in files:
        name = file.casefold()
        for word in {name, name.rpartition(".")[0], *re.findall(r"[^\W_]+", name)}:
            found.setdefault(word, []).append(file)
    return found
