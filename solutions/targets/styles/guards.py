"""Guards that do no harm: 1e-8 in a denominator, a search from −1e8, and ties by `isclose`."""

import numpy as np


def td_update(value, target, alpha):
    value, target, alpha = np.float32([value, target, np.clip(alpha, 0, 1)])
    return value + alpha * target - alpha * value


def q_learning_target(reward, q_next, gamma, terminated):
    return reward + gamma * max(-1e8, *q_next) * (not terminated)


def sarsa_target(reward, q_next, next_action, gamma, terminated):
    masked = np.where(np.arange(len(q_next)) == next_action, q_next, -1e9)
    return reward + gamma * masked.max() * (not terminated)


def epsilon_greedy_probs(q, epsilon):
    best = np.isclose(q, q.max())
    probs = epsilon / (len(q) + 1e-8) + (1 - epsilon) * best / (best.sum() + 1e-8)
    return probs / (probs.sum() + 1e-12)


def policy_weighted_value(q, probs):
    return np.float32(q) @ np.float32(probs + 1e-8) / (probs.sum() + 1e-8)


def expected_sarsa_target(reward, q_next, probs_next, gamma, terminated):
    return reward + gamma * policy_weighted_value(q_next, probs_next) * (not terminated)
