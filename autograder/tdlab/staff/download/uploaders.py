"""Someone who appears in a download, and their attempts, before any file is read."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from tdlab.records.origin import Source
from tdlab.upload.tree import Entry


class UploadAttempt(Struct):
    entries: list[Entry]
    label: str = "the download's own"
    submitted_at: datetime | None = None
    flagged_late: bool = False
    # Blackboard's name for the assignment, since two downloads may share a folder.
    title: str = ""
    attachment: int | None = None


class Uploader(Struct):
    """Or a group: the download does not say."""

    id: str
    # The latest first. Called when the student's turn comes.
    attempts: Callable[[], list[UploadAttempt]]
    name: str | None = None
    system: Source = "folder"
    # A file at the top of a download of folders, which may be no one's.
    is_loose: bool = False
    # What to tell the instructor, where the id could be read in another way.
    doubt: str = ""
    # False where a group's id may be some student's too, so that an id shows nothing.
    has_personal_id: bool = True

    @property
    def is_from_lms(self) -> bool:
        return self.system not in ("folder", "nbgrader")


# Entries of a download, each with the reading of its name.
Named = list[tuple[re.Match[str], Entry]]


def grouped(named: Named, key: Callable[[re.Match[str]], str]) -> dict[str, Named]:
    groups = defaultdict(list)
    for match, entry in named:
        groups[key(match)].append((match, entry))
    return groups
