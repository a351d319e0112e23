"""Each folder here holds files as a released version stored them. Never edit one: add another."""

import json
from pathlib import Path

import pytest

from tdlab.practice.bank import open_bank
from tdlab.practice.progress import Progress
from tdlab.records.course import load_course
from tdlab.records.results import encode_results, read_results
from tests.kit.grading.support import COURSE

FIRST = Path(__file__).with_name("1")


def holds(now, stored):
    """Whether nothing is lost. Fields may have been added."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_results_open_whole():
    stored = json.loads((FIRST / "results.json").read_bytes())
    now = json.loads(encode_results(read_results(FIRST)))
    assert holds(now["submissions"], stored["submissions"])


def test_the_course_file_opens_whole():
    course = load_course(FIRST)
    assert course.assignment("targets").max_score == 8.5
    assert course.calendar().due["targets"].isoformat() == "2027-03-25T17:00:00+00:00"
    assert (course.settings.late.grace_minutes, course.settings.limits.memory_mb) == (15, 300)


def test_practice_progress_still_finds_its_question():
    progress = Progress(FIRST / "practice-progress.json", warn=pytest.fail)
    missed = [each.id for each in open_bank(COURSE).questions if progress.of(each).is_missed]
    assert missed == ["targets/what-bootstrapping-is"]
