"""Copying what a notebook's kernel holds into a worker, where an endless loop can be ended."""

import dis
import functools
import inspect
import io
import itertools
import linecache
import marshal
import os
import pickle
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from tdlab.records.results import Location
from tdlab.records.submission import Cell
from tdlab.run.libraries import Libraries
from tdlab.run.protocol import Held

_CACHED_FUNCTION = type(functools.cache(len))
_MOST_FOLDERS = 20
# What a copy is rebuilt with, whatever the course offers.
_PLUMBING = ("cloudpickle", "__main__")


class CannotCopy(Exception):
    """The function uses something that cannot leave the kernel, such as a lock."""


def copy_functions(
    namespace: dict[str, Any], names: Iterable[str], file: str, history: Sequence[str]
) -> tuple[Cell, Held]:
    """The copy, and an outline in Python of the imports and the names that each function uses.

    `history` serves only to number the cells, as the kernel did when it ran them.
    """
    held, outline = Held(folders=_folders_here()), []
    numbers = {source.strip(): number for number, source in enumerate(history)}
    for name in filter(lambda each: callable(namespace.get(each)), names):
        pickler = _Pickler(copy := io.BytesIO(), namespace)
        try:
            pickler.dump(namespace[name])
        except Exception as error:
            raise CannotCopy(f"{name} uses something that cannot be copied ({error})") from error
        for label in pickler.labels:
            if source := "".join(linecache.getlines(label)):
                held.sources[label] = Cell(source, numbers.get(source.strip()))
        held.functions[name] = copy.getvalue(), _location(namespace[name], file, held.sources)
        outline += [f"def {name}():", "    return", *(f"    {use}" for use in sorted(pickler.uses))]
    return Cell("\n".join(outline), 1), held


def restore(pickled: bytes, namespace: dict[str, Any], libraries: Libraries) -> Any:
    """Rebuild a function and its globals in `namespace`, under the rules on imports."""
    own_builtins = namespace["__builtins__"]

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, module: str) -> Any:
            namespace["__builtins__"] = own_builtins  # cloudpickle puts the real ones back
            if not module:
                return namespace
            libraries.import_(module)
            return sys.modules[module]

        def find_class(self, module: str, name: str) -> Any:
            if module.partition(".")[0] in _PLUMBING or "." in name:
                return super().find_class(module, name)
            return getattr(libraries.import_(module, fromlist=[name]), name)

    try:
        return Unpickler(io.BytesIO(pickled)).load()
    finally:
        namespace["__builtins__"] = own_builtins


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, namespace: dict[str, Any]) -> None:
        super().__init__(file)
        self.uses: set[str] = set()
        self.labels: set[str] = set()
        self._shared_globals = self.globals_ref.setdefault(id(namespace), {})

    def persistent_id(self, value: Any) -> str | None:
        if isinstance(value, ModuleType) and value.__name__ in sys.modules:
            self.uses.add(f"import {value.__name__}")
            return value.__name__
        return "" if value is self._shared_globals else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            self._note_code(value)
            return marshal.loads, (marshal.dumps(value),)  # cloudpickle would drop its file name
        if isinstance(value, FunctionType | type) and value.__module__ != "__main__":
            if value.__name__.isidentifier() and value.__module__ in sys.modules:
                self.uses.add(f"from {value.__module__} import {value.__name__}")
        elif isinstance(value, _CACHED_FUNCTION) and value.__module__ == "__main__":
            return functools.cache, (value.__wrapped__,)
        elif isinstance(value, io.IOBase) and not value.closed and not value.readable():
            return open, (os.devnull, "w" if isinstance(value, io.TextIOBase) else "wb")
        reduced = super().reducer_override(value)
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            return FunctionType, *reduced[1:]  # cloudpickle would give it the real `import`
        return reduced

    def _note_code(self, code: CodeType) -> None:
        self.labels.add(code.co_filename)
        for each in dis.get_instructions(code):
            if each.opname == "IMPORT_NAME" and each.argval:
                self.uses.add(f"import {each.argval}")
            elif each.opcode in dis.hasname and str(each.argval).isidentifier():
                self.uses.add(each.argval)
            elif isinstance(each.argval, CodeType):
                self._note_code(each.argval)


def _location(function: Any, file: str, sources: Mapping[str, Cell]) -> Location | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or (cell := sources.get(code.co_filename)) is None:
        return None
    text = linecache.getline(code.co_filename, code.co_firstlineno).strip()
    return Location(file, code.co_firstlineno, cell.number, text)


def _folders_here() -> list[str]:
    found = []
    for parent, folders, _ in itertools.islice(os.walk("."), _MOST_FOLDERS):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        found.append(Path(parent).as_posix())
    return found
