"""Owners, chains of triggers, limits, and the messages for bad rules."""

from itertools import combinations
from math import comb

import pytest

from tests.arena.helpers import RULES, Bout, turns_to_collect
from witless import WitlessError
from witless.arena import IllegalMoveError, Match, play_duel
from witless.arena.cards import DECK
from witless.arena.combo_odds import combo_counts
from witless.arena.combos import ladder_of
from witless.arena.engine import statuses
from witless.arena.schema.invented import MAX_TRIGGER_DEPTH
from witless.rules import parse_rules
from witless.rules.invented import MAX_INVENTED_RULES

EDGE = {"name": "Edge", "change": "damage", "by": 4}


def fired(bout):
    return [event.detail.removeprefix("triggers.") for event in bout.duel.events if event.kind == "rule"]


def test_shorthand_keys_play_the_same_duels_as_the_rules_that_they_stand_for():
    written_out = parse_rules(
        """
        [arena.modifiers]
        fury = { name = "Fury", when = ["attacker.wounds_percent <= 50"], change = "damage", by = 2 }
        shield = { name = "Tower Shield", when = ["distance > 1"], change = "defense", by = 1 }
        keen = { name = "Keen", when = ["damage_card.ace"], change = "critical" }
        [arena]
        constants.fury = { fury = 0, modifiers = ["fury"] }
        constants.tower-shield = { shield = 0, modifiers = ["shield"] }
        weapons.dagger = { keen = false, modifiers = ["keen"] }
        actions.defend = { name = "Defend", gains = "defending", moves_with = "face" }
    """,
        RULES,
    )
    seen = set()
    for seed in range(6):
        short, long = (
            play_duel(
                Match(rules, ["knight", "barbarian", "rogue", "ranger"]),
                seed,
                "heuristic" if seed else "random",
            ).events
            for rules in (RULES.changed({"arena.defend_action": True}), written_out)
        )
        assert [(e.kind, e.parts, e.scene) for e in short] == [
            (e.kind, e.parts, e.scene) for e in long if e.kind != "rule"
        ]
        seen.update(word for e in short for word in (e.detail, *dict(e.parts + e.against_parts)))
    assert seen >= {"Fury", "Tower Shield", "critical", "defend"}


def test_an_owned_modifier_holds_only_for_its_owner_and_counts_once():
    sharp = {"name": "Sharp", "turns": 3, "modifiers": ["edge"]}
    own = {
        "constants__own": {"name": "Own", "modifiers": ["edge"]},
        "modifiers__edge": EDGE,
        "statuses__sharp": sharp,
    }
    lost = []
    for a, b, bearer in (
        ({}, {}, None),
        ({}, {"constant": "own"}, 1),
        ({}, {}, 0),
        ({"constant": "own"}, {}, 0),
    ):
        bout = Bout(a, b, **own)
        if bearer is not None:
            statuses.gain(bout.state, bout.figures[bearer], bout.figures[bearer], "sharp")
        lost.append(bout.attack("9C", "7D"))
    assert lost == [7, 7, 11, 11]


def test_a_modifier_never_takes_armor_below_nothing():
    bout = Bout({}, {"armor": "leather"}, modifiers__rust={"name": "Rust", "change": "armor", "by": -9})
    assert bout.attack("9C", "7D") == 7
    assert bout.last("damage").parts[-2:] == (("armor", -1), ("Rust", 1))


def test_a_weapons_trigger_needs_that_weapon():
    stick = {"name": "Stick", "kind": "melee", "triggers": ["jolt"]}
    for weapon, expected in (0, ["jolt"]), (1, []):
        bout = Bout(weapons__stick=stick, triggers__jolt={"name": "Jolt", "on": "hit", "push": 1})
        bout.attack("9C", "7D", weapon=weapon)
        assert (fired(bout), bout.xy(1)) == (expected, (3 + len(expected), 2))


def test_triggers_that_set_one_another_off_end_at_the_stated_depth():
    steps = {
        f"triggers__{n}": {"name": "Spite", "on": "wounded", "when": [f"damage == {n}"], "damage": n + 1}
        for n in range(7, 20)
    }
    bout = Bout(**steps)
    bout.attack("9C", "7D")
    assert fired(bout) == [str(7 + step) for step in range(MAX_TRIGGER_DEPTH)]
    thorns = Bout(triggers__thorns={"name": "Thorns", "on": "wounded", "damage": 1})
    assert (thorns.attack("9C", "7D"), thorns.figures[0].wounds, fired(thorns)) == (8, 99, ["thorns"] * 2)


def test_a_trigger_can_win_the_duel_and_a_knock_out_sets_one_off_in_a_brawl():
    bout = Bout(triggers__thorns={"name": "Thorns", "on": "was-hit", "damage": 5})
    bout.figures[0].wounds = 5
    bout.attack("9C", "7D")
    assert bout.duel.winners == (1,)
    brawl = Bout(
        at=((2, 2), (3, 2), (1, 2)),
        triggers__on={"name": "Cleave", "on": "knocked-out-foe", "damage": 6, "reach": 1},
    )
    brawl.figures[1].wounds = 1
    brawl.attack("9C", "7D")
    assert brawl.figures[2].wounds == 94


def test_an_action_may_be_quick_limited_and_conditional():
    gulp = {"name": "Gulp", "heal": 9, "quick": True, "times": 1, "when": ["self.wounds_left < 50"]}
    bout = Bout(actions__gulp=gulp)
    with pytest.raises(IllegalMoveError, match="only if you have less than 50 Wounds left"):
        bout.play("gulp", "2S")
    bout.figures[0].wounds = 10
    bout.play("gulp", "2S")
    assert (bout.figures[0].wounds, bout.duel.waiting) == (19, 0)
    with pytest.raises(IllegalMoveError, match="no uses of Gulp left"):
        bout.play("gulp", "4S")


def test_a_square_that_stops_ends_a_move():
    bout = Bout(
        at=((0, 0), (5, 0)), rows=["1,...2"], squares__mud={"name": "Mud", "symbol": ",", "stops": True}
    )
    assert list(bout.duel.view(0).routes()) == [0, 1]


def test_the_odds_of_new_combos_agree_with_poker_and_with_every_hand():
    shapes = {"flush": {"same_suit": 5}, "two-pair": {"groups": [2, 2]}, "royal": {"run": 5, "same_suit": 5}}
    shapes |= {"three-up": {"run": 3, "same_suit": 3}, "twins": {"same_suit": 2}}
    combos = {key: {"name": key, **shape} for key, shape in shapes.items()}
    rules = RULES.changed({"arena.combos": combos, "arena.ace_high_straights": True, "arena.round_limit": 3})
    five = combo_counts(5, rules)
    assert (five["flush"], five["two-pair"], five["royal"]) == (5_108 + 40, 123_552 + 3_744, 40)
    held = [ladder_of(rules.arena).held(hand) for hand in combinations(DECK, 3)]
    assert combo_counts(3, rules) == {key: sum(key in each for each in held) for key in rules.arena.combos}
    flush = turns_to_collect(5, rules, trials=100)["flush"]
    assert flush.within(3) > 10 * five["flush"] / comb(52, 5)


@pytest.mark.parametrize(
    ("table", "lines", "message"),
    [
        (
            "modifiers",
            'when = ["atacker.wounds_left < 5"]\nchange = "attack"\nby = 1',
            "line 3.*Did you mean 'attacker.wounds_left'",
        ),
        (
            "modifiers",
            'when = ["attack_card.suit == club"]\nchange = "attack"\nby = 1',
            "line 3.*Did you mean 'clubs'",
        ),
        (
            "modifiers",
            'when = ["attack_card.red > 2"]\nchange = "attack"\nby = 1',
            "line 3.*is true or false",
        ),
        (
            "modifiers",
            'when = ["attack_card.red", "attack_card.suit == clubs"]\nchange = "attack"\nby = 1',
            "line 3.*no card is like that",
        ),
        (
            "modifiers",
            'when = ["weapon == mace", "weapon.ranged"]\nchange = "attack"\nby = 1',
            "no weapon is like that",
        ),
        ("modifiers", 'when = ["damage_card.ace"]\nchange = "attack"\nby = 1', "can never apply"),
        ("modifiers", 'when = ["attack_card.value > 11"]\nchange = "attack"\nby = 1', "always from 1 to 11"),
        ("modifiers", 'change = "atack"\nby = 1', "line 3.*Did you mean 'attack'"),
        ("modifiers", 'change = "attack"', "must say how much"),
        ("triggers", 'on = "turn-start"\nwhen = ["margin > 1"]\nheal = 1', "line 4.*'margin' is not a fact"),
        ("triggers", 'on = "turn-start"\ndamage = 1', "nearest foe within reach"),
        ("triggers", 'on = "hit"', "does nothing"),
        ("actions", "damage = 3", "needs a reach"),
        ("actions", 'card = "club"\nheal = 1', "Did you mean 'clubs'"),
        ("combos", "", "needs groups, run or same_suit"),
        ("combos", "groups = [2]\nrun = 3", "cannot go with run"),
        ("combos", 'same_suit = 7\n[arena]\nhand_size = 3\nfighters.knight.x = "feint"', "can never be used"),
        ("squares", 'symbol = "#"', "line 3.*already means something"),
    ],
)
def test_a_bad_rule_is_named_by_line_with_its_cause(table, lines, message):
    with pytest.raises(WitlessError, match=message):
        parse_rules(f'[arena.{table}.x]\nname = "X"\n{lines}')


def test_ids_that_the_game_uses_and_too_many_rules_are_refused():
    with pytest.raises(WitlessError, match="must not be empty"):
        RULES.changed({"arena.modifiers.edge": EDGE | {"name": " "}})
    with pytest.raises(WitlessError, match="already uses"):
        RULES.changed({"arena.actions.shove": {"name": "Shove", "heal": 1}})
    with pytest.raises(WitlessError, match=f"the limit is {MAX_INVENTED_RULES}"):
        RULES.changed({f"arena.modifiers.{n}": EDGE for n in range(MAX_INVENTED_RULES + 1)})
    with pytest.raises(WitlessError, match="at least two fighters"):
        RULES.changed({f"arena.fighters.{key}": "none" for key in list(RULES.arena.fighters)[1:]})


def test_a_condition_can_read_the_round():
    bout = Bout(modifiers__opening=EDGE | {"when": ["round == 1"]})
    first = bout.attack("9C", "7D")
    bout.wait()
    assert (first, bout.attack("9C", "7D")) == (11, 7)
