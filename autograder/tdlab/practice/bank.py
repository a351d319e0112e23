"""The built bank: questions and their answers as plain data, with no code behind them."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tdlab.practice.pointers import BANK_FILE
from tdlab.records.course import Course
from tdlab.records.errors import UserError


class Choice(Struct):
    text: str
    why: str
    is_right: bool
    # In a prediction: the name of the outcome that bears this choice out.
    outcome: str = ""


class Miss(Struct):
    """A wrong number, and the known mistakes that lead to it."""

    value: float
    mistakes: list[str]


class DrillVariant(Struct):
    """One variant of a drill."""

    text: str
    answer: float
    steps: list[str]
    misses: list[Miss]


class _Question(Struct, tag_field="kind"):
    id: str
    assignment: str
    topic: str
    mistakes: list[str]

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class MultipleChoice(_Question, tag="choice"):
    text: str
    choices: list[Choice]


class FreeAnswer(_Question, tag="written"):
    text: str
    model_answer: str
    key_points: list[str]


class Prediction(_Question, tag="predict"):
    """The choice marked right is what usually happens."""

    text: str
    choices: list[Choice]
    experiment: str


class Drill(_Question, tag="drill"):
    decimals: int
    # How far from a number an answer may lie and still be that number.
    tolerance: float
    variants: list[DrillVariant]
    explanations: dict[str, str]

    def show(self, value: float) -> str:
        return f"{value:.{self.decimals}f}".replace("-", "−")

    def explain(self, miss: Miss) -> str:
        texts = [self.explanations[name] for name in miss.mistakes]
        if len(texts) == 1:
            return f"A known mistake leads to that answer. {texts[0]}"
        return "Either of two known mistakes leads to that answer.\n" + "\nOr: ".join(texts)


Question = MultipleChoice | FreeAnswer | Prediction | Drill


class Bank(Struct):
    format: Literal[1]
    title: str
    # Each topic's id and title.
    topics: dict[str, str]
    questions: list[Question]

    @property
    def mistakes(self) -> list[str]:
        return sorted({name for question in self.questions for name in question.mistakes})

    def about(self, subject: str | None) -> list[Question]:
        """The questions of an assignment, a topic or a mistake; with no subject, all of them."""
        if not self.questions:
            raise UserError("This course has no practice questions.")
        if subject is None:
            return self.questions
        wanted = _loosely(subject)
        found = [
            question
            for question in self.questions
            if wanted in map(_loosely, (question.assignment, question.topic))
        ]
        for name in self.mistakes:
            if not found and wanted == _loosely(name):
                found = [_showing(name, each) for each in self.questions if name in each.mistakes]
        if not found:
            raise UserError(
                f"There are no questions on {subject!r}. The topics are: {', '.join(self.topics)}."
            )
        return found


def _loosely(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def _showing(mistake: str, question: Question) -> Question:
    """A drill cut down to the variants in which this mistake changes the answer."""
    if not isinstance(question, Drill):
        return question
    variants = [
        variant
        for variant in question.variants
        if any(mistake in miss.mistakes for miss in variant.misses)
    ]
    return replace(question, variants=variants)


def open_bank(course: Course) -> Bank:
    if not course.is_handout:
        from tdlab.staff.build.bank import build_bank

        return build_bank(course, course.select())
    path = course.root / BANK_FILE
    if not path.exists():
        return Bank(1, course.settings.title, {}, [])
    try:
        return msgspec.json.decode(path.read_bytes(), type=Bank)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UserError(f"{path} is damaged. Copy it from a fresh handout.") from error
