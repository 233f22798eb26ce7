import pytest

from tests.widgets.helpers import text_of
from tests.widgets.tabs import Browser
from witless import load_rules
from witless_widgets.dungeon import MonsterMove, worked_cases
from witless_widgets.dungeon.cases import CASES
from witless_widgets.dungeon.monster_moves import solve

RULES = load_rules()
# Worked out from the chapter's four steps, without the engine: the target, the last square, and the act.
ANSWERS = {
    "nearest": ("A", "d2", "attack"),
    "weakest": ("B", "f3", "attack"),
    "greed": ("B", "f4", "attack"),
    "door": (None, "b3", "wait"),
    "lurk": ("A", "b3", "wait"),
    "trick": ("A", "d2", "trick"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_chapters_worked_cases(name):
    match, plan = solve(RULES, CASES[name])
    target = None if plan.target is None else match.names[plan.target]
    assert (target, match.board.label(plan.path[-1]), plan.act) == ANSWERS[name]
    assert plan.reason in text_of(worked_cases(RULES))
    assert plan.reason in MonsterMove(case=name).summary()


def test_the_reader_moves_figures_and_builds_walls():
    tab = Browser().open(MonsterMove).enter("omen", "♠")
    assert "Goblin will go to c2 and attack A." in tab.text
    tab.do("paint", 8).do("paint", 0)
    assert "It picks A, who ties on all else" in tab.text
    tab.press("Wall").do("paint", 8)
    assert "Goblin will go to f4 and attack B." in tab.reload().text
