"""Running a learning loop on a script, and recording what it does."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec

from tdlab.lab.online import Function
from tdlab.lab.referee import Objection, RefereedEnv
from tdlab.lab.scripts import Script

_LEFT_EARLY = "It leaves an episode that has neither terminated nor been truncated."
# Whether `reset` gives the state alone, and whether `step` gives four values.
_OLD_INTERFACES = ((True, True), (False, True), (True, False))


class ScriptedEnv(RefereedEnv):
    """Its clock is the number of steps taken, so extra calls of `reset` or `choose` do no harm."""

    def __init__(self, script: Script, old_reset: bool = False, old_step: bool = False) -> None:
        super().__init__(script.n_states, script.n_actions)
        self.spec = EnvSpec("tdlab/Scripted-v0", partial(ScriptedEnv, script))
        self.actions: list[int] = []
        self._script = script
        self._old_reset, self._old_step = old_reset, old_step
        self._has_coins = script.steps[0].coin is not None
        self._last_choices = list(script.last_choices)
        self._was_reset = self._is_scheduled = False
        self._tosses = 0
        # The latest row given to `choose` and seed given to `reset`; then those at each step, and
        # at each episode's start.
        self._row: list[float] | None = None
        self._seed: int | None = None
        self._rows: list[list[float] | None] = []
        self._seeds: list[int | None] = []

    def run(self, loop: Function) -> dict[str, Any]:
        given = [self._choose, *[self._coin] * self._has_coins, self._schedule]
        returned = self.play(loop, *given, self._script.gamma, self._script.episodes)
        if objection := self._objection(returned):
            raise Objection(objection)
        record = {"returned": returned, "actions taken": self.actions, "rows": self._rows}
        return record | ({"calls of coin": self._tosses} if self._has_coins else {})

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        super().reset(seed=seed)
        if self._is_under_way():
            self.stop(_LEFT_EARLY)
        self._was_reset = True
        self._seed = self._seed if seed is None else seed
        state = self._script.steps[len(self.actions) % len(self._script.steps)].state
        return state if self._old_reset else (state, {})

    def step(self, action: int) -> Any:
        if not self._is_under_way():
            self._begin_episode()
        if action not in range(self._script.n_actions):
            self.stop("It gives `env.step` something that is not one of the actions.")
        step = self._script.steps[len(self.actions)]
        self.actions.append(int(action))
        self._rows.append(self._row)
        flags = ["terminated" in step.flags, "truncated" in step.flags]
        return step.next_state, step.reward, *([any(flags)] if self._old_step else flags), {}

    def _choose(self, q_row: Any) -> int:
        row = np.asarray(q_row)
        if row.ndim != 1:
            self.stop("It gives `choose` something other than one row of values.")
        self._row = row.tolist()
        clock, steps = len(self.actions), self._script.steps
        if self._script.last_choices and clock == len(steps) - 1:
            self._last_choices.append(self._last_choices.pop(0))
            return self._last_choices[-1]
        return steps[clock % len(steps)].action

    def _coin(self) -> bool | None:
        # Counted by calls, since a loop may toss before its step or after it.
        if self._tosses == len(self._script.steps):
            self.stop("It calls `coin` more than once for a step.")
        self._tosses += 1
        return self._script.steps[self._tosses - 1].coin

    def _schedule(self, visits: float) -> float:
        self._is_scheduled = True
        return self._script.alpha(visits)

    def _is_under_way(self) -> bool:
        return bool(self.actions) and not self._script.steps[len(self.actions) - 1].flags

    def _begin_episode(self) -> None:
        clock = len(self.actions)
        if not self._was_reset and clock == 0:
            self.stop("It calls `env.step` before `env.reset`.")
        if not self._was_reset:
            flag = self._script.steps[clock - 1].flags[0]
            self.stop(f"It takes another step, with no reset, after one that was `{flag}`.")
        if clock == len(self._script.steps):
            self.stop("It runs more episodes than it was asked to.")
        self._seeds.append(self._seed)
        self._was_reset, self._seed = False, None

    def _objection(self, returned: Any) -> str | None:
        """The first thing amiss that shows only once the loop has finished."""
        seed, *other_seeds = self._seeds or [None]
        faults = {
            "It never calls `env.step`.": not self.actions,
            _LEFT_EARLY: self._is_under_way(),
            "It runs fewer episodes than it was asked to.": len(self._seeds)
            < self._script.episodes,
            "It never calls `choose`.": self._row is None,
            "It never calls `schedule`.": not self._is_scheduled,
            "It never calls `coin`.": self._has_coins and not self._tosses,
            "It gives every episode the same seed.": seed is not None
            and set(other_seeds) == {seed},
            "It returns one table twice.": self._has_coins and _is_one_table_twice(returned),
        }
        return next((objection for objection, holds in faults.items() if holds), None)


def replay(loop: Function, script: Script) -> dict[str, Any]:
    """What the loop returns, the actions that it takes, and the row that each was chosen from."""
    try:
        record = ScriptedEnv(script).run(loop)
    except (TypeError, ValueError, LookupError) as error:
        if any(_runs(loop, ScriptedEnv(script, *old)) for old in _OLD_INTERFACES):
            raise Objection("It would run on the old Gym interface.") from error
        raise
    if _is_all_zero(record["returned"]) and _ignores_rewards(loop, script):
        raise Objection("No reward ever reaches its table.")
    return record


def what_was_learned(record: dict[str, Any], _case: object) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name != "rows"}


def what_was_returned(record: dict[str, Any], _case: object) -> dict[str, Any]:
    return {"returned": record["returned"]}


def _runs(loop: Function, env: ScriptedEnv) -> bool:
    """Whether the loop gets going with no exception, whatever else it does wrong."""
    try:
        env.run(loop)
    except Exception as error:
        return isinstance(error, Objection) and bool(env.actions)
    return True


def _is_all_zero(returned: Any) -> bool:
    with suppress(TypeError, ValueError):
        return not np.asarray(returned, dtype=float).any()
    return False


def _ignores_rewards(loop: Function, script: Script) -> bool:
    """Many faults keep a table at zero. In most, a reward of NaN would still show in it."""
    marked = replace(script, steps=[step._replace(reward=np.nan) for step in script.steps])
    with suppress(Exception):
        return _is_all_zero(ScriptedEnv(marked).run(loop)["returned"])
    return False


def _is_one_table_twice(returned: Any) -> bool:
    if not isinstance(returned, tuple | list) or len(returned) != 2:
        return False
    are_arrays = all(isinstance(each, np.ndarray) for each in returned)
    return np.shares_memory(*returned) if are_arrays else returned[0] is returned[1]
