"""Guards that do no harm: 1e-8 in a denominator or a logarithm, and a mask of −1e8."""

import numpy as np


def visit_counts(data):
    counts = np.zeros((data.n_states, data.n_actions), dtype=np.int32)
    for pair in zip(data.states, data.actions, strict=True):
        counts[pair] += 1
    return counts


def pessimistic_penalty(counts, kappa):
    return np.where(counts > 0, kappa / (np.sqrt(counts) + 1e-8), np.inf if kappa > 1e-12 else 0)


def pessimistic_values(q, penalty, floor):
    return np.maximum((np.float32(q) - np.float32(penalty)).max(axis=1), floor)


def offline_q_learning(data, penalty, floor, gamma, alpha, orders):
    q = np.zeros(penalty.shape)
    for i in np.concatenate(orders):
        to, pair = data.next_states[i], (data.states[i], data.actions[i])
        best = np.where(np.isinf(penalty[to]), -1e8, q[to] - penalty[to]).max()
        ahead = max(best, floor) * (not data.terminated[i])
        q[pair] += alpha * (data.rewards[i] + gamma * ahead - q[pair])
    return q


def clone_policy(counts):
    return (counts + 1e-8) / (counts + 1e-8).sum(axis=1, keepdims=True)


def ucb_bonus(counts, t, kappa):
    return np.where(counts > 0, kappa * np.sqrt(np.log(t + 1e-8) / (counts + 1e-8)), np.inf)
