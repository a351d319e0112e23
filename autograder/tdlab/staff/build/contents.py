"""A file as the leak scan sees it: its words, the shapes of its functions, and what it defines."""

import ast
import codecs
import copy
import itertools
import json
import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import yaml

from tdlab.checking.key import KEY_FILE
from tdlab.records.decoding import to_text
from tdlab.records.files import digest

# Names, numbers and operators: what is left of code whatever a formatter does to it.
TOKEN = re.compile(r"\w+|[-+*/%@=<!&|^~\[\]]")
_COMMENT = re.compile(r"#.*")
_READABLE = re.compile(rb"[\t\n\r -~]{12,}")
_DEFINED = re.compile(r"def\s+(\w+)\s*\((?!\s*self\b)|\b(\w+)\s+=\s+lambda\b")
_FENCED = re.compile(r"^```.*?\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A notebook's copy of an image. The image's own file is scanned.
_INLINE_IMAGE = re.compile(r"(?<=\]\()data:image/[\w+]+;base64,[\w+/=]+")
# A small number turns up everywhere, and is no secret in any case.
_SMALLEST_SECRET_SEED = 10**10


class FileContents(NamedTuple):
    """All that the scan needs of one file. It depends on no secret but the seed."""

    holds_seed: bool
    tokens: str
    pairs: set[str]
    shapes: set[str]
    defined: set[str]


def read_contents(name: str, content: bytes, seed: int) -> FileContents:
    unpacked = b"\0".join([content, *_compressed_parts(name, content)])
    texts = _texts(name, unpacked)
    whole = "\n".join(texts)
    # Code may be commented out, or have comments between its lines.
    uncommented = "\n".join(_COMMENT.sub("", text) for text in texts if "#" in text)
    tokens = tokens_of(whole) + tokens_of(uncommented)
    sources = [each for each in (*texts, *_FENCED.findall(whole)) if "def " in each]
    shapes = {shape_of(function) for source in sources for _, function in functions_in(source)}
    defined = set(map("".join, _DEFINED.findall(whole)))
    holds_seed = _holds_seed(whole, unpacked, abs(seed))
    return FileContents(holds_seed, tokens, pairs_in(tokens.split()), shapes, defined)


def _holds_seed(text: str, content: bytes, seed: int) -> bool:
    if seed < _SMALLEST_SECRET_SEED:
        return False
    spelled = re.search(f"{seed}|{seed:x}", re.sub("[_,]", "", text), re.IGNORECASE)
    packed = seed.to_bytes(max(8, (seed.bit_length() + 7) // 8), "little")
    return bool(spelled) or packed in content or packed[::-1] in content


def tokens_of(text: str) -> str:
    return " ".join(TOKEN.findall(text)) + " "


def pairs_in(words: list[str]) -> set[str]:
    """Each word with the next."""
    return set(map(" ".join, itertools.pairwise(words)))


def _compressed_parts(name: str, content: bytes) -> Iterator[bytes]:
    if name.endswith(KEY_FILE):
        for leaf in _leaves(msgspec.msgpack.decode(content)):
            with suppress(TypeError, zlib.error):
                yield zlib.decompress(leaf)


def _texts(name: str, content: bytes) -> list[str]:
    """The text as its reader sees it, with the escapes of JSON and YAML undone."""
    if b"\0" in content and not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["\n".join(run.decode() for run in dict.fromkeys(_READABLE.findall(content)))]
    text = _INLINE_IMAGE.sub("", to_text(content))
    with suppress(ValueError, LookupError, yaml.YAMLError):
        if name.endswith(".ipynb"):
            notebook = json.loads(text)
            cells = ["".join(cell.pop("source")) for cell in notebook["cells"]]
            return [*cells, json.dumps(notebook)]
        if name.endswith(".json"):  # it has no comments, so its keys and values are all of it
            data = json.loads(text, object_pairs_hook=list, parse_float=str)
            return list(dict.fromkeys(map(str, _leaves(data))))
        if name.endswith(".yaml"):
            return [text, *dict.fromkeys(map(str, _leaves(yaml.safe_load(text))))]
    return [text]


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    else:
        yield value


def functions_in(source: str) -> list[tuple[str, ast.FunctionDef]]:
    """Each function at any depth, after the name of the top-level definition that holds it."""
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [
            (getattr(top, "name", node.name), node)
            for top in ast.parse(source).body
            for node in ast.walk(top)
            if isinstance(node, ast.FunctionDef)
        ]
    return []


def body_of(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[ast.get_docstring(function) is not None :]


def shape_of(function: ast.FunctionDef) -> str:
    """The body, with its parameters and variables numbered in the order that they appear."""
    body = ast.Module(copy.deepcopy(body_of(function)), [])
    names = [node for node in ast.walk(body) if isinstance(node, ast.Name)]
    local = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    local |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    numbers: dict[str, int] = {}
    for node in names:
        if node.id in local:
            node.id = str(numbers.setdefault(node.id, len(numbers)))
    return digest(ast.dump(body).encode())
