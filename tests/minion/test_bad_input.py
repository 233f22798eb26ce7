from random import Random

import pytest

from witless import WitlessError, load_rules
from witless.minion import Attack, attack_odds, parse_faces, pool_odds, roll_attack
from witless.minion.gear import armor_id, weapon_id

RULES = load_rules()
RIFLE = {"dice": 3, "defense": 2, "weapon": "heavy-ranged", "armor": "jacket"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dice": 10_000_000}, "dice must be from 0 to 200, not 10000000"),
        ({"defense": -1}, "defense must be from 0 to 200"),
        ({"dice": 2.5}, "whole number"),
        ({"dice": True}, "whole number"),
        ({"target_rank": 6}, "target_rank must be from 1 to 5"),
        ({"attacker_rank": 0}, "attacker_rank must be from 1 to 5"),
        ({"target_gambits": -1}, "target_gambits"),
        ({"target_on_last_wound": "no"}, "true or false"),
        ({"damage_dice_shift": 199}, "207 damage dice; the limit is 200"),
        ({"weapon": "hevy-ranged"}, "Did you mean 'heavy-ranged'"),
        ({"weapon": None}, "weapon must be a name"),
        ({"armor": "half"}, "Unknown armor 'half'"),
    ],
)
def test_the_odds_and_the_roller_refuse_the_same_attacks(change, message):
    with pytest.raises(WitlessError, match=message):
        attack_odds(Attack(**RIFLE | change), RULES)
    with pytest.raises(WitlessError, match=message):
        roll_attack(Attack(**RIFLE | change), RULES, Random(0))


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ({"attack": [1, 2]}, "attack roll needs 3 dice, not 2"),
        ({"attack": [1, 2, 11]}, "from 1 to 10, not 11"),
        ({"atack": [1, 2, 3]}, "Did you mean 'attack'"),
    ],
)
def test_real_dice_must_fit_the_pool(faces, message):
    with pytest.raises(WitlessError, match=message):
        roll_attack(Attack(**RIFLE), RULES, Random(0), faces=faces)


@pytest.mark.parametrize("text", ["11", "1073", "7 x", "-3", "7.5"])
def test_what_is_not_a_face_is_refused(text):
    with pytest.raises(WitlessError, match="not a face"):
        parse_faces(text)


def test_a_plain_pool_has_the_same_limit():
    with pytest.raises(WitlessError, match="200"):
        pool_odds(201, RULES)


def test_a_sixth_rank_cannot_be_added():
    with pytest.raises(WitlessError, match="numbered 1 to 5"):
        RULES.changed({"minion.ranks.6": {"name": "God", "actions": 6}})


def test_gear_is_found_by_the_names_that_people_type():
    for text in "Half-Armor (Light)", "light half armour", "HALF_LIGHT", "Half-Armor (Vest/Jacket)-- Light":
        assert armor_id(text, RULES) == "half-light"
    assert weapon_id(" Heavy Ranged ", RULES) == "heavy-ranged"
    assert weapon_id("Punch/Kick/Choke", RULES) == "unarmed"
