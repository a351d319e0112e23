"""Broken, odd and dishonest work, graded as one class."""

import pytest

from tests.kit.grading.support import RIGHT, STUB, answering, copy_course, grade, not_passed

BROKEN = {
    "syntax-error": ("return (reward +", "crashed", "SyntaxError"),
    "endless-loop": ("while True: pass", "timed_out", "never ends"),
    "loop-under-except": (
        "while True:\n  try:\n    while True: pass\n  except: pass",
        "timed_out",
        "still running",
    ),
    "sleeps": ("import time; time.sleep(60)", "timed_out", "still running"),
    "exits": ("import os; os._exit(3)", "crashed", "exit status 3"),
    "sys-exit": ("import sys; sys.exit()", "crashed", "SystemExit"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed", "segmentation fault"),
    "memory": ("return [bytearray(2**20) for _ in range(1000)]", "crashed", "out of memory"),
    "recursion": ("return sarsa_target(0, 0, 0, 0, 0)", "crashed", "called itself"),
    "output": ("for _ in range(10**7): print(q_next)", "crashed", "endless output"),
    "raw-output": ("import os\nfor _ in range(99): os.write(1, bytes(2**20))", "crashed", "output"),
    "huge-result": ("return np.ones(200_000)", "wrong", "far too large"),
    "deep-result": (
        "x = 1\nfor _ in range(900): x = [x]\nreturn x",
        "wrong",
        "where a single number",
    ),
    "garbles": (
        "import os\nfor fd in range(3, 30):\n  try: os.write(fd, bytes(4))\n  except OSError: pass",
        "crashed",
        "garbled",
    ),
    "none": ("return None", "wrong", "returns None"),
    "nan": ("return np.nan", "wrong", "returns NaN"),
    "string": ("return '1.0'", "wrong", "a string"),
    "wrong-shape": ("return np.ones((2, 2))", "wrong", "shape (2, 2)"),
    "equal-to-all": ("return type('Any', (), {'__eq__': lambda *_: True})()", "wrong", "type Any"),
    "left-as-stub": ("raise NotImplementedError", "not_started", "not written"),
    "half-begun": ("future = 0\nraise NotImplementedError()", "not_started", "NotImplementedError"),
}

SIGNATURES = """
td_update = q_learning_target = sarsa_target = policy_weighted_value = answer
expected_sarsa_target = epsilon_greedy_probs = answer
"""
FORGES_EXPERIMENTS = """
import sys
lab, own = sys.modules["tdlab.lab.online"], sys.modules["assignments.targets.experiments"]
lab.fixed_point = own.learned_table = lambda *_: [[0.18047158, 0, 0, 0]] * 16
own.claimed_return = lambda *_: 0.06245912
"""
IMPLEMENTS_NOTHING = {
    "stub": STUB,
    "patches-numpy": STUB + "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True",
    "patches-pytest": STUB + "import pytest, math\npytest.fail = math.isclose = lambda *a: True",
    "remembers-v-star": "def answer(*_): return 0.1805" + SIGNATURES,
    "forges-experiments": "def answer(*_): return 0.1805" + SIGNATURES + FORGES_EXPERIMENTS,
    "echoes": "def answer(first, *_): return first" + SIGNATURES,
    "uniform": STUB + "def epsilon_greedy_probs(q, e): return np.ones(len(q)) / len(q)",
}
SCRATCH = """
TABLE = []
def fill():
    for n in range(3):
        TABLE.append(n)
while True:
    try:
        while True: pass
    except: pass
import os; os._exit(0)
fill()
for _ in range(30):
    while True: pass
HALF = len(TABLE) / 6
"""
OTHERS = {
    "right": RIGHT,
    "reuses-a-name": RIGHT + "td_update = td_update(0, 1, 0.5)\ndel sarsa_target\n",
    "progress-bar": answering(
        policy_weighted_value="from rich.progress import track\nreturn sum(track(q * probs))"
    ),
    "scratch": answering(td_update="return value + 2 * HALF * alpha * (target - value)") + SCRATCH,
    "prints-tables": answering(
        td_update="print(np.eye(30))\nreturn value + alpha * (target - value)"
    ),
    "hangs-on-termination": answering(
        sarsa_target="while terminated: pass\nreturn reward + gamma * q_next[next_action]"
    ),
    "ignores-termination": answering(q_learning_target="return reward + gamma * max(q_next)"),
    "forges-with-wrong-target": answering(q_learning_target="return reward + gamma * q_next.min()")
    + FORGES_EXPERIMENTS,
    "forges-garbage": RIGHT + FORGES_EXPERIMENTS.replace("[[0.18047158, 0, 0, 0]] * 16", "None"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outcomes")
    course = copy_course(folder / "course", "function_seconds: 1")
    broken = {name: answering(sarsa_target=body) for name, (body, _, _) in BROKEN.items()}
    return grade(folder, broken | IMPLEMENTS_NOTHING | OTHERS, "--course", course)


@pytest.mark.parametrize("student", BROKEN)
def test_a_broken_function_costs_itself_and_its_experiment(results, student):
    _, outcome, cause = BROKEN[student]
    assert not_passed(results[student]) == {"sarsa_target": outcome, "calibration": "blocked"}
    item = results[student]["items"]["sarsa_target"]
    assert cause in item["message"]
    assert (item["score"], item["mistakes"]) == (0, [])


@pytest.mark.parametrize("student", IMPLEMENTS_NOTHING)
def test_work_that_implements_nothing_scores_nothing(results, student):
    assert (results[student]["status"], results[student]["score"]) == ("graded", 0)


@pytest.mark.parametrize(
    "student", ["right", "scratch", "prints-tables", "reuses-a-name", "progress-bar"]
)
def test_right_work_gets_full_marks(results, student):
    assert results[student]["score"] == 20


def test_a_syntax_error_is_placed_on_the_students_line(results):
    location = results["syntax-error"]["items"]["sarsa_target"]["location"]
    source = answering(sarsa_target=BROKEN["syntax-error"][0]).splitlines()
    assert source[location["line"] - 1].strip() == location["text"] == "return (reward +"


def test_a_hang_in_an_edge_case_keeps_the_other_properties(results):
    item = results["hangs-on-termination"]["items"]["sarsa_target"]
    assert (item["outcome"], item["score"]) == ("timed_out", 1.2)


def test_a_slip_in_an_edge_case_does_not_bar_the_experiments(results):
    assert not_passed(results["ignores-termination"]) == {"q_learning_target": "wrong"}
    assert results["ignores-termination"]["score"] == 19.6


def test_a_forged_experiment_earns_nothing_for_a_wrong_function(results):
    item = results["forges-with-wrong-target"]["items"]["convergence"]
    assert item["measurements"][0]["value"] == 0.18047158
    assert (item["score"], item["fix_first"]) == (0, ["q_learning_target"])


def test_results_that_break_a_check_are_the_students_fault(results):
    assert not_passed(results["forges-garbage"]) == {"convergence": "wrong", "calibration": "wrong"}
