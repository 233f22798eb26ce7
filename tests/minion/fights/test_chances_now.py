from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, agrees, fighter, random_fight, table, type_in
from witless.jobs import finish
from witless.minion.fights import Roster, Tracker, encounter_odds, from_cast
from witless.minion.fights.combatant import new_combatant
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import next_gambits
from witless.minion.fights.stance import plan_attack
from witless.minion.initiative import first_chance
from witless.minion.odds import wound_chances
from witless.minion.wounds import awake_chance


def now(tracker, **options):
    return encounter_odds(tracker.present(), **options)


def test_the_two_ways_that_initiative_can_fall_average_to_the_opening_odds():
    either = [now(Tracker(WAREHOUSE, initiative=dice)) for dice in ([9, 1], [1, 9])]
    opening = encounter_odds(WAREHOUSE)
    assert sum(each.wins["minions"] for each in either) / 2 == pytest.approx(
        opening.wins["minions"], abs=1e-12
    )
    assert sum(each.rounds[5] for each in either) / 2 == pytest.approx(opening.rounds[5], abs=1e-7)


@pytest.mark.parametrize("seed", range(5))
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
        if fight.ending:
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


def by_the_engine(fight):
    """The chance of each number of losses and of a win in each round, trying every move on the engine."""
    blow, rules = cache(lambda *stances: wound_chances(plan_attack(*stances, rules), rules)), fight.rules
    found, going = Counter(), [(fight, 1.0)]

    def moves(fight):
        actor = fight.current
        if fight.test_due:
            awake = awake_chance(actor.physique(rules), actor.left, rules)
            for passed, chance in (True, awake), (False, 1 - awake):
                (after := fight.copy()).finish_awake_test(after.current, passed)
                yield after, chance
        elif not fight.actions_left:
            fight.next_turn()
            yield fight, 1.0
        else:
            chances = blow(actor.stance, fight.foes(actor.side)[0].stance)
            for wounds, chance in enumerate((*chances[:3], sum(chances[3:]))):  # 3 fell anyone here
                target = (after := fight.copy()).foes(actor.side)[0]
                after.spend_action()
                after.defend(target, actor.benefits.rank)
                after.hit(target, wounds)
                yield after, chance

    while going:
        alike = {}
        for after, chance in ((after, p * chance) for fight, chance in going for after, p in moves(fight)):
            if after.ending:
                found[after.round] += chance
                for side in "ab":
                    found[side, sum(each.beaten for each in after.fighters if each.side == side)] += chance
            elif chance > 1e-11:
                standing = [(e.name, e.damage, e.defenses) for e in after.fighters if e.status == "in"]
                key = after.round, after.turn, after.actions_used, after.test_due, *standing
                alike.setdefault(key, [after, 0.0])[1] += chance
        going = alike.values()
    return found


@pytest.mark.parametrize("seed", range(4))
def test_any_turn_order_is_exact_whoever_is_at_zero_wounds(seed):
    rng = Random(seed)
    rules = RULES.changed({"minion.wounds": 2, "minion.gang_up_from": "same-or-higher"})
    rows = [
        fighter(
            side, f"{side}{n}", combat=rng.randint(9, 11), physique=1, wounds_taken=rng.choice([0, 1, 2, 2])
        )
        for n, side in enumerate("aaabb")
    ]
    rows[3] = replace(rows[3], rank=rng.choice([1, 2]), wounds_taken=0)
    rows[3] = replace(rows[3], wounds_taken=new_combatant(rows[3], rules).left - 2)
    tracker = Tracker(Roster(rows), rules, seed=seed, by="fighter")
    fight = tracker.present()
    fight.turn = rng.randrange(5)
    fight.test_due = fight.current.left == 0 and rng.random() < 0.5
    for each in fight.fighters:
        each.defenses = rng.randint(0, 1)
    odds, truth = encounter_odds(fight), by_the_engine(fight.copy())
    assert odds.method == "exact"
    found = {(side, n): p for side in "ab" for n, p in enumerate(odds.losses[side])} | dict(odds.rounds)
    assert all(abs(found.get(key, 0) - truth[key]) < 1e-7 for key in {*found, *truth})


def test_a_roster_with_someone_at_zero_behind_the_first_is_exact():
    roster = Roster(
        [fighter("a"), fighter("a", "Ann", wounds_taken=10, fast=1), fighter("b", wounds_taken=10)]
    )
    first = first_chance(1, 0, RULES)
    either = [now(Tracker(roster, initiative=dice)) for dice in ([10, 1], [1, 10])]
    opening = encounter_odds(roster)
    assert opening.method == "exact"
    assert opening.wins["a"] == pytest.approx(first * either[0].wins["a"] + (1 - first) * either[1].wins["a"])
    assert opening.rounds[2] == pytest.approx(first * either[0].rounds[2] + (1 - first) * either[1].rounds[2])


def test_a_stalemate_is_found_from_the_middle_of_a_fight():
    stuck = fighter("a", "Ann", combat=2), fighter("a", combat=2, rank=5), fighter("b", combat=2, rank=5)
    odds = now(Tracker(Roster(stuck), by="fighter", initiative=[9, 1, 5]))
    assert (odds.stalemate, odds.rounds) == (pytest.approx(1), {})
    assert odds.losses["a"] == pytest.approx((0, 1, 0))


def test_what_the_solver_cannot_hold_is_simulated_with_the_reason():
    tracker = table()
    tracker.add_effect("Rifleman 3", "Blinded")
    assert "Rifleman 3 is under a condition" in now(tracker, trials=5).why_simulated
    crowd = Roster([fighter("a", count=12, wounds_taken=10), fighter("b")])
    assert "states" in encounter_odds(crowd, trials=5).why_simulated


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
