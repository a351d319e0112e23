"""The quiz page, in a real browser."""

import pytest

from tdlab.practice.answers import read_number
from tdlab.practice.bank import Bank, Choice, MultipleChoice
from tdlab.staff.build import quiz_page


@pytest.fixture
def show(browser, bank, tmp_path):
    context = browser.new_context(viewport={"width": 360, "height": 700})
    page, troubles = context.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or troubles.append(request))

    def show(questions):
        path = tmp_path / "quiz.html"
        content = quiz_page.render(Bank(1, bank.title, bank.topics, questions))
        path.write_text(content, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    context.close()
    assert not troubles


def pick(bank, topic, kind):
    return [each for each in bank.about(topic) if each.kind == kind]


def answer(page, typed):
    page.get_by_label("Your answer").fill(typed)
    page.keyboard.press("Enter")
    return page.inner_text("#feedback")


def test_a_drill_explains_a_known_mistake_and_moves_to_new_numbers(show, bank):
    (drill,) = pick(bank, "expected_sarsa", "drill")
    first, second = drill.variants[:2]
    page = show([drill])
    assert "Type one number" in answer(page, "three")
    shown = answer(page, str(first.misses[0].value))
    assert all(
        text in shown for text in ("Not right.", drill.explain(first.misses[0]), *first.steps)
    )
    page.keyboard.press("Enter")
    assert page.inner_text("#question") == second.text
    assert answer(page, f"{round(second.answer * 100)}/100").startswith("Right.")


def test_numbers_are_read_as_in_the_terminal(show, bank):
    page = show(pick(bank, "ppo", "drill"))
    for typed in ("0.5", ".5", "0,5", " 1 / 2", "−3", "- 2,5/-4", "5.", "1,250", "1/0", "", "1e3"):
        try:
            expected = read_number(typed)
        except ValueError as advice:
            expected = str(advice)
        assert page.evaluate("typed => readNumber(typed)", typed) == expected


def test_every_choice_is_explained_and_a_miss_comes_back_after_a_reload(show, bank):
    questions = pick(bank, "pessimism", "choice")
    page = show(questions)
    page.get_by_role("button", name="Skip").click()
    wrong = next(choice for choice in questions[1].choices if not choice.is_right)
    page.get_by_role("button", name=wrong.text).click()
    assert page.inner_text("#feedback") == "Not right."
    assert all(choice.why in page.inner_text("#answer") for choice in questions[1].choices)
    page.reload()
    assert page.inner_text("#question") == questions[1].text
    assert "1 missed" in page.inner_text("#tally")


def test_a_written_answer_counts_when_it_makes_every_point(show, bank):
    (question,) = pick(bank, "cliff", "written")
    page = show([question])
    for ticks, tally in ((2, "0 right, 1 missed, out of 1"), (3, "1 right, 0 missed, out of 1")):
        page.get_by_role("button", name="Compare").click()
        assert question.model_answer in page.inner_text("#feedback")
        for point in question.key_points[:ticks]:
            page.get_by_label(point).check()
        page.get_by_role("button", name="Next").click()
        assert page.inner_text("#tally") == tally


def test_every_topic_shows_and_fits_a_phone(show, bank):
    page = show([each for each in bank.questions if each.kind != "predict"])
    page.evaluate("localStorage.setItem(STORE, '{damaged')")
    page.reload()
    for topic, title in bank.topics.items():
        page.select_option("#topic", topic)
        assert page.inner_text("#heading") == title
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_text_stays_text(show, awkward):
    choices = [Choice(awkward, awkward, True), Choice("other", "why", False)]
    page = show([MultipleChoice("a", "targets", "sarsa", [], awkward, choices)])
    page.get_by_role("button", name="other").click()
    assert page.text_content("#question") == awkward
    assert page.text_content("#answer").count(awkward) == 2
    assert page.locator("#x").count() == 0
