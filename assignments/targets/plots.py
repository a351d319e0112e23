"""The plots of `targets`. Each is drawn from the functions that its parameters name."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from assignments.targets.experiments import EPSILON, GAMMA, behaviour_return, claimed_return
from tdlab.lab.environment import TableEnv
from tdlab.lab.exact import optimal_return
from tdlab.lab.mdp import frozen_lake
from tdlab.lab.online import Function, Method, epsilon_greedy_from, fixed_point, learn
from tdlab.lab.plots import GREY, METHOD_COLOURS, draw_lake, line_of, mark_truth, new_figure
from tdlab.run.at_once import at_once

NAMES: dict[Method, str] = {
    "q_learning": "Q-learning",
    "sarsa": "SARSA",
    "expected_sarsa": "Expected SARSA",
}
EPISODES = 6000


def value_grids(
    q_learning_target: Function, sarsa_target: Function, epsilon_greedy_probs: Function
) -> Figure:
    """The values and greedy actions that your Q-learning and SARSA targets settle on."""
    figure, panels = new_figure("FrozenLake: the best action of each state, and its value", 2)
    for axes, method, target in zip(panels, NAMES, (q_learning_target, sarsa_target), strict=False):
        q = fixed_point(frozen_lake(), GAMMA, method, target, epsilon_greedy_probs, EPSILON)
        image = draw_lake(axes, q, highest=0.75)
        axes.set_title(NAMES[method])
    figure.colorbar(image, ax=panels, label="Value of the best action")
    return figure


def start_values(
    method: Method, target: Function, td_update: Function, epsilon_greedy_probs: Function
) -> list[float]:
    """The largest value in the start state, after each episode of one run."""
    behave = epsilon_greedy_from(epsilon_greedy_probs, EPSILON, seed=0)
    tables = learn(TableEnv(frozen_lake(), seed=0), method, target, td_update, behave, GAMMA)
    return [max(next(tables)[0].tolist()) for _ in range(EPISODES)]


def learning_curves(
    td_update: Function,
    q_learning_target: Function,
    sarsa_target: Function,
    epsilon_greedy_probs: Function,
) -> Figure:
    """Both behave ε-greedily. Q-learning heads for V*, and SARSA for the value of exploring."""
    lake = frozen_lake()
    figure, (axes,) = new_figure("Learning on FrozenLake, with ε = 0.3")
    episodes = np.arange(1, EPISODES + 1)
    runs = [
        partial(start_values, method, target, td_update, epsilon_greedy_probs)
        for method, target in zip(NAMES, (q_learning_target, sarsa_target), strict=False)
    ]
    for values, method in zip(at_once(runs), NAMES, strict=False):
        axes.plot(episodes[::20], values[::20], **line_of(NAMES[method]))
    mark_truth(axes, optimal_return(lake, GAMMA), "V*")
    mark_truth(axes, optimal_return(lake, GAMMA, EPSILON), "The best ε-greedy policy", "-.")
    axes.set(xlabel="Episode", ylabel="Largest value in the start state")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def claimed_and_earned(
    q_learning_target: Function,
    sarsa_target: Function,
    expected_sarsa_target: Function,
    epsilon_greedy_probs: Function,
    policy_weighted_value: Function,
) -> Figure:
    """What each settled table claims for its ε-greedy behaviour, and what that behaviour earns."""
    lake = frozen_lake()
    tables = [
        fixed_point(lake, GAMMA, method, target, epsilon_greedy_probs, EPSILON)
        for method, target in zip(
            NAMES, (q_learning_target, sarsa_target, expected_sarsa_target), strict=True
        )
    ]
    claimed = [claimed_return(q, epsilon_greedy_probs, policy_weighted_value) for q in tables]
    earned = [behaviour_return(lake, q, GAMMA) for q in tables]
    figure, (axes,) = new_figure("Claimed and earned return on FrozenLake, with ε = 0.3")
    places = np.arange(len(tables))
    colours = [METHOD_COLOURS[name] for name in NAMES.values()]
    for bars in (
        axes.bar(places - 0.2, claimed, 0.36, color="white", edgecolor=colours, linewidth=2),
        axes.bar(places + 0.2, earned, 0.36, color=colours),
    ):
        axes.bar_label(bars, fmt="%.3f", label_type="edge", padding=6)
    mark_truth(axes, optimal_return(lake, GAMMA), "V*")
    axes.set_xticks(places, list(NAMES.values()))
    axes.set(xlabel="Method", ylabel="Discounted return from the start")
    axes.margins(y=0.12)
    keys = [
        Patch(facecolor="white", edgecolor=GREY, linewidth=2, label="The table claims"),
        Patch(color=GREY, label="The behaviour earns"),
    ]
    figure.legend(handles=[*keys, *axes.lines], loc="outside lower center", ncols=3, frameon=False)
    return figure


PLOTS = [value_grids, learning_curves, claimed_and_earned]
