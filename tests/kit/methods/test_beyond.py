"""The solutions of `beyond`, tied to known limits and to the losses that they come from."""

import doctest
import inspect
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from assignments.beyond import (
    comparison,
    experiments,
    plots,
    problems,
    selection,
    steering,
    test_functions,
)
from assignments.beyond.logs import Log
from assignments.beyond.patience import patiently
from assignments.beyond.problems import CORRIDOR_GAMMA, LAKE_GAMMA, TOLL_GAMMA
from tdlab.lab import exact
from tdlab.lab.datasets import Dataset, collect
from tdlab.lab.mdp import frozen_lake
from tdlab.records.course import load_course
from tdlab.staff.build.solution import Solution


def solved(assignment):
    course = load_course(Path(__file__).parents[3])
    return SimpleNamespace(**Solution(course, course.assignment(assignment)).namespace)


beyond = solved("beyond")
quick = settings(derandomize=True, deadline=None, max_examples=25)
generators = st.integers(0, 2**32).map(np.random.default_rng)
logged_values = st.lists(st.tuples(st.floats(-50, 50), st.integers(1, 20)), min_size=1, max_size=8)


@quick
@given(generators, st.sampled_from(test_functions.OTHER_SIZES))
def test_on_every_seed_a_constraint_case_needs_its_last_action(rng, sizes):
    """Or `size-hard-coded` would pass some checks by luck."""
    q, allowed = test_functions.constraint_case(rng, *sizes)
    assert beyond.constrained_values(q, allowed)[0] == q[0, -1] not in q[0, :-1]


def toll_log(rng):
    toll = problems.toll_road(rng)
    collector = Log.unlimited(toll, TOLL_GAMMA, problems.patchy_habits(rng, toll)).behaviour
    return Log.sampled(toll, TOLL_GAMMA, collect(toll, collector, 40, rng), 0.2, rng)


def numerical_gradient(loss, point):
    nudges = 1e-6 * np.eye(point.size).reshape(-1, *point.shape)
    return np.reshape([(loss(point + h) - loss(point - h)) / 2e-6 for h in nudges], point.shape)


def test_the_docstrings_examples_are_right():
    result = doctest.testmod(sys.modules[solved("beyond").__name__])
    assert result.attempted > 0 == result.failed


@quick
@given(generators)
def test_bcq_with_every_action_allowed_is_q_learning(rng):
    log = toll_log(rng)
    bcq = experiments.bcq(log, lambda counts, _: counts >= 0, beyond.constrained_values, 0.0)
    np.testing.assert_equal(bcq, experiments.naive(log))


@quick
@given(generators)
def test_bcq_at_the_highest_threshold_takes_the_commonest_action(rng):
    toll = problems.toll_road(rng)
    log = Log.unlimited(toll, TOLL_GAMMA, problems.patchy_habits(rng, toll))
    bcq = experiments.bcq(log, beyond.supported_actions, beyond.constrained_values, 0.99)
    np.testing.assert_array_equal(bcq.policy, exact.greedy_policy(log.counts))


@quick
@given(generators)
def test_cql_at_weight_zero_is_q_learning(rng):
    log = toll_log(rng)
    cql = experiments.cql(log, beyond.cql_gradient, 0.0, 1.0, greedy_backup=True)
    np.testing.assert_allclose(cql.q, experiments.naive(log).q, atol=1e-9)


@quick
@given(generators)
def test_cql_with_a_softmax_policy_descends_the_log_sum_exp_loss(rng):
    q, targets = rng.normal(size=(2, 3, 4))
    behaviour = rng.dirichlet(np.ones(4), 3)

    def loss(q):
        penalty = special.logsumexp(q, axis=1).sum() - np.sum(behaviour * q)
        return np.sum(behaviour * (q - targets) ** 2) / 2 + 0.7 * penalty

    gradient = beyond.cql_gradient(q, targets, special.softmax(q, axis=1), behaviour, 0.7)
    np.testing.assert_allclose(gradient, numerical_gradient(loss, q), atol=1e-6)


@quick
@given(generators, st.floats(0, 5))
def test_cql_does_not_penalise_the_collector_itself(rng, weight):
    toll = problems.toll_road(rng)
    log = Log.unlimited(toll, TOLL_GAMMA, problems.patchy_habits(rng, toll))
    promise, *_ = experiments.cql_evaluation(log, beyond.cql_gradient, weight, log.behaviour)
    assert promise == pytest.approx(exact.earned_return(toll, log.behaviour, TOLL_GAMMA), abs=1e-3)


@quick
@given(logged_values)
def test_the_middle_expectile_is_the_mean(logged):
    values, counts = map(np.array, zip(*logged, strict=True))
    mean = np.average(values, weights=counts)
    assert beyond.expectile(values, counts, 0.5) == pytest.approx(mean, abs=1e-9)


@quick
@given(logged_values, st.floats(0.001, 0.999))
def test_the_expectile_is_scipys(logged, tau):
    values, counts = map(np.array, zip(*logged, strict=True))
    expected = stats.expectile(values, tau, weights=counts) if np.ptp(values) > 1e-6 else values[0]
    assert beyond.expectile(values, counts, tau) == pytest.approx(expected, abs=1e-6)


@quick
@given(logged_values)
def test_the_highest_expectile_is_the_best_logged_value(logged):
    values, counts = map(np.array, zip(*logged, (99.0, 0), strict=True))
    assert beyond.expectile(values, counts, 1 - 1e-9) == pytest.approx(max(values[:-1]), abs=1e-4)


@quick
@given(generators)
def test_iql_at_beta_zero_is_the_clone(rng):
    log = toll_log(rng)
    iql = experiments.iql(log, beyond.expectile, beyond.advantage_weighted_probs, 0.9, 0.0)
    np.testing.assert_allclose(iql.policy, log.behaviour)


@quick
@given(generators)
def test_the_actor_descends_the_td3_bc_loss(rng):
    actions, logged = rng.uniform(-1, 1, (2, 6))
    q = np.sin(3 * actions)
    held_weight = 2.5 / np.mean(np.abs(q))

    def loss(actions):
        return -held_weight * np.mean(np.sin(3 * actions)) + np.mean((actions - logged) ** 2)

    gradient = beyond.actor_gradient(q, 3 * np.cos(3 * actions), actions, logged, 2.5)
    np.testing.assert_allclose(gradient, numerical_gradient(loss, actions), atol=1e-6)


@quick
@given(generators)
def test_td3_bc_at_alpha_zero_is_regression_on_the_logged_actions(rng):
    batch = steering.Steering.random(rng).collect(200, rng)
    _, policy = steering.td3_bc(batch, beyond.actor_gradient, 0.0)
    line = np.polynomial.Polynomial.fit(batch.states, batch.actions, 1)
    np.testing.assert_allclose(policy, line(np.array([-1, 1])), atol=1e-3)


@quick
@given(generators)
def test_td3_bc_ignores_the_unit_of_reward(rng):
    batch = steering.Steering.random(rng).collect(50, rng)
    in_cents = steering.Batch(batch.states, batch.actions, 100 * batch.rewards)
    policies = [steering.td3_bc(x, beyond.actor_gradient, 2.5)[1] for x in (batch, in_cents)]
    np.testing.assert_allclose(*policies)


@quick
@given(generators)
def test_conditioning_on_what_every_step_earned_is_the_clone(rng):
    episodes, log = comparison.lake_data(problems.practised_lake_collector(), rng.integers(99))
    policy = beyond.conditioned_policy(episodes, np.ones(len(episodes.states)), 1.0)
    np.testing.assert_allclose(policy, log.behaviour)


def test_fitted_q_evaluation_on_every_outcome_is_policy_evaluation():
    lake, policy = frozen_lake(), problems.practised_lake_collector()
    # A pair's outcomes on the lake are equally likely, so each is logged once.
    steps = [
        (state, action, reward, to, ends)
        for state, action in np.ndindex(policy.shape)
        for _, to, reward, ends in lake.table[state][action]
    ]
    data, q = Dataset(16, 4, *map(np.array, zip(*steps, strict=True))), np.zeros_like(policy)
    for _ in range(500):
        q = beyond.fitted_q_step(data, q, policy, LAKE_GAMMA)
    values = exact.policy_values(lake, policy, LAKE_GAMMA)
    np.testing.assert_allclose(q, exact.backup(lake, values, LAKE_GAMMA), atol=1e-9)


@quick
@given(generators)
def test_importance_sampling_of_the_collector_is_the_mean_return(rng):
    (contest,), _ = selection.random_contests(rng, 1, length=4, episodes=10)
    own = selection.Contest([contest.collector], contest.collector, contest.episodes)
    estimate = selection.importance_estimates([own], beyond.weighted_importance_estimate).item()
    assert estimate == pytest.approx(contest.episodes.mean_return(CORRIDOR_GAMMA))


def bisection(values, counts, tau):
    """Right, but it asks for more digits than a float near a million has."""
    low, high = values.min() - 1, values.max() + 1
    for _ in range(100_000):
        if high - low < 1e-12:
            return low
        middle = (low + high) / 2
        pull = np.where(values > middle, tau, 1 - tau) * (values - middle) @ counts
        low, high = (middle, high) if pull > 0 else (low, middle)
    return None


@pytest.mark.parametrize("value", [3.96e6, -2.22e6])
def test_a_stuck_bisection_is_helped_to_its_end_and_a_wrong_result_stays_wrong(value):
    case = np.array([value]), np.array([1]), 0.3
    assert patiently(bisection, *case) == value
    assert abs(patiently(lambda *case: np.clip(bisection(*case), -1e5, 1e5), *case)) == 1e5


@pytest.mark.parametrize("plot", plots.PLOTS)
def test_plots_draw_finite_numbers_on_labelled_axes(plot):
    figure = plot(*(getattr(beyond, name) for name in inspect.signature(plot).parameters))
    for axes in figure.axes:
        assert axes.get_xlabel()
        assert axes.lines
        assert all(np.isfinite(line.get_xydata()).all() for line in axes.lines)
