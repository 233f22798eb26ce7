from collections import Counter
from random import Random

import pytest

from witless import WitlessError, load_rules
from witless.minion import Attack, parse_faces, roll_attack, roll_pool, spend_drama
from witless.minion.attack import legal_defenses
from witless.minion.dice import MissingRollError

RULES = load_rules()


def punch(**changes):
    return Attack(**{"dice": 3, "defense": 2, "weapon": "unarmed", "armor": "jacket"} | changes)


def play(attack, rules=RULES, /, **faces):
    return roll_attack(attack, rules, Random(1), faces=faces)


def reasons(result):
    return {step.title: step.reason for step in result.steps}


def test_the_defender_wins_a_tie():
    result = play(punch(), attack=[6, 5, 1], defense=[9, 2])
    assert (result.hit, result.wounds, result.damage_roll) == (False, 0, None)
    assert reasons(result)["Miss"] == "1 success against 1: the defender wins a tie."


def test_heavy_armor_loses_a_tie_and_stops_wounds_after_tens_double():
    result = play(punch(armor="full-heavy"), attack=[6, 5, 1], defense=[9, 2], damage=[10, 7, 6, 1, 1])
    assert result.wounds == 1
    assert "heavy armor loses a tie" in reasons(result)["Hit"]
    assert reasons(result)["Wounds"] == "Full armor (heavy) stops 2, so the target takes 1 wound."


def test_no_successes_hits_heavy_armor_only_by_the_letter():
    faces = {"attack": [1, 1, 1], "defense": [1, 1]}
    assert "even an unaware target" in reasons(play(punch(armor="half-heavy"), **faces))["Miss"]
    assert play(punch(armor="half-heavy"), RULES.changed({"minion.hit_needs_a_success": False}), **faces).hit


def test_each_attack_ten_adds_a_damage_die():
    result = play(punch(defense=None), attack=[10, 10, 2])
    assert len(result.damage_roll.faces) == 7
    assert reasons(result)["Damage"].startswith("7 dice (5, +2 for attack tens) needing 5+")


def test_the_steps_give_a_reason_for_every_change():
    attack = punch(
        dice=6,
        defense=6,
        target_rank=3,
        attacker_rank=3,
        earlier_defenses=1,
        target_on_last_wound=True,
        attack_number_shift=1,
    )
    told = reasons(play(attack, attack=[7, 7, 7, 6, 1, 1], defense=[6, 1, 1], damage=[6, 5, 1, 1, 1]))
    assert told == {
        "Attack": "6 dice needing 7+ (6, +1 for circumstances), for 3 successes.",
        "Defense": "3 dice (6, -2 on the last wound, -1 for earlier defenses) needing 6+, for 1 success.",
        "Hit": "3 successes (-1 for rank 3) count as 2 against 1: the attack has more.",
        "Damage": "5 dice needing 6+ (5, +1 for rank 3), for 1 success.",
        "Wounds": "The target takes 1 wound.",
    }


def test_real_dice_are_asked_for_one_roll_at_a_time():
    faces, asked = {}, []
    for thrown in [10, 8, 1], [2, 2], [5] * 6:
        with pytest.raises(MissingRollError) as missing:
            roll_attack(punch(), RULES, faces=faces)
        asked.append((missing.value.name, missing.value.dice))
        faces[missing.value.name] = thrown
    assert asked == [("attack", 3), ("defense", 2), ("damage", 6)]
    assert roll_attack(punch(), RULES, faces=faces).wounds == 6


def test_a_seed_or_the_faces_replay_an_attack():
    result = roll_attack(punch(dice=9), RULES, Random(4))
    assert result == roll_attack(punch(dice=9), RULES, Random(4))
    assert result == roll_attack(punch(dice=9), RULES, faces=result.faces)


def test_the_die_is_fair():
    rng = Random(0)
    seen = Counter(face for _ in range(100) for face in roll_pool(200, RULES, rng).faces)
    assert sorted(seen) == list(range(1, 11))
    assert all(1850 < times < 2150 for times in seen.values())


def test_a_drama_point_adds_dice_and_leaves_the_rest_as_they_lie():
    before = play(punch(), attack=[9, 9, 1], defense=[1, 1], damage=[5, 6, 7, 8, 9])
    for seed in range(20):
        after = spend_drama(before, "attack", "add-dice", Random(seed))
        assert (len(after.faces["attack"]), after.faces["attack"][:3]) == (5, (9, 9, 1))
        assert after.faces["defense"] == (1, 1)
        assert after.faces["damage"][:5] == (5, 6, 7, 8, 9)
        assert len(after.faces["damage"]) == 5 + after.attack_roll.tens
    assert reasons(after)["Attack"].startswith("5 dice (3, +2 for a drama point)")


def test_a_rerolled_defense_can_turn_a_hit_into_a_miss():
    before = play(punch(), attack=[9, 1, 1], defense=[1, 1])
    after = [spend_drama(before, "defense", "reroll", Random(seed)) for seed in range(20)]
    assert {result.hit for result in after} == {True, False}
    assert all(result.hit == (result.defense_roll.successes == 0) for result in after)


def test_a_roll_takes_one_drama_point():
    once = spend_drama(play(punch()), "attack", "reroll", Random(0))
    with pytest.raises(WitlessError, match="already gone on the attack roll"):
        spend_drama(once, "attack", "add-dice", Random(0))
    with pytest.raises(WitlessError, match="no defense roll"):
        spend_drama(play(punch(defense=None)), "defense", "reroll", Random(0))


def test_a_ranged_attack_is_parried_only_by_a_trick():
    target = {"combat": 7, "agility": 4, "armor": "full-heavy", "rules": RULES}
    assert legal_defenses(weapon="light-melee", **target) == (("parry", 7), ("dodge", 4))
    assert legal_defenses(weapon="light-ranged", **target) == (("dodge", 4),)
    assert legal_defenses(weapon="light-ranged", trick=True, **target)[0] == ("parry", 7)


def test_the_agility_penalty_touches_only_a_dodge_in_heavy_armor():
    target = {"combat": 3, "agility": 4, "weapon": "unarmed"}
    target["rules"] = RULES.changed({"minion.heavy_armor_agility_penalty": 2})
    assert legal_defenses(armor="half-heavy", **target) == (("parry", 3), ("dodge", 2))
    assert legal_defenses(armor="full-light", **target) == (("dodge", 4), ("parry", 3))


@pytest.mark.parametrize("text", ["10 7 3", "10,7,3", " 0, 7;3 ", "0\t07\n3"])
def test_real_dice_are_read_however_they_are_typed(text):
    assert parse_faces(text) == (10, 7, 3)


@pytest.mark.parametrize(
    ("armor", "told"),
    [
        ("jacket", "A force field stops 2, so the target takes 3 wounds."),
        ("full-heavy", "Full armor (heavy) and a force field stop 4, so the target takes 1 wound."),
    ],
)
def test_a_force_field_stops_wounds_on_top_of_armor(armor, told):
    punch = Attack(dice=1, defense=None, weapon="unarmed", armor=armor, force_field=2)
    assert roll_attack(punch, RULES, faces={"attack": [9], "damage": [9] * 5}).steps[-1].reason == told
