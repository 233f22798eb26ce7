"""Every effect means the same to the exact solver, the simulation and the tracker."""

from dataclasses import fields, replace
from random import Random

import pytest

from tests.minion.fights.helpers import RULES, agrees, fighter, table, type_in
from witless import WitlessError
from witless.minion.attack import attack_terms
from witless.minion.fights import AttackOptions, Roster, Tactics, Tracker, encounter_odds, from_cast
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.tracker.story import play_on
from witless.rules.minion import Ability

# Each effect at a strength that no sampling error could hide, and whether the exact chain can hold it.
EFFECTS = {
    "attack dice": ({"dice": 5, "rolls": ["attack"]}, True),
    "defense dice": ({"dice": 6, "rolls": ["dodge", "parry"]}, True),
    "physique dice": ({"dice": 10, "rolls": ["physique"]}, True),
    "initiative": ({"fast": 5}, True),
    "damage dice": ({"damage_dice": 10}, True),
    "parrying missiles": ({"parries_missiles": True}, True),
    "force field": ({"force_field": 3}, True),
    "regeneration": ({"regeneration": 6}, False),
    "area": ({"targets": 3}, False),
    "a condition on their attacks": ({"inflicts": "numb"}, False),
    "a condition on their defense": ({"inflicts": "stuck"}, False),
}
CONDITIONS = {
    "numb": {"name": "Numb", "lever": "attack-number", "penalties": 4, "turns": 2},
    "stuck": {"name": "Stuck", "lever": "wound-number", "bonuses": 4, "turns": 3},
}


def rules_with(effect, wounds=4):
    ability = {"name": "Trial", "power": True, **effect}
    # A condition matters only to someone who outlives the hit.
    weapon = 3 if "inflicts" in effect else 7
    return RULES.changed(
        {
            "minion.conditions": CONDITIONS,
            "minion.abilities.trial": ability,
            "minion.wounds": wounds,
            "minion.weapons.light-ranged.dice": weapon,
        }
    )


def random_roster(rng, **ours):
    """Two sides near enough to even for any effect to show."""
    armor = rng.choice(["half-light", "half-heavy", "full-light"])

    def row(side, **changes):
        return fighter(
            side,
            side,
            count=2,
            combat=rng.randint(6, 7),
            agility=rng.randint(2, 3),
            physique=rng.randint(1, 2),
            weapon="light-ranged",
            armor=armor,
            wounds_taken=rng.randint(0, 1),
            **changes,
        )

    return Roster([row("minions", **ours), row("b")])


def test_every_effect_in_the_rules_is_tried_here():
    tried = {key for effect, _ in EFFECTS.values() for key in effect}
    assert tried == {each.name for each in fields(Ability)} - {"name", "about", "power", "weapons"}


@pytest.mark.parametrize("name", EFFECTS)
def test_the_solver_the_simulation_and_the_tracker_agree(name):
    effect, is_exact = EFFECTS[name]
    rules, roster = (
        rules_with(effect, 8 if name == "regeneration" else 4),
        random_roster(Random(name), abilities=("trial",)),
    )
    best = encounter_odds(roster, rules, trials=800, rounds=False)
    chance = best.wins["minions"]
    assert (best.method == "exact") == is_exact
    if is_exact:
        assert agrees(encounter_odds(roster, rules, simulate=True, trials=600).wins["minions"], chance, 600)
    else:
        assert "minions 1" in best.why_simulated
    rolled = [play_on(Tracker(roster, rules, seed=seed)).winner for seed in range(60)]
    assert agrees(rolled.count("minions") / 60, chance, 55)

    switched_off = roster.with_row(0, replace(roster.fighters[0], powers_off=("Trial",)))
    without = encounter_odds(switched_off, rules, rounds=False)
    assert without == encounter_odds(random_roster(Random(name)), rules, rounds=False)
    assert chance - without.wins["minions"] > 0.05


@pytest.mark.parametrize("when", ["last-wound", "half-wounds", "ally-lost", "at-once"])
def test_the_simulation_and_the_tracker_agree_on_escapes(when):
    rules, tactics = rules_with({"dice": 3, "rolls": ["escape"]}, 6), Tactics(escape=when)
    roster = random_roster(Random(when), abilities=("trial",))
    odds = encounter_odds(roster, rules, tactics={"minions": tactics}, trials=500)
    assert sum(odds.wins.values()) + odds.escapes["minions"] == pytest.approx(1)
    assert odds.escapes["minions"] > 0.1
    endings = [play_on(Tracker(roster, rules, seed=seed), tactics).fight.ending for seed in range(50)]
    assert agrees(sum(each.escaped == "minions" for each in endings) / 50, odds.escapes["minions"], 45)


def test_an_area_attack_on_a_lone_foe_is_still_exact():
    roster = Roster([fighter("a", abilities="Shockwave"), fighter("b")])
    assert encounter_odds(roster, rounds=False).wins["a"] == pytest.approx(0.5)


def test_a_name_that_the_rules_lack_changes_nothing():
    roster = Roster([fighter("a", abilities="can juggle, owns a boat"), fighter("b")])
    assert not Method().why_simulated(roster, RULES)
    assert encounter_odds(roster, rounds=False).wins["a"] == pytest.approx(0.5)


def test_a_blast_is_one_action_and_one_attack_roll():
    tracker = table(
        fighter("a", "Hero", combat=2, abilities="shockwave"), fighter("b", "Mook", count=4, agility=1)
    )
    with pytest.raises(WitlessError, match="only 3 targets"):
        tracker.attack("Mook 1", AttackOptions(also=("Mook 2", "Mook 3", "Mook 4")))
    tracker.attack("Mook 1", AttackOptions(also=("Mook 2", "Mook 3")), typed=True)
    asked = []
    for faces in "7 1", "1", "5 5 1 1 1 1 1 1", "9", "1", "5 1 1 1 1 1 1 1":
        asked.append(tracker.waiting.name)
        tracker.give(faces)
    assert asked == ["attack", "defense", "damage", "defense 2", "defense 3", "damage 3"]
    assert [(each.damage, each.defenses) for each in tracker.fight.foes("a")] == [
        (2, 1),
        (0, 1),
        (1, 1),
        (0, 0),
    ]
    assert (tracker.fight.actions_used, tracker.waiting) == (1, None)
    assert "On Mook 2, a miss." in tracker.log[-1].text


def test_blinded_costs_its_bearer_their_next_turn_s_aim_and_then_ends():
    tracker = table(fighter("a", "Ann"), fighter("b", "Bob"))
    tracker.attack("Bob", AttackOptions(effects=("Blinded",)), typed=True)
    type_in(tracker, 9, 1, 1)
    tracker.next_turn()
    assert attack_terms(tracker.planned("Ann"), RULES).attack_on == 8
    tracker.attack("Ann")
    assert "Blinded (Bob)" in tracker.log[-1].steps[-1].reason
    tracker.next_turn()
    assert (tracker.fight.named("Bob").effects, tracker.log[-1].text) == ((), "Bob is no longer blinded.")


def test_a_power_that_inflicts_a_condition_costs_no_penalty():
    tracker = table(fighter("a", "Ann", combat=1, abilities="snare"), fighter("b", "Bob"))
    tracker.attack("Bob", typed=True)
    type_in(tracker, 9, 1, 1)
    assert tracker.fight.named("Bob").conditions == (("entangled", 2),)


def test_regeneration_heals_as_the_turn_ends():
    tracker = table(fighter("a", "Ann", abilities="regeneration", wounds_taken=3), fighter("b"))
    tracker.next_turn()
    assert tracker.log[-1].text == "Ann regenerates 2 wounds: 9 wounds left."


def test_a_gambit_switches_a_power_off_for_the_scene_in_place_of_a_rank():
    tracker = table(fighter("a"), from_cast("lighthouse"))
    tracker.gambit("Lighthouse", "Force Field")
    assert (tracker.planned("Lighthouse").force_field, tracker.fight.named("Lighthouse").benefits.rank) == (
        0,
        4,
    )
    for refused in "Force Field", "Acrobat":
        with pytest.raises(WitlessError, match="working power"):
            tracker.gambit("Lighthouse", refused)
    tracker.new_scene(initiative=[9, 1])
    assert tracker.planned("Lighthouse").force_field == 2


def test_abilities_follow_the_weapon_in_hand_and_never_a_trap():
    tracker = table(from_cast("pim", damage_dice=1), fighter("b", "Bob"))
    shapes = (
        AttackOptions(),
        AttackOptions(weapon="light-melee"),
        AttackOptions(device="a pit", device_dice=4),
    )
    planned = [tracker.planned("Bob", each) for each in shapes]
    assert [(each.dice, each.damage_dice_shift) for each in planned] == [(7, 2), (6, 1), (4, 0)]
