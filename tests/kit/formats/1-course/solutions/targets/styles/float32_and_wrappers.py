"""Single precision, 0-d arrays, NumPy warnings, and anything callable behind a name."""

import functools

import numpy as np


def in_float32(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return np.asarray(function(*arguments), dtype=np.float32)

    return wrapper


def bootstrapped(read, reward, q_next, gamma, terminated):
    return np.where(terminated, np.float32(reward), reward + gamma * read(np.float32(q_next)))


class EpsilonGreedy:
    def __call__(self, q, epsilon):
        best = np.isclose(q, np.max(q), rtol=0, atol=1e-12)
        shares = np.where(best, (1 - epsilon) / (best * best.sum()), 0)  # divides by zero
        return (shares + epsilon / q.size).astype(np.float32)


td_update = lambda value, target, alpha: np.float32(value - alpha * (value - target))  # noqa: E731
q_learning_target = functools.partial(bootstrapped, np.max)
epsilon_greedy_probs = EpsilonGreedy()


def sarsa_target(reward, q_next, next_action, gamma, terminated):
    return bootstrapped(lambda row: row[next_action], reward, q_next, gamma, terminated)


@in_float32
def policy_weighted_value(q, probs):
    return np.average(q, weights=probs)


@in_float32
def expected_sarsa_target(reward, q_next, probs_next, gamma, terminated):
    return reward + gamma * np.dot(q_next, probs_next) * (not terminated)
