"""One file of code: which exercises it answers, and whether another file says the same."""

import ast
import re
from collections.abc import Collection, Mapping
from functools import cached_property

from tdlab.records.submission import Cell
from tdlab.source.flow import TopLevel
from tdlab.source.limits import Budget
from tdlab.source.magics import plain_python, without_leading_indent
from tdlab.source.selection import Selection
from tdlab.source.statements import Statement, split_statements

_DEFINED_NAME = re.compile(
    r"^(?:[ \t]*(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.MULTILINE
)
_TOKEN = re.compile(r"\w+|[^\w \t]")
# Even an empty cell takes time, so it counts toward the limits on code.
_CELL_OVERHEAD = 20
# Working out what depends on what can take the square of this.
_MOST_STATEMENTS_TRACED = 1500


def defined_names(cells: list[Cell]) -> set[str]:
    """A quick look, with no parsing, for the functions and classes that a file defines."""
    return {"".join(found) for cell in cells for found in _DEFINED_NAME.findall(cell.source)}


class Version:
    def __init__(
        self,
        path: str,
        written: list[Cell],
        syntax_errors: Budget,
        stubs: Mapping[str, str] | None = None,
    ) -> None:
        self._stubs = stubs
        self.path = path
        self.written = written
        self._syntax_errors = syntax_errors

    @property
    def size(self) -> int:
        return sum(len(cell.source) + _CELL_OVERHEAD for cell in self.written)

    @property
    def tokens(self) -> int:
        return sum(1 + len(_TOKEN.findall(cell.source)) for cell in self.written)

    @cached_property
    def cells(self) -> list[Cell]:
        return [
            Cell(
                plain_python(without_leading_indent(cell.source) if cell.number else cell.source),
                cell.number,
                cell.is_code,
            )
            for cell in self.written
        ]

    @cached_property
    def statements(self) -> list[Statement]:
        statements = []
        for cell in self.cells:
            found = split_statements(cell.source, self._stubs) if cell.is_code else []
            self._syntax_errors.spend(sum(each.error is not None for each in found))
            statements += found
        return statements

    @cached_property
    def _makers(self) -> list[Statement]:
        """Without imports, placeholders, and definitions that a later one replaces."""
        last = {
            each.defines: each
            for each in self.statements
            if isinstance(each.node, ast.FunctionDef | ast.ClassDef) and not each.is_placeholder
        }
        return [
            each
            for each in self.statements
            if not isinstance(
                each.node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
            )
            or last.get(each.defines) is each
        ]

    def answered(self, functions: Collection[str]) -> set[str]:
        return {name for each in self._makers for name in each.defines if name in functions}

    def code_behind(self, functions: Collection[str]) -> set[str]:
        """These answers and all that they use, without comments, layout or docstrings."""
        nodes = (node for each in self._makers if each.node for node in ast.walk(each.node))
        steps = [TopLevel(each, "", self.path) for each in self._makers]
        if sum(isinstance(node, ast.stmt) for node in nodes) <= _MOST_STATEMENTS_TRACED:
            steps = list(Selection(steps, functions, ()).behind(functions))
        return {self._normal_form(step.statement) for step in steps}

    def _normal_form(self, statement: Statement) -> str:
        node = statement.node
        if node is None:
            return f"broken {statement.defines}: {statement.error and statement.error.text}"
        parts: list[ast.AST] = [node]
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node, clean=False) else node.body
            parts = [*node.decorator_list, node.args, *body]
        try:
            return f"{statement.defines} {[ast.dump(part) for part in parts]}"
        except (RecursionError, ValueError):  # Too deep, or too long a number, to compare.
            return f"{self.path}, line {statement.line}"
