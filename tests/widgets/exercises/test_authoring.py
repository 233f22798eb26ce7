"""Exercises and lessons that a book's author writes."""

import random
from functools import partial

import pytest

from tests.widgets.tabs import Browser
from witless import WitlessError
from witless_widgets.exercises import YourTurn, exercise
from witless_widgets.lessons import GuidedLesson


def needed(rules):
    face = rules.minion.success_on
    return exercise(
        "Which face succeeds?", face, "So say the rules.", wrong={face - 1: "One too low.", face: "No."}
    )


def test_a_likely_wrong_answer_gets_its_explanation_and_any_other_the_reason():
    tab = Browser().open(partial(YourTurn, needed))
    assert "One too low. The answer is “6”. So say the rules." in tab.press("5").text
    assert "Not quite. The answer is “6”. So say the rules." in tab.press("Another case").press("2").text
    assert "Right." in tab.press("Another case").press("6").text
    assert "1 of 3 right" in tab.text


def test_it_is_marked_by_the_readers_rules():
    assert (
        "Right."
        in Browser({"rules": "minion.success_on = 8"}).open(partial(YourTurn, needed)).press("8").text
    )


def test_a_function_that_uses_random_deals_the_same_case_after_a_reload_and_may_turn_one_down():
    def deal():
        number = random.randrange(10**6)
        return exercise(f"Is {number} even?", True) if number % 2 == 0 else None

    tab = Browser().open(partial(YourTurn, deal))
    first, second = tab.panel.case.question, tab.press("Another case").panel.case.question
    assert first != second == tab.reload().panel.case.question


@pytest.mark.parametrize(
    ("answer", "more", "buttons"),
    [
        (True, {}, "Yes No"),
        (3, {"wrong": {7: ""}}, "0 1 2 3 4 5 6 7 8 9 10 11"),
        (150, {"wrong": [(1500, ""), (15, "")]}, "15 150 1500"),
        (0.5, {"wrong": {0.25: "", 1: ""}}, "0.25 0.5 1"),
        ("Partial", {"wrong": {"Success": "", "Miss": ""}}, "Miss Partial Success"),
        ("Low", {"options": ["Low", "High"], "wrong": {"None": ""}}, "Low High None"),
    ],
)
def test_the_answers_on_offer(answer, more, buttons):
    assert list(exercise("Which?", answer, **more).question.options) == buttons.split()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: YourTurn(lambda: ("Which?", 3)), "must return exercise"),
        (lambda: YourTurn(lambda dice: None), "nothing gives it `dice`"),
        (lambda: YourTurn(exercise("Which?", 3)), "do not call it"),
        (lambda: exercise("Which?", "This"), "only answer on offer"),
        (lambda: exercise("Which?", "This", options=["That"]), "not among the options"),
        (lambda: exercise("Which?", 3, wrong=[1, 2]), "its explanation"),
        (lambda: GuidedLesson({"One": 3}), "The step “One” must be"),
        (lambda: GuidedLesson(["Text"]), "1 to 100 steps"),
    ],
)
def test_an_authors_mistake_gets_one_message(make, message):
    with pytest.raises(WitlessError, match=message):
        make().view()


def test_a_lesson_explains_a_wrong_answer_asks_again_and_keeps_the_readers_place():
    steps = {"Roll": "Roll a <die>.", "Read": ("Look at it.", needed), "Last": exercise("Done?", True)}
    tab = Browser().open(partial(GuidedLesson, steps, "The end."))
    assert "Roll a &lt;die&gt;." in tab.html
    assert "One too low." in tab.press("Next").press("5").text
    assert "Next" not in tab.text
    assert "Right. So say the rules." in tab.press("6").reload().text
    assert "The end." in tab.press("Next").press("Yes").text
