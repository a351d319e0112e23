"""Which statements run. Plain Python is the oracle for what an exercise then gives."""

import contextlib
import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdlab.records.submission import Cell, Code
from tdlab.run.loader import StudentCode
from tdlab.run.protocol import Load, LoadTerms

TERMS = LoadTerms(["answer", "other"], [], [], None)
START = "import numpy as np\na, b, c = [1], [2], [3]\nn = m = 1\ndef other(x): return x + 1\n"
# X and Y are lists, N and M numbers, and F and G functions.
STATEMENTS = [
    "X = [N]",
    "X = Y",
    "X = Y[:]",
    "X = [each + N for each in Y]",
    "X, Y = Y, X",
    "X += [N]",
    "X[0] = N",
    "X[0] += M",
    "X.append(N)",
    "X.extend(Y[:2])",
    "X.reverse()",
    "list.append(X, N)",
    "N = X.pop() if len(X) > 1 else 0",
    "N = sum(X)",
    "N = int(np.sum(X))",
    "N += M",
    "N = other(M)",
    "N = F()",
    "F()",
    "print(N := M + 1)",
    "print(X, other(N))",
    "for N in range(3): X.append(N)",
    "for N in range(3): X.append(other(N))",
    "for N in range(M % 3): pass",
    "for each in (X, Y): each.append(N)",
    "while N < 3: N += 1",
    "if N > 1: X = Y",
    "if N > 1:\n    M = 5\nelse:\n    X.append(M)",
    "try:\n    import no_such_library\nexcept ImportError:\n    N = 7",
    "match X:\n    case [N, *_]: pass",
    "box = {'k': X}\nbox['k'].append(N)",
    "def F(): return N",
    "def F(kept=X): return sum(kept)",
    "def F():\n    X.append(M)\n    return len(X)",
    "def F():\n    global N\n    N = M + 1\n    return 0",
    "def F():\n    mine = X\n    mine.append(4)\n    return 0",
    "F = lambda: X[0]",
    "F = G",
    "def make(v):\n    return lambda: v[0] + M\nF = make(X)",
    "def fill(v, k):\n    v.append(k)\nfill(X, N)",
    "def fill(v):\n    v[0] = other(N)\n    return v\nY = fill(X)",
    "def enrol(h):\n    X.append(9)\n    return h\n@enrol\ndef F(): return 2",
    "class K:\n    v = X\n    def go(self): self.v.append(N)\nK().go()",
    "class K:\n    def __init__(self, v): self.v = v\nk = K(X)\nk.v.append(M)",
    "globals()['N'] = M + 2",
    "exec('N = M + 3')",
    "N = eval('M + 1')",
    "list(map(lambda v: X.append(v), [N]))",
]
RESULTS = ["X", "N", "F()", "(X, N)", "globals()['N']"]


@st.composite
def filled(draw, templates):
    text = draw(st.sampled_from(templates))
    for holes, names in (("XY", "abc"), ("NM", "nm"), ("FG", "fg")):
        for hole, name in zip(holes, draw(st.permutations(names)), strict=False):
            text = text.replace(hole, name)
    return text


def loaded(source, helpers=None, cell=None):
    """The namespace, and the lines that ran."""
    ran = []
    code = Code("work.py", [Cell(source, cell)], helpers or {})
    student = StudentCode(Load(code, TERMS), lambda each: ran.append(each.location.text))
    with contextlib.redirect_stdout(io.StringIO()):
        assert student.load().notes == []
    return student.namespace, ran


@settings(max_examples=800, derandomize=True, deadline=None, database=None)
@given(st.lists(filled(STATEMENTS), max_size=9), filled(RESULTS), st.integers(0, 9))
def test_an_exercise_gives_what_it_gives_in_python(statements, result, place):
    statements.insert(place, f"def answer(): return {result}")
    source = START + "f = g = lambda: 0\n" + "\n".join(statements)
    python = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(source, python)
    assert loaded(source)[0]["answer"]() == python["answer"](), source


ANSWER = """
import logging
import numpy as np
GAMMA = 0.9
rng, history, log = np.random.default_rng(0), [], logging.getLogger("work")
TABLE = []
for i in range(3): TABLE.append(i)
def answer(alpha=0.1, choose=None):
    q = GAMMA * alpha * TABLE[2] + 0 * rng.random()
    history.append(q)
    log.info(q)
    return q
"""
DEMOS = [
    "q = answer()",
    "while True: pass",
    "for i in range(10**9): x = np.random.rand() * GAMMA",
    "for alpha in (0.1, 0.2): print(answer(alpha), TABLE)",
    "for seed in range(9): np.random.seed(seed); history.clear(); answer()",
    "answer(GAMMA, lambda row: rng.integers(4))",
    "def main():\n    log.info('go')\n    answer(TABLE[0])\nmain()",
    "def simulate():\n    np.random.seed(0)\n    while True: pass\nsimulate()",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "import time\ntime.sleep(600)",
    "name = input()",
    "import os\nq = answer()\nos.remove(str(q))",
    "if __name__ == '__main__':\n    GAMMA = answer()",
    "from tdlab.notebook import Tutor\ntutor = Tutor('sums')\ntutor.check()",
]


@pytest.mark.parametrize("demo", DEMOS)
def test_a_demo_is_left_alone(demo):
    assert loaded(ANSWER + demo)[1] == loaded(ANSWER)[1]


def test_a_notebook_is_the_main_program(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", None)
    source = "K = 1\ndef answer(): return K\nif __name__ == '__main__':\n    K = 2"
    assert loaded(source, cell=1)[0]["answer"]() == 2


@pytest.mark.parametrize(
    "source",
    [
        "from own_tools import *\ndef answer(): return scale()",
        "from own_tools import scale as answer",
        "from . import own_tools\nanswer = own_tools.scale",
        "import own_tools\nown_tools.K = 3\ndef answer(): return own_tools.scale() * 2",
        "from own_kit.inner import twice\ndef answer(): return twice(3)",
    ],
)
def test_a_helper_is_loaded_without_its_demos(source):
    helpers = {
        "own_kit.inner": "from .more import TWO\ndef twice(x): return TWO * x",
        "own_kit.more": "TWO = 2\nwhile True: pass",
        "own_tools": "K = 0\nfor k in range(4): K += k\ndef scale(): return K\nwhile True: pass",
    }
    assert loaded(source, helpers)[0]["answer"]() == 6
