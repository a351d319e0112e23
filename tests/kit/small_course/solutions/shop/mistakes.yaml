forgets-the-past:
  message: Your forecast keeps nothing of what it expected. Look at what `observe` starts from.
  edits:
    - in: [Forecast]
      change: {"future = self.expected": "future = 0.0"}

starts-at-one:
  message: Your forecast begins by expecting a sale. Look at `reset`.
  edits:
    - in: [Forecast]
      change: {"self.expected = 0.0": "self.expected = 1.0"}
