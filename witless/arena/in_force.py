"""The modifiers, triggers and actions in force, with the shorthand keys written out as such rules.

The engine and the bots read `fury`, `shield`, `keen`, `ace_critical`, `defend_action` and a square's numbers
only through this module.
"""

from collections.abc import Iterator

from witless.arena.schema import ArenaRules, Constant, Status, Weapon
from witless.arena.schema.invented import NUMBERS, Action, Modifier, Trigger
from witless.rules import load_rules
from witless.rules.conditions import Condition
from witless.words import signed

Owner = Weapon | Constant | Status

DEFEND = "defend"
_ACE_PULLED = (Condition("damage_card.ace"),)
_HALF_WOUNDS = (Condition("attacker.wounds_percent <= 50"),)
_NOT_ADJACENT = (Condition("distance > 1"),)
_KEEN = Modifier(
    name="", when=_ACE_PULLED, change="critical", wording="Keen: an Ace on the damage pull is critical."
)


def own_modifiers(rules: ArenaRules, owner: Owner) -> Iterator[Modifier]:
    """Yield the modifiers of a weapon, a constant or a status.

    >>> fury = Constant(name="Fury", fury=2)
    >>> [(each.when, each.change, each.by) for each in own_modifiers(load_rules().arena, fury)]
    [(('attacker.wounds_percent <= 50',), 'damage', 2)]
    """
    if isinstance(owner, Weapon) and owner.keen:
        yield _KEEN
    if isinstance(owner, Constant) and owner.fury:
        words = f"{signed(owner.fury)} damage on a hit while you have half your Wounds or fewer."
        yield Modifier(name=owner.name, when=_HALF_WOUNDS, change="damage", by=owner.fury, wording=words)
    if isinstance(owner, Constant) and owner.shield:
        words = f"{signed(owner.shield)} defense against attackers who are not next to you."
        yield Modifier(name=owner.name, when=_NOT_ADJACENT, change="defense", by=owner.shield, wording=words)
    yield from (rules.modifiers[key] for key in dict.fromkeys(owner.modifiers))


def owned_ids(rules: ArenaRules, table: str) -> set[str]:
    """Return the ids of the "modifiers" or the "triggers" that hold only for their owners.

    One that has an owner in the default rules is always among them, so that taking a fighter's signature
    away does not give it to everyone.
    """
    owners = *rules.owners(), *load_rules().arena.owners()
    return {key for owner in owners for key in getattr(owner, table)}


def has_signatures(rules: ArenaRules) -> bool:
    """Tell whether any fighter has a signature: a modifier or a trigger that its constant lists."""
    constants = (rules.constants[fighter.constant] for fighter in rules.fighters.values())
    return any(constant.modifiers or constant.triggers for constant in constants)


def common_modifiers(rules: ArenaRules) -> Iterator[Modifier]:
    """Yield the modifiers that hold for everyone."""
    if rules.ace_critical:
        yield _KEEN
    for key, square in rules.squares.items():
        for number in NUMBERS:
            if by := getattr(square, number):
                when = (Condition(f"{'target' if defends(number) else 'attacker'}.square == {key}"),)
                yield Modifier(name=square.name, when=when, change=number, by=by)
    owned = owned_ids(rules, "modifiers")
    yield from (modifier for key, modifier in rules.modifiers.items() if key not in owned)


def defends(change: str) -> bool:
    """Tell whether a modifier changes one of the target's numbers, and so is the target's when owned."""
    return change in ("defense", "armor")


def common_triggers(rules: ArenaRules) -> dict[str, Trigger]:
    """Return the triggers that hold for everyone, by id."""
    owned = owned_ids(rules, "triggers")
    return {key: trigger for key, trigger in rules.triggers.items() if key not in owned}


def actions(rules: ArenaRules) -> dict[str, Action]:
    """Return the actions that every fighter may buy with a card, by id."""
    defend = Action(name="Defend", gains=rules.defend_status, moves_with="face")
    return ({DEFEND: defend} if rules.defend_action else {}) | dict(rules.actions)
