format: 1
title: Temporal-difference and offline reinforcement learning

# Every hidden input is drawn from this seed. Keep it private.
seed: 323352980498633117477830620362177707722

# Imported once, so that no submission pays for them.
preload: [gymnasium, gymnasium.envs.toy_text]

# Nothing is late until an assignment has a `due` date. docs/results.md has the rules.
# time_zone: Europe/London
# late: {percent_per_day: 10, max_percent: 50, grace_minutes: 15}

# Each function and each experiment is one item, with its points.
assignments:
  - id: targets
    title: Temporal-difference targets
    # due: 2027-03-25 17:00
    functions:
      td_update: 1
      q_learning_target: 2
      sarsa_target: 2
      epsilon_greedy_probs: 2
      policy_weighted_value: 1
      expected_sarsa_target: 2
    experiments:
      convergence: 5
      calibration: 5
