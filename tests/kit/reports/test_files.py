"""grades.csv, the pages' names, and what is written again at a regrade."""

import csv
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdlab.records.errors import UserError
from tdlab.records.results import ItemResult, Measurement, SubmissionResult
from tdlab.staff.reports.feedback import figure, page_path

quickly = settings(derandomize=True, deadline=None)


def grades(classroom):
    with (classroom.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_grades_show_both_marks_and_leave_the_ungraded_blank(classroom):
    classroom.add("ann", name="Peña, Ann")
    classroom.add("zero", 0)
    classroom.add("pdf", None, reason="It is a PDF.")
    classroom.adjust("ann,hw,,,17.5")
    classroom.publish()
    shown = ("student", "name", "score", "raw_score", "overridden", "reason")
    assert [[row[name] for name in shown] for row in grades(classroom)] == [
        ["ann", "Peña, Ann", "17.5", "16", "yes", ""],
        ["zero", "", "0", "0", "", ""],
        ["pdf", "", "", "", "", "It is a PDF."],
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", 'a;"=1', "a\n=1"]
)
def test_no_cell_of_the_grades_is_a_formula(classroom, text):
    classroom.add(text, None, name=text, reason=text)
    classroom.publish()
    [row] = grades(classroom)
    parts = [part for cell in row.values() for part in re.split("[;\t\r\n]", cell)]
    assert not any(part.lstrip(' "').startswith(tuple("=+-@")) for part in parts)


@quickly
@given(st.sets(st.text() | st.text("aA.-_ /~", max_size=4), max_size=30))
def test_every_student_gets_a_safe_page_of_their_own(students):
    students |= {"con", "NUL", "aux.x", "..", "é", "e\u0301", "a" * 300, "a" * 301, "ann", "Ann"}
    paths = {page_path(SubmissionResult(each, "hw", "missing", None, 1)) for each in students}
    assert len(paths) == len(students)
    for path in paths:
        assert re.fullmatch(
            r"feedback/hw/(?!(con|nul|aux)\.)[a-z0-9_][a-z0-9_.~-]{,80}\.html", path
        )


@quickly
@given(
    st.none() | st.floats(allow_nan=False, allow_infinity=False),
    st.sampled_from(["near", "above", "below"]),
    st.floats(-1e6, 1e6),
    st.floats(0, 1e3),
)
def test_a_figure_stays_in_its_frame_and_agrees_with_the_verdict(value, relation, truth, margin):
    measurement = Measurement("yours", value, relation, "the truth", truth, margin)
    at = figure(measurement)
    end = at.accepted_from + at.accepted_width
    assert all(0 <= each <= 100.01 for each in (at.zero, at.reference, at.value or 0, end))
    if measurement.passed:
        assert at.accepted_from - 0.11 <= at.value <= end + 0.11
    elif value is not None:
        assert not at.accepted_from + 0.11 < at.value < end - 0.11


def test_a_regrade_writes_only_the_pages_that_change(classroom):
    for student in ("ann", "bob", "cy"):
        classroom.add(student)
    classroom.publish()
    results = classroom.publish()
    pages = {student: classroom.out / each.feedback for student, each in results.items()}
    untouched = pages["cy"].stat().st_ino, pages["cy"].stat().st_mtime_ns
    pages["bob"].unlink()
    classroom.adjust("ann,hw,,,3.25")
    classroom.publish()
    assert "3.25" in pages["ann"].read_text("utf-8")
    assert "3.25" in (classroom.out / "index.html").read_text("utf-8")
    assert pages["bob"].is_file()
    assert (pages["cy"].stat().st_ino, pages["cy"].stat().st_mtime_ns) == untouched


def test_a_page_holds_nothing_of_others_nor_of_the_grader(classroom):
    classroom.add("ann", items=[ItemResult("f", "wrong", 16, 20, ["a-slip"], ["Ann's slip"])])
    classroom.add("bob", None, status="error", reason="assert hidden_answer == 42")
    page = classroom.page(classroom.publish()["bob"])
    assert not re.search(r"\bann\b|hidden_answer|index\.html", page, re.IGNORECASE)
    assert "hidden_answer" in (classroom.out / "index.html").read_text("utf-8")


def test_a_damaged_page_is_rebuilt(classroom):
    classroom.add("ann")
    pages = [classroom.out / classroom.publish()["ann"].feedback, classroom.out / "index.html"]
    whole = [page.read_bytes() for page in pages]
    for page, content in zip(pages, whole, strict=True):
        page.write_bytes(content[:100])
    classroom.publish()
    assert [page.read_bytes() for page in pages] == whole


@pytest.mark.parametrize("name", ["grades.csv", "changes.csv", "index.html"])
def test_a_file_of_the_users_that_takes_the_place_of_ours_is_kept(classroom, name):
    classroom.add("ann")
    classroom.publish()
    (classroom.out / name).write_text("<html>Mine</html>", "utf-8")
    with pytest.raises(UserError, match=f"would overwrite .*{name}"):
        classroom.publish()
    assert (classroom.out / name).read_text("utf-8") == "<html>Mine</html>"


def test_changes_are_added_to_the_log_as_a_spreadsheet_saved_it(classroom):
    classroom.add("=ann", name="Peña")
    classroom.publish()
    log = classroom.out / "changes.csv"
    saved = "Seen;when;student;name;assignment;from;to;why\r\nx;earlier;bob;Zoë;hw;1;2;\r\n"
    log.write_bytes(saved.encode("cp1252"))
    classroom.adjust("=ann,hw,,,17.5")
    for _ in range(2):
        classroom.publish()
    earlier, added = log.read_bytes().decode("cp1252").split("\r\n;")
    assert saved.startswith(earlier)
    assert added.endswith(";'=ann;Peña;hw;16;17.5;The score is set in adjustments.csv.\r\n")
