"""Making text that came from outside safe to show."""

import re
from collections.abc import Sequence

# Terminal escapes, text-direction overrides, and the surrogates of undecodable file names.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 5


def printable(text: str, limit: int = 2000) -> str:
    shortened = text if len(text) <= limit else text[:limit] + "…"
    return _UNPRINTABLE.sub("\ufffd", shortened)


def listed(things: Sequence[object], separator: str = ", ") -> str:
    more = [f"and {len(things) - _MOST_LISTED} more"] if len(things) > _MOST_LISTED else []
    return separator.join([*(printable(str(each), 300) for each in things[:_MOST_LISTED]), *more])
