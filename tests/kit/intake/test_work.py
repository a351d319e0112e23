"""One student's files: which is graded, and what cannot be judged."""

import json
import os
import stat
import subprocess
import sys
import zipfile

import pytest

from tdlab.records.errors import UserError
from tdlab.upload.work import read_work
from tests.kit.intake.samples import (
    ADD,
    MEAN,
    PDF,
    RIGHT,
    ROOT,
    SUMS,
    TOTAL,
    WRONG,
    encrypted,
    handout,
    notebook,
    source,
    stub,
    write,
    zipped,
)

STUB = stub(SUMS)
GREEK = RIGHT + "α = 'café'\n"


@pytest.fixture
def read(tmp_path):
    return lambda tree: read_work(write(tmp_path / "work", tree), SUMS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["sums.py", "sums.ipynb"])
def test_any_way_of_saving_gives_the_same_code(read, name, encoding, newline):
    text = GREEK
    if name.endswith(".ipynb"):
        text = json.dumps(json.loads(notebook(GREEK)), indent=1, ensure_ascii=False)
    assert source(read({name: text.replace("\n", newline).encode(encoding)})) == GREEK


def test_a_windows_code_page_is_read(read):
    text = RIGHT + "# déjà vu – naïve\n"
    assert source(read({"sums.py": text.encode("cp1252")})) == text


def test_the_c_locale_changes_nothing(tmp_path):
    write(tmp_path, {"Zoë": {"λύση.py": GREEK}})
    script = (
        "import sys, pathlib; from tests.kit.intake.samples import *\n"
        "[each] = read_class(pathlib.Path(sys.argv[1]))[0].values()\n"
        "print(ascii([each.student, each.code.file, source(each)]))"
    )
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path], env=os.environ | plain, cwd=ROOT, text=True
    )
    assert printed.strip() == ascii(["Zoë", "λύση.py", GREEK])


FOUND = [
    ({"sums (1).py": RIGHT}, "sums (1).py"),
    ({"Sums.PY": RIGHT}, "Sums.PY"),
    ({"hw1_final.ipynb": notebook(RIGHT), "plot.py": "x = 1"}, "hw1_final.ipynb"),
    ({"sums.py.txt": RIGHT, "sums.py": STUB}, "sums.py.txt"),
    ({"answers.txt": RIGHT}, "answers.txt"),
    ({"sums.py": RIGHT, "notes.txt": WRONG}, "sums.py"),
    ({"sums.ipynb.json": notebook(RIGHT)}, "sums.ipynb.json"),
    ({"sums.py": notebook(RIGHT)}, "sums.py"),
    ({"sums.ipynb": RIGHT}, "sums.ipynb"),
    ({"a": {"b": {"sums.py": RIGHT}}}, "a/b/sums.py"),
    ({"a.zip": {"b.zip": {"sums.py": RIGHT}}}, "a.zip/b.zip/sums.py"),
    ({"a.zip": {"hw\\sums.py": RIGHT}}, "a.zip/hw/sums.py"),
    ({"sums.py": RIGHT, "__MACOSX": {"sums.py": b"\0\5"}, "._sums.py": b"\0\5"}, "sums.py"),
    ({"x.ipynb": notebook(RIGHT), ".ipynb_checkpoints": {"x.ipynb": notebook(WRONG)}}, "x.ipynb"),
    ({"x.py": RIGHT, "venv/lib/site-packages/sums.py": WRONG}, "x.py"),
    (handout(sums={"sums.ipynb": notebook(RIGHT)}), "assignments/sums/sums.ipynb"),
    (handout(sums={"sums.py": RIGHT}), "assignments/sums/sums.py"),
    (handout() | {"mine.py": RIGHT}, "mine.py"),
    ({"sums.py": RIGHT, "report.pdf": PDF, "Untitled.ipynb": notebook()}, "sums.py"),
    ({"sums.py": RIGHT, "sums_old.py": WRONG}, "sums.py"),
    ({"sums.py": ADD.replace("+", "-"), "final.py": RIGHT}, "final.py"),
    ({"sums.py": RIGHT, "try.py": "from sums import *\n" + ADD}, "sums.py"),
    ({"sums.py": RIGHT, "conftest.py": "x = 1", "results.json": '{"score": 9}'}, "sums.py"),
]


@pytest.mark.parametrize(("tree", "file"), FOUND, ids=[file for _, file in FOUND])
def test_the_work_is_found(read, tree, file):
    found = read(tree)
    assert source(found) == RIGHT
    assert (found.code.file, found.code.helpers) == (file, {})


@pytest.mark.parametrize("name", ["sums.py", "upload.zip"])
def test_a_single_file_is_read(tmp_path, name):
    write(tmp_path, {"sums.py": RIGHT, "upload.zip": {"sums.py": RIGHT}})
    assert source(read_work(tmp_path / name, SUMS)) == RIGHT


def test_a_wrong_path_is_an_error(tmp_path):
    with pytest.raises(UserError, match="There is no"):
        read_work(tmp_path / "nowhere", SUMS)


def test_an_untouched_stub_is_graded(read):
    assert source(read(handout(sums={"Untitled.ipynb": notebook("")}))) == STUB


def test_the_same_answers_twice_are_not_ambiguous(read):
    retyped = ADD.replace("    return", '    """Adds."""\n    # easy\n    return')
    found = read({"sums.py": RIGHT, "x.ipynb": notebook(MEAN, "a = 3", TOTAL, retyped, STUB)})
    assert found.code.file == "sums.py"
    assert found.notes == ["Graded sums.py, and not x.ipynb."]


def test_a_finished_version_is_graded_beside_a_damaged_one(read):
    found = read({"sums.py": RIGHT, "sums.ipynb": notebook(RIGHT)[:-30]})
    assert source(found) == RIGHT
    assert found.notes == ["Not graded: sums.ipynb is a truncated or damaged notebook."]


SCALED = RIGHT.replace("a + b", "K * (a + b)")
UNUSABLE = [
    ({}, "empty"),
    ({"sums.py": ""}, "sums.py is empty"),
    ({"sums.ipynb": notebook()}, "no code"),
    ({"sums.zip": b""}, "sums.zip is empty"),
    ({"sums.ipynb": notebook(RIGHT)[:-30]}, "truncated"),
    ({"sums.ipynb": "{"}, "truncated"),
    ({"sums.ipynb": '{"worksheets": []}'}, "format 4"),
    ({"sums.pdf": PDF}, "PDF"),
    ({"sums.py": PDF}, "really a PDF"),
    ({"sums.py": "{\\rtf1\\ansi\n" + RIGHT}, "word processor"),
    ({"sums.ipynb": "<!DOCTYPE html><p>Sign in"}, "web page"),
    ({"sums.py": b"\x89PNG\r\n\0\0\0\rIHDR"}, "not text"),
    ({"work.docx": zipped({"word/document.xml": ""})}, "Word"),
    ({"work.rar": b"Rar!"}, "not a zip"),
    ({"work.zip": zipped({"sums.py": RIGHT})[:-30]}, "damaged"),
    ({"work.zip": encrypted({"sums.py": RIGHT})}, "encrypted"),
    ({"work.zip": zipped({"sums.py": RIGHT}, zipfile.ZIP_BZIP2)}, "unusual method"),
    ({"work.zip": {"../../sums.py": RIGHT}}, "outside"),
    ({"hello.py": "print(1)", "photo.png": b"\x89"}, "hello.py, photo.png"),
    ({"sums.py": RIGHT, "sums (1).py": WRONG}, "different versions"),
    ({"sums.py": RIGHT, "sums.ipynb": notebook(WRONG)}, "different versions"),
    ({"sums.py": ADD, "sums.ipynb": notebook(TOTAL)}, "different versions"),
    ({"a.py": "K = 1\n" + SCALED, "b.py": "K = 2\n" + SCALED}, "different versions"),
    ({"sums.py": STUB, "sums.ipynb": notebook(RIGHT)[:-30]}, "has no answers"),
    ({"sums.py": STUB, "answers.pdf": PDF}, "has no answers"),
    ({"sums.py": ADD, "final.zip": b"PK\3\4"}, "is unfinished"),
    ({"sums.py": "import tools\n" + RIGHT, "tools.py": PDF}, "imports tools.py, which is really"),
]


@pytest.mark.parametrize(("tree", "cause"), UNUSABLE, ids=[cause for _, cause in UNUSABLE])
def test_what_cannot_be_judged_names_its_cause(read, tree, cause):
    found = read(tree)
    assert (found.problem, found.code) == ("needs_attention", None)
    assert cause in found.reason


def test_helpers_are_those_imported_directly_or_not(read):
    tree = {
        "sums.py": "import os, tools as t\nfrom lib.deep import (\n  one,  # first\n)\n" + RIGHT,
        "tools-1.py": "def f():\n    import far; import tools\n",
        "lib": {"__init__.py": "", "deep": {"one.py": "from ..two import x"}, "two.py": "x = 2"},
        "elsewhere": {"far.py": "!pip install x", "tools.py": "not this one"},
        "unused.py": "x = 1",
    }
    assert read({"hw": tree}).code.helpers == {
        "tools": tree["tools-1.py"],
        "far": "pass",
        "lib": "",
        "lib.deep.one": "from ..two import x",
        "lib.two": "x = 2",
    }


@pytest.mark.parametrize(
    "main",
    [
        "from impl import *\n",
        "from impl import add, total\n" + MEAN,
        "import impl\nadd, total, mean = impl.add, impl.total, impl.mean\n",
    ],
)
def test_answers_may_live_in_a_helper(read, main):
    found = read({"sums.py": main, "impl.py": RIGHT})
    assert (found.code.file, found.code.helpers) == ("sums.py", {"impl": RIGHT})


def test_a_notebook_may_write_its_own_helper(read):
    found = read({"sums.ipynb": notebook("%%writefile tools.py\nK = 1\n", "import tools", RIGHT)})
    assert found.code.helpers == {"tools": "K = 1\n"}


@pytest.mark.skipif(os.name != "posix", reason="links and FIFOs")
@pytest.mark.parametrize("kind", ["file link", "folder link", "zipped link", "fifo"])
def test_links_and_pipes_are_never_opened(tmp_path, kind):
    neighbour = write(tmp_path / "neighbour", {"sums.py": RIGHT})
    work = write(tmp_path / "work", {})
    if kind == "file link":
        (work / "sums.py").symlink_to(neighbour / "sums.py")
    elif kind == "folder link":
        (work / "hw").symlink_to(neighbour)
    elif kind == "fifo":
        os.mkfifo(work / "sums.py")
    else:
        link = zipfile.ZipInfo("sums.py")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        with zipfile.ZipFile(work / "hw.zip", "w") as archive:
            archive.writestr(link, str(neighbour / "sums.py"))
    found = read_work(work, SUMS)
    assert found.code is None
    assert ("not an ordinary file" if kind == "fifo" else "symbolic link") in found.reason


def test_reading_a_notebook_imports_nothing_heavy(tmp_path):
    write(tmp_path, handout(sums={"sums.ipynb": notebook("%%time\n" + RIGHT)}))
    script = (
        "import sys, pathlib; from tdlab.upload.work import Assignment, read_work\n"
        "assert read_work(pathlib.Path(sys.argv[1]), Assignment('sums', '', {'add': 1})).code\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert not {"IPython", "nbformat", "numpy"} & set(loaded)
