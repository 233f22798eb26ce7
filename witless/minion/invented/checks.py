"""Finds the faults of invented rules that show only against the rest of the game's rules."""

from collections.abc import Iterator
from typing import Any

from witless.errors import suggestion
from witless.minion.invented.facts import Situation, facts_for, scope_of
from witless.minion.invented.records import (
    ROLL_KINDS,
    TABLES,
    Conditional,
    DiceRule,
    Faults,
    basic_roll,
    every_rule,
    rolls_of,
)
from witless.rules.invented import count_faults
from witless.words import listed


def invented_faults(game: Any) -> Faults:
    """Yield the key and the message of each fault in the invented rules of `game`, a `rules.minion`."""
    if too_many := list(count_faults({table: getattr(game, table) for table in TABLES})):
        yield from too_many
        return
    for key, rule in game.dice.items():
        yield from ((f"dice.{key}.{field}", message) for field, message in _dice_faults(key, rule))
    for table, key, rule in every_rule(game):
        if rule.when:
            faults = list(facts_for(scope_of(rule), game).faults(rule.when)) or _clashes(rule, game)
            yield from ((f"{table}.{key}.when", message) for message in faults)


def _dice_faults(key: str, rule: DiceRule) -> Faults:
    if basic_roll(key):
        if rule.rolls:
            yield "rolls", f"is not needed, since the id {key} already says which rolls."
    elif not rule.rolls:
        advice = suggestion(key, (*ROLL_KINDS, "all"))
        yield (
            "",
            f'is not a kind of roll. {advice} A rule with its own id needs rolls = ["attack"] or the like.',
        )
    elif not (rule.reroll or rule.explode or rule.cancel or rule.explode_limit):
        yield "", "does nothing. Give it faces to reroll, explode or cancel."
    if (rule.when or rule.ticked) and "test" in rolls_of(key, rule):
        yield (
            "when" if rule.when else "ticked",
            "works only on the rolls of an attack. Give the rule an id of its own, "
            'and rolls = ["attack", "defense", "damage"] or some of those.',
        )


def _clashes(rule: Conditional, game: Any) -> Iterator[str]:
    """Yield a message for conditions on linked facts that no weapon, armor or defense meets together."""
    facts = facts_for(scope_of(rule), game)
    possible = {
        ("weapon", "weapon.ranged"): [Situation(weapon=k, ranged=w.ranged) for k, w in game.weapons.items()],
        ("armor", "armor.heavy"): [Situation(armor=k, heavy=a.heavy) for k, a in game.armor.items()],
        ("defense", "target.unaware"): [Situation(defense=kind) for kind in ("", "dodge", "parry")],
    }
    for linked, situations in possible.items():
        when = tuple(each for each in rule.when if each.fact in linked)
        if not any(facts.holds(when, each) for each in situations):
            quoted = listed([f'"{each}"' for each in when])
            yield f"can never apply with {quoted}: no {linked[0]} is like that."
