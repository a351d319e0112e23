"""What a result depends on in a solution and its mistakes, so that an edit undoes only that."""

import ast
import re
from collections.abc import Iterator
from functools import cache, cached_property

import msgspec

from tdlab.checking.key import MUTATES_ARGUMENT
from tdlab.records.files import digest
from tdlab.staff.build.mistakes import Catalogue, Variant
from tdlab.staff.build.reach import TopStatement, reached_from
from tdlab.staff.build.solution import Solution

_COMMENT = re.compile(r"""^([^'"#\n]*)#.*""", re.MULTILINE)
_STRING_OVER_LINES = re.compile(r"'''|\"\"\"|\\\n")


class AnswerDigests:
    def __init__(self, solution: Solution, catalogue: Catalogue) -> None:
        self._solution, self._catalogue = solution, catalogue
        self._variants = cache(self._list_variants)
        trees = ast.parse(solution.source), ast.parse(solution.stub())
        self._statements = [each for tree in trees for each in self._split(tree)]

    @cached_property
    def of_solution(self) -> str:
        """Its comments and layout change nothing."""
        return _digest(self._statements, self._imports)

    @cached_property
    def of_all(self) -> str:
        variants = list(map(self._variants, self._solution.assignment.functions))
        mistakes = [(n, m.message, m.only_right_in) for n, m in self._catalogue.mistakes.items()]
        return _digest(self.of_solution, variants, mistakes)

    def of_variants(self, function: str, alone: bool) -> str:
        """`alone` leaves out the exercises that it does not use, for checks that call no other."""
        mistakes = self._catalogue.mistakes
        naming = {name: each.only_right_in for name, each in mistakes.items() if each.only_right_in}
        code = self.of_solution
        if alone:
            start = [function, *(each.answer for each in self._variants(function))]
            code = _digest(reached_from(start, self._statements), self._imports)
        return _digest(
            function, code, self._variants(function), naming, MUTATES_ARGUMENT in mistakes
        )

    def _split(self, tree: ast.Module) -> Iterator[TopStatement]:
        """Only the body of a plain function is sure not to run while the file is loaded."""
        for node in tree.body:
            is_exercise = getattr(node, "name", "") in self._solution.assignment.functions
            if is_exercise and isinstance(node, ast.FunctionDef) and not node.decorator_list:
                yield TopStatement("", ast.dump(node.args))
                yield TopStatement(node.name, ast.dump(node))
            else:
                yield TopStatement("", ast.dump(node))

    @cached_property
    def _imports(self) -> list[list[str]]:
        return [self._solution.libraries, self._solution.kit_imports, self._solution.given]

    def _list_variants(self, function: str) -> list[Variant]:
        variants = *self._catalogue.variants(function), *self._catalogue.pairs(function)
        return [
            Variant(function, each.mistakes, _without_comments(each.answer)) for each in variants
        ]


def digest_of_source(source: str) -> str:
    try:
        return _digest(ast.dump(ast.parse(source)))
    except (SyntaxError, ValueError):
        return _digest(source)


def _without_comments(code: str) -> str:
    """There are too many pairs to parse, so a comment that may lie within a string stays."""
    if _STRING_OVER_LINES.search(code):
        return code
    lines = (_COMMENT.sub(r"\1", code) if "#" in code else code).split("\n")
    return "\n".join(filter(None, (line.rstrip(" ") for line in lines)))


def _digest(*parts: object) -> str:
    return digest(msgspec.msgpack.encode(parts))
