"""The libraries that a handout needs, and installing those that are missing."""

import importlib.util
import shutil
import subprocess
import sys
from importlib import metadata
from typing import Any

import tomli
from packaging.requirements import Requirement


def project_in(pyproject: bytes) -> dict[str, Any]:
    return tomli.loads(pyproject.decode())["project"]


def missing(pyproject: bytes) -> list[str]:
    wanted = map(Requirement, project_in(pyproject)["dependencies"])
    return [str(each) for each in wanted if not _is_met(each)]


def install(requirements: list[str]) -> bool:
    """Into the running Python. Where uv made its environment, that has no pip."""
    command = [sys.executable, "-m", "pip", "install"]
    if not importlib.util.find_spec("pip") and (uv := shutil.which("uv")):
        command = [uv, "pip", "install", "--python", sys.executable]
    return subprocess.run([*command, "--quiet", *requirements]).returncode == 0


def _is_met(wanted: Requirement) -> bool:
    if wanted.marker and not wanted.marker.evaluate():
        return True
    installed = next(iter(metadata.distributions(name=wanted.name)), None)
    return installed is not None and wanted.specifier.contains(installed.version, prereleases=True)
