import json
from dataclasses import replace
from functools import cache
from math import fsum
from pathlib import Path

import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, fighter, random_fight
from witless.minion import Attack, attack_odds
from witless.minion.fights import Fighter, Roster, Tactics, encounter_odds
from witless.minion.fights.engine import as_fight
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.exact.solve import MAX_STATES, count_states

CASES = [
    case
    for name in ("encounters.json", "battered-encounters.json")
    for case in json.loads((Path(__file__).parent / name).read_text())
]


@pytest.mark.parametrize("case", CASES)
def test_win_chances_match_those_computed_apart(case):
    rules = RULES.changed({f"minion.{key}": value for key, value in case["rulings"].items()})
    odds = encounter_odds(Roster(Fighter(**row) for row in case["fighters"]), rules)
    assert (odds.method, odds.stalemate) == ("exact", 0)
    assert odds.wins == pytest.approx(case["wins"], abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_rounds_and_losses_account_for_every_fight(seed):
    roster, rules = random_fight(seed)
    odds = encounter_odds(roster, rules)
    assert fsum(odds.rounds.values()) == pytest.approx(1 - odds.stalemate, abs=1e-6)
    assert odds.losses["a"][-1] == pytest.approx(odds.wins["b"])
    assert odds.losses["b"][-1] == pytest.approx(odds.wins["a"])
    assert len(odds.losses["a"]) == roster.size("a") + 1


def test_equal_sides_have_equal_chances():
    odds = encounter_odds(Roster([fighter("a", count=3), fighter("b", count=3)]), rounds=False)
    assert odds.wins == pytest.approx({"a": 0.5, "b": 0.5})


def test_a_one_sided_duel_of_one_wound_lasts_a_geometric_number_of_rounds():
    rules = RULES.changed({"minion.wounds": 1, "minion.last_wound_penalty": 0})
    odds = encounter_odds(Roster([fighter("a"), fighter("b", combat=0, physique=0)]), rules)
    shot = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="jacket")
    drop = float(attack_odds(shot, rules).wounds.at_least(1))
    assert [odds.rounds[n] for n in (1, 2, 3)] == pytest.approx([drop * (1 - drop) ** n for n in range(3)])


def test_two_dice_never_hit_rank_five():
    paragons = Roster([fighter("a", combat=2, rank=5), fighter("b", combat=2, rank=5)])
    for simulate in False, True:
        odds = encounter_odds(paragons, simulate=simulate, trials=20)
        assert (odds.stalemate, odds.wins, odds.rounds) == (1, {"a": 0, "b": 0}, {})
        assert odds.median_rounds is None


def test_a_stalemate_can_set_in_partway():
    roster = Roster([fighter("a", combat=2), fighter("a", combat=2, rank=5), fighter("b", combat=2, rank=5)])
    odds = encounter_odds(roster)
    assert odds.stalemate == pytest.approx(1)
    assert odds.losses["a"] == pytest.approx((0, 1, 0))


def test_a_tiny_chance_to_wound_is_not_a_stalemate():
    roster = Roster([fighter("a", combat=3, agility=100), fighter("b", combat=0, agility=100)])
    assert encounter_odds(roster, rounds=False).wins == pytest.approx({"a": 1, "b": 0})
    sampled = encounter_odds(roster, simulate=True, trials=5)
    assert (sampled.stalemate, sampled.unfinished) == (0, 1)


def test_the_answer_says_why_it_was_simulated():
    large = Roster([fighter("a", count=11), fighter("b", count=10)])
    assert count_states(as_fight(large, RULES)) > MAX_STATES
    assert f"{MAX_STATES:,}" in encounter_odds(large, trials=2).why_simulated
    assert "two sides" in encounter_odds(Roster(map(fighter, "abc")), trials=2).why_simulated
    assert "tactics" in encounter_odds(WAREHOUSE, tactics=Tactics(target="spread"), trials=2).why_simulated


def test_a_choice_that_never_arises_leaves_the_answer_exact():
    method = Method(tactics={"Minions": Tactics(target="weakest", drama="heal")})
    assert not method.why_simulated(as_fight(WAREHOUSE, RULES))
    assert method.why_simulated(
        as_fight(WAREHOUSE.with_row(0, replace(WAREHOUSE.fighters[0], drama=1)), RULES)
    )


def test_a_fighter_who_starts_too_hurt_to_stand_is_already_lost():
    with_fallen = Roster([fighter("a", wounds_taken=30, fast=9), fighter("a"), fighter("b")])
    odds = encounter_odds(with_fallen)
    assert (odds.method, odds.losses["a"]) == ("exact", pytest.approx((0, 0.5, 0.5)))
    for simulate in False, True:
        over = Roster([fighter("a", wounds_taken=30), fighter("b")])
        assert encounter_odds(over, simulate=simulate, trials=3).wins == {"a": 0, "b": 1}


@pytest.mark.parametrize("simulate", [False, True])
def test_a_rule_of_four_more_dice_once_hurt_gets_its_true_odds(simulate):
    angry = {"name": "Angry", "when": ["attacker.wounds_left < 10"], "change": "attack_dice", "by": 4}
    rules = RULES.changed({"minion.modifiers.angry": angry})
    ann, bob = fighter("a", combat=3, physique=0), fighter("b", combat=5, agility=7, physique=0)

    @cache
    def wins(damage, other_damage, mover, other):
        """The mover's chance, straight from the rules. With no Physique, a fighter is out at zero."""

        def blow(dice, hurt, defense, target_hurt):
            shot = Attack(dice=dice + 4 * (hurt > 0), defense=defense, weapon="heavy-ranged", armor="jacket")
            shot = replace(shot, attacker_on_last_wound=hurt == 9, target_on_last_wound=target_hurt == 9)
            return attack_odds(shot, RULES).wounds.floats()

        mine = blow(mover.combat, damage, other.agility, other_damage)
        theirs = blow(other.combat, other_damage, mover.agility, damage)
        now = fsum(
            p * (1 if other_damage + n >= 10 else 1 - wins(other_damage + n, damage, other, mover))
            for n, p in enumerate(mine)
            if n
        )
        later = fsum(
            p * wins(damage + n, other_damage, mover, other)
            for n, p in enumerate(theirs)
            if 0 < n < 10 - damage
        )
        return (now + mine[0] * later) / (1 - mine[0] * theirs[0])

    truth = (wins(0, 0, ann, bob) + 1 - wins(0, 0, bob, ann)) / 2
    odds = encounter_odds(Roster([ann, bob]), rules, simulate=simulate, trials=2000, rounds=False)
    assert odds.wins["a"] == pytest.approx(truth, abs=0.03 if simulate else 1e-9)
    assert abs(encounter_odds(Roster([ann, bob]), rounds=False).wins["a"] - truth) > 0.06


def test_many_wounds_are_still_exact_and_every_round_is_accounted_for():
    odds = encounter_odds(Roster([fighter("a", count=2), fighter("b")]), RULES.changed({"minion.wounds": 30}))
    assert odds.method == "exact"
    assert fsum(odds.rounds.values()) == pytest.approx(1, abs=1e-6)
