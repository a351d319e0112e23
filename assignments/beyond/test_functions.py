"""Each function against the right results. Grading runs these same checks on other numbers."""

from functools import partial

import numpy as np
import pytest

from assignments.beyond.patience import patiently
from tdlab.checking.display import show_call
from tdlab.lab.cases import discount, distribution, number, row, table
from tdlab.lab.datasets import Dataset, repeated
from tdlab.lab.sizes import (
    COST,
    COUNT,
    DIVISOR,
    FIXED,
    FRACTION,
    GAIN,
    POLICY,
    VALUE,
    WEIGHT,
    slack,
    span,
    stretched,
)

OTHER_SIZES = [(1, 2), (2, 3), (3, 2), (3, 3), (2, 5), (5, 6), (18, 3)]
# Enough that another fault does not pass them all by luck, and get taken for a fixed size.
LAKE_SIZES = [(16, 4)] * 10


def uneven_counts(rng, size):
    """Distinct, and above zero."""
    return rng.choice(np.arange(1, 13), size, replace=False)


def policy_table(rng, n_states, n_actions):
    return np.array([distribution(rng, n_actions) for _ in range(n_states)])


def dataset(rng, n_states, n_actions, pairs, ending=0.0):
    """A step for each (state, action) of `pairs`, in random order. Some share of them terminate."""
    states, actions = rng.permutation(pairs).T.copy()
    rewards = np.array([number(rng, -3, 3) for _ in pairs])
    next_states = rng.integers(n_states, size=len(pairs))
    terminated = rng.permutation(len(pairs)) < ending * len(pairs)
    return Dataset(n_states, n_actions, states, actions, rewards, next_states, terminated)


def support_case(rng, n_states, n_actions):
    # Each state has its own scale. No count lands on the threshold, whose third decimal is 1.
    rows = [uneven_counts(rng, n_actions) * (1 + 3 * (state % 3)) for state in range(n_states)]
    return np.array(rows), round(number(rng, 0.3, 0.7) + 0.001, 3)


def constraint_case(rng, n_states, n_actions):
    """The best action is ruled out in every other state. Some allowed action is positive.

    The first state's answer is in the last column, so that code which stops short is always wrong.
    """
    q = np.abs(table(rng, n_states, n_actions))
    allowed = rng.random(q.shape) < 0.6
    for state, order in enumerate(q.argsort(axis=1)):
        allowed[state, order[[-1, -2]]] = state % 2 == 1, True
    shift = -1 - q[0].argsort()[-2]
    return np.roll(q, shift, axis=1), np.roll(allowed, shift, axis=1)


def cql_case(rng, n_states, n_actions):
    # No value equals its target, which would hide a term by chance.
    values = [table(rng, n_states, n_actions) + offset for offset in (0, 0.05)]
    policies = [policy_table(rng, n_states, n_actions) for _ in range(2)]
    return *values, *policies, number(rng, 0.1, 3)


def conditioning_case(rng, n_states, n_actions, n_unmatched=0):
    """States have kept steps in the ratio 2 to 1, and steps that earned more and less."""
    wanted = float(rng.choice([-3, -2, 2, 3]))
    steps = []
    for state, place in enumerate(rng.permutation(n_states)):
        first, second, *_ = order = rng.permutation(n_actions)
        kept = [first, first, second] if place >= n_unmatched else []
        steps += [(state, action, wanted) for action in kept]
        steps += [(state, second, wanted + 1), (state, order[-1], wanted - rng.integers(1, 3))]
    states, actions, to_go = rng.permutation(steps).T.copy()
    rewards = rng.permutation(to_go)
    columns = states.astype(int), actions.astype(int), rewards
    data = Dataset(n_states, n_actions, *columns, np.roll(columns[0], -1), rewards == to_go)
    return data, to_go, wanted


def fitting_case(rng, n_states, n_actions, ending=0.0, n_missing=0):
    """Every pair but the missing ones is logged, and some of them more than once."""
    pairs = rng.permutation(list(np.ndindex(n_states, n_actions)))[n_missing:].tolist()
    data = dataset(rng, n_states, n_actions, pairs + pairs[::2] + pairs[::5], ending)
    sizes = n_states, n_actions
    return data, table(rng, *sizes), policy_table(rng, *sizes), discount(rng)


def actor_case(rng, size, signs):
    actions = [rng.integers(-99, 100, size) / 100 for _ in range(2)]
    q = np.abs(row(rng, size)) * np.resize(signs, size)
    return q, row(rng, size), *actions, number(rng, 0.5, 4)


def logged_ratios(rng, lengths, low=0.2, high=2.5):
    return [np.array([number(rng, low, high) for _ in range(length)]) for length in lengths]


TABLE_CASES = {
    "supported_actions": support_case,
    "constrained_values": constraint_case,
    "cql_gradient": cql_case,
    "conditioned_policy": conditioning_case,
    "fitted_q_step": fitting_case,
}
each_table_function = pytest.mark.parametrize(
    "function", [pytest.param(name, marks=pytest.mark.item(name)) for name in TABLE_CASES]
)


@each_table_function
def test_tables_of_any_size(probe, rng, function):
    """The result is right for any number of states and actions."""
    probe(TABLE_CASES[function](rng, *sizes) for sizes in OTHER_SIZES * 2)


@each_table_function
def test_frozen_lake_sizes(probe, rng, function):
    """The result is right with 16 states and 4 actions."""
    probe(TABLE_CASES[function](rng, *sizes) for sizes in LAKE_SIZES)


@pytest.mark.item("supported_actions", edge_case=True)
def test_counts_on_the_threshold(probe, rng):
    """An action right on the threshold is not allowed, so 0 rules out the missing ones."""
    probe(
        (rng.permutation([0, 1, 2, 3, 4])[None] * rng.integers(1, 9), threshold)
        for threshold in (0.0, 0.25, 0.5, 0.75)
    )


@pytest.mark.item("supported_actions", edge_case=True)
def test_state_without_data(probe, rng):
    """In a state that the data never visits, every action is allowed."""

    def case(sizes):
        counts, threshold = support_case(rng, *sizes)
        counts[rng.integers(len(counts))] = 0
        return counts, threshold

    probe(map(case, OTHER_SIZES[1:]))


@pytest.mark.item("supported_actions", edge_case=True)
def test_every_size_of_support(probe, rng):
    """Counts may be in the millions, and the threshold may be 0 or nearly 1."""
    cases = [*stretched([support_case(rng, 2, 3)], COUNT, FIXED)]
    cases += stretched([(rng.permutation([1, 200, 998_000, 10**6])[None], 0.5)], FIXED, FRACTION)
    probe((counts, threshold) for counts, threshold in cases if threshold < 1)


@pytest.mark.item("constrained_values")
def test_negative_values(probe, rng):
    """An action that is ruled out never counts, however low the allowed values are."""
    cases = (constraint_case(rng, *sizes) for sizes in OTHER_SIZES)
    probe((q - 5 * 10 ** (n % 4), allowed) for n, (q, allowed) in enumerate(cases))


@pytest.mark.item("constrained_values", edge_case=True)
def test_every_size_of_values(probe, rng):
    """Values may be 0, tiny or in the millions."""
    span(probe, [constraint_case(rng, 4, 3)], GAIN, FIXED)


@pytest.mark.item("cql_gradient")
def test_missing_actions_are_pushed_down(probe, rng):
    """An action that the data lacks has no error to fit, but the penalty still reaches it."""

    def case(n_states, n_actions):
        q, targets, policy, _, weight = cql_case(rng, n_states, n_actions + 1)
        behaviour = np.pad(policy_table(rng, n_states, n_actions), [(0, 0), (0, 1)])
        return q, targets, policy, rng.permuted(behaviour, axis=1), weight

    probe(case(*sizes) for sizes in OTHER_SIZES[:5])


@pytest.mark.item("cql_gradient", edge_case=True)
def test_every_size_of_gradient(probe, rng):
    """At weight 0 only the squared error is left. Values and the weight may be tiny or huge."""
    cases = ((*cql_case(rng, *sizes)[:-1], number(rng, 2, 4)) for sizes in OTHER_SIZES[:2])
    span(probe, cases, VALUE, VALUE, POLICY, POLICY, COST)


@pytest.mark.item("expectile")
def test_expectiles(probe, rng):
    """Values above the result count τ and the others 1 − τ, each as often as it was logged."""
    probe(
        (row(rng, size), uneven_counts(rng, size), number(rng, *taus))
        for size in (2, 3, 4, 5, 8, 12)
        for taus in [(0.05, 0.4), (0.6, 0.8), (0.9, 0.99)]
    )


@pytest.mark.item("expectile")
def test_missing_actions_do_not_count(probe, rng):
    """An action with a count of zero has no say, even when its value is the highest."""

    def case(size):
        values, counts = row(rng, size), uneven_counts(rng, size)
        counts[values.argmax()] = 0
        return values, counts, number(rng, 0.6, 0.95)

    probe(map(case, [3, 4, 5, 6] * 2))


@pytest.mark.item("expectile", edge_case=True)
def test_limits_of_the_expectile(probe, rng):
    """It is the mean at τ = 0.5 and nears the ends at 0.001 and 0.999. Values may be equal."""

    def cases():
        for tau in (0.001, 0.5, 0.999):
            for distinct in (1, 2, 4):
                yield np.resize(row(rng, distinct), 4), uneven_counts(rng, 4), tau
        # With the highest values rarest, a search takes many rounds to find each value's side.
        for size, tau in ((6, 0.99), (12, 0.999)):
            yield np.arange(size) + number(rng, -3, 3), 2 ** np.arange(size)[::-1], tau

    probe(cases())


@pytest.mark.item("expectile", edge_case=True)
def test_every_size_of_expectile(probe, rng):
    """Values may be tiny or in the millions, and counts in the thousands."""

    def cases():
        for unit in (1e3, -1e3, 1e-3, 1e-5):
            yield unit * np.abs(row(rng, 3)), uneven_counts(rng, 3), number(rng, 0.2, 0.8)
        for tau, counts in ((0.001, [1, 1000]), (0.999, [1000, 1])):
            yield np.array([number(rng, 2, 3), number(rng, 4, 5)]), np.array(counts), tau
        yield np.array([-1.0, 0.0, 2.0]), np.array([2, 5, 1]), 0.5
        # Floats near a million are 1e-10 apart, so a search for a finer answer would never end
        # there. A huge value is therefore rare, or else the only one, which `patiently` allows for.
        for huge in (number(rng, 2, 4) * 1e6, number(rng, -4, -2) * 1e6):
            yield np.array([huge, number(rng, -3, 3)]), np.array([3, 20_000]), number(rng, 0.2, 0.8)
        for only in (0.0, 1.5e-5, number(rng, 2, 4) * 1e6, number(rng, -4, -2) * 1e6):
            yield np.array([only]), np.array([1]), number(rng, 0.2, 0.8)

    probe(
        cases(),
        via=patiently,
        show=lambda *case: show_call("expectile", ["values", "counts", "tau"], case),
        slack=lambda case, _: 2e-6 + slack([VALUE, FIXED, FIXED], case, None),
    )


@pytest.mark.item("advantage_weighted_probs")
def test_better_actions_weigh_more(probe, rng):
    """Each logged use of an action weighs more, the greater its advantage."""
    probe(
        (row(rng, size), number(rng, -1, 1), uneven_counts(rng, size), number(rng, 0.2, 0.7))
        for size in [2, 3, 4, 5, 6] * 2
    )


@pytest.mark.item("advantage_weighted_probs")
def test_only_logged_actions_are_taken(probe, rng):
    """An action that the data lacks gets no probability, and β = 0 gives the data's own policy."""

    def case(size, beta):
        q, counts = row(rng, size), uneven_counts(rng, size)
        counts[q.argmax()] = 0
        return q, number(rng, -1, 1), counts, beta

    probe(case(size, beta) for size in (3, 4, 5) for beta in (0.0, number(rng, 0.2, 0.7)))


@pytest.mark.item("advantage_weighted_probs", edge_case=True)
def test_weights_are_capped(probe, rng):
    """No use of an action weighs more than 100."""

    def case(advantages, value):
        q = np.round(value + rng.permutation(advantages), 2)
        return q, value, uneven_counts(rng, len(q)), number(rng, 2.5, 3.5)

    probe(
        case(advantages, number(rng, *values))
        for advantages in ([2.0, 1.0], [3.0, 2.0, 1.2], [4.0, 1.1, 0.5, -1.0])
        for values in ((2, 4), (-4, -2), (-0.9, -0.6))
    )


@pytest.mark.item("advantage_weighted_probs", edge_case=True)
def test_every_size_of_weights(probe, rng):
    """Values, counts and β may be tiny or in the millions, and weights may be tiny."""

    def cases():
        # β shrinks as the values grow, so that no exponential overflows.
        for advantages in ([6.0, 2.53], [0.0, -2.17, -14.0], [-5.0, -6.0]):
            value, counts = number(rng, 2, 4), uneven_counts(rng, len(advantages))
            q = value + rng.permutation(advantages)
            yield from stretched([(q, value, counts, 1.0)], FIXED, FIXED, COUNT, FIXED)
            for unit in (1.0, 5e5, 1e-6):
                for shift in (0, -value, -2 * value):
                    yield unit * (q + shift), unit * (value + shift), counts, 0.987 / unit

    probe(cases(), slack=partial(slack, [FIXED] * 4))


@pytest.mark.item("actor_gradient")
def test_climbs_the_critic_and_clones(probe, rng):
    """The gradient has the critic's term, scaled as the loss says, and the cloning term."""
    probe(actor_case(rng, size, [1]) for size in [1, 2, 3, 5, 8] * 2)


@pytest.mark.item("actor_gradient")
def test_values_of_either_sign(probe, rng):
    """The critic's scale comes from the size of the values, whatever their signs."""
    probe(actor_case(rng, size, signs) for size in (2, 3, 5) for signs in ([-1], [1, -1]))


@pytest.mark.item("actor_gradient", edge_case=True)
def test_every_size_of_batch(probe, rng):
    """When `alpha` is 0 only the cloning term is left. Any of the numbers may be tiny or huge."""
    # With nothing to clone, the critic's term shows however small it is.
    critic_alone = np.array([2.5, -3, 0]), row(rng, 3) + 9, *np.zeros((2, 3)), number(rng, 2, 4)
    span(probe, [actor_case(rng, 4, [1, -1]), critic_alone], DIVISOR, GAIN, VALUE, VALUE, WEIGHT)


@pytest.mark.item("returns_to_go")
def test_sums_the_rewards_to_come(probe, rng):
    """Each step gets its own reward and all the later ones."""
    probe((row(rng, length),) for length in [2, 3, 4, 6, 9, 30] * 2)


@pytest.mark.item("returns_to_go", edge_case=True)
def test_sparse_rewards(probe, rng):
    """Steps without a reward count like any other, and an episode may have a single step."""
    probe((np.kron(row(rng, size), [0] * gap + [1]) + 0.0,) for size in (1, 2) for gap in (0, 1, 3))


@pytest.mark.item("returns_to_go", edge_case=True)
def test_every_size_of_rewards(probe, rng):
    """Rewards may be tiny or in the millions."""
    span(probe, [(row(rng, 2),), (row(rng, 4),)], VALUE)


@pytest.mark.item("conditioned_policy", edge_case=True)
def test_every_size_of_condition(probe, rng):
    """What is wanted may be 0 or in the millions, and a step may be logged a thousand times."""
    data, to_go, wanted = conditioning_case(rng, 2, 2)
    cases = [(data, unit * to_go, unit * wanted) for unit in (100, -100, 1e6, -1e6)]
    cases += [(data, to_go + shift, wanted + shift) for shift in (-wanted, 5000)]
    often = np.where(np.arange(len(to_go)) == np.argmax(to_go == wanted), 1100, 1)
    cases.append((repeated(data, often), to_go.repeat(often), wanted))
    probe(cases, slack=partial(slack, [FIXED] * 3))


@pytest.mark.item("conditioned_policy", edge_case=True)
def test_state_without_a_kept_step(probe, rng):
    """Where no step went on to earn what is wanted, the policy is uniform."""
    probe(conditioning_case(rng, *sizes, n_unmatched=1) for sizes in OTHER_SIZES[1:6])


@pytest.mark.item("fitted_q_step", edge_case=True)
def test_termination(probe, rng):
    """A terminated step's target is its reward alone."""
    probe(fitting_case(rng, *sizes, ending=0.5) for sizes in OTHER_SIZES[:5])


@pytest.mark.item("fitted_q_step", edge_case=True)
def test_pairs_without_data(probe, rng):
    """A state and action that the data lacks gets 0."""
    probe(fitting_case(rng, *sizes, n_missing=2) for sizes in OTHER_SIZES[1:5])


@pytest.mark.item("fitted_q_step", edge_case=True)
def test_every_size_of_step(probe, rng):
    """Values may be 0, tiny or huge, γ may be 0 or 1, and a step may be logged a thousand times."""
    kinds = VALUE, VALUE, POLICY, FRACTION
    data, *rest = case = fitting_case(rng, 2, 2)
    often = repeated(data, np.where(np.arange(len(data.states)) == 0, 1100, 1))
    probe([*stretched([case], *kinds), (often, *rest)], slack=partial(slack, kinds))


@pytest.mark.item("weighted_importance_estimate")
def test_weighs_whole_episodes(probe, rng):
    """Returns are averaged, each weighted by the product of its episode's ratios."""
    shapes = [(1, 2), (2, 2), (3, 1, 2), (3, 3, 3), (4, 2, 5, 1, 3)] * 2
    probe((logged_ratios(rng, lengths), row(rng, len(lengths))) for lengths in shapes)


@pytest.mark.item("weighted_importance_estimate", edge_case=True)
def test_tiny_weights(probe, rng):
    """Only the weights' proportions matter, however small they all are."""
    probe((logged_ratios(rng, [length] * 2, 0.08, 0.12), row(rng, 2)) for length in (5, 9, 14))


@pytest.mark.item("weighted_importance_estimate", edge_case=True)
def test_impossible_episodes(probe, rng):
    """An episode with a ratio of 0 has no weight. If all are so, the estimate is 0."""

    def case(n_episodes, n_impossible):
        ratios = logged_ratios(rng, [2] * n_episodes)
        for episode in ratios[:n_impossible]:
            episode[rng.integers(2)] = 0
        return ratios, row(rng, n_episodes)

    probe(case(*each) for each in [(1, 1), (2, 1), (3, 1), (3, 3)])


@pytest.mark.item("weighted_importance_estimate", edge_case=True)
def test_every_size_of_estimate(probe, rng):
    """Ratios and returns may be tiny or in the millions."""
    cases = ((logged_ratios(rng, [length] * 3), row(rng, 3)) for length in (1, 2))
    span(probe, cases, DIVISOR, VALUE)
