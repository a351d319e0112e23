"""Experiments on what Q-learning's table is the value of."""

import numpy as np

from tdlab.lab import exact
from tdlab.lab.datasets import collect
from tdlab.lab.mdp import frozen_lake, random_mdp
from tdlab.lab.offline import Passes
from tdlab.practice.authoring import Run, nearest

GAMMA = 0.95


def learn_from_random_play(seed: int) -> Run:
    rng = np.random.default_rng(seed)
    mdp = random_mdp(rng)
    uniform = exact.uniform_policy(mdp)
    passes = Passes.over(collect(mdp, uniform, 3000, rng), 0.005, 60, rng)
    learned = passes.fit(lambda q: q.max(axis=1), GAMMA)[0].max()
    best, played = exact.optimal_return(mdp, GAMMA), exact.earned_return(mdp, uniform, GAMMA)
    return Run(
        nearest(learned, best=best, played=played, between=(best + played) / 2),
        {"The table's value of the start": learned, "V*": best, "Random play's value": played},
    )


def explore_on_the_lake(seed: int) -> Run:
    lake = frozen_lake()
    q = exact.optimal_q(lake, GAMMA)
    behaviour = exact.blend(exact.greedy_policy(q), exact.uniform_policy(lake), 0.3)
    earned = collect(lake, behaviour, 10_000, np.random.default_rng(seed)).mean_return(GAMMA)
    return Run(
        nearest(earned / q[0].max(), all=1, most=0.7, third=1 / 3),
        {"The table's claim": q[0].max(), "The mean return of 10,000 episodes": earned},
    )
