"""What one top-level statement does to global names, as far as its source shows."""

import ast
import itertools
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tdlab.source.statements import bound_names

Import = ast.Import | ast.ImportFrom
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
# The name that a statement binds when it could bind any, as `from x import *` does.
ANY_NAME = "*"
# Stands for whichever of a function's own variables it changes, since one may hold a global.
OWN_VARIABLE = "<local>"
# Code that uses these can reach a name through a string.
REFLECTIVE = {"eval", "exec", "globals", "vars"}
# These change their object even where the result is used.
_CHANGING_METHODS = (
    "append",
    "extend",
    "insert",
    "pop",
    "popitem",
    "popleft",
    "setdefault",
    "update",
)
_ONLY_SHOW = ("print", "display")


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    # Altered in place, as by `x[0] = 1` or `x.append(1)`.
    changes: set[str] = field(default_factory=set)
    # Perhaps altered in place, as by `y = x.draw()` or `mix(y, x)`.
    touches: set[str] = field(default_factory=set)
    # Called by name, with the result thrown away.
    commands: set[str] = field(default_factory=set)
    # The name that such a call starts from, and its first argument: `np` and `x` in `np.put(x, …)`.
    subjects: set[tuple[str, str]] = field(default_factory=set)
    # A function, the place or the keyword of an argument, and the name that is passed there.
    passes: set[tuple[str, int | str, str]] = field(default_factory=set)
    changed_parameters: set[int | str] = field(default_factory=set)
    imports: list[Import] = field(default_factory=list)
    strings: set[str] = field(default_factory=set)
    calls: bool = False
    loops: bool = False

    @property
    def mentions(self) -> set[str]:
        return self.reads | self.changes

    def add(self, other: "Effects") -> None:
        self.reads |= other.reads
        self.binds |= other.binds
        self.changes |= other.changes
        self.touches |= other.touches
        self.commands |= other.commands
        self.subjects |= other.subjects
        self.passes |= other.passes
        self.loops |= other.loops


class _Scope(NamedTuple):
    effects: Effects
    local: frozenset[str] = frozenset()
    # Globals that the statement itself has set by this point.
    settled: frozenset[str] = frozenset()
    # Pairs such as `row` and `table`, within `for row in table` or after `row = table[0]`.
    aliases: frozenset[tuple[str, str]] = frozenset()
    parameters: tuple[str, ...] = ()
    is_class: bool = False


class Reading:
    """A statement's effects `now`, as it runs, and `later`, when a function in it is called.

    `in_helpers` are the names that the submission's other files bind, so that `tools.k` counts
    as a use of `k`.
    """

    def __init__(self, node: ast.stmt | None, in_helpers: Collection[str] = ()) -> None:
        self.now, self.later = Effects(), Effects()
        self._in_helpers = in_helpers
        self._only_changed: set[ast.AST] = set()
        # No recursion, since an expression may be nested to any depth.
        pending: list[tuple[ast.AST, _Scope]] = [(node, _Scope(self.now))] if node else []
        while pending:
            each, scope = pending.pop()
            self._note(each, scope)
            pending += self._parts(each, scope)
        for effects in (self.now, self.later):
            if "exec" in effects.reads or effects.changes & {"globals", "locals", "vars"}:
                effects.binds.add(ANY_NAME)
            if effects.reads & REFLECTIVE:
                effects.reads.update(re.findall(r"\w+", " ".join(effects.strings)))

    def _note(self, node: ast.AST, scope: _Scope) -> None:
        effects = scope.effects
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                if not (name in scope.local or name in scope.settled or node in self._only_changed):
                    effects.reads.add(name)
            case ast.Constant(value=str(text)):
                effects.strings.add(text)
            case ast.Attribute(attr=name, ctx=ast.Load()) if name in self._in_helpers:
                effects.reads.add(name)
            case ast.Name(id=name):
                self._bind(name, scope)
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                self._change(node, scope)
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                self._change(node, scope)
            case ast.AugAssign(target=ast.Name(id=name) as target):
                self._change(target, scope)
                effects.reads |= {name} - scope.local - scope.settled
            case ast.Expr(value=ast.Call() as call):
                self._note_command(call, scope)
            case ast.Call():
                self._note_call(node, scope)
            case ast.For(iter=ast.List() | ast.Tuple()):
                pass
            case ast.For() | ast.While():
                effects.loops = True
            case ast.Import() | ast.ImportFrom():
                effects.imports.append(node)
                for alias in node.names:
                    self._bind(alias.asname or alias.name.partition(".")[0], scope)
                    if alias.name in self._in_helpers:
                        self.later.reads.add(alias.name)
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.MatchAs(name=str(name))
            ):
                self._bind(name, scope)

    def _note_command(self, call: ast.Call, scope: _Scope) -> None:
        if not isinstance(call.func, ast.Name):
            self._change(call.func, scope)
        elif call.func.id in _ONLY_SHOW:
            return
        else:
            scope.effects.commands.add(call.func.id)
        for _, argument in _arguments(call):
            scope.effects.touches |= self._globals_in(argument, scope)
        if call.args and (root := _root(call.func)):
            names = self._globals_in(call.args[0], scope)
            scope.effects.subjects.update((root.id, name) for name in names)

    def _note_call(self, call: ast.Call, scope: _Scope) -> None:
        scope.effects.calls = True
        scope.effects.touches |= self._globals_in(call.func, scope)
        callee = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if callee in _CHANGING_METHODS and isinstance(call.func, ast.Attribute):
            scope.effects.changes |= self._globals_in(call.func, scope)
        for place, argument in _arguments(call):
            if place == "out":  # where NumPy writes its result
                self._change(argument, scope)
            for name in self._globals_in(argument, scope):
                scope.effects.passes.add((callee, place, name))

    def _bind(self, name: str, scope: _Scope) -> None:
        if name not in scope.local and not scope.is_class:
            scope.effects.binds.add(name)

    def _change(self, target: ast.expr, scope: _Scope) -> None:
        if root := _root(target):
            self._only_changed.add(root)
            scope.effects.changes |= self._globals_in(target, scope)
            for name in _with_aliases(root.id, scope).intersection(scope.parameters):
                scope.effects.changed_parameters |= {name, scope.parameters.index(name)}

    def _globals_in(self, node: ast.expr, scope: _Scope) -> set[str]:
        """The names of the object that an expression such as `a.b[0].c` leads into."""
        if (root := _root(node)) is None:
            return set()
        names = {OWN_VARIABLE if n in scope.local else n for n in _with_aliases(root.id, scope)}
        if self._in_helpers:
            attributes = (each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute))
            names.update(name for name in attributes if name in self._in_helpers)
        return names

    def _parts(self, node: ast.AST, scope: _Scope) -> Iterator[tuple[ast.AST, _Scope]]:
        if isinstance(node, _Function):
            yield from self._parts_of_function(node, scope)
            return
        if isinstance(node, _Comprehension):
            targets = {name for each in node.generators for name in bound_names(each.target)}
            yield node.generators[0].iter, scope
            scope = scope._replace(local=scope.local | targets)
        for part, value in ast.iter_fields(node):
            if part == "annotation" and not scope.is_class:
                continue
            inner = scope
            if part == "body" and isinstance(node, ast.ClassDef):
                inner = scope._replace(is_class=True)
            elif part == "body" and isinstance(node, ast.For):
                inner = _having_set(scope, bound_names(node.target), node.iter)
            elif part == "body" and isinstance(node, ast.With):
                inner = _having_set(scope, [n for each in node.items for n in bound_names(each)])
            yield from _in_order(value if isinstance(value, list) else [value], inner)

    def _parts_of_function(
        self, node: _Function, scope: _Scope
    ) -> Iterator[tuple[ast.AST, _Scope]]:
        args = node.args
        every = [*args.posonlyargs, *args.args, *args.kwonlyargs, args.vararg, args.kwarg]
        parameters = [each for each in every if each]
        decorators = getattr(node, "decorator_list", [])
        # Annotations are left unevaluated, unless a decorator asks for them.
        annotations = [each.annotation for each in parameters] if decorators else []
        for part in filter(None, [*decorators, *args.defaults, *args.kw_defaults, *annotations]):
            yield part, scope
        body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
        names = tuple(each.arg for each in parameters)
        local = scope.local.union(names, *map(bound_names, body))
        for each in ast.walk(node):
            if isinstance(each, ast.Global):
                local -= set(each.names)
        inner = _Scope(self.later, local, parameters=names)
        yield from _in_order(body, inner)


def surely_bound(node: ast.stmt | None) -> list[str]:
    """The names whose earlier values a statement replaces, whichever way it goes."""
    if isinstance(node, ast.Assign):
        return [name for target in node.targets for name in bound_names(target)]
    is_plain = isinstance(node, Import | ast.FunctionDef | ast.ClassDef)
    return list(bound_names(node)) if node and is_plain else []


def _in_order(parts: Iterable[object], scope: _Scope) -> Iterator[tuple[ast.AST, _Scope]]:
    for part in parts:
        if isinstance(part, ast.AST):
            yield part, scope
        if isinstance(part, ast.Assign):
            scope = _having_set(scope, surely_bound(part), part.value)


def _having_set(scope: _Scope, names: Collection[str], value: ast.expr | None = None) -> _Scope:
    parts = value.elts if isinstance(value, ast.Tuple | ast.List) else [value]
    roots = (_root(each) for each in parts if each and not isinstance(each, ast.Call))
    sources = {name for root in roots if root for name in _with_aliases(root.id, scope)}
    scope = scope._replace(aliases=scope.aliases.union(itertools.product(names, sources)))
    return scope if scope.local else scope._replace(settled=scope.settled.union(names))


def _with_aliases(name: str, scope: _Scope) -> set[str]:
    return {name, *(source for alias, source in scope.aliases if alias == name)}


def _arguments(call: ast.Call) -> Iterator[tuple[int | str, ast.expr]]:
    yield from enumerate(call.args)
    yield from ((each.arg or "", each.value) for each in call.keywords)


def _root(node: ast.expr) -> ast.Name | None:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node if isinstance(node, ast.Name) else None
