import json
from dataclasses import replace
from math import fsum
from pathlib import Path

import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, fighter, random_fight
from witless.minion import Attack, attack_odds
from witless.minion.fights import Fighter, Roster, Tactics, encounter_odds
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.exact import MAX_STATES, count_states

CASES = json.loads((Path(__file__).parent / "encounters.json").read_text())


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
    assert count_states(large, RULES) > MAX_STATES
    assert f"{MAX_STATES:,}" in encounter_odds(large, trials=2).why_simulated
    assert "two sides" in encounter_odds(Roster(map(fighter, "abc")), trials=2).why_simulated
    assert "tactics" in encounter_odds(WAREHOUSE, tactics=Tactics(target="spread"), trials=2).why_simulated


def test_a_choice_that_never_arises_leaves_the_answer_exact():
    method = Method(tactics={"Minions": Tactics(target="weakest", drama="heal")})
    assert not method.why_simulated(WAREHOUSE, RULES)
    assert method.why_simulated(WAREHOUSE.with_row(0, replace(WAREHOUSE.fighters[0], drama=1)), RULES)
