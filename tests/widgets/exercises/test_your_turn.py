import re
from functools import partial

import pytest

from tests.books import ROOT
from tests.widgets.helpers import text_of
from tests.widgets.tabs import Browser
from witless import WitlessError
from witless_widgets.exercises import YourTurn
from witless_widgets.exercises.your_turn import exercise_groups, kinds_of


def astray(tab):
    return [text_of(each) for each in re.findall(r'y-astray"><b>([^<]*)', tab.html)]


def opened(kind, fits):
    """A tab on the first case that fits."""
    seed = next(seed for seed in range(200) if fits(YourTurn(kind, seed=seed).case))
    return Browser().open(partial(YourTurn, kind, seed=seed))


def test_a_right_answer_is_counted_once_and_the_next_case_is_of_the_next_kind():
    tab = Browser().open(partial(YourTurn, "minion.hit", "minion.wounds"))
    (right,) = tab.panel.case.question.right
    assert "y-working" not in tab.html
    tab.press(right).do("answer", 0, right).reload()
    assert "Right." in tab.text and "1 of 1 right" in tab.text
    assert "How many wounds" in tab.press("Another case").text


def test_an_answer_that_comes_of_a_known_slip_is_traced_to_its_step():
    tab = opened(
        "minion.wounds",
        lambda case: (
            "stops 2" in case.facts["His armor"]
            and case.question.right != ["0"]
            and case.slip_behind(case.slips[3].answer)
        ),
    )
    tab.press(str(int(tab.panel.case.question.right[0]) + 2))
    assert "if you forget what the armor stops" in tab.text
    assert astray(tab) == ["Wounds"]


def test_any_other_wrong_answer_is_taken_step_by_step_until_one_fails():
    tab = opened("minion.hit", lambda case: "more" in case.steps[-1].reason)
    case = tab.panel.case
    (right,), (attack,), (defense,) = (each.question.right for each in (case, *case.steps[:2]))
    tab.press("No" if right == "Yes" else "Yes")
    assert "y-working" not in tab.html and "attack roll?" in tab.text
    wrong = next(each for each in case.steps[1].question.options if each != defense)
    tab.press(attack).reload().press(wrong)
    assert astray(tab) == ["Defense"]
    assert f"you said {wrong}" in tab.text and case.steps[1].reason in tab.text and "0 of 1 right" in tab.text


def test_new_house_rules_deal_a_new_case_and_forget_the_old_answer():
    tab = opened("minion.successes", bool)
    tab.press(tab.panel.case.question.right[0])
    tab.browser.storage["rules"] = "minion.success_on = 9"
    tab.catch_up()
    assert "y-working" not in tab.html
    assert "succeeds on 9 or more" in tab.press("Show me").text


def test_a_kind_that_the_rules_leave_nothing_to_ask_gives_way_to_the_next():
    browser = Browser({"rules": 'arena.clash_cards = "top"'})
    assert "Does it hit?" in browser.open(partial(YourTurn, "arena.card", "arena.hit")).text
    assert "nothing to ask" in browser.open(partial(YourTurn, "arena.card")).text


def test_a_misspelt_kind_is_named():
    with pytest.raises(WitlessError, match=r"Did you mean 'arena\.combo'"):
        YourTurn("arena.combos")


def test_every_kind_ends_a_chapter():
    endings = [page.read_text("utf-8").rpartition("\n## ")[2] for page in (ROOT / "book").rglob("*.md")]
    used = {
        kind
        for text in endings
        if text.startswith("Your turn")
        for kind in re.findall(r'"(\w+\.[\w-]+)"', text)
    }
    assert used == {f"{game}.{name}" for game in exercise_groups() for name in kinds_of(game)}
