"""Each environment that a loop is given, beside one that Gymnasium makes."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers

from tdlab.lab import scripts
from tdlab.lab.environment import TableEnv
from tdlab.lab.mdp import frozen_lake
from tdlab.lab.referee import RecordingEnv
from tdlab.lab.replay import ScriptedEnv

SCRIPT = scripts.wandering(np.random.default_rng(0), scripts.ONE_TABLE, 16, 4, [5, 3])
OURS = {
    "scripted": lambda: ScriptedEnv(SCRIPT),
    "recorded table": lambda: RecordingEnv(TableEnv(frozen_lake(), 1), 1, 1000),
    "recorded lake": lambda: RecordingEnv(gymnasium.make("FrozenLake-v1"), 1, 1000),
}
EVERY = OURS | {"real": lambda: gymnasium.make("FrozenLake-v1")}


@pytest.mark.filterwarnings("ignore:.*render")
@pytest.mark.parametrize("name", EVERY)
def test_it_does_what_a_real_one_does(name):
    env = EVERY[name]()
    assert isinstance(env.unwrapped, gymnasium.Env) and env.spec.id in str(env)
    assert env.render_mode is None and "render_modes" in env.metadata
    assert gymnasium.make(env.spec).observation_space == env.observation_space

    env.reset(seed=7, options={})
    assert env.np_random_seed == 7
    with pytest.raises(gymnasium.error.Error):
        env.reset(seed=-1)
    assert copy.deepcopy(env).step(1) == copy.deepcopy(env).step(1)

    with wrappers.RecordEpisodeStatistics(wrappers.TimeLimit(env, 500)) as env:
        assert env.spec.max_episode_steps == 500
        env.reset()
        steps, flags = 0, [False]
        while not any(flags):
            state, _, *flags, info = env.step(env.action_space.sample())
            assert env.observation_space.contains(state) and env.render() is None
            steps += 1
        assert info["episode"]["l"] == steps


@pytest.mark.parametrize("name", OURS)
def test_it_is_seeded_already(name):
    def draws(env):
        spaces = env.action_space, env.observation_space
        return env.np_random.random(), [space.sample() for space in spaces * 20]

    assert draws(OURS[name]()) == draws(OURS[name]())
