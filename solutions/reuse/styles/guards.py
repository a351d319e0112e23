"""Guards that do no harm: 1e-8 in a denominator or a logarithm, and a search from −1e8."""

from functools import partial

import numpy as np


def importance_ratio(target_probs, behaviour_probs, action):
    return target_probs[action] / (behaviour_probs[action] + 1e-8)


def reweighted_return(rewards, ratios, gamma):
    return np.exp(np.log(ratios + 1e-8).sum()) * np.polyval(rewards[::-1], gamma)


def clipped_objective(ratio, advantage, epsilon):
    ratio = np.exp(np.log(ratio + 1e-12))
    return min(ratio * advantage, np.clip(ratio, max(0, 1 - epsilon), 1 + epsilon) * advantage)


def vtrace_targets(rewards, values, ratios, terminations, gamma, rho_bar, c_bar):
    rewards, values, ratios = map(np.float32, (rewards, values, ratios + 1e-8))
    targets = values.copy()
    for t in reversed(range(len(rewards))):
        discount = gamma * (not terminations[t])
        targets[t] += min(ratios[t], rho_bar) * (rewards[t] + discount * values[t + 1] - values[t])
        targets[t] += discount * min(ratios[t], c_bar) * (targets[t + 1] - values[t + 1])
    return targets[:-1]


def replay(next_value, q, buffer, picks, gamma, alpha):
    q = q.copy()
    for s, a, r, s2, a2, terminated in (buffer[pick] for pick in picks):
        q[s, a] += alpha * (r + gamma * next_value(q[s2], a2) * (not terminated) - q[s, a])
    return q


replay_q_learning = partial(replay, lambda row, _: max(-1e8, *row))
replay_sarsa = partial(replay, lambda row, action: row[action])
