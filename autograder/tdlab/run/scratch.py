"""A worker's own folder: how much it holds, whether the disk has room for that, and emptying it."""

import contextlib
import itertools
import os
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tdlab.records.course import Limits
from tdlab.run.protocol import MachineFault

MOST_FILES = 100


def megabytes_allowed(limits: Limits) -> int:
    return 2 * limits.file_mb


def holds_too_much(folder: Path, limits: Limits, pid: int | None = None) -> bool:
    """With `pid`, the files that this process has deleted but keeps open count too."""
    try:
        sizes = list(itertools.islice(_sizes(folder), MOST_FILES + 1))
    except OSError:  # a folder that cannot be looked into may hold anything
        return True
    unnamed = sum(_sizes_of_deleted_files(pid)) if pid else 0
    return len(sizes) > MOST_FILES or sum(sizes) + unnamed > megabytes_allowed(limits) * 2**20


def require_room(folder: Path, limits: Limits) -> None:
    """The worker's word that the disk is full could be forged, so find out by writing to it."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            for _ in range(megabytes_allowed(limits)):
                file.write(bytes(2**20))
    except OSError as error:
        raise MachineFault(
            f"There is no room for student code's files in {folder.parent} ({error.strerror}). "
            "Free some space, and try again."
        ) from error


def empty(folder: Path) -> None:
    """Folders may be nested too deep to walk, so what each holds is first moved to the top."""
    while entries := list(folder.iterdir()):
        names = {entry.name for entry in entries}
        unused = (name for name in map(str, itertools.count()) if name not in names)
        for entry in entries:
            if _unlock(entry):
                for child in list(entry.iterdir()):
                    _unlock(child)
                    child.rename(folder / next(unused))
                entry.rmdir()
            else:
                entry.unlink()


def _unlock(path: Path) -> bool:
    """Open it to its owner, and say whether it is a folder."""
    mode = path.lstat().st_mode
    if not stat.S_ISLNK(mode):
        path.chmod(0o700)
    return stat.S_ISDIR(mode)


def _sizes(folder: Path) -> Iterator[int]:
    pending = [str(folder)]
    while pending:
        # The worker may be deleting them meanwhile.
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            for entry in os.scandir(pending.pop()):
                is_folder = entry.is_dir(follow_symlinks=False)
                pending += [entry.path] * is_folder
                yield 0 if is_folder else entry.stat(follow_symlinks=False).st_size


def _sizes_of_deleted_files(pid: int) -> Iterator[int]:
    with contextlib.suppress(OSError):  # only Linux shows them
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            if (found := descriptor.stat()).st_nlink == 0:
                yield found.st_size
