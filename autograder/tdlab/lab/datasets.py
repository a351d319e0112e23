"""Logged transitions, and collecting them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tdlab.lab.mdp import Booleans, Floats, Integers, Mdp

_LONGEST_EPISODE = 1000


@dataclass(frozen=True, eq=False)
class Dataset:
    """Transition i is (states[i], actions[i], rewards[i], next_states[i], terminated[i])."""

    n_states: int
    n_actions: int
    states: Integers
    actions: Integers
    rewards: Floats
    next_states: Integers
    terminated: Booleans


@dataclass(frozen=True, eq=False)
class Episodes(Dataset):
    """A dataset of whole episodes, one after another. `times` counts from 0 within each."""

    times: Integers

    def mean_return(self, gamma: float) -> float:
        return float(np.sum(gamma**self.times * self.rewards) / np.sum(self.times == 0))


def repeated(data: Dataset, times: ArrayLike) -> Dataset:
    """With transition i logged `times[i]` times."""
    columns = data.states, data.actions, data.rewards, data.next_states, data.terminated
    longer: list[Any] = [column.repeat(np.asarray(times)) for column in columns]
    return Dataset(data.n_states, data.n_actions, *longer)


def collect(mdp: Mdp, policy: Floats, episodes: int, rng: np.random.Generator) -> Episodes:
    """Play the episodes side by side. Each ends on termination or at the step limit."""
    widest = max(len(outcomes) for row in mdp.table for outcomes in row)
    padding = [(0.0, 0, 0.0, True)] * widest
    model = np.array([[(outcomes + padding)[:widest] for outcomes in row] for row in mdp.table])

    def draw(chances: Floats) -> Integers:
        totals = chances.cumsum(axis=1)
        return np.asarray((totals <= rng.random((len(totals), 1)) * totals[:, -1:]).sum(axis=1))

    going, states = np.arange(episodes), draw(np.tile(mdp.start, (episodes, 1)))
    steps = []
    for time in range(mdp.step_limit or _LONGEST_EPISODE):
        actions = draw(policy[states])
        _, to, rewards, ends = model[states, actions, draw(model[states, actions, :, 0])].T
        to, ends = to.astype(np.int64), ends.astype(bool)
        steps.append((going, states, actions, rewards, to, ends, np.full(len(going), time)))
        going, states = going[~ends], to[~ends]
        if not len(going):
            break
    episode, *columns = map(np.concatenate, zip(*steps, strict=True))
    order = np.argsort(episode, kind="stable")
    return Episodes(mdp.n_states, mdp.n_actions, *(column[order] for column in columns))
