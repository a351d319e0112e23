"""A shop. Last week's `scaled` is given."""

import csv
from pathlib import Path

with (Path(__file__).parent / "data" / "prices.csv").open(encoding="utf-8") as file:
    PRICES = {name: float(price) for name, price in csv.reader(file)}


def scaled(values, factor):
    """Return a list of each value times the factor."""
    return [value * factor for value in values]


class Forecast:
    """Expects tomorrow's sales to be a mean of the past ones, in which old days fade."""

    def __init__(self, gamma):
        self.gamma = gamma
        self.reset()

    def reset(self):
        """Expect no sales."""
        ### BEGIN SOLUTION
        self.expected = 0.0
        ### END SOLUTION

    def observe(self, sales):
        """Keep the share `gamma` of what was expected, and take the rest from these sales."""
        ### BEGIN SOLUTION
        future = self.expected
        self.expected = self.gamma * future + (1 - self.gamma) * sales
        ### END SOLUTION

    def predict(self):
        """Return the sales that are expected now."""
        ### BEGIN SOLUTION
        return self.expected
        ### END SOLUTION


def bill(basket, share):
    """Return what these goods cost at this share of their prices."""
    ### BEGIN SOLUTION
    return sum(scaled([PRICES[name] for name in basket], share))
    ### END SOLUTION
