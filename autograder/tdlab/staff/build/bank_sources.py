"""The YAML files in `practice/`, as an instructor writes them."""

import random
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from tdlab.practice.bank import Choice, FreeAnswer, MultipleChoice, Prediction, Question

Id = Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
Text = Annotated[str, Meta(pattern=r"\S")]


class PracticeSettings(Struct, forbid_unknown_fields=True):
    seed: int = 0
    variants: Annotated[int, Meta(ge=1, le=1000)] = 50
    # Mistakes that a program can make, and a person with a pencil cannot.
    only_in_code: list[str] = []
    # Explanations in place of the messages that do not suit an answer worked by hand.
    reworded: dict[str, Text] = {}


class WrittenChoice(Struct, forbid_unknown_fields=True):
    choice: Text
    why: Text
    outcome: str = ""


class WrittenQuestion(Struct, forbid_unknown_fields=True):
    topic: Id
    ask: Text
    right: WrittenChoice
    wrong: Annotated[list[WrittenChoice], Meta(min_length=1, max_length=7)]
    mistakes: list[Id] = []
    model_answer: str = ""
    key_points: list[Text] = []
    experiment: str = ""

    def __post_init__(self) -> None:
        choices = [self.right, *self.wrong]
        if len({each.choice.strip() for each in choices}) < len(choices):
            raise ValueError("two choices are the same")
        if bool(self.model_answer) != bool(self.key_points):
            raise ValueError("model_answer and key_points go together")
        if self.experiment and len({each.outcome for each in choices} - {""}) < len(choices):
            raise ValueError("each choice of a prediction needs an outcome of its own")

    def built(self, assignment: str, name: str, rng: random.Random) -> Iterator[Question]:
        choices = [
            Choice(each.choice.strip(), each.why.strip(), each is self.right, each.outcome)
            for each in (self.right, *self.wrong)
        ]
        rng.shuffle(choices)
        key, shared = f"{assignment}/{name}", (assignment, self.topic, self.mistakes)
        text = self.ask.strip()
        if self.model_answer:
            answer = self.model_answer.strip()
            yield FreeAnswer(f"{key}/written", *shared, text, answer, self.key_points)
        if self.experiment:
            yield Prediction(key, *shared, text, choices, self.experiment)
        else:
            yield MultipleChoice(key, *shared, text, choices)


class QuestionFile(Struct, forbid_unknown_fields=True):
    topics: dict[Id, Text] = {}
    questions: dict[Id, WrittenQuestion] = {}
