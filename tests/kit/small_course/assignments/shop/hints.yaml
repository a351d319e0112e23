Forecast:
  - One attribute is enough to hold what is expected.
