"""Notebooks and IPython's syntax, turned into plain Python with the same line numbers."""

import ast
import json
import sysconfig
from pathlib import Path

import pytest

from tdlab.source.magics import plain_python
from tdlab.upload.work import read_work
from tests.kit.intake.samples import ADD, RIGHT, SUMS, notebook, source, stub, write

MAGICS = [
    "!pip install gym",
    "%pip install -q gym",
    "%matplotlib inline",
    "%load_ext autoreload\n%autoreload 2",
    "files = !ls",
    "a, b = %sx ls",
    "!echo it's (open \\\n   --more",
    "np.max?",
    "??np.max",
    "%timeit add(1, 2)",
    "if False:\n    !pip install gym",
    "for _ in range(1):\n    %cd ..",
]


@pytest.fixture
def read(tmp_path):
    return lambda name, content: read_work(write(tmp_path, {name: content}), SUMS)


def run(found):
    namespace = {}
    for cell in found.code.cells:
        exec(cell.source, namespace)
    return namespace


@pytest.mark.parametrize("above", [*MAGICS, "pip install gym", "cd work", "conda install -y gym"])
@pytest.mark.parametrize("name", ["sums.ipynb", "sums.py"])
def test_a_magic_is_harmless_and_moves_no_line(read, name, above):
    text = f"\n{above}\n{ADD}"
    add = run(read(name, notebook(text) if name.endswith("nb") else text))["add"]
    assert add(1, 2) == 3
    assert add.__code__.co_firstlineno == above.count("\n") + 3


@pytest.mark.parametrize("magic", MAGICS)
def test_the_samples_are_magics_to_ipython_too(magic):
    from IPython.core.inputtransformer2 import TransformerManager

    assert "get_ipython()" in TransformerManager().transform_cell(magic)


@pytest.mark.parametrize(
    "top", ["%%time", "%%capture out", "# timed\n%%time", "\n%%time\n%%capture", "%%writefile a.py"]
)
def test_definitions_survive_a_cell_magic(read, top):
    add = run(read("sums.ipynb", notebook(f"{top}\n{ADD}")))["add"]
    assert add.__code__.co_firstlineno == top.count("\n") + 2


@pytest.mark.parametrize(
    "cell", ["%time k = 3", "k = %time 1 + 2", "%time k = (1 +\n 2)", "  k = 3"]
)
def test_an_assignment_survives(read, cell):
    assert run(read("sums.ipynb", notebook(cell)))["k"] == 3


def test_a_cell_in_another_language_is_dropped(read):
    assert run(read("sums.ipynb", notebook("k = 1", "%%bash\nk=2\necho it's")))["k"] == 1


def test_run_imports_the_helper(tmp_path):
    write(tmp_path, {"sums.ipynb": notebook("%run -i ./tools.py", RIGHT), "tools.py": "K = 1"})
    code = read_work(tmp_path, SUMS).code
    assert (code.cells[0].source, code.helpers) == ("from tools import *", {"tools": "K = 1"})


@pytest.mark.parametrize(
    "exported",
    [
        "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
        + "".join(f"# {line}\n" for line in ADD.splitlines()),
        f"get_ipython().run_cell_magic('time', '', {ADD!r})\n",
    ],
    ids=["colab", "jupyter"],
)
def test_a_timed_cell_survives_export(tmp_path, exported):
    write(tmp_path, {"hw.py": exported, "sums.py": stub(SUMS)})
    assert run(read_work(tmp_path, SUMS))["add"](1, 2) == 3


def test_a_syntax_error_leaves_the_other_lines_as_they_were(read):
    broken = "def total(values:\n      return 'open\n"
    assert source(read("sums.ipynb", notebook(f"!ls\n{broken}{ADD}%pwd"))) == (
        f"pass\n{broken}{ADD}pass"
    )


@pytest.mark.parametrize(
    "code",
    [
        "x = (7\n     % 2)",
        "x = 7 \\\n  % 2",
        "x = [1\n != 2]",
        's = """\n!ls\n%%time\npip install x\ndef f():\n%a\n"""',
        "s = 'a\\\n!b'",
        "s = '\\\\'  # it's (\nt = '''\n%d'''",
        "cat = 1\ncat if cat else ls",
        "# why?",
    ],
)
def test_python_that_looks_like_a_magic_is_unchanged(code):
    ast.parse(code)
    assert plain_python(code) == code


@pytest.mark.parametrize("module", ["argparse", "doctest", "textwrap", "tokenize", "pydoc"])
def test_the_standard_library_is_unchanged(module):
    code = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_text(encoding="utf-8")
    assert plain_python(code) == code


def test_cells_keep_their_place_whatever_their_metadata(read):
    cells = [
        {"cell_type": "markdown", "source": ["def add(): ..."]},
        {"cell_type": "code", "source": ADD, "id": "x"},
        {"cell_type": "raw", "source": "x = 1"},
        {"cell_type": "code", "source": ["a = 1\r\n", "b = 2"], "metadata": None},
    ]
    found = read("sums.ipynb", json.dumps({"cells": cells}))
    assert [(cell.number, cell.source, cell.is_code) for cell in found.code.cells] == [
        (1, "def add(): ...", False),
        (2, ADD, True),
        (4, "a = 1\nb = 2", True),
    ]


@pytest.mark.parametrize(
    "output",
    [{"x": float("nan")}, [float("-inf"), 1], "cut \ud83d", None],
    ids=["nan", "infinity", "half an emoji", "50 MB"],
)
def test_outputs_do_not_matter(read, output):
    output = output or "A" * 50 * 2**20
    assert source(read("sums.ipynb", notebook(RIGHT, outputs=[{"data": output}]))) == RIGHT
