"""A small course, and results for it that need no grading."""

import pytest
from msgspec.structs import replace

from tdlab.records.course import load_course
from tdlab.records.results import ItemResult, SubmissionResult
from tdlab.staff.grade.own_course import record_course
from tdlab.staff.grade.store import open_store
from tdlab.staff.reports.publish import publish

COURSE = """
format: 1
title: A course
{settings}
assignments:
  - id: hw
    title: Homework one
    functions: {{{points}}}
    due: {due}
  - {{id: later, title: Homework two, functions: {{f: 20}}, due: {later}}}
"""
LONDON = "time_zone: Europe/London\nlate: {percent_per_day: 10}"


class Classroom:
    def __init__(self, root):
        self.root, self.out = root, root / "results"
        self.out.mkdir()
        self.results, self.code, self.warnings = [], {}, []
        self.configure()

    def configure(self, due="null", settings=LONDON, later="null", points="f: 20"):
        text = COURSE.format(due=due, settings=settings, later=later, points=points)
        (self.root / "course.yaml").write_text(text, encoding="utf-8")

    def add(self, student, score=16, assignment="hw", code=None, **fields):
        items = [] if score is None else [ItemResult("f", "wrong", score, 20)]
        status = "needs_attention" if score is None else "graded"
        result = SubmissionResult(student, assignment, status, score, 20, items, raw_score=score)
        self.results.append(replace(result, **fields))
        self.code[student] = code

    def adjust(self, *rows, header="student,assignment,due,submitted,score,comment"):
        (self.out / "adjustments.csv").write_text("\n".join([header, *rows]), encoding="utf-8")

    def publish(self):
        """As at the end of a run: the results are stored, and the next run reads them back."""
        with open_store(self.out) as store:
            for result in self.results:
                store.put(result)
            course = load_course(self.root)
            record_course(course, self.out)
            published = publish(
                course,
                self.out,
                list(store.results.values()),
                lambda result: self.code[result.student],
                store.published,
            )
            store.save(published.results)
        self.results = []
        self.warnings, self.changes = published.warnings, published.changes
        self.concerns = {
            each.kind.title: [case.result.student for case in each.cases]
            for each in published.concerns
        }
        return {each.student: each for each in published.results}

    def page(self, result):
        return (self.out / result.feedback).read_text(encoding="utf-8")


@pytest.fixture
def classroom(tmp_path):
    return Classroom(tmp_path)
