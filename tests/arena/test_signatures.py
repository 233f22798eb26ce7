"""A signature is a modifier or a trigger that a fighter's constant lists."""

import re

import pytest

from tests.arena.helpers import RULES, Bout
from tests.widgets.helpers import text_of
from witless.arena.balance.batches import rules_affecting
from witless.arena.cards import NAME
from witless.arena.cli.checks import check_rules
from witless.arena.describe import named_rules
from witless.arena.dungeon import DungeonMatch, play_delve
from witless.arena.in_force import common_triggers
from witless.rules import parse_rules
from witless_widgets.arena import DuelSheet
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.fighter_cards import fighter_card
from witless_widgets.arena.table.player_controls import desk

SIGNED = RULES.changed(
    {
        "arena.modifiers.edge": {"name": "Edge", "when": ["attack_card.black"], "change": "damage", "by": 7},
        "arena.triggers.spite": {"name": "Spite", "on": "dodged", "gains": "blessed"},
        "arena.constants.sleight-of-hand": {"modifiers": ["edge"], "triggers": ["spite"]},
    }
)


@pytest.mark.parametrize(
    ("when", "change", "text"),
    [
        (
            "attack_card.suit == spades",
            "damage",
            "If your attack card is a Spade, your hit does 7 more damage.",
        ),
        ("defense_card.red", "defense", "If your defense card is red, you get +7 defense."),
        ("defense_card.red", "attack", "If the defense card is red, you get +7 to hit."),
        ("attacker.status == raging", "attack", "If you are Raging, you get +7 to hit."),
        ("attacker.status == raging", "armor", "If the attacker is Raging, you get +7 armor against a hit."),
        ("distance >= 3", "attack", "If the target is at least 3 squares away, you get +7 to hit."),
        ("distance < 2", "defense", "If the attacker is adjacent, you get +7 defense."),
        ("distance != 1", "attack", "If the target is not adjacent, you get +7 to hit."),
    ],
)
def test_it_speaks_to_its_owner(when, change, text):
    arena = SIGNED.changed({"arena.modifiers.edge": {"when": [when], "change": change}}).arena
    assert named_rules(arena.constants["sleight-of-hand"], arena)[0] == ("Edge", text)


def test_it_has_its_own_line_on_its_owners_card_and_the_sheet_explains_it():
    rogue, knight = (text_of(fighter_card(SIGNED, each)) for each in ("rogue", "knight"))
    assert "Signature Spite When an attack misses you, become Blessed. Always Sleight of Hand" in rogue
    assert (rogue.count("Edge"), "Blessed (2 turns)" in rogue, "Signature" in knight) == (1, True, False)
    sheets = (DuelSheet(rules=each).sections()["An attack"] for each in (SIGNED, RULES))
    assert ["Signature" in lines for lines in sheets] == [True, False]


def test_each_card_is_labelled_with_the_rules_that_go_with_it_in_this_clash():
    def bonus(name, change, *when):
        return {"name": name, "when": [*when], "change": change, "by": 1}

    modifiers = {
        "stab": bonus("Stab", "attack", "attack_card.suit == clubs"),
        "low": bonus("Low", "defense", "defense_card.value == 7"),
        "far": bonus("Far", "attack", "attack_card.red", "distance > 1"),
        "any": bonus("Any", "damage"),
    }
    mercy = {"name": "Mercy", "on": "hit", "when": ["attack_card.value == 7"], "heal": 1}
    own = {"name": "Own", "modifiers": [*modifiers], "triggers": ["mercy"]}
    bout = Bout(*[{"constant": "own"}] * 2, modifiers=modifiers, triggers__mercy=mercy, constants__own=own)

    def labels(seat, kind):
        draft = Draft(view := bout.duel.view(seat))
        draft.begin(kind)
        picks = desk(view, draft, 0, prompt="", show_odds=False).split('class="a-pick"')[1:]
        found = [re.findall(r'class="a-applies"[^>]*>([^<]*)', pick) for pick in picks]
        return {NAME[card]: each[0] for card, each in zip(sorted(view.hand), found, strict=True) if each}

    for seat in 0, 1:
        bout.deal(seat, "7C 7H 9C KD")
    assert labels(0, "attack") == {"7♣": "Stab and Mercy", "7♥": "Mercy", "9♣": "Stab"}
    assert labels(0, "focus") == {}
    bout.play("attack", "KD", target=1, weapon=0)
    assert labels(1, "answer") == {"7♣": "Low", "7♥": "Low"}


@pytest.mark.parametrize("key", ["modifiers.edge.by", "triggers.spite.heal", "statuses.blessed.attack"])
def test_a_change_to_it_reaches_only_its_owners_pairings(key):
    changed, pairs = SIGNED.changed({f"arena.{key}": 5}), [("knight", "rogue"), ("knight", "wizard")]
    assert [rules_affecting(changed, pair) != rules_affecting(SIGNED, pair) for pair in pairs] == [
        True,
        False,
    ]


def test_in_the_dungeon_it_works_against_monsters_and_never_for_them():
    match = DungeonMatch(SIGNED, ["rogue"])
    events = [event for seed in range(4) for event in play_delve(match, seed).events]
    assert {each.target for each in events if "Edge" in dict(each.parts)} == {0}
    assert {each.seat for each in events if each.detail == "triggers.spite"} == {0}


def test_one_of_a_books_own_that_loses_its_owner_holds_for_everyone_until_it_is_removed():
    emptied = SIGNED.changed({"arena.constants.sleight-of-hand.triggers": []})
    removed = emptied.changed({"arena.triggers.spite": "none"})
    assert ["spite" in common_triggers(each.arena) for each in (SIGNED, emptied, removed)] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("entry", "warned"),
    [
        ('Edge = { name = "Mine", change = "armor", by = 1 }', True),
        ("edge = { by = 1 }", False),
        ('mine = { name = "Mine", change = "armor", by = 1 }', False),
    ],
)
def test_check_warns_of_a_new_rule_with_a_built_in_id(entry, warned, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("witless.arena.cli.checks.load_rules", lambda: SIGNED)
    (path := tmp_path / "mine.toml").write_text(text := f"[arena.modifiers]\n{entry}\n")
    check_rules(parse_rules(text, SIGNED), path)
    assert (
        "line 2: arena.modifiers.edge: is the id of the built-in Edge" in capsys.readouterr().err
    ) == warned
