"""What code imports."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

KIT = ("tdlab", "assignments")
RENAMED = {"gym": "gymnasium"}
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]{1,200})[ \t]+)?import\b[ \t]*"
    r"(\([^()]*\)|(?:[\w., \t*]|\\\n)+)",
    re.MULTILINE,
)


def imported_names(source: str, package: str = "") -> Iterator[str]:
    """Every dotted name that may be a module: `from a.b import c` gives a, a.b and a.b.c.

    It works on code that does not parse.
    """
    for origin, listed in _IMPORT.findall(source):
        base = [part for part in origin.split(".") if part]
        if dots := len(origin) - len(origin.lstrip(".")):
            above = package.split(".") if package else []
            base = above[: max(0, len(above) - dots + 1)] + base
        yield from _with_parents(base)
        for item in set(re.sub(r"#.*", "", listed).split(",")):
            if name := re.search(r"[\w.]{1,200}", item):
                yield from _with_parents(name[0].split("."), below=base)


def _with_parents(parts: list[str], below: Sequence[str] = ()) -> Iterator[str]:
    return (".".join([*below, *parts[:length]]) for length in range(1, len(parts) + 1))


def packages_of(imports: Iterable[ast.Import | ast.ImportFrom]) -> set[str]:
    packages = (name.partition(".")[0] for node in imports for name, _ in modules_in(node))
    return {RENAMED.get(package, package) for package in packages}


def modules_in(node: ast.Import | ast.ImportFrom) -> list[tuple[str, list[str]]]:
    names = [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [(node.module, names)]
    return [(name, []) for name in names]
