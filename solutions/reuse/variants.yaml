# How many wrong answers each mistake makes of each exercise. `tdlab verify` adds to this file, and
# reports any count that falls. If a fall is meant, lower the count or delete its line.
importance_ratio:
  ratio-inverted: 1
  ratio-ignores-behaviour: 1
  ratio-is-difference: 2
  ratio-capped: 1
reweighted_return:
  mutates-argument: 1
  ratios-not-multiplied: 2
  one-ratio-only: 2
  each-reward-own-ratio: 1
  per-decision-weights: 1
  ratios-ignored: 1
  return-not-discounted: 1
  first-reward-discounted: 1
clipped_objective:
  clip-without-min: 1
  min-before-advantage: 1
  clip-takes-max: 1
  clip-missing: 1
  clip-around-zero: 1
  clip-range-hard-coded: 3
  objective-is-loss: 1
vtrace_targets:
  mutates-argument: 1
  terminal-ignored: 2
  terminal-drops-reward: 1
  terminal-inverted: 1
  gamma-missing: 2
  gamma-hard-coded: 10
  gamma-on-reward: 2
  reward-missing: 2
  ratios-not-truncated: 3
  caps-mixed-up: 3
  cap-hard-coded: 2
  cap-is-floor: 1
  trace-missing: 1
  trace-not-discounted: 1
  trace-uses-next-ratio: 1
  trace-runs-forward: 1
  trace-crosses-episodes: 1
  returns-corrections: 1
replay_q_learning:
  mutates-argument: 1
  size-hard-coded: 1
  terminal-ignored: 1
  terminal-drops-reward: 1
  terminal-inverted: 1
  gamma-missing: 1
  gamma-hard-coded: 7
  gamma-on-reward: 2
  reward-missing: 2
  update-keeps-old-value: 1
  update-sign-flipped: 1
  update-swaps-weights: 1
  update-returns-increment: 1
  argmax-as-value: 1
  max-floored-at-zero: 1
  plain-mean: 1
  q-learning-uses-next-action: 1
  replay-bootstraps-on-old-table: 2
  replay-ignores-picks: 2
  replay-skips-repeats: 2
replay_sarsa:
  mutates-argument: 1
  terminal-ignored: 1
  terminal-drops-reward: 1
  terminal-inverted: 1
  gamma-missing: 1
  gamma-hard-coded: 7
  gamma-on-reward: 2
  reward-missing: 2
  update-keeps-old-value: 1
  update-sign-flipped: 1
  update-swaps-weights: 1
  update-returns-increment: 1
  sarsa-uses-max: 1
  sarsa-reuses-action: 1
  replay-bootstraps-on-old-table: 2
  replay-ignores-picks: 2
  replay-skips-repeats: 2
