"""The printed text of monsters, treasure and traps, made from their data. No reach is past the torchlight."""

import re

from witless.arena.describe import ability_text, range_text, specials_text, status_text
from witless.arena.engine.torchlight import ability_in_light, weapon_in_light
from witless.arena.schema import Status
from witless.arena.schema.dungeon import Monster, Trap, Treasure
from witless.rules import Rules
from witless.words import signed

# An ability's text speaks to its user, and a monster's card speaks of it.
_REWORDED = (
    (r"A foe (next to you|within \d+ squares)", r"Its target, if \1,"),
    ("to you", "to it"),
    ("Regain ", "It regains "),
    ("Become ", "It becomes "),
    (" and become ", " and becomes "),
)


def monster_text(monster: Monster, rules: Rules) -> tuple[str, str]:
    """Describe a monster's attack, and its trick."""
    arena, light = rules.arena, rules.arena.dungeon.light
    weapon = weapon_in_light(monster.weapon, light)
    damage = weapon.damage + (monster.will if weapon.kind == "spell" else monster.physique)
    attack = (
        f"{weapon.name}: omen {signed(monster.skill + weapon.accuracy)}, damage {signed(damage)}, "
        f"{range_text(weapon)}. {specials_text(weapon, arena)}"
    )
    trick = ability_text(ability_in_light(monster.trick, light), arena)
    for on_a_fighters_card, on_a_monsters in _REWORDED:
        trick = re.sub(on_a_fighters_card, on_a_monsters, trick)
    return attack.strip(), f"{monster.trick.name}: {trick}"


def treasure_text(treasure: Treasure, rules: Rules) -> str:
    """Say what a treasure is worth, and what it does if it is used instead."""
    parts = [f"{treasure.gold} gold{'' if treasure.weight == 1 else f', and weighs {treasure.weight}'}."]
    if treasure.use:
        in_the_dark = ability_in_light(treasure.use, rules.arena.dungeon.light)
        parts.append(f"Or use it once: {_continued(ability_text(in_the_dark, rules.arena))}")
    if treasure.worn:
        bonus = _continued(status_text(Status(name=treasure.name, turns=1, **vars(treasure.worn))))
        lead = "Using it also gives" if treasure.use else "Or put it on:"
        parts.append(f"{lead} {bonus.removesuffix('.')}, until you are knocked out.")
    return " ".join(parts)


def trap_text(trap: Trap, rules: Rules) -> str:
    arena = rules.arena
    shift = f" {signed(trap.damage)}" if trap.damage else ""
    status = f", and be {arena.statuses[trap.inflicts].name}" if trap.inflicts else ""
    check = f"{trap.stat.capitalize()} check of {arena.check_number}"
    return f"{check}, or lose the dungeon card's value{shift} in Wounds{status}."


def _continued(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
