"""Looking through a handout for answers, hidden checks and the seed.

It catches accidents, such as a pasted answer that was then reformatted or renamed. No scan can
catch an answer that was written again in other words.
"""

import ast
import codecs
import copy
import json
import re
import warnings
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml

from tdlab.staff.build.solution import Solution
from tdlab.records.decoding import to_text
from tdlab.records.course import Course
from tdlab.staff.build.copy import files_under
from tdlab.staff.build.notebook import code_cells

# Names, numbers and operators: what is left of code whatever a formatter does to it.
_TOKEN = re.compile(r"\w+|[-+*/%@=<!&|^~\[\]]")
_COMMENT = re.compile(r"#.*")
_READABLE = re.compile(rb"[\t\n\r -~]{12,}")
_FENCED = re.compile(r"^```.*?\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Fewer tokens than this are anybody's code. A run of the larger number is too long for chance.
_FEWEST_TOKENS, _LONG_RUN = 6, 32
# A small number turns up everywhere, and is no secret in any case.
_SMALLEST_SECRET_SEED = 10**10


class _Secret(NamedTuple):
    label: str
    runs: list[str]
    shape: str


class Scanner:
    """Knows the whole course, since one assignment's handout may give another away."""

    def __init__(self, course: Course) -> None:
        self._seed = course.settings.seed or 0
        self._exercises = {name for each in course.select() for name in each.functions}
        self._stub_cells = [
            cell.source
            for each in course.select()
            if course.solution_file(each.id).exists()
            for cell in code_cells(Solution(course, each).stub(), each.functions)
            if cell.kind == "code"
        ]
        given = _tokens("\n".join(self._stub_cells))
        self._secrets = [
            secret._replace(runs=runs)
            for folder in ("solutions", "tests/hidden")
            for path in files_under(course.root / folder)
            if path.suffix == ".py"
            for secret in self._secrets_in(path, course)
            if (runs := [run for run in secret.runs if run not in given])
        ]

    def leaks(self, files: Mapping[str, bytes]) -> list[str]:
        found = (f"{name} {leak}." for name in files for leak in self._leaks_in(name, files[name]))
        return list(dict.fromkeys(found))

    def _secrets_in(self, path: Path, course: Course) -> Iterator[_Secret]:
        is_answer = path.is_relative_to(course.root / "solutions")
        for function in _functions(to_text(path.read_bytes())):
            tokens = _TOKEN.findall("\n".join(map(ast.unparse, _body(function))))
            is_main = function.name in self._exercises or function.name.startswith("test_")
            if len(tokens) >= (_FEWEST_TOKENS if is_main else _LONG_RUN):
                # A hidden check may share passages with a visible one, so only all of it counts.
                length = min(_LONG_RUN, len(tokens)) if is_answer else len(tokens)
                starts = [*range(0, len(tokens) - length, 4), len(tokens) - length]
                runs = [" ".join(tokens[start : start + length]) + " " for start in starts]
                label = f"{function.name} of {path.relative_to(course.root).as_posix()}"
                yield _Secret(label, runs, _shape(function) if is_answer else "")

    def _leaks_in(self, name: str, content: bytes) -> Iterator[str]:
        unpacked = b"\0".join([content, *_compressed_parts(name, content)])
        texts = _texts(name, unpacked)
        whole = "\n".join(texts)
        if self._holds_seed(whole, unpacked):
            yield "holds the course's seed"
        # Code may be commented out, or have comments between its lines.
        tokens = _tokens(whole) + _tokens(_COMMENT.sub("", whole))
        sources = [*texts, *_FENCED.findall(whole)]
        shapes = {_shape(function) for source in sources for function in _functions(source)}
        for secret in self._secrets:
            if secret.shape in shapes or any(run in tokens for run in secret.runs):
                yield f"holds code from {secret.label}"
        for cell in self._stub_cells:
            whole = whole.replace(cell, "")
        defined = re.findall(r"def\s+(\w+)\s*\(|\b(\w+)\s+=\s+lambda\b", whole)
        for exercise in sorted(self._exercises.intersection(map("".join, defined))):
            yield f"defines {exercise}, which is an exercise"

    def _holds_seed(self, text: str, content: bytes) -> bool:
        seed = abs(self._seed)
        if seed < _SMALLEST_SECRET_SEED:
            return False
        spelled = re.search(f"{seed}|{seed:x}", re.sub("[_,]", "", text), re.IGNORECASE)
        packed = seed.to_bytes(max(8, (seed.bit_length() + 7) // 8), "little")
        return bool(spelled) or packed in content or packed[::-1] in content


def _tokens(text: str) -> str:
    return " ".join(_TOKEN.findall(text)) + " "


def _compressed_parts(name: str, content: bytes) -> Iterator[bytes]:
    if name.endswith(".bin"):
        for leaf in _leaves(msgspec.msgpack.decode(content)):
            with suppress(TypeError, zlib.error):
                yield zlib.decompress(leaf)


def _texts(name: str, content: bytes) -> list[str]:
    """The text as its reader sees it, with the escapes of JSON and YAML undone."""
    if b"\0" in content and not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["\n".join(run.decode() for run in dict.fromkeys(_READABLE.findall(content)))]
    text = to_text(content)
    with suppress(ValueError, yaml.YAMLError):
        if name.endswith(".ipynb"):
            notebook = json.loads(text)
            cells = ["".join(cell.pop("source")) for cell in notebook["cells"]]
            return [*cells, json.dumps(notebook)]
        if name.endswith((".json", ".yaml")):
            data = json.loads(text) if name.endswith(".json") else yaml.safe_load(text)
            return [text, *dict.fromkeys(map(str, _leaves(data)))]
    return [text]


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    else:
        yield value


def _functions(source: str) -> list[ast.FunctionDef]:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        nodes = ast.walk(ast.parse(source)) if "def " in source else ()
        return [node for node in nodes if isinstance(node, ast.FunctionDef)]
    return []


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[ast.get_docstring(function) is not None :]


def _shape(function: ast.FunctionDef) -> str:
    """The body, with its parameters and variables numbered in the order that they appear."""
    body = ast.Module(copy.deepcopy(_body(function)), [])
    names = [node for node in ast.walk(body) if isinstance(node, ast.Name)]
    local = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    local |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    numbers: dict[str, int] = {}
    for node in names:
        if node.id in local:
            node.id = str(numbers.setdefault(node.id, len(numbers)))
    return ast.dump(body)
