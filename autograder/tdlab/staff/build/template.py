"""The texts in templates/, with each `$name` filled in."""

from pathlib import Path
from string import Template


def fill(template: str, **values: str) -> str:
    path = Path(__file__).with_name("templates") / f"{template}.txt"
    return Template(path.read_text(encoding="utf-8")).substitute(values)
