"""Statements that fail or never end, and where the student is then sent."""

import json

import pytest

from tests.kit.grading.support import (
    RIGHT,
    answering,
    copy_course,
    grade,
    not_passed,
    read,
    tdlab,
)

USES_K = answering(td_update="return value + K * alpha * (target - value)")
USES_MAX = answering(q_learning_target="return reward + (0 if terminated else gamma * max(q_next))")
SOURCES = {
    "endless-demos": USES_K + "K = 1\n" + 40 * "while td_update(0, 1, 1): K = 1\n",
    "endless-loops": USES_K + "K = 1\n" + 40 * "while K: K = 1\n",
    "exits": USES_K + "import os\nK = 1\n" + 25 * "os._exit(0)\n",
    "slow-constant": USES_K + "import time\nK = time.sleep(1.2) or 1\n",
    "endless-constant": USES_K + "import time\nK = time.sleep(60)\n",
    "misspelt-import": RIGHT.replace("import numpy as np", "import nump as np"),
    "broken-helper": USES_K + "def half(:\n    return 0.5\nK = 2 * half()\n",
    "rebinds-max": USES_MAX + "max = np.max([1.0, 2.0])\n",
    "deletes": USES_K + "K = 1\ndel K\n",
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loading")
    course = copy_course(folder / "course", "experiment_seconds: 3, statement_seconds: 0.1")
    return grade(folder, SOURCES, "--course", course)


@pytest.mark.parametrize("student", ["endless-demos", "endless-loops", "exits", "slow-constant"])
def test_the_exercises_are_still_graded(results, student):
    assert results[student]["score"] == 20
    assert bool(results[student]["code_notes"]) == (student != "slow-constant")


@pytest.mark.parametrize(
    ("student", "item", "line", "cause"),
    [
        ("endless-constant", "td_update", "K = time.sleep(60)", "still running after 3 s"),
        ("misspelt-import", "q_learning_target", "import nump as np", "No module named 'nump'"),
        ("broken-helper", "td_update", "def half(:", "SyntaxError"),
        ("rebinds-max", "q_learning_target", "max = np.max([1.0, 2.0])", "It uses `max`"),
        ("deletes", "td_update", "del K", "deletes"),
    ],
)
def test_the_feedback_points_at_the_cause(results, student, item, line, cause):
    found = results[student]["items"][item]
    assert (found["outcome"], found["location"]["text"]) == ("crashed", line)
    assert cause in found["message"]


def test_an_answer_in_a_markdown_cell_is_pointed_out(tmp_path):
    answer = "Mine:\n```python\ndef sarsa_target(reward, q, action, gamma, end):\n    return 0\n```"
    cells = [("code", answering(sarsa_target="raise NotImplementedError")), ("markdown", answer)]
    notebook = {"cells": [{"cell_type": kind, "source": source} for kind, source in cells]}
    (tmp_path / "class/s").mkdir(parents=True)
    (tmp_path / "class/s/targets.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    assert tdlab("grade", "class", "--out", "out", cwd=tmp_path).returncode == 0
    result = read(tmp_path / "out")["s"]
    assert not_passed(result) == {"sarsa_target": "not_started", "calibration": "blocked"}
    item = result["items"]["sarsa_target"]
    assert "Markdown" in item["message"]
    assert (item["location"]["cell"], item["location"]["line"]) == (2, 3)
