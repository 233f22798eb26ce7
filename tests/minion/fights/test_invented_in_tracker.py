"""Invented rules at the table: the tracker's dice, its triggers, and its saves."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.minion.fights.helpers import RULES, agrees, fighter, random_fight, table, type_in
from tests.minion.fights.test_saves import random_step
from tests.minion.invented.helpers import TEN, invented, only, random_rules
from witless import WitlessError
from witless.minion import attack_odds, pool_odds
from witless.minion.fights import AttackOptions, Roster, Tracker, encounter_odds
from witless.minion.fights.tracker.story import play_on

ALL_TEN = invented(**TEN)
ANN = fighter("crew", "Ann", combat=3, agility=2, weapon="light-ranged", abilities="marksman", drama=1)
BOB = fighter("foes", "Bob", agility=1, physique=0)


def asked(tracker):
    return tracker.waiting.name, tracker.waiting.dice, tracker.waiting.why


def test_real_dice_ask_for_rerolled_and_added_ones_through_a_save():
    tracker = table(ANN, BOB, rules=ALL_TEN)
    tracker.attack("Bob", typed=True)
    tracker.give("10 1 1 7 2")
    assert asked(tracker) == ("attack", 2, "to replace the 1s (Steady Aim)")
    with pytest.raises(WitlessError, match="attack roll needs 2 dice, not 1"):
        tracker.give("5")
    tracker.give("10 1")
    tracker = Tracker.load(tracker.save())
    assert asked(tracker) == ("attack", 2, "added by the 10s (Exploding 10s)")
    for faces in "8 3", "2":
        tracker.give(faces)
    tracker.give(None)
    step = Tracker.load(tracker.save()).log[-1].steps[0]
    assert (step, step.roll.successes) == (tracker.log[-1].steps[0], 3)
    assert "1 die cancels a success (Ones Cancel)" in step.reason


def test_rolling_for_the_gm_finishes_the_pool_and_a_drama_point_keeps_its_added_dice():
    tracker = table(ANN, BOB, rules=only("all"))
    tracker.attack("Bob", typed=True)
    tracker.give(None, keeping=[10, 10, 10])
    lying = tracker.roll.throws["attack"]
    assert (tracker.waiting.name, [len(die) > 1 for die in lying[:3]]) == ("defense", [True] * 3)
    tracker.spend_drama("attack", "add-dice")
    tracker.give("4 5")
    assert tracker.roll.throws["attack"] == (*lying, (4,), (5,))


def test_a_ticked_circumstance_counts_only_for_the_attack_that_has_it():
    tracker = table(ANN, BOB, rules=only("on-fire"))
    for ticked, needs in (("on-fire",), "needing 7+ (6, +1 for On fire)"), ((), "needing 6+,"):
        tracker.attack("Bob", AttackOptions(circumstances=ticked))
        assert needs in tracker.log[-1].steps[1].reason
        tracker.undo()


def test_triggers_are_logged_and_a_reroll_takes_back_all_that_they_did():
    tracker = table(replace(ANN, wounds_taken=4), BOB, rules=invented(triggers=TEN["triggers"] | VAMPIRE))
    tracker.attack("Bob", typed=True)
    type_in(tracker, 9, 1, 10)
    ann = tracker.fight.named("Ann")
    assert (ann.drama, ann.damage, ann.fired) == (2, 2, (("vampire", 1),))
    assert "Vampire: Ann heals 2 wounds. Spotlight: Ann gains 1 drama point. Bob is out" in tracker.log_text()
    tracker = Tracker.load(tracker.save())
    tracker.spend_drama("attack", "reroll")
    type_in(tracker, 1)
    ann, bob = tracker.fight.fighters
    assert (ann.drama, ann.damage, ann.fired, bob.status, bob.wounded_by) == (0, 4, (), "in", "")


VAMPIRE = {"vampire": {"name": "Vampire", "on": "hit", "heal": 2, "times": 1}}


def test_a_point_cannot_be_spent_on_the_roll_that_won_it():
    tracker = table(replace(ANN, drama=0), BOB, rules=only("spotlight"))
    tracker.attack("Bob", typed=True)
    type_in(tracker, 9, 1, 10)
    assert (tracker.fight.named("Ann").drama, tracker.drama_choices) == (1, {})


def test_a_turns_trigger_is_logged_once_and_its_limit_outlasts_a_save():
    rules = invented(triggers={"zeal": {"name": "Zeal", "on": "turn-start", "drama": 1, "times": 2}})
    tracker = table(ANN, BOB, rules=rules)
    tracker.join(fighter("foes", "Late"), initiative=1)
    assert tracker.log_text().count("Zeal: Ann gains 1 drama point.") == 1
    for _ in range(9):
        tracker = Tracker.load(tracker.save())
        tracker.next_turn()
    assert tracker.fight.named("Ann").drama == 3


@pytest.mark.parametrize("seed", range(3))
def test_a_loaded_fight_plays_on_alike_under_invented_rules(seed):
    rules = random_rules(seed, invented(triggers=TEN["triggers"] | VAMPIRE))
    tracker = Tracker(random_fight(seed)[0], rules, seed=seed)
    for number in range(3):
        loaded = Tracker.load(tracker.save())
        assert loaded.log == tracker.log
        for each in tracker, loaded:
            same = Random(number)
            for _ in range(30):
                random_step(each, same)
        assert loaded.save() == tracker.save()


@pytest.mark.parametrize("seed", range(6))
def test_the_trackers_dice_agree_with_the_exact_odds_under_random_rules(seed):
    """Odd seeds throw real dice, a handful at a time, and even ones let the tracker roll."""
    rules, rng, trials, typed = random_rules(seed), Random(seed), 400, bool(seed % 2)
    tracker = table(ANN, replace(BOB, agility=3), rules=rules)
    wounds, successes = Counter(), Counter()

    def finish():
        steps = 1
        while tracker.waiting:
            tracker.give([rng.randint(1, 10) for _ in range(tracker.waiting.dice)])
            steps += 1
        damage, first_roll = tracker.fight.named("Bob").damage, tracker.log[-1].steps
        for _ in range(steps):
            tracker.undo()
        return damage, first_roll

    for _ in range(trials):
        tracker.attack("Bob", typed=typed)
        wounds[finish()[0]] += 1
        tracker.test("Ann", "physique", typed=typed)
        successes[finish()[1][0].roll.successes] += 1
    exact = attack_odds(tracker.planned("Bob"), rules).wounds
    for seen, odds in (wounds, exact), (successes, pool_odds(ANN.physique, rules)):
        for least in range(1, 9):
            share = sum(count for value, count in seen.items() if value >= least) / trials
            assert agrees(share, float(odds.at_least(least)), trials)


@pytest.mark.parametrize("seed", range(2))
def test_whole_tracked_fights_agree_with_the_exact_odds_under_random_rules(seed):
    rules, trials = random_rules(seed, RULES.changed({"minion.wounds": 3})), 250
    roster = Roster([replace(ANN, drama=0), replace(BOB, combat=3, weapon="unarmed", physique=2)])
    odds = encounter_odds(roster, rules, rounds=False)
    wins = sum(play_on(Tracker(roster, rules, seed=n)).winner == "crew" for n in range(trials))
    assert odds.method == "exact"
    assert agrees(wins / trials, odds.wins["crew"], trials)


def test_the_log_credits_an_ability_only_in_the_rounds_in_which_it_counts():
    late = {"name": "Late", "when": ["round >= 2", "attacker.has.tough"], "change": "attack_dice", "by": 1}
    rules = RULES.changed({"minion.modifiers.late": late, "minion.wounds": 50})
    tracker = table(fighter("a", "Ann", abilities="tough"), BOB, rules=rules)
    credited = []
    for _ in range(2):
        tracker.attack("Bob")
        credited.append(tracker.log[-1].steps[-1].reason.startswith("Tough (Ann)"))
        tracker.next_turn()
        tracker.next_turn()
    assert credited == [False, True]
