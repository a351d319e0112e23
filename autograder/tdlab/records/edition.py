"""A handout's version of one assignment, which travels with the work. No mark depends on it."""

import msgspec
from msgspec import Struct

# Beside the stub. Its ending is none that is ever read as code.
EDITION_FILE = "handout.version"
# In a notebook's metadata, for a notebook that is handed in by itself.
EDITION_KEY = "tdlab_handout"

# A digest of each thing that matters to the assignment, by what it is or by its file's name.
Edition = dict[str, str]


class _Stamp(Struct):
    tdlab_handout: Edition = {}


class _Stamped(Struct):
    metadata: _Stamp


def read_edition(content: bytes, is_notebook: bool = False) -> Edition:
    """Empty if there is none, or a damaged one."""
    try:
        if is_notebook:
            return msgspec.json.decode(content, type=_Stamped).metadata.tdlab_handout
        return msgspec.json.decode(content, type=Edition)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return {}
