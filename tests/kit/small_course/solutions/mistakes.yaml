fading-missing:
  message: Nothing fades in your code. Look at where you use `gamma`.
  edits:
    - change: {"gamma * future": "future"}

ends-ignored:
  message: This one needs a name that no exercise here has, so it fits none.
  edits:
    - change: {"max(values)": "max(values) * (not terminated)"}

lowest-added:
  message: Your spread adds the lowest value. Look at the sign.
  edits:
    - change: {"highest - lowest": "highest + lowest"}
