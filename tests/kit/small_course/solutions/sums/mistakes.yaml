sign-lost:
  message: Your code drops the sign of the factor. Look at where you use it.
  edits:
    - in: [scaled]
      change: {"* factor": "* abs(factor)"}

last-for-highest:
  message: Your code takes the last value for the highest. Look at how you find it.
  edits:
    - in: [spread]
      change: {"max(values)": "values[-1]"}

# Each of these two ends. Together they never do.
halves-to-zero:
  message: Your loop halves once too often. Look at its condition.
  edits:
    - in: [halvings]
      change: {"size > 1": "size > 0"}

rounds-up:
  message: Your halves are rounded up. Look at your division.
  edits:
    - in: [halvings]
      change: {"size // 2": "(size + 1) // 2"}
