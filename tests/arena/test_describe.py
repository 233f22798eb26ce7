import pytest

from witless import load_rules
from witless.arena import describe
from witless.arena.schema import Ability, Weapon
from witless.arena.schema.invented import Modifier, Trigger

ARENA = load_rules().arena


@pytest.mark.parametrize(
    ("ability", "text"),
    [
        (
            Ability(name="", when="attack", accuracy=4, damage=2, inflicts="stunned", reach=1),
            "Only against a foe next to you. +4 to hit and +2 damage. The target is Stunned.",
        ),
        (
            Ability(name="", when="defense", guard=6, damage=8),
            "+6 defense. The attacker takes 8 damage less armor.",
        ),
        (
            Ability(name="", when="action", damage=18, push=1, reach=8, area=1, reflex=True),
            "A foe within 8 squares takes 18 damage less armor and is pushed 1 square. Also hits foes within "
            "1 square of that one, unless a wall is between. "
            "A reflex test (Agility check of 11) halves the damage and avoids the rest.",
        ),
        (Ability(name="", when="action", heal=1, gains="stunned"), "Regain 1 Wound and become Stunned."),
        (
            Ability(name="", when="action", damage=4, pierce=2, reach=6),
            "A foe within 6 squares takes 4 damage less armor (ignoring 2 of it).",
        ),
        (Ability(name="", when="action"), "No effect."),
    ],
)
def test_an_ability_is_printed_from_its_effects(ability, text):
    assert describe.ability_text(ability, ARENA) == text


def test_a_range_names_what_distance_costs():
    bow = Weapon(name="", kind="ranged", short_range=7, long_range=12, long_penalty=2, close_penalty=1)
    assert describe.range_text(bow) == "up to 7, or 12 at −2; −1 when adjacent"
    assert describe.range_text(Weapon(name="", kind="melee")) == "next square"


@pytest.mark.parametrize(("status", "terms"), [("stunned", "17, and the target is Stunned"), ("none", "17")])
def test_a_critical_is_given_with_its_numbers(status, terms):
    arena = load_rules().changed({"arena.critical_value": 17, "arena.critical_status": status}).arena
    keen = describe.specials_text(Weapon(name="", kind="melee", keen=True), arena)
    invented = describe.modifier_text(Modifier(name="", change="critical"), arena)
    assert keen == f"Keen: an Ace on the damage pull is critical (it counts {terms})."
    assert invented == f"The damage pull is critical (it counts {terms})."


@pytest.mark.parametrize(
    ("on", "text"),
    [
        ("hit", "your attack hits, the target"),
        ("missed", "your attack misses, the target"),
        ("was-hit", "an attack hits you, the attacker"),
        ("dodged", "an attack misses you, the attacker"),
        ("wounded", "a foe wounds you, that foe"),
        ("turn-start", "your turn starts, the nearest foe"),
        ("knocked-out-foe", "you knock a foe out, the nearest foe"),
    ],
)
def test_a_trigger_names_whom_it_harms(on, text):
    trigger = Trigger(name="", on=on, inflicts="stunned", reach=1)
    assert describe.trigger_text(trigger, ARENA) == f"When {text}, if next to you, is Stunned."
