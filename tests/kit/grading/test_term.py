"""One results folder over a term, through the real commands."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.kit.grading.support import COURSE, ROOT, edit, tdlab
from tests.kit.intake.samples import write
from tests.kit.small import (
    HIDDEN_CHECKS,
    RIGHT,
    SEED,
    SHOP,
    SMALL,
    STUB,
    WRONG,
    answering,
    copy_course,
)

pytestmark = pytest.mark.slow

GRADEBOOK = "Last Name,First Name,Username,Week 1 [Total Pts: 22 Score] |8\n" + "".join(
    f"Roe,{name.title()},{name},\n" for name in ("ann", "bob", "cy", "di")
)
FORMATS = Path(__file__).parents[1] / "formats"
CALENDAR = """\
time_zone: UTC
download_time_zone: UTC
late: {percent_per_day: 10, max_percent: 50, grace_minutes: 15}
"""


class Term:
    def __init__(self, course, assignment):
        self.course, self.assignment = course, assignment
        self.folder, self.out = course.parent, course.parent / "results"
        self.edit("\nassignments:", f"\n{CALENDAR}assignments:")
        self.edit(f"id: {assignment}\n", f"id: {assignment}\n    due: 2027-03-25 17:00\n")

    def edit(self, old, new):
        edit(self.course / "course.yaml", old, new)

    def run(self, *arguments, cwd=None, fails=False):
        run = tdlab(*arguments, cwd=cwd or self.course)
        assert bool(run.returncode) == fails and "Traceback" not in run.stderr, run
        return run.stdout + run.stderr

    def grade(self, download, *arguments, files=None, **options):
        path = write(self.folder / download, files or {})
        return self.run("grade", path, "--out", self.out, "--jobs", 1, *arguments, **options)

    def export(self, **options):
        where = "--results", self.out, "--out", self.folder / "upload.csv"
        gradebook = write(self.folder, {"gradebook.csv": GRADEBOOK}) / "gradebook.csv"
        chosen = "--gradebook", gradebook, "--assignment", self.assignment, "--scale"
        return self.run("export", "blackboard", *where, *chosen, **options)

    def rows(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def marks(self, assignment=None):
        assignment = assignment or self.assignment
        rows = [row for row in self.rows("grades.csv") if row["assignment"] == assignment]
        return {row["student"]: float(row["score"]) if row["score"] else None for row in rows}

    def files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}


@pytest.fixture
def term(tmp_path):
    return Term(copy_course(tmp_path / "course"), "fares")


def attempt(student, day, source, name="fares.py"):
    return {f"HW 1_{student}_attempt_2027-03-{day}-12-00-00_{name}": source}


def test_a_whole_term(term):
    term.edit(SEED, "seed: 13")
    roster = write(term.folder, {"roster.csv": GRADEBOOK}) / "roster.csv"
    first = attempt("ann", 24, STUB) | attempt("bob", 24, WRONG) | attempt("cy", 26, RIGHT)
    term.grade("first", "--roster", roster, files=first | {"copy.py": RIGHT, "notes.md": ""})
    bob = term.marks()["bob"]
    assert 0 < bob < 19
    assert term.marks() == {"ann": 0, "bob": bob, "cy": 18, "copy": 20, "di": None}
    assert "no student, so they were ignored: notes.md" in (term.out / "index.html").read_text(
        "utf-8"
    )

    said = term.grade("second", files=attempt("ann", 25, RIGHT) | attempt("di", 27, RIGHT))
    assert term.marks() == {"ann": 20, "bob": bob, "cy": 18, "copy": 20, "di": 16}
    assert "Ann Roe (ann), fares: 0 to 20. New work was handed in." in said

    adjustments = (
        "student,assignment,item,points,bonus,extra_days,withdrawn,Approved by\n"
        "bob,fares,fare,0.5,,,,Dr Poe\nann,fares,,,1\nDi Roe,,,,,1\ncopy,,,,,,yes"
    )
    write(term.out, {"adjustments.csv": adjustments})
    assert "so the later ones stand: Ann Roe (ann)" in term.grade("first", "--no-cache")
    assert term.marks() == {"ann": 21, "bob": bob + 0.5, "cy": 18, "di": 18}

    term.edit("blend: 2", "blend: 4")
    assert "course.yaml has changed" in term.export(fails=True)
    term.grade("second")
    after_new_points = {"ann": 23, "bob": bob + 2.5, "cy": 19.8, "di": 19.8}
    assert term.marks() == after_new_points

    before = term.files()
    assert "belong to the course" in term.grade("second", "--course", SMALL.root, fails=True)
    assert term.files() == before
    for wrong_folder in (term.folder, ROOT, SMALL.root):
        assert f"Course: {term.course}" in term.grade("second", cwd=wrong_folder)
        assert term.marks() == after_new_points

    groups = write(term.folder, {"groups.csv": "student,group\nann,A\nbob,B\ncy,A\ndi,B"})
    third = attempt("ann", 30, SHOP.as_submitted(), "shop.py")
    third |= attempt("ann", 30, WRONG) | attempt("di", 30, SHOP.stub(), "shop.py")
    said = term.grade(
        "third", "--groups", groups / "groups.csv", "--assignment", "shop", files=third
    )
    assert "4 graded" in said
    assert "came with a later assignment, so the earlier work stands" in term.grade("third")
    assert term.marks("shop") == {"ann": 10, "bob": 0, "cy": 10, "di": 0}
    assert term.marks() == after_new_points

    term.export(cwd=term.folder)
    uploaded = csv.reader((term.folder / "upload.csv").read_text("utf-8").splitlines()[1:])
    assert {row[2]: float(row[3]) for row in uploaded} == after_new_points
    log = [(row["student"], row["from"], row["to"]) for row in term.rows("changes.csv")]
    assert [each[1:] for each in log if each[0] == "di"] == [
        ("", "16"),
        ("16", "18"),
        ("18", "19.8"),
    ]
    assert ("copy", "20", "") in log and len(log) == 10
    assert all(row["why"] for row in term.rows("changes.csv"))


@pytest.mark.parametrize(
    ("older", "later"),
    [
        ("ash_48_905_fares.py", "ash_48_906_fares-1.py"),
        ("HW_ann_attempt_2027-03-24-10-00-00_a.py", "HW_ann_attempt_2027-03-24-11-00-00_a.py"),
    ],
)
def test_an_older_download_that_is_graded_last_changes_nothing(term, older, later):
    term.grade("later", files={later: RIGHT})
    term.grade("older", files={older: STUB})
    assert list(term.marks().values()) == [20]
    term.grade("older", "--allow-older")
    assert list(term.marks().values()) == [0]


def test_work_with_no_time_comes_back_only_where_it_was_replaced(term):
    for download, source, mark in [
        ("a", STUB, 0),
        ("b", RIGHT, 20),
        ("a", STUB, 20),
        ("b", STUB, 0),
    ]:
        term.grade(download, files={"ann": {"fares.py": source}})
        assert term.marks() == {"ann": mark}


def test_moodle_teams_outlast_a_run_without_the_worksheet(term):
    worksheet = (
        "Identifier,Full name,Status,Group,Last modified (submission)\n"
        "Participant 1,Ann Ash,Submitted for grading - late - ,Blue,2027-03-26 09:00\n"
        "Participant 2,Bob Birch,No submission - ,Green,-\n"
        "Participant 3,Cy Cedar,Draft (not submitted) - ,Red,2027-03-24 09:00\n"
        "Participant 4,Di Dell,Submitted for grading - late - ,Blue,2027-03-26 09:00\n"
    )
    roster = write(term.folder, {"worksheet.csv": worksheet}) / "worksheet.csv"
    files = {f"{team}_assignsubmission_file_fares.py": RIGHT for team in ("Blue_2", "Red_9")}
    assert "Give the worksheet as --roster" in term.grade("teams", files=files)
    for arguments in (["--roster", roster], []):
        assert "--roster." not in term.grade("teams", *arguments)
        assert term.marks() == {"1": 18, "2": None, "3": None, "4": 18}
        assert term.rows("grades.csv")[3]["name"] == "Di Dell"


def test_anonymous_results_give_way_to_named_ones(term):
    term.grade("hidden", files={"anon_x1Y_905_fares.py": RIGHT})
    term.grade("posted", files={"ashann_48_905_fares.py": RIGHT})
    assert term.marks() == {"48": 20}


def test_a_failure_of_the_grader_leaves_the_earlier_mark_and_is_tried_again(term):
    term.grade("first", files=attempt("ann", 24, RIGHT))
    edit(term.course / HIDDEN_CHECKS, "history[-1]", "history[99]")
    for _ in range(2):
        said = term.grade("second", files=attempt("bob", 24, RIGHT), fails=True)
        assert "so an earlier mark stands: 1 student in fares" in said and "2 graded" in said
        assert term.marks() == {"ann": 20, "bob": None}
    edit(term.course / HIDDEN_CHECKS, "history[99]", "history[-1]")
    assert "failed:" not in term.grade("first")
    assert term.marks() == {"ann": 20, "bob": 20}


def test_what_the_machine_lacks_is_named_in_the_terminal_and_on_the_page(term):
    needy = answering(blend="import no_such_library\nreturn no_such_library.step(low)")
    said = term.grade("first", files=attempt("ann", 24, needy))
    assert "ann: the library no_such_library" in said and "Install it" in said
    assert "the library no_such_library" in (term.out / "index.html").read_text("utf-8")


def test_results_follow_a_course_that_moves_or_changes_its_seed(term):
    term.edit(SEED, "seed: 13")
    term.grade("first", files=attempt("cy", 26, RIGHT))
    term.edit("seed: 13", "seed: 14")
    assert "course.yaml has changed" in term.export(fails=True)
    term.grade("first")
    term.course = term.course.rename(term.folder / "moved")
    assert "no longer in" in term.grade("first", cwd=term.folder, fails=True)
    term.edit("percent_per_day: 10", "percent_per_day: 20")
    assert "since the late policy changed" in term.grade("first")
    assert term.marks() == {"cy": 16}
    term.grade("first", "--change-course", cwd=SMALL.root)
    assert term.marks() == {"cy": 20}


def test_an_edited_copy_of_the_public_course_is_not_the_public_course(term):
    """A course is taken for a copy of the public one by its seed."""
    public = copy_course(term.folder / "public")
    for course in (public, term.course):
        edit(course / "course.yaml", SEED, f"seed: {COURSE.settings.seed}")
    term.grade("first", files=attempt("cy", 26, RIGHT))
    twin = shutil.copytree(term.course, term.folder / "twin")
    for elsewhere in (public, twin):
        assert f"Course: {term.course}" in term.grade("first", cwd=elsewhere)
    term.course = term.course.rename(term.folder / "moved")
    term.grade("first", cwd=public, fails=True)
    term.grade("first")
    assert term.marks() == {"cy": 18}


def test_a_folder_of_the_first_release_opens_whole(tmp_path):
    term = Term(shutil.copytree(FORMATS / "1-course", tmp_path / "course"), "targets")
    right = (term.course / "solutions/targets/targets.py").read_text("utf-8")
    shutil.copytree(FORMATS / "1-folder", term.out)
    before, marks = term.files(), term.marks()
    assert marks == {"ann": 18, "bob": 7.5, "cy": 20, "di": None}
    said = term.grade(
        "more", files=attempt("ed", 24, right, "targets.py"), cwd=term.folder, fails=True
    )
    assert "do not say which course" in said and term.files() == before
    assert "--change-course" in term.grade("more", "--course", ROOT, fails=True)
    assert "Wrote 3 of 4" in term.export()

    for _ in range(2):
        term.grade("more")
        assert term.marks() == marks | {"ed": 20}
    assert [row["name"] for row in term.rows("grades.csv")][:2] == ["Ann Roe", "Bob Roe"]
    assert term.rows("changes.csv") == []
    assert (term.out / "adjustments.csv").read_bytes() == before[term.out / "adjustments.csv"]
    assert "def td_update" in (term.out / "feedback/targets/ann.html").read_text("utf-8")


def test_each_damaged_file_is_rebuilt_or_explained(term):
    term.grade("first", files=attempt("cy", 26, RIGHT))
    for path in term.files():
        if path.suffix != ".csv":
            path.write_bytes(path.read_bytes()[:40] + b"\xff")
            term.grade("first")
            assert term.marks() == {"cy": 18}, path
            assert json.loads((term.out / "results.json").read_bytes())["submissions"], path
    for path in term.out.rglob("*results.json"):
        path.write_bytes(b"{")
    assert "Restore it from a backup" in term.grade("first", fails=True)


def test_a_first_mark_through_a_group_is_not_put_down_to_new_work(term):
    lists = {"roster.csv": GRADEBOOK, "groups.csv": "student,group\nann,A\nbob,A"}
    roster = "--roster", write(term.folder, lists) / "roster.csv"
    term.grade("first", *roster, files=attempt("ann", 24, RIGHT))
    term.grade("first", *roster, "--groups", term.folder / "groups.csv")
    changes = [(row["student"], row["why"]) for row in term.rows("changes.csv")]
    assert changes == [("bob", "It can now be given a mark.")]


def test_a_member_of_a_group_with_two_uploads_stays_in_doubt_without_the_list_of_groups(term):
    lists = {"roster.csv": GRADEBOOK, "groups.csv": "student,group\nann,A\nbob,A\ncy,A"}
    roster = "--roster", write(term.folder, lists) / "roster.csv"
    uploads = attempt("ann", 24, RIGHT) | attempt("bob", 24, WRONG)
    term.grade("first", *roster, "--groups", term.folder / "groups.csv", files=uploads)
    for _ in range(2):
        assert "Give --groups again" in term.grade("first", *roster)
        states = {row["student"]: row["status"] for row in term.rows("grades.csv")}
        assert (states["cy"], states["di"]) == ("needs_attention", "missing")
