"""Fights rolled die by die in the tracker, against the solver and the simulation."""

from random import Random

import pytest

from tests.minion.fights.helpers import RULES, agrees, fighter
from tests.minion.invented.helpers import random_rules, random_triggers
from witless.minion import attack_odds
from witless.minion.fights import Roster, Tracker, encounter_odds
from witless.minion.fights.tracker.story import play_on

SHORT = RULES.changed({"minion.wounds": 4})
FIGHTS = 80


def roster(*abilities):
    bob = fighter(
        "b", "Bob", combat=5, agility=3, physique=1, rank=2, weapon="light-melee", abilities=abilities
    )
    return Roster([fighter("a", "Ann", count=2, agility=3, physique=1), bob])


def check_fights(rows, rules, odds, fights=FIGHTS):
    played = [play_on(Tracker(rows, rules, seed=seed)) for seed in range(fights)]
    assert agrees(sum(each.winner == "a" for each in played) / fights, odds.wins["a"], fights)
    assert agrees(sum(each.fight.round == 1 for each in played) / fights, odds.rounds.get(1, 0), fights)


@pytest.mark.parametrize("seed", range(4))
def test_tracked_fights_agree_with_the_exact_odds(seed):
    rules = random_rules(seed, SHORT)
    odds = encounter_odds(roster(), rules)
    assert odds.method == "exact"
    check_fights(roster(), rules, odds)


@pytest.mark.parametrize("seed", range(4))
def test_tracked_fights_with_triggers_and_area_attacks_agree_with_the_simulation(seed):
    rules, rows = random_triggers(seed, SHORT), roster(*["shockwave"] * (seed % 2))
    check_fights(rows, rules, encounter_odds(rows, rules, trials=500))


@pytest.mark.parametrize("seed", range(3))
def test_real_dice_typed_into_the_tracker_agree_with_the_exact_odds(seed):
    rules, rng, wounds = random_rules(seed), Random(seed), []
    for _ in range(150):
        tracker = Tracker(roster(), rules, initiative=[9, 1])
        attack = tracker.planned("Bob")
        tracker.attack("Bob", typed=True)
        while tracker.waiting:
            tracker.give([rng.randint(1, 10) for _ in range(tracker.waiting.dice)])
        wounds.append(tracker.fight.named("Bob").damage)
    exact = attack_odds(attack, rules).wounds
    assert all(
        agrees(sum(each >= least for each in wounds) / 150, exact.at_least(least), 150) for least in (1, 4)
    )
