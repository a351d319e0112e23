# How many wrong answers each mistake makes of each exercise. `tdlab verify` adds to this file, and
# reports any count that falls. If a fall is meant, lower the count or delete its line.
supported_actions:
  support-against-total: 1
  support-against-whole-table: 1
  support-by-raw-count: 1
  support-threshold-inclusive: 1
  unseen-state-allows-nothing: 1
constrained_values:
  mutates-argument: 1
  size-hard-coded: 1
  argmax-as-value: 1
  max-floored-at-zero: 1
  mask-by-multiplying: 1
  mask-ignored: 1
  mask-inverted: 1
cql_gradient:
  mutates-argument: 1
  cql-penalty-reversed: 1
  cql-only-pushes-down: 1
  cql-spares-missing-actions: 1
  cql-error-unweighted: 1
  cql-error-doubled: 1
  cql-error-reversed: 1
  gradient-negated: 1
expectile:
  expectile-sides-swapped: 1
  expectile-is-mean: 1
  expectile-is-quantile: 2
  expectile-stops-early: 1
  counts-ignored: 2
advantage_weighted_probs:
  counts-ignored: 2
  advantage-reversed: 1
  advantage-without-baseline: 1
  advantage-cap-missing: 1
  advantage-cap-on-total: 1
  weights-not-normalised: 1
actor_gradient:
  gradient-negated: 1
  actor-descends-critic: 1
  cloning-missing: 1
  cloning-halved: 1
  lambda-not-normalised: 1
  lambda-from-signed-values: 2
  lambda-for-each-step: 1
  batch-summed: 1
returns_to_go:
  mutates-argument: 1
  returns-so-far: 1
  returns-in-reverse-order: 2
  whole-return-at-every-step: 1
  own-reward-left-out: 1
conditioned_policy:
  size-hard-coded: 1
  weights-not-normalised: 2
  condition-ignored: 1
  condition-is-at-least: 1
  condition-on-reward: 1
  repeats-counted-once: 1
  unseen-not-uniform: 2
fitted_q_step:
  size-hard-coded: 1
  terminal-ignored: 1
  terminal-drops-reward: 1
  terminal-inverted: 1
  gamma-missing: 1
  gamma-hard-coded: 7
  gamma-on-reward: 1
  evaluation-uses-max: 1
  evaluation-of-old-state: 2
  last-target-wins: 1
  targets-summed: 1
  unseen-pair-not-zero: 2
weighted_importance_estimate:
  importance-not-normalised: 1
  importance-total-padded: 6
  no-weight-gives-nan: 1
  ratios-not-multiplied: 2
  one-ratio-only: 2
