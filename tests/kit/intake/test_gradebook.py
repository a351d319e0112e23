"""Gradebooks as an LMS writes them, and as a spreadsheet saves them again."""

import csv
import io

import pytest

from tdlab.records.errors import UserError
from tdlab.staff.spreadsheets.tables import MAX_TABLE_MB, read_table
from tdlab.staff.systems.recognition import read_gradebook

DATE = "Monday, 2 March 2026, 2:05 PM"
GRADEBOOKS = {
    "canvas": (
        [
            ["Student", "ID", "SIS User ID", "Section", "HW1 (7712)"],
            ["", "", "", "", "Manual Posting"],
            ["    Points Possible", "", "", "", "20"],
            ["Peña, José", "4821", "", "A", "17,5"],
        ],
        ("4821", "Peña, José"),
    ),
    "moodle": (
        [
            ["Identifier", "Full name", "Status", "Grade", "Last modified (grade)"],
            ["Participant 5531", "José Peña", "Submitted", "", DATE],
        ],
        ("5531", "José Peña"),
    ),
    "moodle in German": (
        [
            ["ID", "Vollständiger Name", "Status", "Bewertung", "Bestwertung", "Zuletzt geändert"],
            ["Teilnehmer/in5531", "Jürgen Groß", "Abgegeben", "", "20,00", DATE],
        ],
        ("5531", "Jürgen Groß"),
    ),
    "blackboard": (
        [
            ["Last Name", "First Name", "Username", "Student ID", "HW 1 [Total Pts: 20] |482113"],
            ["Peña", "José", "jpena", "77", ""],
        ],
        ("jpena", "José Peña"),
    ),
    "blackboard in Spanish": (
        [["Apellidos", "Nombre", "Nombre de usuario", "T1 |48"], ["Peña", "José", "jpena", ""]],
        ("jpena", "José Peña"),
    ),
    "plain": ([["Name", " Student "], ["Peña, José", " s017"]], ("s017", "Peña, José")),
    "plain, one column": ([["student"], ["josé"]], ("josé", None)),
}
SAVED = {
    "as downloaded": {},
    "BOM, quoted": {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
    "UTF-16, tabs": {"encoding": "utf-16", "delimiter": "\t"},
    "code page, semicolons": {"encoding": "cp1252", "delimiter": ";"},
    "old Mac lines": {"lineterminator": "\r"},
    "title and blank rows": {"above": [["Course 101, spring"], []], "below": [[], ["", ""]]},
}


def save(path, rows, encoding="utf-8", above=(), below=(), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([*above, *rows, *below])
    path.write_bytes(text.getvalue().encode(encoding))
    return path


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", GRADEBOOKS)
def test_students_are_found_and_the_file_can_be_written_back(tmp_path, kind, saved):
    rows, expected = GRADEBOOKS[kind]
    path = save(tmp_path / "grades.csv", rows, **SAVED[saved])
    book = read_gradebook(path)
    [student] = book.students
    assert kind.startswith(book.system)
    assert (student.id, student.name) == expected
    assert (book.table.rows[book.header_row], book.table.rows[student.row]) == (rows[0], rows[-1])
    assert book.table.to_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иванов Пётр", "cp1251"), ("山田 さくら", "cp932")]
)
def test_other_code_pages(tmp_path, name, encoding):
    path = save(tmp_path / "roster.csv", [["student", "name"], ["s1", name]], encoding)
    assert read_gradebook(path).students[0].name == name


@pytest.mark.parametrize("written", ["4821.0", "4,821", "4821,00", "4 821"])
def test_a_formatted_canvas_id(tmp_path, written):
    path = save(tmp_path / "grades.csv", [["Student", "ID", "Section"], ["A", written, ""]])
    assert read_gradebook(path).students[0].id == "4821"


def test_excels_separator_line(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"sep=;\r\na;b,c,d\r\n")
    table = read_table(tmp_path / "a.csv")
    assert (table.rows, table.to_bytes()) == ([["a", "b,c,d"]], b"sep=;\r\na;b,c,d\r\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no column of students"),
        (b"First name,Last name,Email\nA,B,c\n", "grading worksheet"),
        (b"student\n", "lists no students"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b'student,name\ns1,"open\ns2,B\n', "row 2: a quotation mark"),
        (b"Student,ID,Section\nA,1.2E+17,x\n", "row 2: '1.2E.17' is not an id"),
    ],
)
def test_a_file_that_is_no_gradebook_says_why(tmp_path, content, message):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_gradebook(tmp_path / "a.csv")


def test_a_table_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(MAX_TABLE_MB * 2**20 + 1)
    with pytest.raises(UserError, match="larger than"):
        read_table(tmp_path / "a.csv")
