"""Writing a handout as a folder or a zip, over nothing but an untouched handout."""

import hashlib
import shutil
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tdlab.records.errors import UserError
from tdlab.records.files import write_atomically
from tdlab.student.archive import zipped

# A line for each file as it was released, by which a later release knows that none has changed.
_MANIFEST = ".tdlab/released.txt"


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
    manifest = "".join(f"{_line(name, content)}\n" for name, content in files.items())
    # The manifest goes first, so that a release that is cut short can be run again.
    files = {_MANIFEST: manifest.encode(), **files}
    if _is_zip(out):
        write_atomically(out, zipped({f"{out.stem}/{name}": files[name] for name in files}))
        return
    for path in sorted(out.glob("*"), reverse=True):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, content in files.items():
        write_atomically(out / name, content)


def _require_untouched(out: Path, names: Iterable[str], read: Callable[[str], bytes]) -> None:
    released = set()
    with suppress(KeyError, FileNotFoundError):
        released = set(read(_MANIFEST).decode(errors="replace").splitlines())
    known = {line.partition("  ")[2] for line in released}
    for name in names:
        if name != _MANIFEST and (name not in known or _line(name, read(name)) not in released):
            raise UserError(
                f"{out} holds {name}, which is not as tdlab released it and may be "
                "someone's work. Nothing was written. Name a new folder or zip."
            )


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def _is_cache(path: Path) -> bool:
    return path.parent.name == "__pycache__" and path.suffix == ".pyc"
