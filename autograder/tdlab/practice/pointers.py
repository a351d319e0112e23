"""From a mistake to its practice questions. `tdlab check` waits on this, so it imports little."""

from functools import cache
from pathlib import Path

from tdlab.records.course import Course, load_course

FOLDER = "practice"
BANK_FILE = f"{FOLDER}/bank.json"
# In a handout: the ids of the mistakes that have questions, one to a line.
INDEX_FILE = f"{FOLDER}/mistakes.txt"


def predictions_file(assignment: str) -> str:
    return f"{FOLDER}/{assignment}/predictions.py"


def practice_command(course: Course, mistake_id: str) -> str | None:
    """The command that drills this mistake, if any question does."""
    known = _indexed(course.root) if course.is_handout else _built(course.root)
    return f"tdlab practice {mistake_id}" if mistake_id in known else None


def _indexed(root: Path) -> list[str]:
    index = root / INDEX_FILE
    return index.read_text(encoding="utf-8", errors="replace").split() if index.is_file() else []


@cache
def _built(root: Path) -> list[str]:
    from tdlab.practice.bank import open_bank

    return open_bank(load_course(root)).mistakes
