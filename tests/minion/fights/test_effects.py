"""Every effect means the same to the exact solver, the simulation and the tracker."""

from dataclasses import fields, replace
from math import sqrt
from random import Random

import pytest

from tests.minion.fights.helpers import RULES, agrees, fighter, table, type_in
from witless import WitlessError
from witless.minion.attack import attack_terms
from witless.minion.fights import AttackOptions, Roster, Tactics, Tracker, encounter_odds, from_cast
from witless.minion.fights.engine import as_fight
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.tracker.story import play_on
from witless.minion.initiative import first_chance
from witless.minion.schema import Ability

FIGHTS, TRIALS = 30, 300
WEAK = {"weapon": "peashooter"}
DEADLY = {"combat": 12, "damage_dice": 12, "agility": 0, "physique": 0}
QUICK = {"fast": 5}
# Each effect, and what its bearers and their foes need for it to turn a likely defeat into a likely win.
EFFECTS = {
    "attack dice": ({"dice": 10, "rolls": ["attack"]}, {**QUICK, "combat": 1, "damage_dice": 4}, {}),
    "dodge dice": ({"dice": 10, "rolls": ["dodge"]}, WEAK, {}),
    "parry dice": (
        {"dice": 10, "rolls": ["parry"]},
        WEAK,
        {"weapon": "heavy-melee", "combat": 9, "damage_dice": 4},
    ),
    "physique dice": (
        {"dice": 10, "rolls": ["physique"]},
        {**DEADLY, "agility": 7, "physique": 1, "wounds_taken": 4, "count": 1},
        {**WEAK, "count": 4, "combat": 1},
    ),
    "initiative": (QUICK, {**DEADLY, "count": 1}, {**DEADLY, "count": 1, "fast": 2}),
    "damage dice": ({"damage_dice": 10}, {**WEAK, **QUICK, "combat": 7}, {}),
    "parrying missiles": (
        {"parries_missiles": True},
        {**WEAK, "combat": 14, "agility": 0},
        {"damage_dice": 6},
    ),
    "force field": ({"force_field": 6}, WEAK, {}),
    "regeneration": ({"regeneration": 6}, {"count": 1, "physique": 6, "agility": 1}, {**WEAK, "count": 3}),
    "area": ({"targets": 3}, {**DEADLY, **QUICK, "count": 1}, {**DEADLY, "count": 3}),
    "a condition on their attacks": (
        {"inflicts": "numb"},
        {**WEAK, **QUICK, "count": 1, "combat": 10, "agility": 6, "physique": 0},
        {"count": 1, "combat": 9, "damage_dice": 12, "physique": 4},
    ),
    "a condition on their defense": (
        {"inflicts": "stuck"},
        {**QUICK, "count": 4, "combat": 8, "agility": 0, "physique": 0},
        {**DEADLY, "count": 1, "rank": 2, "armor": "full-heavy", "wounds_taken": 0},
    ),
}
SIMULATED = {"regeneration", "targets", "inflicts"}
CONDITIONS = {
    "numb": {"name": "Numb", "lever": "attack-number", "penalties": 4, "turns": 2},
    "stuck": {"name": "Stuck", "lever": "wound-number", "bonuses": 5, "turns": 3},
}


def rules_with(effect, wounds=4):
    ability = {"name": "Trial", "power": True, **effect}
    return RULES.changed(
        {
            "minion.conditions": CONDITIONS,
            "minion.abilities.trial": ability,
            "minion.wounds": wounds,
            "minion.fast_bonus": 4,
            "minion.armor.full-heavy.wound_on": 9,
            "minion.weapons.light-ranged.dice": 7,
            "minion.weapons.peashooter": {"name": "Peashooter", "dice": 2, "ranged": True},
        }
    )


def random_roster(name, ours, theirs):
    rng = Random(name)
    armor = rng.choice(["half-light", "half-heavy", "full-light"])

    def row(side, changes):
        drawn = {"combat": rng.randint(6, 7), "agility": rng.randint(2, 3), "physique": rng.randint(1, 2)}
        drawn |= {"count": 2, "weapon": "light-ranged", "armor": armor, "wounds_taken": rng.randint(0, 1)}
        return fighter(side, side, **drawn | changes)

    return Roster([row("minions", ours), row("b", theirs)])


def would_be_noticed(ignoring, chance, fights):
    """Whether fights that ignored an effect would fail to agree, even after three deviations of luck."""
    lucky = ignoring + 3 * sqrt(ignoring * (1 - ignoring) / fights)
    return lucky < chance and not agrees(lucky, chance, fights)


def test_every_effect_in_the_rules_is_tried_here():
    tried = {key for effect, *_ in EFFECTS.values() for key in effect}
    assert tried == {each.name for each in fields(Ability)} - {"name", "about", "power", "weapons"}


@pytest.mark.parametrize("name", EFFECTS)
def test_the_solver_the_simulation_and_the_tracker_agree(name):
    effect, ours, theirs = EFFECTS[name]
    rules, roster = rules_with(effect), random_roster(name, ours | {"abilities": ("trial",)}, theirs)
    best = encounter_odds(roster, rules, trials=TRIALS, rounds=False)
    chance = best.wins["minions"]
    if SIMULATED & effect.keys():
        assert best.why_simulated.startswith("minions")
    else:
        assert best.method == "exact"
        sampled = encounter_odds(roster, rules, simulate=True, trials=TRIALS)
        assert agrees(sampled.wins["minions"], chance, TRIALS)
        assert once_initiative_is_rolled(roster, rules) == pytest.approx(chance)
    rolled = [play_on(Tracker(roster, rules, seed=seed)).winner for seed in range(FIGHTS)]
    assert agrees(rolled.count("minions") / FIGHTS, chance, FIGHTS)

    switched_off = roster.with_row(0, replace(roster.fighters[0], powers_off=("Trial",)))
    without = encounter_odds(switched_off, rules, rounds=False)
    assert without == encounter_odds(random_roster(name, ours, theirs), rules, rounds=False)
    assert would_be_noticed(without.wins["minions"], chance, FIGHTS)


def once_initiative_is_rolled(roster, rules):
    """The minions' chance by the solver for fights under way, averaged over who acts first."""
    fight, chances = as_fight(roster, rules), []
    first = first_chance(*fight.group_for_initiative("side").values(), rules)
    for dice in (10, 1), (1, 10):
        fight = Tracker(roster, rules, initiative=dice).present()
        chances.append(encounter_odds(fight, rounds=False).wins["minions"])
    return first * chances[0] + (1 - first) * chances[1]


def test_the_simulation_and_the_tracker_agree_on_dice_for_escaping():
    rules, tactics = rules_with({"dice": 10, "rolls": ["escape"]}), Tactics(escape="at-once")
    slow = {"agility": 1, "fast": 5}
    roster, plain = (
        random_roster("run", slow | more, DEADLY | {"agility": 4}) for more in ({"abilities": ("trial",)}, {})
    )
    chance, without = (
        encounter_odds(each, rules, tactics={"minions": tactics}, trials=TRIALS).escapes["minions"]
        for each in (roster, plain)
    )
    endings = [play_on(Tracker(roster, rules, seed=seed), tactics).fight.ending for seed in range(FIGHTS)]
    assert agrees(sum(each.escaped == "minions" for each in endings) / FIGHTS, chance, FIGHTS)
    assert would_be_noticed(without, chance, FIGHTS)


@pytest.mark.parametrize("when", ["last-wound", "half-wounds", "ally-lost", "at-once"])
def test_the_simulation_and_the_tracker_agree_on_escapes(when):
    rules, tactics = rules_with({"dice": 3, "rolls": ["escape"]}, 6), Tactics(escape=when)
    roster = random_roster(when, {"abilities": ("trial",)}, {})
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
    assert not Method().why_simulated(as_fight(roster, RULES))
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
    assert tracker.fight.named("Lighthouse").benefits.rank == 4
    without = attack_terms(tracker.planned("Lighthouse"), RULES).reduction
    for refused in "Force Field", "Acrobat":
        with pytest.raises(WitlessError, match="working power"):
            tracker.gambit("Lighthouse", refused)
    tracker.new_scene(initiative=[9, 1])
    assert attack_terms(tracker.planned("Lighthouse"), RULES).reduction == without + 2


def test_abilities_follow_the_weapon_in_hand_and_never_a_trap():
    tracker = table(from_cast("pim", damage_dice=1), fighter("b", "Bob"))
    shapes = (
        AttackOptions(),
        AttackOptions(weapon="light-melee"),
        AttackOptions(device="a pit", device_dice=4),
    )
    planned = [attack_terms(tracker.planned("Bob", each), RULES) for each in shapes]
    assert [(each.attack_dice, each.damage_dice) for each in planned] == [(7, 8 + 2), (6, 6 + 1), (4, 8)]
