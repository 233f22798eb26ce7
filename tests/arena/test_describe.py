from dataclasses import fields, replace

import pytest

from witless import load_rules
from witless.arena import describe
from witless.rules.arena import Ability, Armor, Constant, Status, Weapon

ARENA = load_rules().arena


def ability_text(ability):
    return f"{describe.timing(ability)}: {describe.ability_text(ability, ARENA)}"


def weapon_text(weapon):
    return f"{describe.range_text(weapon)} {describe.specials_text(weapon, ARENA)}"


def status_text(status):
    return (
        describe.status_text(status),
        describe.duration_text(status),
        describe.resistance_text(status, ARENA),
    )


@pytest.mark.parametrize(
    ("ability", "text"),
    [
        (
            Ability(name="", when="attack", accuracy=4, damage=2, inflicts="stunned", reach=1),
            "Only against a foe next to you. +4 to hit and +2 damage. The target is Stunned.",
        ),
        (Ability(name="", when="defense", guard=6, damage=8), "+6 defense. The attacker takes 8 damage."),
        (
            Ability(name="", when="action", damage=18, push=1, reach=8, area=1, reflex=True),
            "A foe within 8 squares takes 18 damage and is pushed 1 square. Also hits foes within 1 square "
            "of that one. A reflex test halves the damage and avoids the rest.",
        ),
        (Ability(name="", when="action", heal=1, gains="stunned"), "Regain 1 Wound and become Stunned."),
        (Ability(name="", when="action"), "No effect."),
    ],
)
def test_an_ability_is_printed_from_its_effects(ability, text):
    assert describe.ability_text(ability, ARENA) == text


@pytest.mark.parametrize(
    ("record", "text", "elsewhere"),
    [
        (Ability(name="", when="attack", damage=1, reach=2), ability_text, ["area", "reflex"]),
        (Ability(name="", when="action", damage=1, reach=2), ability_text, []),
        (Constant(name=""), describe.constant_text, []),
        (Armor(name="", value=0), describe.armor_text, []),
        (Status(name="", turns=1, test="check"), status_text, []),
        (Weapon(name="", kind="ranged", short_range=2, long_range=9), weapon_text, ["damage", "accuracy"]),
    ],
)
def test_no_effect_is_left_out_of_the_printed_text(record, text, elsewhere):
    words = {"when": "defense", "kind": "spell", "test": "contest", "stat": "will"}
    for field in fields(record):
        value = getattr(record, field.name)
        if field.name == "name" or field.name in elsewhere:
            continue
        other = words.get(field.name) or ("stunned" if value is None else value is False or value + 3)
        assert text(replace(record, **{field.name: other})) != text(record), field.name


def test_a_range_names_what_distance_costs():
    bow = Weapon(name="", kind="ranged", short_range=7, long_range=12, long_penalty=2, close_penalty=1)
    assert describe.range_text(bow) == "up to 7, or 12 at −2; −1 when adjacent"
    assert describe.range_text(Weapon(name="", kind="melee")) == "next square"
