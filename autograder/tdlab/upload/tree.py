"""Folders on disk and in zips, seen alike. Nothing is extracted and no link is followed."""

import io
import os
import re
import stat
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

from msgspec import Struct

from tdlab.source import kinds
from tdlab.source.limits import MAX_FILE_MB, MAX_FILES, MB, Unreadable

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
LINK = "is a symbolic link, which is never followed"
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800


class File(Struct, frozen=True):
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    is_link: bool = False

    def read(self) -> bytes:
        if self.size > MAX_FILE_MB * MB:
            raise Unreadable(f"is larger than {MAX_FILE_MB} MB, the limit for one file")
        try:
            with self.open() as stream:
                # With a size, a zip that understates a file cannot unpack to more than it said.
                return stream.read(self.size + 1)
        except Unreadable:
            raise
        except Exception as error:  # zipfile reports damage with a dozen kinds of exception
            cause = error.strerror if isinstance(error, OSError) else None
            raise Unreadable(f"cannot be read ({cause or 'its zip is damaged'})") from error


class Folder(Struct, frozen=True):
    name: str
    list_all: Callable[[], Iterator["File | Folder"]]

    def entries(self) -> list["File | Folder"]:
        """What it holds, by name, without hidden files and the clutter that tools leave."""
        wanted = (
            entry
            for entry in self.list_all()
            if not entry.name.startswith((".", "~$")) and entry.name not in _CLUTTER
        )
        try:
            entries = list(islice(wanted, MAX_FILES + 1))
        except OSError as error:
            raise Unreadable(f"cannot be read ({error.strerror})") from error
        if len(entries) > MAX_FILES:
            raise Unreadable(f"holds more than {MAX_FILES:,} files, the limit")
        return sorted(entries, key=lambda entry: entry.name)


Entry = File | Folder


def may_be_work(entry: Entry) -> bool:
    return isinstance(entry, Folder) or kinds.suffix(entry.name) in kinds.UPLOADS


def on_disk(path: Path, ignore: Collection[Path] = ()) -> Entry:
    """A path that the user named. It alone may be a link."""
    real = path.resolve()
    name = Path(os.path.normpath(path.absolute())).name
    return _disk_entry(real, name, frozenset(each.resolve() for each in ignore))


def _disk_entry(path: Path, name: str, ignore: frozenset[Path]) -> Entry:
    # Names are read as UTF-8 under any locale, and so that they can be written to JSON.
    name = _composed(os.fsencode(name).decode("utf-8", "backslashreplace"))
    try:
        status = path.lstat()
    except OSError as error:
        return _refused(name, f"cannot be read ({error.strerror})")
    if stat.S_ISDIR(status.st_mode):
        return Folder(name, partial(_list_disk, path, ignore))
    if stat.S_ISREG(status.st_mode):
        return File(name, status.st_size, lambda: path.open("rb"))
    return _refused(name, LINK if stat.S_ISLNK(status.st_mode) else "is not an ordinary file")


def _list_disk(folder: Path, ignore: frozenset[Path]) -> Iterator[Entry]:
    for path in folder.iterdir():
        if path not in ignore:
            yield _disk_entry(path, path.name, ignore)


def in_memory(name: str, content: bytes) -> File:
    return File(name, len(content), partial(io.BytesIO, content))


def _refused(name: str, problem: str) -> File:
    def refuse() -> IO[bytes]:
        raise Unreadable(problem)

    return File(name, 0, refuse, is_link=problem == LINK)


def _composed(name: str) -> str:
    """macOS stores é as two characters, and a roster as one."""
    return unicodedata.normalize("NFC", name)


def open_zip(name: str, source: Path | IO[bytes]) -> Folder:
    from zipfile import ZipFile  # Most runs of `tdlab check` meet no zip.

    try:
        archive = ZipFile(source)
    except OSError as error:
        raise Unreadable(f"cannot be read as a zip ({error.strerror})") from error
    except Exception as error:
        raise Unreadable("is not a zip, or is a damaged or incomplete one") from error
    members = [(_member_path(member), member) for member in archive.infolist()]
    return Folder(name, partial(_list_zip, archive, members))


def _member_path(member: "ZipInfo") -> str:
    path = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            path = path.encode("cp437").decode("utf-8")
    # `..` is dropped and not obeyed, so that a path cannot reach another student's folder.
    return re.sub(r"(?<![^/])\.{0,2}/", "", _composed(path).replace("\\", "/"))


def _list_zip(archive: "ZipFile", members: list[tuple[str, "ZipInfo"]]) -> Iterator[Entry]:
    folders = defaultdict(list)
    for path, member in members:
        name, slash, rest = path.partition("/")
        if slash:
            folders[name].append((rest, member))
        elif name:
            yield _zip_file(archive, name, member)
    for name, inside in folders.items():
        yield Folder(name, partial(_list_zip, archive, inside))


def _zip_file(archive: "ZipFile", name: str, member: "ZipInfo") -> File:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if ".." in re.split(r"[/\\]", member.filename):
        return _refused(name, "has a path that leads outside its folder")
    if stat.S_ISLNK(member.external_attr >> 16):
        return _refused(name, LINK)
    if member.flag_bits & _ENCRYPTED_FLAG:
        return _refused(name, "is encrypted with a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # zipfile puts no bound on the memory that bzip2 and LZMA unpack into.
        return _refused(name, "is compressed by an unusual method (only Deflate is read)")
    return File(name, member.file_size, partial(archive.open, member))
