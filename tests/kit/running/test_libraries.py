"""Libraries that a course offers, and what the grading machine lacks."""

import os
import shutil
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

from tests.kit.grading.support import (
    RIGHT,
    TDLAB,
    answering,
    copy_course,
    grade,
    not_passed,
    read,
    tdlab,
    write_class,
)
from tests.kit.student.support import checked, succeed, write

USES_SCIPY = answering(
    policy_weighted_value="from scipy.linalg import blas\nreturn blas.ddot(q, probs)"
)


def test_check_says_that_a_library_is_not_offered_though_grading_allows_it(handout, tmp_path):
    write(handout, USES_SCIPY)
    assert "does not offer scipy" in checked(handout)["items"]["policy_weighted_value"]["message"]
    write(handout, RIGHT + "import scipy.stats\nprint(scipy.stats.norm.cdf(0))")
    assert checked(handout)["score"] == 20
    assert grade(tmp_path, {"s": USES_SCIPY})["s"]["score"] == 20


def test_an_offered_library_reaches_the_handout_and_gradescope(course, tmp_path):
    with (course / "course.yaml").open("a", encoding="utf-8") as settings:
        settings.write("libraries: ['scipy>=1.10', import-linter]\n")
    succeed("release", "--out", tmp_path / "handout", cwd=course)
    for name in ("pyproject.toml", "README.md"):
        assert "scipy>=1.10" in (tmp_path / "handout" / name).read_text(encoding="utf-8")
    by_another_name = "import importlinter\n    from scipy"
    write(tmp_path / "handout", USES_SCIPY.replace("from scipy", by_another_name))
    assert checked(tmp_path / "handout")["score"] == 20
    succeed("export", "gradescope", "--assignment", "targets", "--out", "a.zip", cwd=course)
    with zipfile.ZipFile(course / "a.zip") as archive:
        assert "scipy>=1.10" in archive.read("requirements.txt").decode().split()


def test_a_missing_library_is_listed_and_a_changed_one_regrades(tmp_path):
    (libraries := tmp_path / "libraries").mkdir()
    uses = answering(td_update="return value + steps.SCALE * alpha * (target - value)")
    sources = {"uses": uses + "import steps", "only-imports": RIGHT + "import steps"}
    options = {"env": os.environ | {"PYTHONPATH": str(libraries)}}
    results = grade(tmp_path, sources, **options)
    assert [results[name]["lacking"] for name in sources] == [["the library steps"], []]
    for scale, is_right in (("2", False), ("1.0", True)):
        (libraries / "steps.py").write_text(f"SCALE = {scale}", encoding="utf-8")
        result = grade(tmp_path, sources, **options)["uses"]
        assert (result["score"] == 20, result["lacking"]) == (is_right, [])


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="this Python has template strings")
def test_newer_syntax_is_told_from_a_slip(tmp_path):
    source = answering(td_update="return t'{value}'", sarsa_target="return (1 +")
    result = grade(tmp_path, {"s": source})["s"]
    assert result["lacking"] == ["a newer Python (3.14 or later)"]
    assert "newer Python" in result["items"]["td_update"]["message"]
    assert "newer Python" not in result["items"]["sarsa_target"]["message"]


@pytest.mark.skipif(not shutil.which("unshare") or os.geteuid(), reason="mounting takes root")
def test_a_full_disk_is_an_error_and_no_mark(tmp_path):
    saves = "np.save('q.npy', np.ones(2**17 * (alpha > 0.8)))\n"
    forges = "raise OSError(28, 'No space left on device')"
    sources = {
        "saves": answering(td_update=saves + "return value + alpha * (target - value)"),
        "right": RIGHT,
    }
    write_class(tmp_path / "class", sources)
    (small := tmp_path / "small").mkdir()
    mounting = 'mount -t tmpfs -o size=256k none "$TMPDIR" && exec "$@"'
    command = ["unshare", "--mount", "sh", "-c", mounting, "sh", *TDLAB]
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(small)}}
    assert tdlab("grade", "class", "--out", "out", command=command, **options).returncode == 1
    results = read(tmp_path / "out")
    assert (results["saves"]["status"], results["saves"]["score"]) == ("error", None)
    assert "no room" in results["saves"]["reason"]
    assert results["right"]["score"] == 20
    results = grade(tmp_path, sources | {"forges": answering(td_update=forges)})
    assert results["saves"]["score"] == 20
    assert not_passed(results["forges"])["td_update"] == "crashed"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not say who ended a process")
def test_a_worker_that_the_system_kills_is_an_error(tmp_path):
    course = copy_course(tmp_path / "course", "function_seconds: 300")
    waits = "import os, time\nopen(f'{os.getpid()}.pid', 'w').close()\ntime.sleep(120)"
    write_class(tmp_path / "class", {"s": answering(td_update=waits)})
    command = [*TDLAB, "grade", "class", "--out", "out", "--course", course]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with psutil.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None and not (found := list(tmp_path.glob("tdlab-*/work/*.pid"))):
            time.sleep(0.05)
        (worker,) = [
            each for each in run.children(recursive=True) if each.pid == int(found[0].stem)
        ]
        worker.kill()
    assert read(tmp_path / "out")["s"]["status"] == "error"
