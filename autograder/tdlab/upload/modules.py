"""Finds the submission's own modules that a file imports."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from tdlab.source.kinds import suffix, without_copy_mark
from tdlab.upload.tree import File

_DEEPEST_PACKAGE = 6


class Modules:
    """The .py files of a submission, by the names that could import them."""

    def __init__(self, files: Iterable[File]) -> None:
        # Under each name: the folder that would have to be on the path, and the file.
        self._found: dict[str, list[tuple[str, File]]] = defaultdict(list)
        for file in files:
            if suffix(file.name) == ".py":
                path = without_copy_mark(file.name)[: -len(".py")].removesuffix("/__init__")
                parts = path.split("/")
                for cut in range(max(0, len(parts) - _DEEPEST_PACKAGE), len(parts)):
                    self._found[".".join(parts[cut:])].append(("/".join(parts[:cut]), file))

    def __bool__(self) -> bool:
        return bool(self._found)

    def find(self, name: str, importer: str) -> File | None:
        """The nearest file to the importer. A far one counts too: students extend `sys.path`."""

        def distance(found: tuple[str, File]) -> tuple[int, int, bool]:
            root, file = found
            shared = posixpath.commonpath([f"/{root}", f"/{importer}"])
            return -len(shared), len(root), without_copy_mark(file.name) != file.name

        matches = [each for each in self._found.get(name, ()) if each[1].name != importer]
        return min(matches, key=distance)[1] if matches else None
