"""Writing inputs and results the way a student would type them."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from tdlab.records.text import printable
from tdlab.run.protocol import OPAQUE, Output, Returned

_MOST_ENTRIES = 24
_DEEPEST = 5


def show_value(value: Any, depth: int = 0) -> str:
    if depth > _DEEPEST:
        return "…"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return repr(float(f"{value:.6g}") + 0.0) if math.isfinite(value) else str(value)
    if isinstance(value, list | tuple):
        shown = [show_value(each, depth + 1) for each in value[:_MOST_ENTRIES]]
        return f"[{', '.join(shown + ['…'] * (len(value) > _MOST_ENTRIES))}]"
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return show_call(type(value).__name__, list(fields), list(fields.values()))
    if isinstance(value, dict):
        if OPAQUE in value:
            return f"<{value[OPAQUE]}>"
        entries = list(value.items())[:_MOST_ENTRIES]
        return "; ".join(f"{key}: {show_value(each, depth + 1)}" for key, each in entries)
    return getattr(value, "__name__", None) or repr(value)


def show_call(function: str, parameters: Sequence[str], arguments: Sequence[Any]) -> str:
    shown = [show_value(each) for each in arguments]
    if len(parameters) >= len(arguments):
        shown = [f"{name}={value}" for name, value in zip(parameters, shown, strict=False)]
    return f"{function}({', '.join(shown)})"


def show_output(output: Output) -> str:
    if isinstance(output, Returned):
        return printable(show_value(output.value), 600)
    return printable(str(output) if output.kind else output.objection, 600)
