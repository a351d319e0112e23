"""Reproduce section 15.6 of *Dive into Deep Learning* from the solutions, beside its figures.

    python benchmarks/book.py

It follows the published protocol draw for draw, in-place passes included, so it takes minutes.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import Any

import gymnasium
import numpy as np

from tdlab.lab import exact
from tdlab.lab.datasets import Episodes
from tdlab.lab.mdp import Floats, frozen_lake
from tdlab.lab.online import Method, learn
from tdlab.records.course import find_course
from tdlab.staff.build.solution import Solution

GAMMA, EPSILON, KAPPA, ALPHA = 0.95, 0.3, 0.1, 0.2
EPISODES, DATASETS, LOGGED_EPISODES, PASSES = 8000, 15, 500, 200


def solutions(assignment: str) -> dict[str, Any]:
    course = find_course()
    return Solution(course, course.assignment(assignment)).namespace


def seeded_lake(seed: int) -> tuple[Any, np.random.Generator]:
    env = gymnasium.make("FrozenLake-v1")
    env.reset(seed=seed)
    return env, np.random.default_rng(seed)


def online_table(method: Method) -> Floats:
    env, rng = seeded_lake(0)
    targets = solutions("targets")

    def behave(row: Floats) -> tuple[int, None]:
        if rng.random() < EPSILON:
            return int(rng.integers(4)), None
        return int(rng.choice(np.flatnonzero(row == row.max()))), None

    tables = learn(env, method, targets[f"{method}_target"], targets["td_update"], behave, GAMMA)
    return next(islice(tables, EPISODES - 1, None))


def online_claim(q: Floats) -> float:
    targets = solutions("targets")
    probs = targets["epsilon_greedy_probs"](q[0], EPSILON)
    return float(targets["policy_weighted_value"](q[0], probs))


def logged_dataset(seed: int) -> Episodes:
    env, rng = seeded_lake(seed)
    steps = []
    for _ in range(LOGGED_EPISODES):
        (state, _), time, over = env.reset(), 0, False
        while not over:
            action = int(rng.integers(4))
            next_state, reward, terminated, truncated, _ = env.step(action)
            steps.append((state, action, float(reward), next_state, terminated, time))
            state, time, over = next_state, time + 1, terminated or truncated
    return Episodes(16, 4, *map(np.array, zip(*steps, strict=True)))


def offline_arms(seed: int) -> list[tuple[float, float]]:
    """The promise and the exact return of the naive, the pessimistic and the cloning arm."""
    offline, data = solutions("offline"), logged_dataset(seed)
    counts = offline["visit_counts"](data)
    arms = []
    for kappa in (0.0, KAPPA):
        shuffle = np.random.default_rng(0)
        orders = [shuffle.permutation(len(data.states)) for _ in range(PASSES)]
        penalty = offline["pessimistic_penalty"](counts, kappa)
        q = offline["offline_q_learning"](data, penalty, 0.0, GAMMA, ALPHA, orders)
        promise = offline["pessimistic_values"](q, penalty, 0.0)[0]
        arms.append((promise, exact.greedy_policy(np.maximum(q - penalty, 0))))
    arms.append((data.mean_return(GAMMA), offline["clone_policy"](counts)))
    return [
        (promise, exact.earned_return(frozen_lake(), policy, GAMMA)) for promise, policy in arms
    ]


def success_rate(q: Floats) -> float:
    """The greedy policy's exact chance of reaching the goal within the step limit."""
    lake, values = frozen_lake(), np.zeros(16)
    for _ in range(lake.step_limit or 0):
        values = exact.backup(lake, values, 1.0)[np.arange(16), q.argmax(axis=1)]
    return float(values[0])


def print_online() -> None:
    lake = frozen_lake()
    q_learning, sarsa = online_table("q_learning"), online_table("sarsa")

    def earned(q: Floats) -> float:
        policy = exact.blend(exact.greedy_policy(q), exact.uniform_policy(lake), EPSILON)
        return exact.earned_return(lake, policy, GAMMA)

    print("| Online, 8,000 episodes | Ours | The book's |\n|---|---|---|")
    for label, ours, published in (
        ("Q-learning's largest start value", q_learning[0].max(), "0.182"),
        ("Q-learning's policy-weighted claim", online_claim(q_learning), "0.180"),
        ("SARSA's policy-weighted claim", online_claim(sarsa), "0.061"),
        ("What Q-learning's behaviour earns", earned(q_learning), "0.061, sampled"),
        ("What SARSA's behaviour earns", earned(sarsa), "0.070, sampled"),
        ("Success of Q-learning's greedy policy", success_rate(q_learning), "0.725, sampled"),
        ("Success of SARSA's greedy policy", success_rate(sarsa), "0.741, sampled"),
    ):
        print(f"| {label} | {ours:.3f} | {published} |", flush=True)


def print_offline() -> None:
    with ProcessPoolExecutor() as pool:
        results = np.array(list(pool.map(offline_arms, range(DATASETS))))
    v_star = exact.optimal_return(frozen_lake(), GAMMA)
    print("\n| Offline, 15 datasets | Promise: median (range) | Above V* | Median return |")
    print("|---|---|---|---|")
    for (promises, returns), (arm, published) in zip(
        results.transpose(1, 2, 0),
        (
            ("Naive", "0.274 (0.185 to 0.388) | 15 | 0.097, sampled"),
            ("Pessimistic", "0.121 (0.035 to 0.225) | 2 | 0.080, sampled"),
            ("Clone", "0.007 | 0 | 0.008, sampled"),
        ),
        strict=True,
    ):
        spread = f"{np.median(promises):.3f} ({promises.min():.3f} to {promises.max():.3f})"
        print(
            f"| {arm}, ours | {spread} | {np.sum(promises > v_star)} | {np.median(returns):.3f} |"
        )
        print(f"| {arm}, the book's | {published} |")


if __name__ == "__main__":
    print_online()
    print_offline()
