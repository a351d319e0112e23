"""Which of a file's top-level statements some code can reach, going by the words in it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_WORD = re.compile(r"\w+")
# With one of these, code can reach a function without naming it.
_INDIRECT = {
    *("globals", "locals", "vars", "eval", "exec", "modules", "inspect", "getattr"),
    *("__globals__", "f_globals", "__dict__", "getfixturevalue"),
}


class TopStatement(NamedTuple):
    # What it defines, if it matters only to code that says so. Otherwise empty.
    name: str
    code: str


def reached_from(code: Iterable[str], statements: list[TopStatement]) -> list[TopStatement]:
    words = {"", *_WORD.findall("\n".join(code))}
    left = statements
    while found := [each for each in left if each.name in words]:
        left = [each for each in left if each.name not in words]
        words.update(_WORD.findall("\n".join(each.code for each in found)))
    if words & _INDIRECT:
        return statements
    return [each for each in statements if each.name in words]
