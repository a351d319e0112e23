"""What must hold for any archive, file name, notebook or table."""

import ast
import json
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tdlab.records.decoding import to_text
from tdlab.records.submission import Submission
from tdlab.source.magics import plain_python
from tdlab.staff.spreadsheets.tables import Table, read_table
from tdlab.staff.systems.recognition import lms_students
from tdlab.upload.tree import in_memory
from tdlab.upload.work import read_work
from tests.kit.intake.samples import RIGHT, SUMS, notebook, source, zipped

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)

JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8) | st.just("code"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["cells", "cell_type", "source", "x"]), inner)
    ),
    max_leaves=10,
)
PIECES = ["\n", "\n", " ", "x", "=", "%", "%%time", "!", "?", "'", '"""', "\\", "#", "(", ")", "1"]


def joined(pieces, most=12):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def with_file(name, content, reader):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content)
        result = reader(Path(folder, name))
        assert [each.name for each in Path(folder).iterdir()] == [name]
        return result


def read(name, content):
    """Whatever comes in, there is code or a reason, and it can be sent to a worker."""
    found = with_file(name, content, lambda path: read_work(path, SUMS))
    assert (found.code is None) == (found.problem == "needs_attention") == bool(found.reason)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Submission) == found
    return found


@quick
@given(st.sampled_from(["sums.py", "sums.ipynb", "a.zip"]), st.binary())
def test_any_bytes_give_code_or_a_reason(name, content):
    read(name, content)


@quick
@given(st.data())
def test_a_damaged_zip_never_gives_other_code(data):
    content = bytearray(zipped({"hw": {"sums.py": RIGHT}}))
    for place in data.draw(st.lists(st.integers(0, len(content) - 1), min_size=1, max_size=3)):
        content[place] ^= data.draw(st.integers(1, 255))
    found = read("a.zip", bytes(content))
    assert found.code is None or source(found) == RIGHT


@quick
@given(joined(["..", ".", "/", "\\", "C:", "a", "é", " ", "\x1b", "\n"]))
def test_no_path_in_a_zip_leads_outside(start):
    found = read("a.zip", zipped({f"{start}/sums.py": RIGHT}))
    if ".." in start.replace("\\", "/").split("/"):
        assert found.code is None
    elif "." not in start:
        assert source(found) == RIGHT


@quick
@given(JSON | st.fixed_dictionaries({"cells": st.lists(JSON, max_size=3)}))
def test_any_json_gives_code_or_a_reason(value):
    read("sums.ipynb", json.dumps(value).encode())


@quick
@given(st.integers(0, len(notebook(RIGHT)) - 1))
def test_a_notebook_cut_anywhere_is_never_graded(length):
    assert read("sums.ipynb", notebook(RIGHT)[:length].encode()).code is None


@quick
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r")), max_size=4), JSON)
def test_cells_come_back_whatever_their_outputs(strings, output):
    sources = [RIGHT, *(f"x = {each!r}" for each in strings)]
    found = read("a.ipynb", notebook(*sources, outputs=[output]).encode())
    assert [(cell.number, cell.source) for cell in found.code.cells] == list(enumerate(sources, 1))


@pytest.mark.filterwarnings("ignore:invalid escape sequence")
@settings(quick, max_examples=1000)
@given(joined(PIECES))
def test_magics_move_no_line_and_spare_valid_python(code):
    plain = plain_python(code)
    assert plain.count("\n") == code.count("\n")
    try:
        ast.parse(code)
    except SyntaxError:
        return
    assert plain == code


@quick
@given(
    name=st.text("abcé王", min_size=1, max_size=8),
    number=st.integers(1, 10**9),
    file=joined(["a", "_", "7", " ", "LATE_", "_1_2_", "_9_assignsubmission_file_", "\n"]),
    system=st.sampled_from(["canvas", "moodle", "blackboard"]),
)
def test_a_download_name_gives_back_its_student_and_file(name, number, file, system):
    def start(number):
        return {
            "canvas": f"{name}_{number}_55_",
            "moodle": f"{name}_{number}_assignsubmission_file_",
            "blackboard": f"{name}_u{number}_attempt_2026-03-02-14-05-09_",
        }[system]

    names = [f"{start(number)}{file}.py", f"{start(number + 1)}sums.py"]
    [student, _], rest = lms_students([in_memory(each, b"") for each in names])
    [attempt] = student.attempts()
    assert (student.id.removeprefix("u"), rest) == (str(number), [])
    assert [entry.name for entry in attempt.entries] == [f"{file}.py"]
    assert not attempt.flagged_late


@example([["", ";\na", ";"]] * 2, ",", "\n")
@example([["", ";", "\n;\n;"]], ",", "\n")
@quick
@given(
    st.lists(st.lists(joined([*'aé ,;\t"\n\r'], 4), min_size=3, max_size=3), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_survives_being_written_and_read(rows, delimiter, ending):
    table = Table([["student", "name", "mark"], *rows], "utf-8", delimiter, ending)
    assert with_file("a.csv", table.to_bytes(), read_table).rows == table.rows


@example("x = 1  # +ABC- ~{ab~}\n", "utf-8")
@example("# -*- coding: latin-1 -*-\nγ = 'é'\n", "utf-8")
@example("x" * 300_000 + "\nγ = 1\n", "utf-8")
@example("print('\x1b[1mγ')", "utf-8")
@quick
@given(
    st.text(st.characters(exclude_categories=["C"]) | st.sampled_from("\n\t")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_taken_for_a_code_page(text, encoding):
    assert to_text(text.encode(encoding)) == text
