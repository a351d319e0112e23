"""Practice questions in Moodle's GIFT format."""

import html
import re
from collections.abc import Iterator

from tdlab.practice.bank import Bank, Drill, DrillVariant, FreeAnswer, MultipleChoice, Question
from tdlab.staff.systems.quiz_text import model_answer, worked_steps


def render(bank: Bank) -> str:
    return "\n\n".join(block for question in bank.questions for block in _blocks(question)) + "\n"


def _blocks(question: Question) -> Iterator[str]:
    category = f"$CATEGORY: tdlab/{question.assignment}/{question.topic}"
    if isinstance(question, Drill):
        # A category of its own lets a quiz draw one variant at random.
        yield f"{category}/{question.id.rpartition('/')[2]}"
        for number, variant in enumerate(question.variants, 1):
            yield _question(f"{question.id}/{number}", variant.text, _numbers(question, variant))
    elif isinstance(question, MultipleChoice):
        choices = [
            f"{'=' if each.is_right else '~'}[html]{_text(each.text)}#{_text(each.why)}"
            for each in question.choices
        ]
        yield category
        yield _question(question.id, question.text, ["", *choices])
    elif isinstance(question, FreeAnswer):
        yield category
        yield _question(question.id, question.text, [f"####{_text(model_answer(question))}"])


def _numbers(drill: Drill, variant: DrillVariant) -> list[str]:
    def near(value: float) -> str:
        return f"{value:.{drill.decimals}f}:{drill.tolerance:.{drill.decimals + 1}f}"

    misses = [f"=%0%{near(miss.value)}#{_text(drill.explain(miss))}" for miss in variant.misses]
    right = f"=%100%{near(variant.answer)}#Right."
    return ["#", right, *misses, f"####{_text(worked_steps(variant))}"]


def _question(name: str, text: str, answers: list[str]) -> str:
    return f"::{name}::[html]{_text(text)}{{" + "\n".join(answers) + "\n}"


def _text(text: str) -> str:
    """As HTML on one line, with GIFT's own signs escaped.

    A bracket or a percent sign could start a format or a weight, and has no escape in GIFT.
    Their references are numeric, since Moodle's `forceclean` does not know their names.
    """
    markup = html.escape(text, quote=False).replace("\n", "<br>")
    markup = markup.replace("[", "&#91;").replace("%", "&#37;")
    return re.sub(r"[~=#{}:\\]", r"\\\g<0>", markup)
