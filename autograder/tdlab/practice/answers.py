"""Reading a number as people type it, and judging it."""

import re

from tdlab.practice.bank import Drill, DrillVariant, Miss

# The quiz page reads answers with these too, so they keep to what JavaScript shares.
MINUS_SIGNS = "[−–—]"
_DECIMAL = r"([+-]?) ?([0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
NUMBER = rf"^{_DECIMAL}(?: ?/ ?{_DECIMAL})?$"
THOUSANDS_OR_DECIMAL = r"(?:^|[^0-9.,])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])"
NOT_A_NUMBER = "Type one number, such as 0.5, .5, 0,5 or 1/2."
AMBIGUOUS = "That comma could mark decimals or thousands. Use a point for decimals."
# Room for the error of binary arithmetic, and no more.
SLACK = 1e-9


def read_number(typed: str) -> float:
    """Raises ValueError with advice for whoever typed it."""
    text = re.sub(MINUS_SIGNS, "-", " ".join(typed.split()))
    match = re.match(NUMBER, text)
    if not match:
        raise ValueError(NOT_A_NUMBER)
    if re.search(THOUSANDS_OR_DECIMAL, text):
        raise ValueError(AMBIGUOUS)
    sign, digits, divisor_sign, divisor_digits = match.groups(default="")
    divisor = float(divisor_sign + (divisor_digits or "1").replace(",", "."))
    if not divisor:
        raise ValueError(NOT_A_NUMBER)
    return float(sign + digits.replace(",", ".")) / divisor


def is_right(drill: Drill, variant: DrillVariant, value: float) -> bool:
    """Whether the value rounds to the answer. Halfway to the next number is not enough."""
    return abs(value - variant.answer) < max(drill.tolerance - SLACK, SLACK)


def matching_miss(drill: Drill, variant: DrillVariant, value: float) -> Miss | None:
    near = [miss for miss in variant.misses if abs(value - miss.value) <= drill.tolerance + SLACK]
    return min(near, key=lambda miss: abs(value - miss.value), default=None)
