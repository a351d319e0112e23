"""GIFT is read back by an independent parser, and QTI as plain XML."""

import html
import html.entities
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from tdlab.practice.bank import Bank, Choice, MultipleChoice
from tdlab.staff.build.bank import build_bank
from tdlab.staff.systems.canvas import qti
from tdlab.staff.systems.moodle import gift

PARSE = "console.log(JSON.stringify(require('gift-pegjs').parse(fs.readFileSync(0, 'utf8'))))"


@pytest.fixture(scope="module")
def read_gift(tmp_path_factory):
    if not (npm := shutil.which("npm")):
        stop = pytest.fail if "CI" in os.environ else pytest.skip
        stop("There is no npm on PATH to install the GIFT parser with.")
    folder = tmp_path_factory.mktemp("gift")
    options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([npm, "install", "--prefix", folder, *options, "gift-pegjs@1.0.2"], check=True)

    def read(text):
        output = subprocess.check_output(["node", "-e", PARSE], input=text.encode(), cwd=folder)
        return {each["title"]: each for each in json.loads(output) if each["type"] != "Category"}

    return read


@pytest.fixture(scope="module")
def small_bank(course):
    bank = build_bank(course, course.select(), seed=3, variants=3)
    bank.questions = [each for each in bank.questions if each.kind != "predict"]
    return bank


@pytest.fixture
def awkward_bank(awkward):
    choices = [Choice(f"{awkward} {n}", f"{awkward}\n\n// {n}", n == 1) for n in range(3)]
    return Bank(1, "A <b>\ncourse", {}, [MultipleChoice("a/b", "a", "t", [], awkward, choices)])


def export(tmp_path, *arguments):
    command = [sys.executable, "-m", "tdlab", "export", *arguments, "--out", "made"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    return (tmp_path / "made").read_bytes()


def as_shown(markup):
    """Any tag but a paragraph or a line break fails: it would have come from a question's text."""
    text = re.sub(r"</?p>", "", re.sub(r"<br ?/?>", "\n", markup))
    assert "<" not in text
    return html.unescape(text)


def assert_gift_choices(parsed, question):
    assert as_shown(parsed["stem"]["text"]) == question.text
    assert [
        Choice(
            as_shown(each["text"]["text"]), as_shown(each["feedback"]["text"]), each["isCorrect"]
        )
        for each in parsed["choices"]
    ] == question.choices


def test_gift_reads_back_whole(read_gift, small_bank):
    parsed = read_gift(gift.render(small_bank))
    for question in small_bank.questions:
        if question.kind == "choice":
            assert_gift_choices(parsed.pop(question.id), question)
        elif question.kind == "written":
            essay = parsed.pop(question.id)
            assert essay["type"] == "Essay"
            assert question.model_answer in as_shown(essay["globalFeedback"]["text"])
        else:
            for number, variant in enumerate(question.variants, 1):
                numerical = parsed.pop(f"{question.id}/{number}")
                assert as_shown(numerical["stem"]["text"]) == variant.text
                assert variant.steps[-1] in as_shown(numerical["globalFeedback"]["text"])
                assert [
                    (each["weight"], each["text"]["number"], as_shown(each["feedback"]["text"]))
                    for each in numerical["choices"]
                ] == [
                    (100, variant.answer, "Right."),
                    *((0, miss.value, question.explain(miss)) for miss in variant.misses),
                ]
                assert numerical["choices"][0]["text"]["range"] == question.tolerance
    assert not parsed


def test_text_stays_text_in_gift(read_gift, awkward_bank):
    assert_gift_choices(read_gift(gift.render(awkward_bank))["a/b"], awkward_bank.questions[0])


def test_gift_has_no_entity_that_moodles_cleaner_does_not_know(small_bank, awkward_bank):
    written = gift.render(small_bank) + gift.render(awkward_bank)
    assert r"&\#91;" in written
    assert set(re.findall(r"&(\w+);", written)) <= html.entities.name2codepoint.keys()


def read_qti(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return ElementTree.fromstring(archive.read(quiz))


def text_in(element):
    return as_shown(element.find(".//{*}mattext").text)


def scoring(item):
    conditions = item.findall(".//{*}respcondition")
    (condition,) = [each for each in conditions if each.findtext("{*}setvar") == "100"]
    return condition


def assert_qti_choices(item, question):
    assert text_in(item) == question.text
    right = scoring(item).findtext(".//{*}varequal")
    whys = {each.get("ident"): text_in(each) for each in item.findall("{*}itemfeedback")}
    labels = {each.get("ident"): text_in(each) for each in item.findall(".//{*}response_label")}
    choices = [Choice(text, whys[f"{name}_fb"], name == right) for name, text in labels.items()]
    assert choices == question.choices


def test_qti_marks_the_right_answers_alone(small_bank):
    quiz = read_qti(qti.render(small_bank))
    items = iter(quiz.findall(".//{*}item"))
    for question in small_bank.questions:
        if question.kind == "choice":
            assert_qti_choices(next(items), question)
        elif question.kind == "written":
            assert question.model_answer in text_in(next(items).find("{*}itemfeedback"))
        else:
            for variant, item in zip(question.variants, items, strict=False):
                assert text_in(item) == variant.text
                low, high = (
                    float(scoring(item).findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte")
                )
                assert low <= variant.answer <= high
                assert not any(low <= miss.value <= high for miss in variant.misses)
    assert next(items, None) is None
    picks = [each.text for each in quiz.findall(".//{*}selection_number")]
    assert picks == ["1" for each in small_bank.questions if each.kind == "drill"]


def test_qti_is_a_practice_quiz_worth_a_point_for_each_question_asked(small_bank):
    content = qti.render(small_bank)
    archive = zipfile.ZipFile(io.BytesIO(content))
    [name] = [each for each in archive.namelist() if each.endswith("assessment_meta.xml")]
    quiz = ElementTree.fromstring(archive.read(name))
    stated = [quiz.findtext(f"{{*}}{tag}") for tag in ("quiz_type", "allowed_attempts")]
    assert (stated, quiz.find("{*}assignment")) == (["practice_quiz", "-1"], None)
    assert float(quiz.findtext("{*}points_possible")) == len(small_bank.questions)
    assert read_qti(content).findtext(".//{*}fieldentry") == "unlimited"


def test_text_stays_text_in_qti(awkward_bank):
    item = read_qti(qti.render(awkward_bank)).find(".//{*}item")
    assert_qti_choices(item, awkward_bank.questions[0])


def test_an_export_has_fresh_numbers_unless_given_a_seed(tmp_path):
    only = ("gift", "--assignment", "double_q")
    assert export(tmp_path, *only) != export(tmp_path, *only)
    assert export(tmp_path, *only, "--seed", "4") == export(tmp_path, *only, "--seed", "4")


def test_an_export_keeps_to_its_topic(tmp_path):
    content = export(tmp_path, "qti", "--assignment", "reuse", "--topic", "ppo", "--variants", "2")
    titles = [item.get("title") for item in read_qti(content).findall(".//{*}item")]
    assert titles.count("reuse/drill/clipped_objective") == 2
    assert not any("vtrace" in title for title in titles)
