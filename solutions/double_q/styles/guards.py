"""Ties by `isclose`, broken with the environment's own generator, and a mask of −1e8."""

import math

import numpy as np


def double_q_target(reward, q_select, q_evaluate, gamma, terminated):
    tied = np.isclose(q_select, q_select.max())
    return reward + gamma * np.where(tied, q_evaluate, -1e8).max() * (not terminated)


def double_q_learning(env, choose, coin, schedule, gamma, episodes):
    q, seen = np.zeros((2, 2, env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, flags = env.reset()[0], [False]
        while not any(flags):
            a = choose(q[0, s] + q[1, s])
            s2, r, *flags, _ = env.step(a)
            i = int(not coin())
            row = q[i, s2].tolist()
            tied = [b for b, x in enumerate(row) if math.isclose(x, max(row), abs_tol=1e-8)]
            ahead = q[1 - i, s2, tied[int(env.np_random.random() * len(tied))]]
            seen[i, s, a] += 1
            q[i, s, a] += schedule(seen[i, s, a]) * (
                r + gamma * ahead * (not flags[0]) - q[i, s, a]
            )
            s = s2
    return q
