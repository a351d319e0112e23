"""What a result depends on in the checks and the drivers, so that an edit undoes only that."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import msgspec

from tdlab.records.files import digest
from tdlab.staff.build.reach import TopStatement, reached_from

# Python or pytest may use these without being told to.
_FOUND_BY_ITSELF = re.compile(r"test|pytest|set_?up|tear_?down|collect_|__", re.IGNORECASE)
_PLAIN_FIXTURE = re.compile(r"pytest\.fixture(\(scope='\w+'\))?")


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

    def of_all(self) -> str:
        """Comments and layout change nothing."""
        return _digest(self._statements)

    def of_item(self, item: str) -> str:
        return self.behind(*self._tests_of[item])

    def behind(self, *names: str) -> str:
        return _digest(reached_from(names, self._statements))

    def _split(self, node: ast.stmt) -> Iterator[TopStatement]:
        """Only a plain function's body, or a constant, is sure to do nothing while it is loaded."""
        name = ""
        match node:
            case ast.FunctionDef(decorator_list=decorators, args=arguments):
                items = list(filter(None, map(_item_marked_by, decorators)))
                others = [x for x in decorators if not (_item_marked_by(x) or _is_plain_fixture(x))]
                on_loading = filter(None, [*others, *arguments.defaults, *arguments.kw_defaults])
                yield from (TopStatement("", ast.dump(each)) for each in on_loading)
                for item in items:
                    self._tests_of[item].append(node.name)
                if items or not (others or _FOUND_BY_ITSELF.match(node.name)):
                    name = node.name
            case ast.Assign(targets=[ast.Name(id=target)], value=value) if _is_constant(value):
                name = "" if _FOUND_BY_ITSELF.match(target) else target
            case ast.Expr(ast.Constant()):
                name = "__doc__"
            case ast.ImportFrom(names=aliases):
                # To import a function is not yet to use it. A test that is imported is run.
                for alias in aliases:
                    bound = alias.asname or alias.name
                    is_used = bound == "*" or _FOUND_BY_ITSELF.match(bound)
                    yield TopStatement("" if is_used else bound, f"{node.module} {alias.name}")
                node = ast.ImportFrom(node.module, [], node.level)
        yield TopStatement(name, ast.dump(node))


def _digest(statements: list[TopStatement]) -> str:
    return digest(msgspec.msgpack.encode(statements))


def _item_marked_by(decorator: ast.expr) -> str | None:
    match decorator:
        case ast.Call(ast.Attribute(ast.Attribute(attr="mark"), "item"), [ast.Constant(str(item))]):
            return item if all(_is_constant(each.value) for each in decorator.keywords) else None
    return None


def _is_plain_fixture(decorator: ast.expr) -> bool:
    """One that runs only when it is asked for by its function's name."""
    return bool(_PLAIN_FIXTURE.fullmatch(ast.unparse(decorator)))


def _is_constant(value: ast.expr) -> bool:
    """It may be worked out from other names, but with no call."""
    return not any(isinstance(each, ast.Call | ast.NamedExpr) for each in ast.walk(value))
