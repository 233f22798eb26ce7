from dataclasses import fields, replace
from typing import get_args, get_type_hints

import pytest

from witless import WitlessError, load_rules
from witless.minion import Attack
from witless.minion.abilities import (
    ability_text,
    condition_text,
    known_abilities,
    unknown_abilities,
)
from witless.minion.attack import attack_terms
from witless.minion.fights import cast, from_cast, scenes
from witless.minion.levers import LEVERS
from witless.minion.schema import Ability, Condition
from witless.rules import parse_rules, rules_toml

RULES = load_rules()
SWING = Attack(dice=6, defense=5, weapon="heavy-melee", armor="jacket")
SHOT = replace(SWING, weapon="light-ranged")

HOUSE = """
[minion.abilities.ice]
name = "Ice Breath"
power = true
targets = 4
inflicts = "Frozen"

[minion.conditions.frozen]
name = "Frozen"
lever = "successes"
bonuses = 1

[minion.cast.yeti]
name = "The Yeti"
side = "heroes"
rank = 2
combat = 7
agility = 3
physique = 8
weapon = "Heavy Melee"
armor = "jacket"
abilities = ["ice", "Strong Swing"]

[minion.cast.rifleman]
combat = 2
"""


def test_the_posts_four_abilities_are_written_and_the_rest_are_additions():
    marks = {key: RULES.note(f"minion.abilities.{key}").mark for key in RULES.minion.abilities}
    assert {key for key in marks if marks[key] != "addition"} == {
        "fast",
        "quick-reflexes",
        "strong-swing",
        "headshot",
    }


def test_the_cast_shows_off_every_ability():
    carried = {key for each in cast().values() for key in each.fighter.abilities}
    assert carried == set(RULES.minion.abilities)


def terms(attack, **changes):
    return attack_terms(replace(attack, **changes), RULES)


def test_a_damage_die_goes_only_with_its_kind_of_weapon():
    both = ("strong-swing", "headshot")
    assert terms(SWING, abilities=both) == terms(SWING, damage_dice_shift=1)
    assert terms(SHOT, abilities=both) == terms(SHOT, damage_dice_shift=1)
    assert terms(SHOT, abilities=["strong-swing"]) == terms(SHOT)


def test_an_ability_helps_the_attack_or_the_damage_but_not_both():
    assert terms(SWING, abilities=["brawler"]) == terms(SWING, dice=7)
    assert terms(SWING, abilities=["brawler"], for_damage=True) == terms(SWING, damage_dice_shift=1)


def test_an_attack_refuses_an_ability_that_the_rules_lack():
    with pytest.raises(WitlessError, match="marksman"):
        terms(SHOT, abilities=["marksmen"])


def test_names_are_found_however_typed_and_the_unknown_are_reported():
    typed = from_cast("intern", abilities="STRONG swing; strong_swing,Can juggle,").abilities
    assert known_abilities(typed, RULES) == ("strong-swing",)
    assert unknown_abilities(typed, RULES) == ("Can juggle",)


def test_the_printed_text_reads_every_effect():
    base = Ability(name="Trial", dice=1, rolls=("attack",))
    other = {"weapons": "melee", "rolls": ("smarts",), "parries_missiles": True, "inflicts": "blinded"}
    for name in {each.name for each in fields(Ability)} - {"name", "about", "power"}:
        changed = replace(base, **{name: other.get(name, 3)})
        assert ability_text(changed, RULES) != ability_text(base, RULES), name
    blinded = RULES.minion.conditions["blinded"]
    for change in {"lever": "successes"}, {"penalties": 5}, {"bonuses": 1}, {"turns": 3}:
        assert condition_text(replace(blinded, **change)) != condition_text(blinded)
    assert ability_text(RULES.minion.abilities["headshot"], RULES) == "+1 damage die on ranged attacks."


def test_a_condition_can_move_any_lever():
    assert get_args(get_type_hints(Condition)["lever"]) == tuple(LEVERS)


def test_house_rules_add_powers_conditions_and_characters():
    rules = parse_rules(HOUSE)
    yeti = from_cast("yeti", rules)
    assert (yeti.weapon, yeti.abilities) == ("heavy-melee", ("ice", "strong-swing"))
    assert known_abilities(["ice breath"], rules) == ("ice",)
    assert "leaves the target Frozen" in ability_text(rules.minion.abilities["ice"], rules)
    assert scenes(rules)["warehouse"].roster.fighters[0].combat == 2
    ranks = [each.fighter.rank for each in cast(rules).values()]
    assert ranks == sorted(ranks)
    assert parse_rules(rules_toml(rules)) == rules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[minion.abilities.x]\nname = "X"\ndice = 2', "needs rolls"),
        ('[minion.abilities.x]\nname = "X"\ninflicts = "blindd"', "Did you mean 'blinded'"),
        ('[minion.cast.pim]\nabilities = ["flight"]', "not in minion.abilities"),
        ('[minion.cast.pim]\nname = " "', "1 to 120"),
    ],
)
def test_a_house_rule_that_could_not_work_is_refused(text, message):
    with pytest.raises(WitlessError, match=message):
        parse_rules(text)
