"""An assignment's solution file: the one source of its stub and of its wrong variants."""

import ast
import inspect
import re
import sys
from collections.abc import Mapping
from functools import cached_property
from types import ModuleType
from typing import Any

from msgspec import Struct

from tdlab.checking.key import Given
from tdlab.records.course import Assignment, Course
from tdlab.records.errors import UserError
from tdlab.source.imports import KIT, packages_of

_MARKER = re.compile(r"^[ \t]*### (BEGIN|END) SOLUTION", re.MULTILINE)
_ANSWER = re.compile(
    r"^([ \t]*)### BEGIN SOLUTION.*\n((?:.*\n)*?)[ \t]*### END SOLUTION.*\n?", re.MULTILINE
)


class Solution:
    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.assignment = assignment
        self.path = course.solution_file(assignment.id)
        self.source = self.path.read_text(encoding="utf-8-sig")
        markers = _MARKER.findall(self.source)
        if markers != ["BEGIN", "END"] * (len(markers) // 2):
            raise UserError(f"{self.path} has a nested or unclosed solution marker.")
        try:
            body = ast.parse(self.source).body
        except SyntaxError as error:
            raise UserError(f"{self.path}, line {error.lineno}: {error.msg}.") from error
        lines = self.source.splitlines(keepends=True)
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        self._exercises: dict[str, str] = {}
        for node in functions:
            end = node.end_lineno or node.lineno
            # The closing marker is a comment, so it lies just past the function's last statement.
            while end < len(lines) and (not lines[end].strip() or lines[end].startswith(" ")):
                end += 1
            text = "".join(lines[node.lineno - 1 : end]).rstrip() + "\n"
            if _ANSWER.search(text):
                self._exercises[node.name] = text
        for name in assignment.functions:
            if name not in self._exercises:
                raise UserError(
                    f"course.yaml lists {name}, but {self.path} has no function of that name "
                    "with its answer between ### BEGIN SOLUTION and ### END SOLUTION."
                )

    @cached_property
    def namespace(self) -> dict[str, Any]:
        module = ModuleType(f"solution_{self.assignment.id}")
        sys.modules[module.__name__] = module
        exec(compile(self.source, self.path, "exec"), vars(module))
        return vars(module)

    @cached_property
    def given(self) -> Given:
        stub = ast.parse(self.stub())
        defined = (n.name for n in stub.body if isinstance(n, ast.FunctionDef | ast.ClassDef))
        imported = (
            f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            for node in _imports(stub)
            for alias in node.names
        )
        libraries = packages_of(_imports(ast.parse(self.source)))
        return Given(
            [name for name in defined if name not in self.assignment.functions],
            [name for name in imported if name.partition(".")[0] in KIT],
            sorted(libraries - {*KIT, *sys.stdlib_module_names}),
        )

    def parameters(self, function: str) -> list[str]:
        return list(inspect.signature(self.namespace[function]).parameters)

    def answer(self, function: str) -> str:
        """The lines between the markers."""
        return "".join(match[2] for match in _ANSWER.finditer(self._exercises[function]))

    def stub(self) -> str:
        """The file without its answers, and without the exercises that course.yaml leaves out."""
        source = self.source
        for name, text in self._exercises.items():
            if name not in self.assignment.functions:
                source = source.replace(f"\n\n{text}", "").replace(text, "")
        return _ANSWER.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError\n", source)

    def as_submitted(self, answers: Mapping[str, str] | None = None) -> str:
        """The file as a student might hand it in, with some answers replaced."""
        source = self.source
        for name, answer in (answers or {}).items():
            source = source.replace(self._exercises[name], self._with_answer(name, answer))
        return _ANSWER.sub(r"\2", source)

    def function_with(self, function: str, answer: str) -> Any:
        namespace = dict(self.namespace)
        exec(compile(self._with_answer(function, answer), self.path, "exec"), namespace)
        return namespace[function]

    def _with_answer(self, function: str, answer: str) -> str:
        answers = iter([answer])
        return _ANSWER.sub(lambda _: next(answers, ""), self._exercises[function])


def _imports(module: ast.Module) -> list[ast.Import | ast.ImportFrom]:
    return [node for node in ast.walk(module) if isinstance(node, ast.Import | ast.ImportFrom)]
