"""Working in a handout as a student does."""

import json
import re
import sys

from tdlab.staff.build.notebook import code_cells
from tests.kit.grading.support import TARGETS, answering, tdlab

USES_MAX = answering(sarsa_target="return reward + (0 if terminated else gamma * max(q_next))")
# As on macOS and Windows.
WITHOUT_FORK = [
    sys.executable,
    "-c",
    "import sys, tdlab.cli, tdlab.run.launch as launch\n"
    "launch.ForkLauncher = launch.SpawnLauncher\n"
    "import tdlab.run.sandbox as sandbox; sandbox.can_sandbox = lambda: False\n"
    "tdlab.cli.main()",
]


def succeed(*arguments, **options):
    run = tdlab(*arguments, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def flat(text):
    """Without the wrapping."""
    return " ".join(text.split())


def write(handout, source, name="targets.py"):
    path = handout / "assignments/targets" / name
    path.write_text(source, encoding="utf-8")
    return path


def fill_notebook(handout, source, assignment=TARGETS.assignment):
    """Type the answers of `source` into the handout's notebook."""
    path = handout / "assignments" / assignment.id / f"{assignment.id}.ipynb"
    notebook = json.loads(path.read_bytes())
    for answer in code_cells(source, assignment.functions):
        for cell in notebook["cells"]:
            if answer.exercise and re.search(
                rf"^(def|class) {answer.exercise}\b", "".join(cell["source"]), re.MULTILINE
            ):
                cell["source"] = answer.source
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def checked(folder, *arguments, **options):
    """The one result of `tdlab check --json`, with its items by name."""
    run = tdlab("check", "--json", *arguments, cwd=folder, **options)
    assert run.stdout, run.stderr
    (result,) = json.loads(run.stdout)["submissions"]
    return result | {"items": {item["name"]: item for item in result["items"]}}
