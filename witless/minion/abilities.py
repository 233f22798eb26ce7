"""Abilities, powers and conditions: finding them by name, and describing them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from witless.files import slug
from witless.minion import words
from witless.minion.gear import find_weapon
from witless.minion.levers import LEVERS
from witless.minion.schema import Ability, AbilityRoll, Condition
from witless.rules import Rules
from witless.rules.schema import Table

_ROLL_NAMES: Mapping[str, str] = {
    "dodge": "Dodge",
    "parry": "Parry",
    "escape": "running away or giving chase",
}


@lru_cache(maxsize=32)
def _ids_by_spelling(table: Table[Ability] | Table[Condition]) -> dict[str, str]:
    return {slug(entry.name): key for key, entry in table.items()} | {key: key for key in table}


def ability_id(name: str, rules: Rules) -> str | None:
    """Return the id of the ability with this id or name, however it is typed, or None.

    >>> ability_id("Strong Swing", rules)
    'strong-swing'
    """
    return _ids_by_spelling(rules.minion.abilities).get(slug(rules.new_id("minion.abilities", name)))


def condition_id(name: str, rules: Rules) -> str | None:
    """Return the id of the condition with this id or name, or None."""
    return _ids_by_spelling(rules.minion.conditions).get(slug(rules.new_id("minion.conditions", name)))


def known_abilities(names: Iterable[str], rules: Rules) -> tuple[str, ...]:
    """Return the ids of the named abilities that the rules have, each once."""
    return tuple(dict.fromkeys(key for name in names if (key := ability_id(name, rules))))


def unknown_abilities(names: Iterable[str], rules: Rules) -> tuple[str, ...]:
    """Return the names that the rules lack. They stay on a sheet as notes, and have no effect."""
    return tuple(name for name in names if not ability_id(name, rules))


def ability_name(name: str, rules: Rules) -> str:
    """Return an ability's printed name, or `name` itself if the rules lack it."""
    key = ability_id(name, rules)
    return rules.minion.abilities[key].name if key else name


def entries(ids: Iterable[str], rules: Rules) -> list[Ability]:
    """Look up abilities by id."""
    return [rules.minion.abilities[key] for key in ids]


def used_with(weapon: str, ids: Iterable[str], rules: Rules) -> list[Ability]:
    """Return the abilities that apply to an attack with this weapon."""
    kind = "ranged" if find_weapon(weapon, rules).ranged else "melee"
    return [ability for ability in entries(ids, rules) if ability.weapons in ("any", kind)]


def ability_dice(ids: Iterable[str], roll: AbilityRoll, rules: Rules) -> int:
    """Return the dice that these abilities add to a roll."""
    return sum(ability.dice_on(roll) for ability in entries(ids, rules))


def inflicted(weapon: str, ids: Iterable[str], rules: Rules) -> tuple[str, ...]:
    """Return the ids of the conditions that these abilities leave on a target who is hit with this weapon."""
    return tuple(dict.fromkeys(each.inflicts for each in used_with(weapon, ids, rules) if each.inflicts))


def parries_missiles(ids: Iterable[str], rules: Rules) -> bool:
    """Return whether any of these abilities allows a Parry against ranged weapons."""
    return any(ability.parries_missiles for ability in entries(ids, rules))


def ability_text(ability: Ability, rules: Rules) -> str:
    """Describe an ability, with a sentence for each of its effects."""
    kind = "" if ability.weapons == "any" else f"{ability.weapons} "
    names = {**_ROLL_NAMES, "attack": f"{kind}attacks"}
    rolls = [names.get(roll, f"{roll.capitalize()} tests") for roll in ability.rolls]
    said = []
    if ability.dice:
        said.append(f"+{words.dice(ability.dice)} on {words.listed(rolls)}.")
    if ability.damage_dice:
        unless = ", if it gave no dice to the attack" if ability.dice_on("attack") else ""
        more = words.count(ability.damage_dice, "damage die", "damage dice")
        said.append(f"+{more} on {kind}attacks{unless}.")
    if ability.fast:
        said.append(f"+{ability.fast * rules.minion.fast_bonus} to initiative.")
    if ability.parries_missiles:
        said.append("Can parry ranged attacks.")
    if ability.force_field:
        said.append(f"Stops {words.count(ability.force_field, 'wound')} of every hit.")
    if ability.regeneration:
        said.append(f"Heals {words.count(ability.regeneration, 'wound')} at the end of each turn taken.")
    if ability.targets > 1:
        said.append(f"One {kind}attack strikes up to {ability.targets} targets.")
    if ability.inflicts:
        said.append(f"A {kind}hit leaves the target {rules.minion.conditions[ability.inflicts].name}.")
    return " ".join(said) or "It changes no roll."


def condition_text(condition: Condition) -> str:
    """Describe what a condition does, and how long it lasts."""
    said = []
    if condition.penalties:
        said.append(f"{words.count(condition.penalties, 'penalty', 'penalties')} on their attacks")
    if condition.bonuses:
        said.append(f"{words.count(condition.bonuses, 'bonus', 'bonuses')} to attacks on them")
    effect = (
        f"{words.listed(said)} ({LEVERS[condition.lever].name.lower()})" if said else "No change to any roll"
    )
    turns = "turn" if condition.turns == 1 else f"{condition.turns} turns"
    return f"{effect}, until the end of their next {turns}."
