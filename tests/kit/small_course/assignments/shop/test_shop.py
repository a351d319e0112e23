import pytest
from assignments.shop.data.cases import BASKETS
from assignments.shop.experiments import after_a_steady_year, steady_sales


def day_by_day(forecast_class, days, fading):
    forecast, predictions = forecast_class(fading), []
    while days:
        forecast.observe(days.pop())
        predictions.append(forecast.predict())
    return predictions


@pytest.mark.item("Forecast")
def test_follows_the_sales(probe, rng):
    """Each day moves the forecast toward that day's sales."""
    cases = ((rng.integers(1, 50, size).tolist(), size / 10) for size in (2, 3, 6))
    probe(cases, via=day_by_day)


@pytest.mark.item("Forecast", edge_case=True)
def test_before_any_sales(probe):
    """A new forecast expects no sales."""
    probe([(0.5,)], via=lambda forecast_class, fading: forecast_class(fading).predict())


@pytest.mark.item("bill")
def test_bill(probe, rng):
    """The bill is that share of the sum of the prices."""
    probe((basket, round(rng.uniform(0.1, 0.9), 2)) for basket in BASKETS)


@pytest.mark.item("settles", needs=["Forecast"])
def test_settles(student, measure):
    """After a year of steady sales, those are expected."""
    forecast = student.run(after_a_steady_year, student.Forecast)
    measure("Your forecast", forecast).is_near("the sales", steady_sales(), within=0.01)
