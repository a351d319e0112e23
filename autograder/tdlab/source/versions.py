"""One file of code: which exercises it answers, and whether another file says the same."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from tdlab.records.submission import Cell
from tdlab.source.limits import Budget
from tdlab.source.magics import plain_python, without_leading_indent
from tdlab.source.statements import Statement, split_statements

_DEFINED_NAME = re.compile(r"^(?:[ \t]*def[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.MULTILINE)
_TOKEN = re.compile(r"\w+|[^\w \t]")
# Even an empty cell takes time, so it counts toward the limits on code.
_CELL_OVERHEAD = 20


def defined_names(cells: list[Cell]) -> set[str]:
    """A quick look, with no parsing, for the functions that a file defines."""
    return {"".join(found) for cell in cells for found in _DEFINED_NAME.findall(cell.source)}


class Version:
    def __init__(self, path: str, written: list[Cell], syntax_errors: Budget) -> None:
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
            found = split_statements(cell.source) if cell.is_code else []
            self._syntax_errors.spend(sum(each.error is not None for each in found))
            statements += found
        return statements

    @cached_property
    def _bindings(self) -> dict[str, list[Statement]]:
        """The statements that make each name. Imports and placeholders make none."""
        bindings: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            if statement.is_placeholder or isinstance(statement.node, ast.Import | ast.ImportFrom):
                continue
            for name in set(statement.defines):
                if isinstance(statement.node, ast.FunctionDef):
                    bindings[name].clear()
                bindings[name].append(statement)
        return dict(bindings)

    def answered(self, functions: Collection[str]) -> set[str]:
        return self._bindings.keys() & functions

    def code_behind(self, functions: Collection[str]) -> set[str]:
        """These answers and all that they use, without comments, layout or docstrings."""
        seen, pending = set(functions), list(functions)
        found: dict[int, Statement] = {}
        while pending:
            for statement in self._bindings.get(pending.pop(), []):
                if id(statement) not in found:
                    found[id(statement)] = statement
                    used = statement.mentions - _local_names(statement) - seen
                    seen |= used
                    pending.extend(used)
        return {self._normal_form(statement) for statement in found.values()}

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


def _local_names(statement: Statement) -> set[str]:
    """An answer's `gamma` is its own, whatever scratch work calls `gamma`."""
    if not isinstance(statement.node, ast.FunctionDef):
        return set()
    nodes = list(ast.walk(statement.node))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}
