"""Feedback for an LMS, which shows it as one block of text."""

from tdlab.practice.bank import DrillVariant, FreeAnswer


def worked_steps(variant: DrillVariant) -> str:
    return "\n".join(f"{number}. {step}" for number, step in enumerate(variant.steps, 1))


def model_answer(question: FreeAnswer) -> str:
    points = [f"• {point}" for point in question.key_points]
    return "\n".join([f"A model answer: {question.model_answer}", "Its key points:", *points])
