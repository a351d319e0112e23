"""Practice questions as one web page that needs nothing else."""

from pathlib import Path
from typing import Any

import jinja2
import msgspec

from tdlab.practice import answers
from tdlab.practice.bank import Bank, Drill, Question

_TEMPLATES = Path(__file__).with_name("quiz_templates")


def render(bank: Bank) -> str:
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_TEMPLATES), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    topics: dict[str, dict[str, str]] = {}
    for question in bank.questions:
        topics.setdefault(question.assignment, {})[question.topic] = bank.topics[question.topic]
    data = {
        "topics": bank.topics,
        "questions": list(map(_as_data, bank.questions)),
        "reading": {
            "minusSigns": answers.MINUS_SIGNS,
            "number": answers.NUMBER,
            "thousandsOrDecimal": answers.THOUSANDS_OR_DECIMAL,
            "notANumber": answers.NOT_A_NUMBER,
            "ambiguous": answers.AMBIGUOUS,
            "slack": answers.SLACK,
        },
    }
    return environment.get_template("quiz.html").render(title=bank.title, topics=topics, data=data)


def _as_data(question: Question) -> Any:
    data = msgspec.to_builtins(question)
    if isinstance(question, Drill):
        # By the mistakes that lead to a number, so that no text is stored once for each variant.
        misses = [miss for variant in question.variants for miss in variant.misses]
        data["explanations"] = {" ".join(miss.mistakes): question.explain(miss) for miss in misses}
    return data
