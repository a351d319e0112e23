# Mutants that keep full marks because they are right.

# The changed line, and why it changes nothing.
lines:
  epsilon_greedy_probs:
    "is_best = q >= q.max()": No entry is above the maximum.
  pessimistic_penalty:
    "radius = kappa / np.sqrt(np.maximum(counts, 0))": The radius is not used where the count is 0.
    "when_unseen = np.inf if kappa != 0 else 0.0": κ is never negative.
    "return np.where(counts != 0, radius, when_unseen)": Counts are never negative.
  clone_policy:
    "frequencies = counts / np.maximum(totals, 0)": The frequencies are not used where the total is 0.
    "return np.where(totals != 0, frequencies, 1 / counts.shape[1])": Totals are never negative.
  ucb_bonus:
    "radius = kappa * np.sqrt(np.log(t) / np.maximum(counts, 0))": The radius is not used where the count is 0.
    "return np.where(counts != 0, radius, np.inf)": Counts are never negative.
  supported_actions:
    "return np.asarray(is_common + (commonest == 0))": On booleans, + is or.
    "return np.asarray(is_common ^ (commonest == 0))": The two sides are never both true.
    "return np.asarray(is_common | (commonest <= 0))": Counts are never negative.
  expectile:
    "slopes = -(np.where(gaps >= 0, tau, 1 - tau) * gaps) @ counts": A gap of 0 adds nothing on either side.
  conditioned_policy:
    "np.add.at(tally, (data.states[kept], data.actions[kept]), 2)": Each row is divided by its total.
    "tally[~tally.any(axis=1)] = 2": Each row is divided by its total.
  weighted_importance_estimate:
    "return float(weights @ returns / total) if total != 0 else 0.0": Weights are never negative.

bounds:
  - reason: It lies between −1 and 1.
    bounds: [clip, cap, floor]
    values: [gamma, alpha, epsilon]
