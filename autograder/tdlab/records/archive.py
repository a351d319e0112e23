"""Zips and JSON that are the same whenever their content is."""

import io
import json
import zipfile
from collections.abc import Container, Mapping


def zipped(files: Mapping[str, bytes | str], executable: Container[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def readable_json(value: object) -> bytes:
    """As Jupyter writes a notebook. Half of an emoji in an output stays the escape that it was."""
    return f"{json.dumps(value, indent=1, ensure_ascii=False)}\n".encode(errors="backslashreplace")
