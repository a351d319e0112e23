"""Temporal-difference targets.

Replace each `raise NotImplementedError` with your answer, and run `tdlab check targets`.

A row holds one value for each action of a state, as a NumPy array of any length. Never change
an array that you are given. Any numerically right result will do: a Python or NumPy number,
an array or a list.
"""

import numpy as np
from numpy.typing import NDArray

Row = NDArray[np.float64]


def td_update(value: float, target: float, alpha: float) -> float:
    """Return `value` moved the fraction `alpha` of the way to `target`.

    `alpha` is the step size, from 0 (stay) to 1 (go all the way).

    >>> td_update(2.0, 6.0, 0.25)
    3.0
    """
    # YOUR CODE HERE
    raise NotImplementedError


def q_learning_target(reward: float, q_next: Row, gamma: float, terminated: bool) -> float:
    """Return the reward plus the discounted value of the best action in the next state.

    `q_next` is the next state's row; its values may all be negative. When `terminated` is true
    the episode has no future and only the reward counts, whatever `q_next` holds.

    >>> float(q_learning_target(1.0, np.array([2.0, 6.0, 4.0]), 0.5, False))
    4.0
    """
    # YOUR CODE HERE
    raise NotImplementedError


def sarsa_target(
    reward: float, q_next: Row, next_action: int, gamma: float, terminated: bool
) -> float:
    """Return the reward plus the discounted value of the action that the agent takes next.

    `next_action` is an index into `q_next`. When `terminated` is true only the reward counts,
    whatever `q_next` holds.

    >>> float(sarsa_target(1.0, np.array([2.0, 6.0, 4.0]), 2, 0.5, False))
    3.0
    """
    # YOUR CODE HERE
    raise NotImplementedError


def epsilon_greedy_probs(q: Row, epsilon: float) -> Row:
    """Return the probability of each action under an ε-greedy policy on the row `q`.

    `epsilon`, from 0 to 1, is spread evenly over all the actions, the greedy ones included.
    The rest goes to the action of highest value; actions tied for highest share it equally.

    >>> np.round(epsilon_greedy_probs(np.array([2.0, 6.0, 4.0]), 0.3), 2).tolist()
    [0.1, 0.8, 0.1]
    """
    # YOUR CODE HERE
    raise NotImplementedError


def policy_weighted_value(q: Row, probs: Row) -> float:
    """Return a state's expected value when its action is drawn with the probabilities `probs`.

    `probs` has one entry for each entry of `q`, and sums to 1.

    >>> float(policy_weighted_value(np.array([2.0, 6.0]), np.array([0.75, 0.25])))
    3.0
    """
    # YOUR CODE HERE
    raise NotImplementedError


def expected_sarsa_target(
    reward: float, q_next: Row, probs_next: Row, gamma: float, terminated: bool
) -> float:
    """Return the reward plus the discounted value of the next state under a policy.

    `probs_next` gives the policy's probability of each action in the next state. When
    `terminated` is true only the reward counts, whatever `q_next` holds.

    >>> probs = np.array([0.75, 0.25])
    >>> float(expected_sarsa_target(1.0, np.array([2.0, 6.0]), probs, 0.5, False))
    2.5
    """
    # YOUR CODE HERE
    raise NotImplementedError
