"""Writing a handout as a folder or a zip, over nothing but an untouched handout."""

import re
import shutil
import time
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from tdlab.records.archive import zipped
from tdlab.records.errors import UserError
from tdlab.records.files import write_atomically
from tdlab.student.release import (
    DATES,
    MANIFEST,
    ORIGINALS,
    Dates,
    checksum,
    read_manifest,
    write_manifest,
)

_WORKED_IN = re.compile(r"assignments/(\w+)/\1\.(py|ipynb)")


def require_replaceable(out: Path) -> None:
    if _is_zip(out) and out.is_file():
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(out) as archive:
            files = [name for name in archive.namelist() if not name.endswith("/")]
            members = {name.split("/", 1)[-1]: name for name in files}
            return _require_untouched(out, members, lambda name: archive.read(members[name]))
    if out.exists() and (_is_zip(out) or not out.is_dir()):
        raise UserError(f"{out} exists, and is not a handout. Name another.")
    paths = (path for path in out.rglob("*") if path.is_symlink() or not path.is_dir())
    names = (path.relative_to(out).as_posix() for path in paths if not _is_cache(path))
    return _require_untouched(out, names, lambda name: (out / name).read_bytes())


def write_handout(files: Mapping[str, bytes], out: Path) -> None:
    require_replaceable(out)
    stubs = {name: match[1] for name in files if (match := _WORKED_IN.fullmatch(name))}
    files = {**files, **{ORIGINALS + name: files[name] for name in stubs}}
    manifest = write_manifest({name: checksum(content) for name, content in files.items()})
    dates = Dates(now := time.time(), dict.fromkeys(stubs.values(), now))
    # The manifest goes first, so that a release that is cut short can be run again.
    files = {MANIFEST: manifest, **files, DATES: msgspec.json.encode(dates)}
    if _is_zip(out):
        write_atomically(out, zipped({f"{out.stem}/{name}": files[name] for name in files}))
        return
    for path in sorted(out.glob("*"), reverse=True):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, content in files.items():
        write_atomically(out / name, content)


def _require_untouched(out: Path, names: Iterable[str], read: Callable[[str], bytes]) -> None:
    released = {}
    with suppress(KeyError, FileNotFoundError):
        released = read_manifest(read(MANIFEST))
    for name in names:
        is_released = name in released and checksum(read(name)) == released[name]
        if not (is_released or name in (MANIFEST, DATES)):
            raise UserError(
                f"{out} holds {name}, which is not as tdlab released it and may be "
                "someone's work. Nothing was written. Name a new folder or zip."
            )


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def _is_cache(path: Path) -> bool:
    return path.parent.name == "__pycache__" and path.suffix == ".pyc"
