from pathlib import Path


def steady_sales():
    return float(Path(__file__).with_name("steady.txt").read_text(encoding="utf-8"))


def after_a_steady_year(forecast_class):
    forecast = forecast_class(0.8)
    for _ in range(365):
        forecast.observe(steady_sales())
    return forecast.predict()
