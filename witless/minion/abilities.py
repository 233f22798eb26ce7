"""Abilities, powers and conditions: finding them by name, what they do to an attack, and their text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from witless.files import slug
from witless.minion import words
from witless.minion.attack import Attack
from witless.minion.circumstances import LEVERS, pull_lever
from witless.minion.gear import find_weapon
from witless.minion.initiative import initiative_bonus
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
    return _ids_by_spelling(rules.minion.abilities).get(slug(name))


def condition_id(name: str, rules: Rules) -> str | None:
    """Return the id of the condition with this id or name, or None."""
    return _ids_by_spelling(rules.minion.conditions).get(slug(name))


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


def extra_dice(ids: Iterable[str], rules: Rules, *rolls: AbilityRoll) -> int:
    """The dice that these abilities add to a roll which counts as any of `rolls`."""
    return sum(ability.dice for ability in entries(ids, rules) if any(r in ability.rolls for r in rolls))


def parries_missiles(ids: Iterable[str], rules: Rules) -> bool:
    """Return whether any of these abilities allows a Parry against ranged weapons."""
    return any(ability.parries_missiles for ability in entries(ids, rules))


def attack_dice(ability: Ability) -> int:
    return ability.dice if "attack" in ability.rolls else 0


def with_abilities(
    attack: Attack,
    rules: Rules,
    *,
    attacker: Iterable[str] = (),
    target: Iterable[str] = (),
    defense: Literal["dodge", "parry"] | None = None,
    for_damage: bool = False,
) -> Attack:
    """The attack with both sides' abilities, given by id, worked in.

    An ability that could help the attack or its damage helps only one: the attack, unless `for_damage`.
    With `defense`, the target's dice for that kind of defense are added too.
    """
    dice, damage_dice, target = attack.dice, attack.damage_dice_shift, tuple(target)
    for ability in used_with(attack.weapon, attacker, rules):
        if attack_dice(ability) and not (for_damage and ability.damage_dice):
            dice += ability.dice
        else:
            damage_dice += ability.damage_dice
    defense_dice = attack.defense
    if defense and defense_dice is not None:
        defense_dice += extra_dice(target, rules, defense)
    field = attack.force_field + sum(ability.force_field for ability in entries(target, rules))
    return replace(attack, dice=dice, defense=defense_dice, damage_dice_shift=damage_dice, force_field=field)


def with_conditions(
    attack: Attack, rules: Rules, *, attacker: Iterable[str] = (), target: Iterable[str] = ()
) -> Attack:
    """The attack with the conditions on both sides, given by id, worked in."""
    conditions = rules.minion.conditions
    for key in attacker:
        attack = pull_lever(attack, conditions[key].lever, conditions[key].penalties)
    for key in target:
        attack = pull_lever(attack, conditions[key].lever, -conditions[key].bonuses)
    return attack


def ability_text(ability: Ability, rules: Rules) -> str:
    """Describe an ability, with a sentence for each of its effects."""
    kind = "" if ability.weapons == "any" else f"{ability.weapons} "
    names = {**_ROLL_NAMES, "attack": f"{kind}attacks"}
    rolls = [names.get(roll, f"{roll.capitalize()} tests") for roll in ability.rolls]
    said = []
    if ability.dice:
        said.append(f"+{words.dice(ability.dice)} on {words.listed(rolls)}.")
    if ability.damage_dice:
        unless = ", if it gave no dice to the attack" if attack_dice(ability) else ""
        more = words.count(ability.damage_dice, "damage die", "damage dice")
        said.append(f"+{more} on {kind}attacks{unless}.")
    if ability.fast:
        said.append(f"+{initiative_bonus(ability.fast, rules)} to initiative.")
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
