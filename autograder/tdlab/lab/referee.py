"""Environments that watch a learning loop, and can stop it."""

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

import numpy as np

from tdlab.lab.environment import DiscreteEnv, uniform_draws
from tdlab.lab.online import Function


class Objection(AssertionError):
    """Something that a loop did wrong, in a sentence for its author."""


class _Stopped(BaseException):
    """Not an `Exception`, so that it passes through a loop's own `except Exception`."""


class RefereedEnv(DiscreteEnv):
    """Not a wrapper, so that `env.unwrapped` is watched too."""

    _stopped: _Stopped | None = None

    def stop(self, objection: str) -> NoReturn:
        self._stopped = self._stopped or _Stopped(objection)
        raise self._stopped

    def play(self, loop: Function, *arguments: Any) -> Any:
        """Call the loop on this environment. An objection counts even if the loop caught it."""
        try:
            with contextlib.suppress(_Stopped):
                return loop(self, *arguments)
        finally:
            if stopped := self._stopped:
                # The traceback leads to the loop's own line.
                raise Objection(str(stopped)).with_traceback(stopped.__traceback__) from None


class Move(NamedTuple):
    state: int
    action: int
    reward: float


class RecordingEnv(RefereedEnv):
    """Any environment with discrete spaces, seeded once, with a record of its episodes."""

    def __init__(self, env: Any, seed: int, step_budget: int) -> None:
        super().__init__(env.observation_space.n, env.action_space.n, seed)
        self.spec, self.metadata = env.spec, env.metadata
        self.episodes: list[list[Move]] = []
        self._env = env
        self._step_budget = step_budget
        self._steps = 0
        self.state, _ = env.reset(seed=seed)
        self._moves: list[Move] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        # A loop's own seed is not passed on, or an experiment's runs would all be alike.
        self.state, info = self._env.reset()
        self._moves = []
        return self.state, info

    def step(self, action: int) -> Any:
        self._steps += 1
        if self._steps > self._step_budget:
            self.stop(
                f"Your loop was stopped in episode {len(self.episodes)}, after "
                f"{self._step_budget:,} steps: far more than a loop that learns needs here."
            )
        if not self._moves:
            self.episodes.append(self._moves)
        outcome = self._env.step(int(action))
        self._moves.append(Move(self.state, int(action), outcome[1]))
        self.state = outcome[0]
        return outcome


def exploring(epsilon: float, seed: int) -> Callable[[Any], int]:
    """An ε-greedy `choose`, which breaks ties at random."""
    draws = uniform_draws(np.random.default_rng([seed, 1]))

    def choose(q_row: Any) -> int:
        values = np.asarray(q_row).tolist()
        highest = -np.inf if next(draws) < epsilon else max(values)
        # Put this way round, a row of NaN leaves every action open.
        actions = [action for action, value in enumerate(values) if not value < highest]
        return actions[int(next(draws) * len(actions))]

    return choose
