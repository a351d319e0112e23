"""A note of what the output folder was last written from."""

from pathlib import Path

import msgspec
from msgspec import Struct

from tdlab.records.files import digest, read_note, write_atomically
from tdlab.staff.reports import adjustments

_FILE = Path(".tdlab", "published.json")


class Receipt(Struct):
    adjustments: str = ""
    # By each page's path, a digest of all that it was made from, and the file's stamp.
    pages: dict[str, str] = {}
    stamps: dict[str, str] = {}

    def is_intact(self, out: Path, page: str) -> bool:
        return self.stamps.get(page) == stamp(out / page)


def stamp(path: Path) -> str:
    """Shows that a file has been changed or lost, without reading it."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"


def read_receipt(out: Path) -> Receipt | None:
    return read_note(out / _FILE, Receipt)


def take_receipt(out: Path) -> Receipt:
    """Removes it, so that a run which stops halfway leaves no claim to be up to date."""
    receipt = read_receipt(out)
    (out / _FILE).unlink(missing_ok=True)
    return receipt or Receipt()


def leave_receipt(out: Path, receipt: Receipt) -> None:
    write_atomically(out / _FILE, msgspec.json.encode(receipt))


def adjustments_digest(out: Path) -> str:
    path = out / adjustments.FILE_NAME
    return digest(path.read_bytes()) if path.is_file() else ""
