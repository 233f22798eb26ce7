import json
from collections import Counter
from fractions import Fraction
from math import fsum
from random import Random

import icepool
import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, agrees, fighter
from tests.minion.invented.helpers import HERE, invented, only, random_rules, shot
from witless.minion import Attack, attack_odds, pool_odds, roll_attack, roll_pool
from witless.minion.attack import attack_terms
from witless.minion.fights import Fighter, Roster, Tactics, Tracker, encounter_odds
from witless.minion.fights.odds.cache_keys import CacheKeys

ATTACKS = json.loads((HERE / "invented-attacks.json").read_text())
ENCOUNTERS = json.loads((HERE / "invented-encounters.json").read_text())


@pytest.mark.parametrize("case", ATTACKS)
def test_attack_odds_match_those_computed_apart(case):
    hit, wounds = attack_odds(Attack(**case["attack"]), invented(**case["minion"]))
    expected = case["hit"], case["mean_wounds"], case["no_wounds"]
    assert (hit, wounds.mean, wounds[0]) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", ENCOUNTERS)
def test_fight_odds_match_those_computed_apart(case):
    roster = Roster(Fighter(**row) for row in case["fighters"])
    odds = encounter_odds(roster, invented(**case["minion"]), rounds=False)
    assert (odds.method, odds.wins) == ("exact", pytest.approx(case["wins"], abs=1e-6))


def icepool_die(die):
    """A die's (score, tens), straight from the wording of the rules."""
    rules = die.rules
    face = icepool.d10.map(lambda first: icepool.d10 if first in rules.reroll else first)

    def chain(more):
        def read(n):
            score = -1 if n in rules.cancel else die.ten_scores if n == 10 else int(n >= die.success_on)
            own = icepool.Vector((score, int(n == 10)))
            return chain(more - 1).map(lambda v: v + own, star=False) if more and n in rules.explode else own

        return face.map(read)

    return chain(rules.explode_limit)


@pytest.mark.parametrize("seed", range(12))
def test_random_rules_give_the_same_fractions_as_icepool(seed):
    rules = random_rules(seed, RULES.changed({"minion.tens_double_on_tests": seed % 3 == 0}))
    attack = shot(dice=2, damage_dice_shift=-5 - seed % 4, armor="half-heavy")
    terms = attack_terms(attack, rules)

    def successes(dice, die):
        return (dice @ icepool_die(die).marginals[0]).map(lambda n: max(0, n))

    def pool(attacking, defended):
        hit = max(0, attacking[0]) >= terms.successes_needed(defended)
        return terms.damage_pool(attacking[1]) if hit else 0

    attacking = terms.attack_dice @ icepool_die(terms.attack_die)
    pools = icepool.map(pool, attacking, successes(terms.defense_dice, terms.defense_die), star=False)
    expected = successes(pools, terms.damage_die).map(terms.wounds)
    assert attack_odds(attack, rules).wounds == dict(zip(expected, expected.probabilities(), strict=True))


@pytest.mark.parametrize("seed", range(6))
def test_rolled_dice_agree_with_the_exact_odds_and_replay_from_their_faces(seed):
    rules, rng, attack = random_rules(seed), Random(seed), shot(dice=5)
    results = [roll_attack(attack, rules, rng) for _ in range(800)]
    hit, wounds = attack_odds(attack, rules)
    assert agrees(sum(each.hit for each in results) / 800, hit, 800)
    for least in 1, 3, 6:
        assert agrees(sum(each.wounds >= least for each in results) / 800, wounds.at_least(least), 800)
    assert all(roll_attack(attack, rules, faces=each.faces) == each for each in results[:60])
    tests = Counter(roll_pool(3, rules, rng).successes for _ in range(800))
    assert all(agrees(tests[count] / 800, chance, 800) for count, chance in pool_odds(3, rules).items())


def small_fight(seed):
    rng = Random(seed)
    rows = [
        fighter("a", "Ann", count=2, combat=rng.randint(4, 6), agility=3, physique=1),
        fighter("b", "Bob", combat=rng.randint(4, 6), agility=3, physique=2, rank=2, weapon="light-melee"),
    ]
    return Roster(rows), random_rules(seed, RULES.changed({"minion.wounds": 5}))


@pytest.mark.parametrize("seed", range(8))
def test_the_solver_and_the_simulation_agree_under_random_rules(seed):
    roster, rules = small_fight(seed)
    exact, sampled = (encounter_odds(roster, rules, simulate=each, trials=1000) for each in (False, True))
    assert exact.method == "exact"
    assert agrees(sampled.wins["a"], exact.wins["a"], 1000)
    assert all(agrees(sampled.rounds.get(n, 0), chance, 1000) for n, chance in exact.rounds.items())


def from_round(number, by):
    rule = {"name": "Late", "when": [f"round >= {number}"], "change": "attack_dice", "by": by}
    return invented(modifiers={"late": rule})


@pytest.mark.parametrize("simulate", [False, True])
def test_a_rule_that_starts_in_a_late_round_ends_what_looked_like_a_stalemate(simulate):
    roster = Roster([fighter(side, combat=0, physique=0) for side in "ab"])
    odds = encounter_odds(roster, from_round(7, 12), simulate=simulate, trials=50)
    assert (odds.stalemate, min(odds.rounds)) == (0, 7)


def test_a_rule_that_starts_in_a_late_round_only_delays_the_fight():
    late = encounter_odds(Roster([fighter("a", combat=0), fighter("b", combat=0, fast=2)]), from_round(4, 6))
    plain = encounter_odds(Roster([fighter("a"), fighter("b", fast=2)]))
    assert late.wins == pytest.approx(plain.wins, abs=1e-12)
    assert late.rounds[6] == pytest.approx(plain.rounds[3], abs=1e-9)


def test_a_rule_that_stops_every_attack_after_a_time_leaves_a_stalemate():
    odds = encounter_odds(Roster([fighter(side, physique=1) for side in "ab"]), from_round(3, -20))
    assert 0.5 < odds.stalemate < 0.9
    assert fsum(odds.rounds.values()) == pytest.approx(1 - odds.stalemate, abs=1e-6)


def test_the_odds_from_the_middle_of_a_fight_know_its_round():
    fight = Tracker(WAREHOUSE, only("first-rush"), initiative=[9, 1]).present()
    plain = encounter_odds(Tracker(WAREHOUSE, initiative=[9, 1]).present(), rounds=False).wins["minions"]
    assert encounter_odds(fight, rounds=False).wins["minions"] > plain + 0.02
    fight.round = 2
    assert encounter_odds(fight, rounds=False).wins["minions"] == pytest.approx(plain, abs=1e-12)


def test_caches_tell_apart_only_what_a_rule_in_force_reads():
    def classes(rules):
        keys = CacheKeys(rules)
        return len({keys.wounds[n] for n in range(-5, 11)}), len({keys.round[n] for n in range(1, 9)})

    assert [classes(each) for each in (RULES, only("desperate"), only("first-rush"))] == [
        (2, 1),
        (3, 1),
        (2, 2),
    ]


def test_a_trigger_makes_a_fight_simulated_only_if_it_could_change_the_outcome():
    def why(rules, **options):
        return encounter_odds(WAREHOUSE, rules, trials=2, rounds=False, **options).why_simulated

    assert "the rule Body Blow changes wounds or conditions" in why(only("body-blow"))
    assert not why(only("spotlight"))
    assert "tactics" in why(only("spotlight"), tactics=Tactics(drama="attack"))
    assert not why(
        invented(triggers={"x": {"name": "X", "on": "hit", "when": ["self.has.tough"], "heal": 1}})
    )


def test_an_exploding_die_has_the_chances_worked_out_by_hand():
    expected = [Fraction(n, 10_000) for n in (5000, 4500, 450, 45, 5)]
    assert list(pool_odds(1, only("all")).values()) == expected
