"""Practice questions as a QTI 1.2 zip for Canvas, written by text2qti."""

import re
import string
from collections.abc import Iterator
from xml.dom import minidom

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from tdlab.practice.bank import Bank, Drill, DrillVariant, FreeAnswer, MultipleChoice, Question
from tdlab.records.errors import UserError
from tdlab.staff.systems.quiz_text import model_answer, worked_steps

_ATTEMPTS = re.compile(r"(<fieldlabel>cc_maxattempts</fieldlabel>\s*<fieldentry>)\d+")


def render(bank: Bank) -> bytes:
    lines = [f"Quiz title: {' '.join(bank.title.split()) or 'Practice'}", "Shuffle answers: true"]
    lines += [line for question in bank.questions for line in _lines(question)]
    try:
        quiz = Quiz("\n".join(lines), config=Config())
    except Text2qtiError as error:
        raise UserError(f"These questions cannot be written as QTI: {error}") from error
    # text2qti counts every variant of a drill, though a student is asked one.
    quiz.points_possible = len(bank.questions)
    package = QTI(quiz)
    package.assessment_meta = _as_practice(package.assessment_meta)
    package.assessment = _ATTEMPTS.sub(r"\1unlimited", package.assessment)
    return bytes(package.zip_bytes())


def _as_practice(settings: str) -> str:
    """text2qti has no option for a quiz that is not graded, or that has several attempts."""
    quiz = minidom.parseString(settings).documentElement
    assert quiz
    for name, value in (("quiz_type", "practice_quiz"), ("allowed_attempts", "-1")):
        [element] = quiz.getElementsByTagName(name)
        element.childNodes[0].nodeValue = value
    # These would give it a column in the gradebook.
    for name in ("assignment", "assignment_group_identifierref"):
        for element in quiz.getElementsByTagName(name):
            quiz.removeChild(element)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{quiz.toxml()}\n'


def _lines(question: Question) -> Iterator[str]:
    if isinstance(question, Drill):
        yield from ("GROUP", "pick: 1", "points per question: 1")
        for variant in question.variants:
            yield from _numerical(question, variant)
        yield "END_GROUP"
    elif isinstance(question, MultipleChoice):
        yield from (f"Title: {question.id}", f"1. {_text(question.text)}")
        for letter, choice in zip(string.ascii_lowercase, question.choices, strict=False):
            yield f"{'*' * choice.is_right}{letter}) {_text(choice.text)}"
            yield f"... {_text(choice.why)}"
    elif isinstance(question, FreeAnswer):
        yield f"Title: {question.id}"
        yield f"1. {_text(f'{question.text} Answer in your own words.')}"
        yield from (f"... {_text(model_answer(question))}", "____")


def _numerical(drill: Drill, variant: DrillVariant) -> Iterator[str]:
    yield from (f"Title: {drill.id}", f"1. {_text(variant.text)}")
    yield f"... {_text(worked_steps(variant))}"
    # Canvas marks every listed number as right, so the known wrong ones go in the feedback.
    misses = [
        f"If you got {drill.show(each.value)}: {drill.explain(each)}" for each in variant.misses
    ]
    if misses:
        yield "- " + _text("\n\n".join(misses))
    # text2qti refuses a range that ends at zero, as an exact 0 would.
    yield f"= {variant.answer} +- {drill.tolerance or 0.001}"


def _text(text: str) -> str:
    """On one line, with character references for whatever Markdown or LaTeX would act on."""
    special = r"""[\\`*_\[\]<>&$#!|~^{}"']|^[-+\d]|(?<=-)-|(?<=\.)\."""
    return re.sub(special, lambda match: f"&#{ord(match[0])};", text).replace("\n", "<br>")
