from dataclasses import dataclass, field

with open("data/prices.csv", encoding="utf-8") as lines:
    COSTS = dict(line.split(",") for line in lines)


@dataclass
class Forecast:
    gamma: float
    days: list = field(default_factory=list)

    def reset(self):
        self.days.clear()

    def observe(self, sales):
        self.days.insert(0, sales)

    def predict(self):
        return sum((1 - self.gamma) * self.gamma**age * n for age, n in enumerate(self.days))


def bill(basket, share):
    return share * sum(float(COSTS[name]) for name in basket)
