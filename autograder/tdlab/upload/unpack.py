"""Lists one submission's files, through its folders and zips, within the limits."""

import io
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tdlab.source import limits
from tdlab.source.kinds import is_code, suffix
from tdlab.source.limits import MB, Budget, PastLimit, Unreadable
from tdlab.upload.tree import Entry, File, Folder, open_zip

_ZIP_ENTRY_MARK = b"PK\x01\x02"


class Trouble(Struct, frozen=True):
    """A file that may be the student's work and cannot be used."""

    path: str
    problem: str
    # The most that it could hold: a fuller version of the code, a printout of it, or nothing.
    may_hold: Literal["code", "printout", "nothing"] = "code"

    def __str__(self) -> str:
        return f"{self.path} {self.problem}."


class Unpacked:
    """`files` are named by their whole path within the submission."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.files: list[File] = []
        self.troubles: list[Trouble] = []
        self._count = Budget(limits.MAX_FILES, f"holds more than {limits.MAX_FILES:,} files")
        self._size = Budget(
            limits.MAX_UNPACKED_MB * MB, f"unpacks to more than {limits.MAX_UNPACKED_MB} MB"
        )
        self._add(entries, "", folders=0, zips=0)

    def _add(self, entries: Iterable[Entry], prefix: str, folders: int, zips: int) -> None:
        if folders > limits.MAX_FOLDER_DEPTH:
            raise PastLimit(f"nests folders more than {limits.MAX_FOLDER_DEPTH} deep")
        for entry in entries:
            path = prefix + entry.name
            if not zips or isinstance(entry, Folder):  # A zip's files are counted as it opens.
                self._count.spend(1)
            try:
                if isinstance(entry, Folder):
                    self._add(_own_entries(entry), f"{path}/", folders + 1, zips)
                elif suffix(path) == ".zip":
                    self._add(self._unzip(entry, zips + 1), f"{path}/", folders, zips + 1)
                else:
                    if is_code(path):
                        self._charge(entry)
                    self.files.append(replace(entry, name=path))
            except Unreadable as problem:
                self.troubles.append(Trouble(path, str(problem)))

    def _charge(self, file: File) -> None:
        if file.size <= limits.MAX_FILE_MB * MB:  # A larger one is never read.
            self._size.spend(file.size)

    def _unzip(self, file: File, depth: int) -> list[Entry]:
        if depth > limits.MAX_ZIP_DEPTH:
            raise PastLimit(f"nests zips more than {limits.MAX_ZIP_DEPTH} deep")
        self._charge(file)
        content = file.read()
        if not content:
            raise Unreadable("is empty")
        # zipfile builds a record for every entry as it opens, so they are counted before that.
        self._count.spend(content.count(_ZIP_ENTRY_MARK))
        return open_zip(file.name, io.BytesIO(content)).entries()


def _own_entries(folder: Folder) -> list[Entry]:
    """Nothing, for the copy of this package that comes inside a handout."""
    entries = folder.entries()
    is_kit = folder.name == "tdlab" and any(entry.name == "records" for entry in entries)
    return [] if is_kit else entries
