"""From a handout with questions to a gradebook."""

import csv
import json
import shutil
import zipfile

import pytest

from tdlab.records.results import read_results
from tdlab.staff.review.log import Mark, MarkingLog
from tests.kit.grading.support import edit, read, tdlab
from tests.kit.small import FARES, RIGHT, asking, copy_course, grade, with_answers, write
from tests.kit.student.support import fill_notebook, flat, succeed

GRADEBOOK = '"Last Name","Username","fares [Total Pts: 28 Score] |8"\n"A","ann",""\n"B","bob",""\n'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return asking(tmp_path_factory.mktemp("course"))


@pytest.fixture
def handout(course, release_of, tmp_path):
    return shutil.copytree(release_of("fares", course), tmp_path / "handout")


def mark(out, student, lines, marker="m"):
    result = next(each for each in read_results(out) if each.student == student)
    answer = result.answers["why_level"].identity(result.other_files)
    where = {"marker": marker, "assignment": "fares", "question": "why_level"}
    MarkingLog(out).add(Mark(answer, lines, "Which <run>?", **where))


def exported(folder):
    (folder / "gradebook.csv").write_text(GRADEBOOK, "utf-8")
    options = "--results", "out", "--gradebook", "gradebook.csv", "--out", "upload.csv"
    succeed("export", "blackboard", *options, cwd=folder)
    rows = csv.reader((folder / "upload.csv").read_text("utf-8-sig").splitlines()[1:])
    return {student: score for _, student, score in rows}


def type_in(path, name, text):
    notebook = json.loads(path.read_bytes())
    [cell] = [c for c in notebook["cells"] if f"Answer to `{name}`" in "".join(c["source"])]
    cell["source"] = text
    path.write_text(json.dumps(notebook), "utf-8")


def test_an_answer_has_no_mark_until_it_is_marked_and_again_once_it_changes(course, tmp_path):
    out, first = tmp_path / "out", {"ann": with_answers(why_level="It <b>shrinks."), "bob": RIGHT}
    results = grade(tmp_path, first, course=course)
    states = [(x["status"], x["score"], x["max_score"]) for x in results.values()]
    assert states == [("pending", None, 28), ("graded", 20, 28)]
    assert exported(tmp_path) == {"ann": "", "bob": "20"}
    page = out / "feedback/fares/ann.html"
    assert "It &lt;b&gt;shrinks." in page.read_text("utf-8")
    assert "same share" not in page.read_text("utf-8")

    mark(out, "ann", ["share"])
    assert exported(tmp_path)["ann"] == "24"
    assert all(x in page.read_text("utf-8") for x in ("same share", "Which &lt;run&gt;?"))
    reflowed = with_answers(f"# A comment\n{RIGHT}", why_level="It\n  <b>shrinks.")
    assert grade(tmp_path, {"ann": reflowed}, "--no-cache", course=course)["ann"]["score"] == 24
    assert "ann" not in (out / "changes.csv").read_text("utf-8")

    changed = grade(tmp_path, {"ann": with_answers(why_level="To 3.")}, course=course)["ann"]
    assert (changed["status"], changed["score"]) == ("pending", None)
    mark(out, "ann", ["share", "number"])
    assert exported(tmp_path)["ann"] == "26"
    log = list(csv.DictReader((out / "changes.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["from"], row["to"]) for row in log] == [("24", ""), ("", "26")]
    mark(out, "ann", ["share"], marker="another")
    assert exported(tmp_path)["ann"] == ""


def test_a_slip_in_another_assignments_questions_stops_no_export(tmp_path):
    course = asking(tmp_path / "course")
    grade(tmp_path, {"ann": with_answers(why_level="To 3."), "bob": RIGHT}, course=course)
    edit(course / "course.yaml", "  - id: sums\n", "  - id: sums\n    written: {unwritten: 1}\n")
    assert exported(tmp_path) == {"ann": "", "bob": "20"}


def test_penalties_and_adjustments_take_in_the_written_marks(tmp_path):
    course, out = asking(tmp_path / "course"), tmp_path / "out"
    edit(course / "course.yaml", "limits:", "time_zone: UTC\nlate: {percent_per_day: 25}\nlimits:")
    edit(course / "course.yaml", "title: Fares\n", "title: Fares\n    due: 2027-03-01 12:00\n")
    work = dict.fromkeys(["ann", "bob"], with_answers(FARES.stub(), why_level="It shrinks."))
    grade(tmp_path, work, course=course)
    mark(out, "ann", ["share", "rambles"])
    rows = "ann,fares,why_level,9,\nbob,fares,,,2027-03-02 09:00\n"
    (out / "adjustments.csv").write_text(f"student,assignment,item,points,submitted\n{rows}")
    ann, bob = grade(tmp_path, work, course=course).values()
    assert (ann["score"], bob["late_penalty"], bob["score"]) == (6, 2, 0)


def test_a_question_that_is_set_later_scores_no_one_0_unread(tmp_path):
    course = copy_course(tmp_path / "course")
    work = with_answers(why_level="It shrinks.")
    assert grade(tmp_path, {"ann": work}, course=course)["ann"]["score"] == 20
    shutil.rmtree(tmp_path / "class")
    asking(course)
    assert grade(tmp_path, {"bob": RIGHT}, course=course)["ann"]["status"] == "pending"
    assert "Graded before a written question was added" in (tmp_path / "out/index.html").read_text(
        "utf-8"
    )
    copy_course(course)
    assert grade(tmp_path, {}, course=course)["ann"]["score"] == 20


def test_staff_are_told_whose_handout_lacked_a_question(course, handout, released_fares, tmp_path):
    for student, given in {"ann": released_fares, "bob": handout}.items():
        shutil.copytree(given / "assignments/fares", tmp_path / "class" / student)
    grade(tmp_path, {"ann": RIGHT, "bob": RIGHT}, course=course)
    report = (tmp_path / "out/index.html").read_text("utf-8")
    assert "lacks a question, which scores 0: 1 student" in report
    assert "other files came" not in report


def test_an_older_download_does_not_bring_back_an_older_answer(course, handout, tmp_path):
    path = fill_notebook(handout, RIGHT, FARES.assignment)
    for download, text in [("one", "Early."), ("two", "Late."), ("one", None)]:
        if text:
            type_in(path, "why_level", f"**Answer to `why_level`:** {text}")
            (tmp_path / download / "ann").mkdir(parents=True)
            shutil.copy(path, tmp_path / download / "ann")
        succeed("grade", download, "--out", "out", "--course", course, cwd=tmp_path)
    assert read(tmp_path / "out")["ann"]["answers"]["why_level"]["text"] == "Late."


def test_a_student_is_told_what_is_unanswered_and_hands_in_both_files(course, handout, tmp_path):
    stub = (handout / "assignments/fares/fares.py").read_text("utf-8")
    questions = stub.removeprefix(FARES.stub())
    assert "# Question `why_level` (6 points)" in questions
    write(handout, RIGHT + questions)
    for command in ("check", "submit"):
        said = flat(tdlab(command, "fares", cwd=handout).stdout)
        assert "why_level unanswered" in said and "All done" not in said

    write(handout, RIGHT + questions.replace("YOUR ANSWER HERE", "See level.png here.", 1))
    (handout / "assignments/fares/level.png").write_bytes(b"\x89PNG")
    type_in(handout / "assignments/fares/fares.ipynb", "free_rides", "Those far off.")
    assert "All done" in succeed("check", "fares", cwd=handout)
    assert "free_rides answered in 3 words" in flat(succeed("submit", "fares", cwd=handout))
    packed = zipfile.ZipFile(handout / "submit/fares.zip")
    packed.extractall(tmp_path / "class/ann")
    shutil.copy(course / "assignments/shop/data/prices.csv", tmp_path / "class/ann")
    result = grade(tmp_path, {}, course=course)["ann"]
    assert [x["text"] for x in result["answers"].values()] == [
        "See level.png here.",
        "Those far off.",
    ]
    assert (result["raw_score"], result["code_notes"], result["notes"]) == (20, [], [])
    assert [each["name"] for each in result["other_files"]] == ["level.png"]


def test_an_update_adds_a_question_after_the_answers_that_are_there(tmp_path):
    course, handout = asking(tmp_path / "course", "{why_level: 6}"), tmp_path / "handout"
    succeed("release", "--assignment", "fares", "--out", handout, "--course", course)
    code = handout / "assignments/fares/fares.py"
    edit(code, "YOUR ANSWER HERE", "Mine.")
    type_in(code.with_suffix(".ipynb"), "why_level", "Mine.")
    edit(course / "course.yaml", "{why_level: 6}", "{why_level: 4, free_rides: 2}")
    succeed("release", "--assignment", "fares", "--out", tmp_path / "new.zip", "--course", course)
    succeed("update", tmp_path / "new.zip", cwd=handout)
    for student, path in {"ann": code, "bob": code.with_suffix(".ipynb")}.items():
        assert "Question `free_rides`" in path.read_text("utf-8")
        (tmp_path / "class" / student).mkdir(parents=True)
        shutil.copy(path, tmp_path / "class" / student)
    for result in grade(tmp_path, {}, course=course).values():
        assert [each.get("text") for each in result["answers"].values()] == ["Mine.", None]


def test_a_handout_holds_no_model_answer_and_no_question_that_is_off(handout, released_fares):
    def text_of(folder):
        files = (path for path in folder.glob("assignments/**/*") if path.is_file())
        return flat("".join(path.read_text("latin-1") for path in files))

    assert "level off" in text_of(handout) and "level off" not in text_of(released_fares)
    assert not any(each in text_of(handout) for each in ("gap shrinks", "Hedges between"))


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("course.yaml", "why_level", "why_levle", "has only why_level, free_rides"),
        ("course.yaml", "why_level", "fare", "both a written question and an item"),
        (
            "solutions/fares/written.yaml",
            "{points: 1, says: Names",
            "{points: 0, says: N",
            "above 0",
        ),
        (
            "assignments/fares/lesson.md",
            "# ",
            "Says that each blend closes the same share\nof the gap that is left.\n# ",
            "the rubric of why_level",
        ),
    ],
)
def test_a_slip_stops_the_release(tmp_path, file, old, new, cause):
    edit(asking(tmp_path / "course") / file, old, new)
    run = tdlab("release", "--assignment", "fares", "--out", "../h", cwd=tmp_path / "course")
    assert cause in flat(run.stderr) and not (tmp_path / "h").exists()
