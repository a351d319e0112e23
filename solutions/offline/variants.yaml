# How many wrong answers each mistake makes of each exercise. `tdlab verify` adds to this file, and
# reports any count that falls. If a fall is meant, lower the count or delete its line.
visit_counts:
  size-hard-coded: 1
  repeats-counted-once: 1
  counts-next-states: 1
pessimistic_penalty:
  penalty-without-root: 1
  penalty-grows: 2
  kappa-inside-root: 1
  unseen-not-infinite: 11
  zero-kappa-penalises: 2
pessimistic_values:
  mutates-argument: 1
  penalty-added: 1
  penalty-after-max: 1
  floor-ignored: 1
  floor-hard-coded: 1
  wrong-axis: 1
  penalty-ignored: 1
offline_q_learning:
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
  penalty-added: 1
  penalty-after-max: 1
  floor-ignored: 1
  floor-hard-coded: 1
  penalty-of-old-state: 1
  penalty-ignored: 1
  order-ignored: 1
clone_policy:
  size-hard-coded: 1
  wrong-axis: 1
  clone-is-greedy: 1
  unseen-not-uniform: 3
ucb_bonus:
  unseen-not-infinite: 11
  bonus-without-log: 1
  bonus-wrong-logarithm: 2
