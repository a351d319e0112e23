"""Extensions, overrides and comments."""

from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdlab.records.errors import UserError
from tdlab.records.origin import Origin
from tests.kit.reports.conftest import Classroom

POINTS = "student,assignment,item,points,bonus,comment"
A_DAY_LATE = datetime(2027, 1, 8, 10, tzinfo=timezone.utc)


@pytest.fixture
def classroom(classroom):
    classroom.configure("2027-01-07")
    classroom.add("ann", name="Ann Peña", submitted_at=A_DAY_LATE)
    classroom.add("007", flagged_late=True)
    classroom.add("pdf", None, reason="It is a PDF.")
    return classroom


def scores(results):
    return [each.score for each in results.values()]


def test_the_file_is_created_once_and_never_rewritten(classroom):
    path = classroom.out / "adjustments.csv"
    classroom.publish()
    assert path.read_text("utf-8").startswith("student,assignment,due,submitted,score,comment,")
    content = "Score;Student;Assignment;Comment\r\n17,5;ann;hw;Très bien\r\n".encode("cp1252")
    path.write_bytes(content)
    ann = classroom.publish()["ann"]
    assert (ann.score, ann.comment) == (17.5, "Très bien")
    assert path.read_bytes() == content


def test_adjustments_last_until_their_rows_are_removed(classroom):
    assert scores(classroom.publish()) == [14, 16, None]
    classroom.adjust("ann,hw,2027-01-08", "007,hw,,2027-01-09 09:00", 'pdf,hw,,,0,"Sorry, no"')
    for _ in range(2):
        results = classroom.publish()
        assert scores(results) == [16, 12, 0]
    assert results["pdf"].status == "needs_attention"
    assert "Sorry, no" in classroom.page(results["pdf"])
    assert "with your extension" in classroom.page(results["ann"])
    classroom.adjust()
    results = classroom.publish()
    assert scores(results) == [14, 16, None]
    assert "Sorry" not in classroom.page(results["pdf"])


def test_an_override_is_final_and_leaves_the_raw_mark_visible(classroom):
    classroom.adjust("ann,hw,,,19")
    ann = classroom.publish()["ann"]
    assert (ann.score, ann.raw_score, ann.overridden) == (19, 16, True)
    assert "Your instructor set this mark. The checks gave 16." in classroom.page(ann)


@pytest.mark.parametrize(
    ("written", "student"),
    [(" ANN ", "ann"), ("ann peña", "ann"), ("7", "007"), ("7.0", "007"), ("'007", "007")],
)
def test_a_student_is_found_as_typed_or_as_a_spreadsheet_saves(classroom, written, student):
    classroom.adjust(f"{written},HW,,,3")
    assert [each for each, result in classroom.publish().items() if result.score == 3] == [student]


def test_an_id_that_could_mean_two_students_means_neither(classroom):
    classroom.add("Ann")
    classroom.adjust("Ann,hw,,,3")
    assert scores(classroom.publish()) == [14, 16, None, 3]
    classroom.adjust("ANN,hw,,,3")
    with pytest.raises(UserError, match="matches no student"):
        classroom.publish()


def test_rows_for_one_student_add_up(classroom):
    classroom.adjust("ann,hw,2027-01-08", ",,,,,", "ann,hw,,,,Well done", "ann,hw,2027-01-08")
    ann = classroom.publish()["ann"]
    assert (ann.score, ann.comment) == (16, "Well done")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("anne,hw,,,19", "'anne' matches no student"),
        ("anne,hw,2027-01-09", "'anne' matches no student"),
        (",hw,,,19", "names no student"),
        ("ann,hw1,,,19", "one of hw, later"),
        ("ann,,,,19", "one of hw, later"),
        ("ann,hw,01/09/2027", "may mean 09 January 2027 or 01 September 2027"),
        ("ann,hw,,2027-01-09", "no time of day"),
        ("ann,hw,,,175", "not between 0 and 20"),
        ("ann,hw,,,-2", "not between 0 and 20"),
        ("ann,hw,,,+2", "Add points as a `bonus`"),
        ("ann,hw,2027-01-06", "earlier than the deadline of hw, 7 January 2027"),
        ("ann,hw,,,nan", "not a number of points"),
        ("ann,hw,,,80%", "not a number of points"),
        ("ann,hw,,,17,5", "decimal comma"),
        ("ann,hw,,,17,Good, but late", "quotation marks"),
        ("007,hw,,,2", "already has a different `score`"),
    ],
)
def test_a_faulty_row_is_named_and_nothing_is_published(classroom, row, cause):
    classroom.publish()
    classroom.adjust("007,hw,,,1", row)
    files = [*classroom.out.rglob("*.html"), *classroom.out.glob("*.*")]
    before = [path.read_bytes() for path in files if path.is_file()]
    with pytest.raises(UserError, match=f"adjustments.csv, row 3: .*{cause}"):
        classroom.publish()
    assert [path.read_bytes() for path in files if path.is_file()] == before


def test_a_file_without_its_headings_is_refused(classroom):
    classroom.adjust("ann,hw,19", header="ann,hw,2")
    with pytest.raises(UserError, match="lost its headings"):
        classroom.publish()


def test_extra_columns_are_ignored_but_one_that_may_be_meant_is_named(classroom):
    classroom.adjust("7,ann,hw,19,Dr Roe", header="Ticket,student,assignment,score,Approved by")
    assert (classroom.publish()["ann"].score, classroom.warnings) == (19, [])
    for header, row in [("mark", "19"), ("comment,scores", "Good,19")]:
        classroom.adjust(f"ann,hw,{row}", header=f"student,assignment,{header}")
        assert classroom.publish()["ann"].score == 14
        assert f"ignored: {header.split(',')[-1]}." in classroom.warnings[0]


def test_points_for_an_item_follow_a_regrade_and_stay_within_the_item(classroom):
    classroom.adjust("ann,hw,F,+2,,Right idea", "ann,hw,f,1,,See me", "007,hw,f,-30", header=POINTS)
    results = classroom.publish()
    assert (scores(results), results["ann"].raw_score) == ([17, 0, None], 16)
    assert results["ann"].comment == "Right idea\n\nSee me"
    assert "Your instructor gave +3 in <code>f</code>" in classroom.page(results["ann"])
    classroom.add("ann", 19, submitted_at=A_DAY_LATE)
    assert classroom.publish()["ann"].score == 18
    assert "ann gets 1 of the 3 points for f" in classroom.warnings[0]


def test_a_bonus_may_pass_the_maximum_but_needs_a_mark(classroom):
    classroom.adjust("007,hw,,,5", "ann,hw,,,−1.5", "pdf,hw,,,2", header=POINTS)
    assert scores(classroom.publish()) == [12.5, 21, None]
    assert "pdf has no mark in hw to add points to" in classroom.warnings[0]
    assert "<strong>1</strong> with full marks" in (classroom.out / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (POINTS, "ann,hw,g,1", "the item is 'g', but must be one of f"),
        (POINTS, "ann,hw,,1", "go under `bonus`"),
        (POINTS, "ann,hw,,,200", "more than the assignment's 20 points"),
        (POINTS, "anne,hw,,,2", "matches no student"),
        (POINTS, "ann,,,,2", "may be empty only"),
        ("student,assignment,score,bonus", "ann,hw,10,2", "both a `score`"),
        ("student,assignment,score,score", "ann,hw,10,2", "is repeated"),
        ("student,assignment,extra_days", "ann,,-1", "from 0 to"),
        ("student,assignment,extra_days", "anne,,2", "matches no student in any assignment"),
        ("student,assignment,withdrawn", "ann,hw,maybe", "Write yes"),
    ],
)
def test_doubtful_points_and_days_are_refused(classroom, header, row, cause):
    classroom.adjust(row, header=header)
    with pytest.raises(UserError, match=f"row 2: .*{cause}"):
        classroom.publish()


def test_a_standing_extension_covers_every_assignment_under_any_moodle_id(classroom):
    classroom.configure("2027-01-07", later="2027-03-27")
    classroom.results.clear()
    classroom.add("9", name="Ann Peña", submitted_at=A_DAY_LATE, origin=Origin("moodle"))
    after_the_clocks_change = datetime(2027, 3, 29, 22, 59, tzinfo=timezone.utc)
    for student, name in [("31", "Ann Peña"), ("32", "Bo Li")]:
        classroom.add(student, 16, "later", name=name, submitted_at=after_the_clocks_change)
    classroom.adjust("9,,2", header="student,assignment,Extra days")
    assert scores(classroom.publish()) == [16, 16, 12]
    classroom.adjust("9,,2", "9,hw,0", header="student,assignment,extra_days")
    assert scores(classroom.publish()) == [14, 16, 12]


def test_a_draft_counts_once_it_is_given_a_time(classroom):
    classroom.add("dee", origin=Origin("moodle", is_draft=True), submitted_at=A_DAY_LATE)
    for rows, expected in [([], None), (["dee,hw,,2027-01-07 12:00"], 16), ([], None)]:
        classroom.adjust(*rows)
        dee = classroom.publish()["dee"]
        assert (dee.score, dee.status) == (expected, "graded" if expected else "needs_attention")
    assert classroom.concerns["Drafts that were not submitted"] == ["dee"]


def test_a_withdrawn_result_is_published_nowhere_until_its_row_goes(classroom):
    page = classroom.out / classroom.publish()["ann"].feedback
    classroom.adjust("ann,,Yes", header="student,assignment,withdrawn")
    for _ in range(2):
        classroom.publish()
        assert not page.exists()
        for name in ("grades.csv", "results.json"):
            assert "ann" not in (classroom.out / name).read_text("utf-8")
    classroom.adjust()
    assert classroom.publish()["ann"].score == 14 and page.exists()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 20), st.integers(-25, 25), st.integers(-20, 20), st.integers(0, 12))
def test_a_mark_is_its_items_less_lateness_plus_the_bonus(
    tmp_path_factory, raw, points, bonus, days
):
    room = Classroom(tmp_path_factory.mktemp("room"))
    room.configure("2027-01-07")
    room.add("ann", raw, submitted_at=A_DAY_LATE + timedelta(days=days - 1))
    room.adjust(f"ann,hw,f,{points},{bonus}", header=POINTS)
    expected = max(0, max(0, min(max(raw + points, 0), 20) - 2 * days) + bonus)
    assert [room.publish()["ann"].score for _ in range(2)] == [expected, expected]
    assert room.changes == []


def test_a_note_stays_private(classroom):
    classroom.adjust("ann,hw,2027-01-08,In hospital", header="student,assignment,due,note")
    assert "hospital" not in classroom.page(classroom.publish()["ann"])


def test_an_extension_waits_for_work_that_is_still_to_come(classroom):
    classroom.adjust("ann,hw,2027-01-08", "bob,hw,2027-01-20", "bob,later,2027-02-20")
    classroom.publish()
    assert "row 3: 'bob' matches no student in hw" in classroom.warnings[0]
    assert not any("row 4" in warning for warning in classroom.warnings)
    classroom.add("bob", submitted_at=A_DAY_LATE)
    assert classroom.publish()["bob"].score == 16


@pytest.mark.parametrize("written", ["Mara Quill", '"quill, mara"'])
def test_a_name_matches_in_either_order(classroom, written):
    classroom.add("4821", name="Quill, Mara")
    classroom.adjust(f"{written},hw,,,11")
    assert classroom.publish()["4821"].score == 11
