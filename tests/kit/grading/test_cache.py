"""What `verify` and `release` keep: never a stale result, and no more work than an edit needs."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from tdlab.records.course import load_course
from tdlab.records.errors import UserError
from tdlab.staff.build import cache
from tdlab.staff.build.handout import build_parts, handout_of
from tdlab.staff.build.inputs import Inputs
from tdlab.staff.build.verify import verify
from tests.kit.grading.support import TDLAB, edit, tdlab
from tests.kit.small import BLEND, HIDDEN_CHECKS, SEED, copy_course

SOLUTION, MISTAKES = "solutions/fares/fares.py", "solutions/fares/mistakes.yaml"
VISIBLE_CHECKS, LESSON = "assignments/fares/test_fares.py", "assignments/fares/lesson.md"
STYLE, DRIVERS = "solutions/fares/styles/plain_lists.py", "assignments/fares/experiments.py"
# In `fares`: the key, then 2 right answers, the stub and 3 wrong ones, under each kind of check.
ALL_ERRANDS = 1 + 2 * 6


def verified(root, name="fares", meanwhile=lambda done: None):
    """Its problems, and how many errands the judges were given."""
    course, totals = load_course(root), [0]

    def on_progress(done, total):
        totals.append(total)
        meanwhile(done)

    [found] = verify(course, course.select(name), 2, on_progress)
    return "\n".join(found.problems), totals[-1]


def handout(root):
    course = load_course(root)
    return handout_of(course, build_parts(course, course.select("fares")))


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proved")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        assert verified(copy_course(folder / "course")) == ("", ALL_ERRANDS)
    return folder


@pytest.fixture
def root(proved, tmp_path, monkeypatch):
    """A course whose `fares` is known to be sound."""
    shutil.copytree(proved, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "course"


@pytest.fixture
def entries(root):
    return root.parent / "cache/tdlab/built"


@pytest.mark.parametrize(
    ("path", "old", "new", "problem"),
    [
        (SOLUTION, "+ share *", "+ min(share, 0.8) *", "plain_lists.py: blend is wrong"),
        (SOLUTION, "Return the fee", "Give the fee", "is missing or out of date"),
        (MISTAKES, '"if False"', '"if bool(is_free)"', "never-free in fare: no check catches it"),
        (
            "solutions/mistakes.yaml",
            '{"gamma * future": "future"}',
            '{"fee +": "0 + fee +"}',
            "fading-missing in fare: no check catches it",
        ),
        (STYLE, "price * number", "price + number", "plain_lists.py: takings is wrong"),
        (HIDDEN_CHECKS, "YEARS = 20", "YEARS = 2", "hidden checks: The check test_fares.py::"),
        (VISIBLE_CHECKS, "def test_a_free", "def a_free", "visible checks, never-free in fare"),
        (DRIVERS, "fare(0.5", "fare(0.6", "test_season is faulty"),
        (LESSON, "Write the", "![](gone.png) Write the", "gone.png, which is missing"),
        (LESSON, "Write the", f"`{BLEND}` Write the", "holds code from blend"),
        ("solutions/fares/written.yaml", "  rubric:", "  rubrik:", "unknown field `rubrik`"),
        ("solutions/fares/variants.yaml", "never-free: 1", "never-free: 2", "has lost 1 wrong"),
        ("practice/fares/questions.yaml", "topic: rides", "topic: walks", "has the topic walks"),
    ],
)
def test_an_edit_that_spoils_a_sound_assignment_is_noticed(root, path, old, new, problem):
    edit(root / path, old, new)
    assert problem in verified(root)[0]


def test_a_problem_is_found_again_each_time(root):
    edit(root / STYLE, "price * number", "price + number")
    first = verified(root)
    assert "takings is wrong" in first[0] and first[1] == 2 and verified(root) == first


@pytest.mark.parametrize(
    ("path", "old", "new", "errands"),
    [
        (SOLUTION, BLEND, f"# Part of the way.\n    {BLEND}  # there", 0),
        (SOLUTION, "    price_of_ride =", "    # Free or not.\n    price_of_ride =", 0),
        (LESSON, "Write the", "Now write the", 0),
        ("solutions/sums/sums.py", "count += 1", "count = count + 1", 0),
        ("course.yaml", "blend: 2", "blend: 3", 2),  # the stub, under each kind of check
        (MISTAKES, "Your fare takes", "It takes", 1),  # the key
        (MISTAKES, "np.mean(", "np.max(", 3),  # and that variant
        (SOLUTION, "return float(np.sum", "return 0 + float(np.sum", ALL_ERRANDS - 4),
        (HIDDEN_CHECKS, "YEARS = 20", "YEARS = 21", 3),  # the right answers and the stub
        (VISIBLE_CHECKS, "SIZES =", "# Zones.\nSIZES =", 0),
        (VISIBLE_CHECKS, "size / 4", "size / 8", ALL_ERRANDS - 2),  # not the variant of `takings`
        (VISIBLE_CHECKS, "range(2, 7)", "range(2, 8)", ALL_ERRANDS),
        (DRIVERS, "fare(0.5", "fare(1 / 2", ALL_ERRANDS - 6),
        ("course.yaml", SEED, "seed: 5", 7),
    ],
)
def test_only_what_an_edit_puts_in_doubt_is_done_again(root, path, old, new, errands):
    edit(root / path, old, new)
    assert verified(root) == ("", errands)


@pytest.mark.parametrize("reach", ["blend", "globals()['ble' + 'nd']"])
def test_a_variant_is_tried_again_when_an_exercise_that_it_calls_changes(root, reach):
    """The checks never give `blend` a share of 2, so only the variant is touched."""
    edit(
        root / MISTAKES,
        '"np.mean(prices * tickets)"',
        f'"np.sum(prices * tickets) * {reach}(0, 1, 2)"',
    )
    assert verified(root)[0] == ""
    edit(root / SOLUTION, "low + share *", "low + min(share, 1) *")
    assert "mean-for-sum in takings: no check catches it" in verified(root)[0]


def test_a_variant_is_tried_again_when_an_exercise_that_its_check_calls_changes(root):
    edit(
        root / VISIBLE_CHECKS,
        "def test_a_free_ride(probe, rng)",
        "def test_a_free_ride(probe, rng, student)",
    )
    edit(root / VISIBLE_CHECKS, '"fare", edge_case=True', '"fare", edge_case=True, needs=["blend"]')
    edit(root / VISIBLE_CHECKS, "1, True) for", "1, student.blend(0, 1, 2) > 1) for")
    assert verified(root)[0] == ""
    edit(root / SOLUTION, "low + share *", "low + min(share, 1) *")
    assert "never-free in fare: no check catches it" in verified(root)[0]


@pytest.mark.parametrize(
    ("file", "addition", "use"),
    [
        (VISIBLE_CHECKS, "FREE = {}", "FREE"),
        (VISIBLE_CHECKS, "FREE = [True]\nFREE[0] = {}", "FREE[0]"),
        (VISIBLE_CHECKS, "FREE = {}\ndef is_free(): return FREE", "is_free()"),
        (VISIBLE_CHECKS, "def is_free(): return {}", "globals()['is_' + 'free']()"),
        (
            VISIBLE_CHECKS,
            "FREE = []\n@pytest.fixture(autouse=True)\ndef f(): FREE[:] = [{}]",
            "FREE[0]",
        ),
        (VISIBLE_CHECKS, "FREE = []\ndef setup_function(): FREE[:] = [{}]", "FREE[0]"),
        (DRIVERS, "def is_free(): return {}", "renamed()"),
    ],
)
def test_a_variant_is_tried_again_when_what_its_check_uses_changes(root, file, addition, use):
    """Only a free ride shows `never-free`. The right answers pass either way."""
    edit(root / VISIBLE_CHECKS, "1, True) for", f"1, {use}) for")
    if file == DRIVERS:
        edit(root / VISIBLE_CHECKS, "import cost_of", "import is_free as renamed, cost_of")
    source = (root / file).read_text("utf-8")
    (root / file).write_text(f"{source}\n{addition.format(True)}\n", "utf-8")
    assert verified(root)[0] == ""
    (root / file).write_text(f"{source}\n{addition.format(False)}\n", "utf-8")
    assert "never-free in fare: no check catches it" in verified(root)[0]


def test_a_check_that_takes_the_name_of_another_is_noticed(root):
    edit(root / VISIBLE_CHECKS, "def test_season", "def test_a_free_ride")
    assert "never-free in fare: no check catches it" in verified(root)[0]


def test_a_judge_that_has_run_the_course_does_not_lend_its_modules_to_the_handout(root):
    """A module that is imported by a computed name is not released."""
    (root / "assignments/fares/extra.py").write_text("", "utf-8")
    edit(root / VISIBLE_CHECKS, "SIZES =", "__import__('assignments.fares.ex' + 'tra')\nSIZES =")
    course = load_course(root)
    with pytest.raises(UserError, match=r"cannot be loaded.*extra"):
        verify(course, course.select("fares"), jobs=1)


def test_a_handout_is_scanned_for_what_another_assignment_has_since_made_secret(root):
    edit(root / LESSON, "Write the", "`return list(factor * each for each in values)` Write the")
    assert verified(root)[0] == ""
    new = "list(factor * each for each in values)"
    edit(root / "solutions/sums/sums.py", "[value * factor for value in values]", new)
    assert "holds code from scaled" in verified(root)[0]
    run = tdlab("release", "--assignment", "fares", "--out", root.parent / "out", cwd=root)
    assert run.returncode == 1 and "holds code from scaled" in run.stderr


def test_an_edit_to_one_answer_builds_only_its_own_part_of_the_key(root, entries):
    before = set(entries.iterdir())
    edit(root / SOLUTION, "return float(np.sum", "return 0 + float(np.sum")
    handout(root)
    added = [cache.recall(path.name) for path in set(entries.iterdir()) - before]
    parts = {name for each in added if isinstance(each, dict) for name in each}
    assert "about" in parts  # so the judge has kept what the solution gives
    assert {name for name in parts if "wrong/" in name} == {"wrong/takings/1", "wrong/takings/2"}


def test_a_handout_from_the_cache_is_the_one_that_a_cold_build_gives(root, entries):
    before = handout(root)
    for path, old, new in [
        (SOLUTION, "float(np.sum(prices * tickets))", "round(np.sum(prices * tickets), 1)"),
        (MISTAKES, "max(prices)", "min(prices)"),
        (MISTAKES, "Your fare takes", "It takes"),
        (VISIBLE_CHECKS, "range(2, 7)", "range(2, 8)"),
        ("practice/fares/questions.yaml", "always paid", "paid"),
        ("course.yaml", "    title: Fares\n", "    title: Fares\n    written: {why_level: 6}\n"),
        ("solutions/fares/written.yaml", "Say why", "Explain why"),
        (LESSON, "Write the", "Now write the"),
    ]:
        edit(root / path, old, new)
        after = handout(root)
        assert after != before, path
        before = after
    shutil.rmtree(entries)
    assert handout(root) == before
    notebook = before["assignments/fares/fares.ipynb"].decode()
    nbformat.validate(read := nbformat.reads(notebook, 4))
    assert f"{nbformat.writes(read)}\n" == notebook


@pytest.mark.parametrize("name", ["assignments/fares/.art/a.png", "tables/a.csv", "shared.py"])
def test_a_file_counts_wherever_it_lies_once_it_is_named(root, name):
    edit(root / LESSON, "Write the", "![](.art/a.png) Write the")
    edit(root / HIDDEN_CHECKS, "HIDDEN_YEARS = 20", "HIDDEN_YEARS, TABLE = 20, 'tables/a.csv'")
    course, digests = load_course(root), set()
    (root / name).parent.mkdir(exist_ok=True)
    for text in "12":
        (root / name).write_text(text, encoding="utf-8")
        digests.add(Inputs(course, course.assignment("fares")).of_everything)
    (root / "assignments/fares/.lesson.md.swp").write_bytes(b"an editor's")
    digests.add(Inputs(course, course.assignment("fares")).of_everything)
    assert len(digests) == 2


def test_a_file_that_is_saved_during_a_run_leaves_nothing_in_the_cache(root):
    """The judges see checks that pass, but the run begins and ends with others."""
    checks = root / HIDDEN_CHECKS
    edit(checks, "YEARS = 20", "YEARS = 2")

    def mend_for_a_while(done):
        if done == 0:
            edit(checks, "YEARS = 2\n", "YEARS = 22\n")
        if done == 3:
            edit(checks, "YEARS = 22", "YEARS = 2")

    assert verified(root, meanwhile=mend_for_a_while) == ("", 3)
    assert "is faulty" in verified(root)[0]


def test_damaged_or_swapped_entries_are_built_again(root, entries):
    before, paths = handout(root), sorted(entries.iterdir())
    contents = [path.read_bytes() for path in paths]
    for place, (path, content) in enumerate(zip(paths, contents, strict=True)):
        spoilt = content[:-1], content[:-2] + b"\xff" + content[-1:], contents[place - 1], b""
        path.write_bytes(spoilt[place % 4])
    assert verified(root) == ("", ALL_ERRANDS) and handout(root) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_the_cache_is_private_and_is_not_used_once_others_can_write_to_it(root, entries):
    assert all(path.stat().st_mode & 0o077 == 0 for path in (entries, *entries.iterdir()))
    entries.chmod(0o777)
    assert verified(root) == ("", ALL_ERRANDS)


def test_with_nowhere_to_keep_it_everything_is_built(root, monkeypatch):
    before = handout(root)
    monkeypatch.setenv("XDG_CACHE_HOME", str(root / "course.yaml"))
    assert handout(root) == before


def test_what_was_used_longest_ago_makes_room(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for age, name in enumerate("abcd"):
        cache.keep(name, bytes(1000))
        os.utime(tmp_path / "tdlab/built" / name, (age, age))
    cache.recall("a")
    cache._make_room.cache_clear()  # as in the next process
    cache.keep("e", bytes(1000))
    assert [name for name in "abcde" if cache.recall(name)] == ["a", "d", "e"]


def test_a_judge_that_dies_is_a_problem_and_one_that_cannot_start_is_an_error(root):
    edit(root / HIDDEN_CHECKS, "    first = ", "    __import__('os')._exit(1)\n    first = ")
    assert "hidden checks: The grader's own process died" in verified(root)[0]
    edit(root / HIDDEN_CHECKS, "import pytest", "import pytst")
    with pytest.raises(UserError, match="cannot be loaded"):
        verified(root)


def test_the_commands_share_a_cache_and_no_cache_goes_without(root, entries):
    name = "--assignment", "fares"
    shutil.rmtree(entries)
    commands = [
        ["verify"],
        ["release", "--out", "../a"],
        ["release", "--jobs", "1", "--out", "../b"],
    ]
    runs = [subprocess.Popen([*TDLAB, *each, *name], cwd=root) for each in commands]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert (
        len({(root.parent / x / "assignments/fares/expected.bin").read_bytes() for x in "ab"}) == 1
    )

    def starts_a_judge(*arguments):
        watching = (
            "import sys, tdlab.cli\n"
            "sys.addaudithook(lambda _, args: _ == 'subprocess.Popen' and print(args[1]))\n"
            "try: tdlab.cli.main()\n"
            "finally: assert not {'numpy', 'pytest', 'nbformat'} & set(sys.modules)"
        )
        run = tdlab(*arguments, *name, cwd=root, command=[sys.executable, "-c", watching])
        assert run.returncode == 0, run.stderr
        return "grade.judge" in run.stdout

    assert not starts_a_judge("verify") and not starts_a_judge("release", "--out", "../a")
    assert starts_a_judge("verify", "--no-cache")
