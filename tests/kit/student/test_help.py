"""`hint`, `plot` and `submit`."""

import zipfile

import yaml

from tests.kit.grading.support import RIGHT, STUB, answering, not_passed, read, tdlab
from tests.kit.student.support import USES_MAX, fill_notebook, flat, succeed, write


def test_hints_come_one_at_a_time_for_the_first_thing_to_fix(handout):
    write(handout, USES_MAX)
    hints = yaml.safe_load((handout / "assignments/targets/hints.yaml").read_bytes())
    first, second, *_ = map(flat, hints["sarsa_target"])
    shown = flat(succeed("hint", cwd=handout))
    assert first in shown
    assert second not in shown
    assert second in flat(succeed("hint", "sarsa_target", cwd=handout))
    assert "Hint 1 of" in succeed("hint", "targets", "td_update", cwd=handout)
    assert "no assignment or function 'sarsa'" in tdlab("hint", "sarsa", cwd=handout).stderr


def test_plots_survive_scratch_work_and_say_what_they_need(handout):
    plots = """
from tdlab.lab.plots import new_figure

def steps(td_update):
    '''One step.'''
    figure, (axes,) = new_figure("Steps")
    axes.plot([0, td_update(0.0, 1.0, 0.5)])
    return figure

def later(sarsa_target, q_learning_target): ...

def unlucky(td_update):
    td_update("a", 1, 1)

PLOTS = [later, unlucky, steps]
"""
    write(handout, plots, "plots.py")
    scratch = "print('noise')\nopen('litter', 'w')\ninput()\nimport os\nos._exit(3)\n"
    source = STUB.replace("raise NotImplementedError\n", "return value + alpha\n", 1)
    write(handout, source.replace("raise NotImplementedError\n", "while True: pass\n", 1) + scratch)
    shown = flat(succeed("plot", cwd=handout))
    assert "later It needs a working sarsa_target, q_learning_target." in shown
    assert "unlucky It could not be drawn: TypeError" in shown
    assert "One step. It uses your td_update, which is not right yet." in shown
    assert "noise" not in shown
    assert not list(handout.rglob("litter"))
    assert (handout / "plots/targets/steps.png").read_bytes().startswith(b"\x89PNG")


def packed(handout):
    with zipfile.ZipFile(handout / "submit/targets.zip") as archive:
        return archive.namelist()


def test_submit_packs_the_notebook_and_warns(handout):
    fill_notebook(handout, USES_MAX)
    shown = flat(succeed("submit", cwd=handout))
    assert "will not get full marks: ✗ sarsa_target" in shown
    assert packed(handout) == ["targets.ipynb", "handout.version"]


def test_submit_packs_the_helpers_that_the_work_imports(handout, small_course, tmp_path):
    write(handout, "def mix(a, b, t):\n    return (1 - t) * a + t * b\n", "tools.py")
    write(handout, "print('unused')", "scratch.py")
    write(
        handout, "from tools import mix\n" + answering(td_update="return mix(value, target, alpha)")
    )
    assert "Every visible check passes" in succeed("submit", "targets", cwd=handout)
    assert packed(handout) == ["targets.py", "tools.py", "handout.version"]
    (tmp_path / "class").mkdir()
    (handout / "submit").rename(tmp_path / "class/s1")
    succeed("grade", "class", "--out", "out", "--course", small_course, cwd=tmp_path)
    assert not_passed(read(tmp_path / "out")["s1"]) == {}


def test_a_stub_never_replaces_packed_work(handout):
    write(handout, RIGHT)
    succeed("submit", cwd=handout)
    before = (handout / "submit/targets.zip").read_bytes()
    write(handout, STUB)
    assert "has no answers yet" in tdlab("submit", cwd=handout).stderr
    assert (handout / "submit/targets.zip").read_bytes() == before


def test_no_hint_is_offered_where_there_is_none(handout):
    assert "tdlab hint" in tdlab("check", cwd=handout).stdout
    (handout / "assignments/targets/hints.yaml").unlink()
    shown = tdlab("check", cwd=handout).stdout
    assert "Next: td_update" in shown and "Hint" not in shown
    assert "There are no hints for td_update" in tdlab("hint", cwd=handout).stderr
