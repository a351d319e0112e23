"""What a result depends on in the files of checks, so that an edit undoes only that."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import msgspec

from tdlab.records.files import digest
from tdlab.staff.build.reach import TopStatement, reached_from

# Python or pytest may use these without being told to.
_FOUND_BY_ITSELF = re.compile(r"test|pytest|set_?up|tear_?down|collect_|__", re.IGNORECASE)


class CheckDigests:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._tests_of: dict[str, list[str]] = defaultdict(list)
        self._statements: list[TopStatement] = []
        for name, content in sorted(files.items()):
            self._statements.append(TopStatement("", ascii(name)))
            try:
                body = ast.parse(content).body
            except (SyntaxError, ValueError):
                self._statements.append(TopStatement("", digest(content)))
            else:
                self._statements += [each for node in body for each in self._split(node)]

    def of(self, item: str | None) -> str:
        """Of one item's checks, or of them all. Comments and layout change nothing."""
        statements = self._statements
        if item:
            statements = reached_from(self._tests_of[item], statements)
        return digest(msgspec.msgpack.encode(statements))

    def _split(self, node: ast.stmt) -> Iterator[TopStatement]:
        """Only a plain function's body, or a constant, is sure to do nothing while it is loaded."""
        name = ""
        match node:
            case ast.FunctionDef(decorator_list=decorators, args=arguments):
                items = [item for each in decorators if (item := _item_marked_by(each))]
                on_loading = [each for each in decorators if not _item_marked_by(each)]
                on_loading += filter(None, [*arguments.defaults, *arguments.kw_defaults])
                yield from (TopStatement("", ast.dump(each)) for each in on_loading)
                for item in items:
                    self._tests_of[item].append(node.name)
                if items or not (decorators or _FOUND_BY_ITSELF.match(node.name)):
                    name = node.name
            case ast.Assign(targets=[ast.Name(id=target)], value=value) if _is_constant(value):
                name = "" if _FOUND_BY_ITSELF.match(target) else target
        yield TopStatement(name, ast.dump(node))


def _item_marked_by(decorator: ast.expr) -> str | None:
    match decorator:
        case ast.Call(ast.Attribute(ast.Attribute(attr="mark"), "item"), [ast.Constant(str(item))]):
            return item if all(_is_constant(each.value) for each in decorator.keywords) else None
    return None


def _is_constant(value: ast.expr) -> bool:
    """It may be worked out from other names, but with no call."""
    return not any(isinstance(each, ast.Call | ast.NamedExpr) for each in ast.walk(value))
