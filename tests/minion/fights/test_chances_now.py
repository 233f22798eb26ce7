from random import Random

import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, agrees, fighter, random_fight, table, type_in
from witless.jobs import finish
from witless.minion.fights import Roster, Tracker, encounter_odds, from_cast
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import next_gambits


def now(tracker, **options):
    return encounter_odds(tracker.present(), **options)


def test_the_two_ways_that_initiative_can_fall_average_to_the_opening_odds():
    either = [now(Tracker(WAREHOUSE, initiative=dice)) for dice in ([9, 1], [1, 9])]
    opening = encounter_odds(WAREHOUSE)
    assert sum(each.wins["minions"] for each in either) / 2 == pytest.approx(
        opening.wins["minions"], abs=1e-12
    )
    assert sum(each.rounds[5] for each in either) / 2 == pytest.approx(opening.rounds[5], abs=1e-7)


@pytest.mark.parametrize("seed", range(8))
def test_the_solver_and_the_simulation_agree_from_the_middle_of_a_turn(seed):
    tracker, rng = Tracker(*random_fight(seed), seed=seed), Random(seed)
    for _ in range(rng.randint(1, 14)):
        fight = tracker.fight
        if fight.test_due:
            tracker.check("stay-awake", fight.current.name)
        elif fight.actions_left:
            tracker.attack(rng.choice(fight.foes(fight.current.side)).name)
        else:
            tracker.next_turn()
        if fight.ending or Method().why_simulated(tracker.present(), RULES):
            tracker.undo()
            break
    exact, sampled = now(tracker), now(tracker, simulate=True, trials=500)
    assert exact.method == "exact"
    assert agrees(sampled.wins["a"], exact.wins["a"], 500)
    assert all(agrees(*pair, 500) for pair in zip(sampled.losses["b"], exact.losses["b"], strict=True))
    assert all(agrees(sampled.rounds.get(n, 0), chance, 500) for n, chance in exact.rounds.items())


def test_a_test_that_is_due_is_weighed_and_one_that_is_passed_is_not_taken_again():
    tracker = table(fighter("a", "Ann", wounds_taken=10, physique=1), fighter("b", wounds_taken=9))
    due = now(tracker).wins["a"]
    tracker.check("stay-awake", "Ann", typed=True)
    assert now(tracker).wins["a"] == due
    type_in(tracker, 9)
    assert now(tracker).wins["a"] == pytest.approx(2 * due)


def test_defenses_already_made_in_this_round_count():
    def chance(unaware):
        tracker = table(fighter("a", "Dud", combat=0), fighter("a"), fighter("b", "Bob"))
        tracker.act() if unaware else tracker.attack("Bob")
        return now(tracker, rounds=False).wins["a"]

    assert chance(unaware=False) > chance(unaware=True) + 0.005


def test_once_someone_has_got_away_a_defeat_is_an_escape():
    tracker = table(fighter("a", count=2), fighter("b"))
    tracker.escape(chased=False)
    for odds in now(tracker), now(tracker, simulate=True, trials=200):
        assert odds.wins["b"] == 0
        assert odds.wins["a"] + odds.escapes["a"] == pytest.approx(1)
        assert (odds.runaways, odds.losses["a"][2]) == ({"a": 1}, 0)


def test_what_the_chain_cannot_hold_is_simulated_with_the_reason():
    mixed = Tracker(WAREHOUSE, by="fighter", initiative=[9, 8, 7, 2, 1, 5])
    assert "one after the other" in now(mixed, trials=5).why_simulated
    tracker = table()
    tracker.wound("Rifleman 3", 10)
    assert "Rifleman 3 may pass out" in now(tracker, trials=5).why_simulated


def test_a_fight_is_judged_by_its_own_rules_and_asking_changes_nothing():
    tracker = table(rules=RULES.changed({"minion.wounds": 3}))
    saved = tracker.save()
    assert now(tracker, rounds=False).wins != now(table(), rounds=False).wins
    now(tracker, simulate=True, trials=5)
    assert tracker.save() == saved


def test_one_more_gambit_can_take_a_rank_or_any_power():
    tracker = Tracker(Roster([from_cast("rifleman", count=5), from_cast("fencer")]), initiative=[9, 1])
    played = finish(next_gambits(tracker.present(), "minions", Method()))
    assert list(played) == ["The Usher down to rank 1", "The Usher without Deflection"]
    tracker.gambit("The Usher", "deflection")
    assert played["The Usher without Deflection"] == now(tracker, rounds=False)
