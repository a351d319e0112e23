"""Input past each limit is refused, in a process with little memory and little CPU time."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from tdlab.source import limits
from tdlab.source.limits import MB
from tests.kit.intake.samples import ADD, RIGHT, ROOT, SUMS, notebook, stub, write, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="address-space limits")

READER = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]) * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from tests.kit.intake.samples import read_class
records = read_class(pathlib.Path(sys.argv[1]))[0].values()
print(json.dumps({each.student: each.reason for each in records}))
"""


def reason_for(tmp_path, tree, memory_mb=200):
    write(tmp_path, {"eve": tree, "zed": {"sums.py": RIGHT}})
    command = [sys.executable, "-c", READER, tmp_path, str(memory_mb)]
    reasons = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert reasons["zed"] is None
    return reasons["eve"]


def claiming(sizes_mb):
    """A zip whose index gives these sizes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, size in enumerate(sizes_mb):
            archive.writestr(f"{number}.ipynb", "{}")
            archive.filelist[-1].file_size = size * MB
    return buffer.getvalue()


def understating():
    """250 MB that the index calls 100 bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("sums.py", "w") as file:
            for _ in range(250):
                file.write(bytes(MB))
        archive.filelist[-1].file_size = 100
    return buffer.getvalue()


def nested(name, depth):
    return {name: nested(name, depth - 1)} if depth else {"sums.py": RIGHT}


def copies(count, content):
    return {"a.zip": {f"v{number}.py": content for number in range(count)}}


PAST_A_LIMIT = {
    "larger than 100 MB": lambda: {"a.zip": claiming([limits.MAX_FILE_MB + 1])},
    "unpacks to more than 300 MB": lambda: {"a.zip": claiming([76] * 4)},
    "its zip is damaged": lambda: {"a.zip": understating()},
    "more than 50,000 files": lambda: {
        "a.zip": zipped(
            dict.fromkeys(map(str, range(limits.MAX_FILES + 1)), ""), zipfile.ZIP_STORED
        )
    },
    "more than 2,000 files of code": lambda: copies(limits.MAX_CODE_FILES + 1, "x = 1"),
    "more than 50 versions": lambda: copies(limits.MAX_VERSIONS + 1, RIGHT),
    "zips more than 3 deep": lambda: nested("a.zip", limits.MAX_ZIP_DEPTH + 1),
    "folders more than 30 deep": lambda: {"a.zip": {"a/" * 20_000 + "sums.py": RIGHT}},
    "more than 5,000 cells": lambda: {"a.ipynb": '{"cells": [' + "{}," * 10_000_000 + "{}]}"},
    "sums.py holds more than 1 MB": lambda: {"sums.py": "1," * MB},
    "sums.ipynb holds more than 1 MB": lambda: {
        "sums.ipynb": '{"cells": [{"source": [' + '"ab",' * 6_000_000 + '""]}]}'
    },
    "more than 200,000 words": lambda: copies(2, RIGHT + "1," * 400_000),
    "more than 500 syntax errors": lambda: copies(2, RIGHT + ")\nx x\n" * 300),
    "more than 20 MB of code": lambda: copies(21, "#" * (MB - 100)),
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_past_a_limit_is_refused_alone(tmp_path, cause):
    assert cause in reason_for(tmp_path, PAST_A_LIMIT[cause]())


def test_a_huge_file_on_disk_is_not_read(tmp_path):
    with (write(tmp_path / "eve", {}) / "sums.ipynb").open("wb") as file:
        file.truncate(1000 * MB)
    assert "larger than 100 MB" in reason_for(tmp_path, {})


@pytest.mark.parametrize(
    "build",
    [
        lambda: nested("a.zip", limits.MAX_ZIP_DEPTH),
        lambda: nested("a", limits.MAX_FOLDER_DEPTH),
        lambda: copies(limits.MAX_VERSIONS, RIGHT),
        lambda: {"a.zip": {"sums.ipynb": notebook(RIGHT, outputs=["A" * 50 * MB])}},
    ],
    ids=["zips", "folders", "versions", "50 MB notebook"],
)
def test_within_the_limits_is_read(tmp_path, build):
    assert reason_for(tmp_path, build(), memory_mb=300) is None


@pytest.mark.parametrize(
    "piece", ["(", "1+", "-", "a.", "'''\n", "\n", " ", "!a\\\n", "import a,", "%%writefile a", "9"]
)
def test_hostile_source_neither_crashes_nor_stalls(tmp_path, piece):
    hostile = f"{ADD}    return {piece * 10_000}1\n{piece * 10_000}"
    tree = {"a.py": hostile, "sums.py": stub(SUMS), "tools.py": "x = 1"}
    assert reason_for(tmp_path, tree, memory_mb=400) in (
        None,
        "The submission has more than 500 syntax errors.",
    )


def test_deeply_nested_json_is_refused(tmp_path):
    deep = '{"metadata": ' + "[" * 200_000 + "]" * 200_000 + ', "cells": []}'
    assert "damaged notebook" in reason_for(tmp_path, {"sums.ipynb": deep})
