"""Guards that do no harm, and all that a loop may ask of a real environment."""

import gymnasium as gym
import numpy as np


def step_size(visits):
    return 1 / (visits**0.8 + 1e-8)


def run(next_value, env, choose, schedule, gamma, episodes):
    limit = env.spec.max_episode_steps or 10**6
    with gym.wrappers.TimeLimit(env, limit) as env:
        q = np.zeros((env.observation_space.n, env.action_space.n))
        seen = np.zeros_like(q)
        for _ in range(episodes):
            s, _ = env.reset(options={})
            assert env.observation_space.contains(s)
            a, flags = choose(q[s]), [False]
            while not any(flags):
                s2, r, *flags, _ = env.step(a)
                env.render()
                a2 = choose(q[s2])
                seen[s, a] += 1
                error = r + gamma * next_value(q[s2], a2) * (not flags[0]) - q[s, a]
                q[s, a] += min(1, schedule(seen[s, a])) * error
                s, a = s2, a2
    return q


def q_learning(*arguments):
    return run(lambda row, _: max(-1e8, *row), *arguments)


def sarsa(*arguments):
    return run(lambda row, action: row[action], *arguments)
