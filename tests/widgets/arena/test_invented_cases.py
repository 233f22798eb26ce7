"""The arena's exercises and lessons under invented rules."""

from random import Random

import pytest

from tests.arena.invented.random_rules import random_rules
from tests.arena.invented.test_ten_rules import TEN
from tests.widgets.exercises.test_cases import Shown, arena_card, arena_hit
from witless import WitlessError
from witless.arena import Duel, Match
from witless.arena.combos import ladder_of
from witless.lessons.reading import parse_lesson
from witless_widgets.arena.exercises import KINDS
from witless_widgets.arena.table.draft import Draft
from witless_widgets.exercises.case import words_for

RED = {"name": "Red Mist", "when": ["attack_card.red"], "change": "attack", "by": 3}
EDGE = {"name": "Edge", "when": ["attack_card.black", "damage_card.red"], "change": "damage", "by": 4}
RULES = TEN.changed(
    {"arena.modifiers.red": RED, "arena.modifiers.edge": EDGE, "arena.maps.open.rows": ["12"]}
)
LESSON = """
title = "Feint"
[duel]
map = "open"
you = { fighter = "knight", initiative = "KS", hand = "QH 2H 4H 7H 9H", deck = "10H 3C" }
foe = { fighter = "rogue", initiative = "2S", hand = "KD 3D 4C 5S 6C" }
[[step]]
title = "Go"
say = "Go."
moves = [
    { action = "ACTION", card = "QH" },
    { action = "assess" },
    { action = "attack", card = "9H", weapon = "longsword", combo = "flush" },
]
"""


def cases(kind, count=12):
    return [KINDS[kind](RULES, Random(seed)) for seed in range(count)]


@pytest.mark.parametrize(("kind", "settle"), [("hit", arena_hit), ("card", arena_card)])
def test_a_clash_case_states_the_rule_and_the_engine_agrees(kind, settle):
    for case in cases(kind):
        settled = settle(Shown(case, RULES))
        assert list(case.question.right) == (settled if isinstance(settled, list) else [words_for(settled)])
        assert case.facts["Red Mist"] == "If the attack card is red, the attacker gets +3 to hit."


def test_a_damage_case_shows_the_cards_that_a_rule_reads_and_the_engine_agrees():
    named = set()
    for case in cases("damage", 20):
        shown = Shown(case, RULES)
        cards = [shown.cards(label)[0] for label in ("Attack card", "Defense card", "The pull")]
        if cards[0] != cards[2]:
            damage = shown.clash(*cards)["damage"]
            assert list(case.question.right) == [words_for(damage.amount)]
            named |= dict(damage.parts).keys()
    assert "Edge" in named


def test_some_combo_cases_ask_about_an_invented_combo():
    asked = [case for case in cases("combo", 60) if case.question.text == "Do you hold a Flush?"]
    held = ["flush" in ladder_of(RULES.arena).held(Shown(case, RULES).cards("You hold")) for case in asked]
    assert [case.question.right[0] for case in asked] == [words_for(each) for each in held]
    assert set(held) == {True, False}


@pytest.mark.parametrize("seed", range(4))
def test_every_kind_of_case_can_be_dealt_under_random_rules(seed):
    rules = random_rules(Random(seed))
    for case in filter(None, (deal(rules, Random(seed)) for deal in KINDS.values())):
        assert set(case.question.right) <= set(case.question.options)


def test_a_lesson_can_script_an_invented_action_and_combo():
    (moves,) = parse_lesson(LESSON.replace("ACTION", "Feint"), base=RULES).rehearse()
    assert [(move.kind, move.combo) for move in moves] == [("feint", ""), ("assess", ""), ("attack", "flush")]
    with pytest.raises(WitlessError, match="Did you mean 'feint'"):
        parse_lesson(LESSON.replace("ACTION", "faint"), base=RULES)


def test_a_lesson_notices_a_change_to_a_status_that_its_fighters_inflict():
    lesson = parse_lesson(LESSON.partition("moves = [")[0], base=RULES)
    theirs = lesson.rules.changed({"arena.statuses.poisoned.bleed": 9})
    assert [each.key for each in lesson.differences(theirs)] == ["arena.statuses.poisoned.bleed"]


def test_an_action_that_replaces_defend_is_offered_once():
    rules = RULES.changed({"arena.actions.defend": {"name": "Brace", "gains": "defending"}})
    duel = Duel(Match(rules, ["knight", "rogue"]), 1)
    assert Draft(duel.view(duel.waiting)).kinds.count("defend") == 1
