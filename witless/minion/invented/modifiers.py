"""Finds the modifiers that apply to an attack or a test.

The dice that an ability adds, a force field, and a condition's penalties are all shorthand for modifiers.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from witless.minion.invented.facts import (
    CHARACTERISTICS,
    Party,
    Scope,
    Situation,
    applies,
    facts_for,
    scope_of,
)
from witless.minion.invented.records import Change, Modifier
from witless.minion.levers import LEVERS
from witless.minion.schema import Ability, MinionRules
from witless.rules.conditions import Condition as Clause


def _modifier(name: str, change: Change, by: int, *when: str) -> Iterator[Modifier]:
    if by:
        yield Modifier(name=name, change=change, by=by, when=tuple(map(Clause, when)))


def _ability_modifiers(key: str, ability: Ability) -> Iterator[Modifier]:
    name, rolls = ability.name, ability.rolls
    weapons = {"any": (), "ranged": ("weapon.ranged",), "melee": ("not weapon.ranged",)}[ability.weapons]
    on_attack = on_damage = (f"attacker.has.{key}", *weapons)
    if ability.dice_on("attack"):
        if ability.damage_dice:  # it helps one roll or the other
            on_attack, on_damage = (*on_attack, "not for_damage"), (*on_damage, "for_damage")
        yield from _modifier(name, "attack_dice", ability.dice, *on_attack)
    yield from _modifier(name, "damage_dice", ability.damage_dice, *on_damage)
    yield from _modifier(name, "force_field", ability.force_field, f"target.has.{key}")
    for roll in dict.fromkeys(rolls):
        if roll in ("dodge", "parry"):
            yield from _modifier(
                name, "defense_dice", ability.dice, f"target.has.{key}", f"defense == {roll}"
            )
        elif roll in CHARACTERISTICS:
            yield from _modifier(name, "test_dice", ability.dice, f"self.has.{key}", f"test == {roll}")
        elif roll == "escape" and "agility" not in rolls:  # an escape is already a test of Agility
            yield from _modifier(name, "test_dice", ability.dice, f"self.has.{key}", "test.escape")


@lru_cache(maxsize=16)
def shorthand(scope: Scope, game: MinionRules) -> tuple[Modifier, ...]:
    """Return the modifiers to attacks, or to tests, that abilities and conditions stand for.

    >>> next((m.when, m.change, m.by) for m in shorthand("attack", rules.minion) if m.name == "Marksman")
    (('attacker.has.marksman', 'weapon.ranged'), 'attack_dice', 1)
    """
    found = [each for key, ability in game.abilities.items() for each in _ability_modifiers(key, ability)]
    for key, condition in game.conditions.items():
        _, change, step = LEVERS[condition.lever]
        found += _modifier(condition.name, change, step * condition.penalties, f"attacker.is.{key}")
        found += _modifier(condition.name, change, -step * condition.bonuses, f"target.is.{key}")
    return tuple(each for each in found if scope_of(each) == scope)


def modifiers_in(scope: Scope, situation: Situation, game: MinionRules) -> list[Modifier]:
    """Return the modifiers that apply to an attack or a test."""
    facts = facts_for(scope, game)
    found = [each for each in shorthand(scope, game) if facts.holds(each.when, situation)]
    for key, each in game.modifiers.items():
        if scope_of(each) == scope and applies(key, each, situation, facts):
            found.append(each)
    return found


def total(modifiers: Iterable[Modifier], change: Change) -> int:
    """Add up the modifiers to one number."""
    return sum(each.by for each in modifiers if each.change == change)


@lru_cache(maxsize=1024)
def extra_test_dice(abilities: tuple[str, ...], test: str, escape: bool, game: MinionRules) -> int:
    """Return the dice that modifiers add to a test of a characteristic, for a fighter with these abilities.

    >>> extra_test_dice(("tough",), "physique", False, rules.minion)
    2
    """
    situation = Situation(own=Party(abilities=abilities), test=test, escape=escape)
    return total(modifiers_in("test", situation, game), "test_dice")
