"""Combines the dice rules that apply to one roll."""

from collections.abc import Iterable
from typing import NamedTuple

from witless.minion.invented.facts import Situation, applies, facts_for
from witless.minion.invented.records import DiceRule, RollKind, basic_roll, rolls_of
from witless.minion.schema import MinionRules
from witless.words import listed

EXPLODE_LIMIT = 3
FACE_KEYS = {"reroll": "rerolled", "explode": "exploding", "cancel": "cancelling"}


class FaceRules(NamedTuple):
    """The faces that are special on one roll. `names` gives the rules behind each kind, in the same order."""

    reroll: tuple[int, ...] = ()
    explode: tuple[int, ...] = ()
    cancel: tuple[int, ...] = ()
    explode_limit: int = EXPLODE_LIMIT
    names: tuple[str, ...] = ("", "", "")


NO_FACE_RULES = FaceRules()


def dice_rule_name(rule: DiceRule, keys: Iterable[str] = FACE_KEYS) -> str:
    """Return a dice rule's name, or make one from its faces.

    >>> dice_rule_name(DiceRule(explode=(9, 10)))
    'Exploding 9s and 10s'
    """
    parts = [
        f"{FACE_KEYS[key]} {listed([f'{face}s' for face in sorted(set(faces))])}"
        for key in keys
        if (faces := getattr(rule, key))
    ]
    return (
        rule.name or ", ".join(parts).capitalize() or ("Short runs" if rule.explode_limit else "Plain dice")
    )


def dice_rules_in(roll: RollKind, situation: Situation, game: MinionRules) -> dict[str, DiceRule]:
    """Return the dice rules that apply to a roll, by id."""
    facts = facts_for("attack", game)
    return {
        key: rule
        for key, rule in game.dice.items()
        if roll in rolls_of(key, rule) and applies(key, rule, situation, facts)
    }


def rules_that_set(rules: dict[str, DiceRule], field: str) -> dict[str, DiceRule]:
    """Return those of one roll's rules that set `field`. The roll's own entry overrides the one for all."""
    given = {key: rule for key, rule in rules.items() if getattr(rule, field) is not None}
    if any(basic_roll(key) not in (None, "all") for key in given):
        return {key: rule for key, rule in given.items() if basic_roll(key) != "all"}
    return given


def combine(rules: dict[str, DiceRule]) -> FaceRules:
    """Combine one roll's rules: their faces add up, and the highest limit holds."""
    faces, names = [], []
    for field in FACE_KEYS:
        found = [rule for rule in rules_that_set(rules, field).values() if getattr(rule, field)]
        faces.append(tuple(sorted({face for rule in found for face in getattr(rule, field)})))
        names.append(listed(list(dict.fromkeys(dice_rule_name(rule, [field]) for rule in found))))
    reroll, explode, cancel = faces
    limits = (rule.explode_limit or EXPLODE_LIMIT for rule in rules_that_set(rules, "explode_limit").values())
    limit = max(limits, default=EXPLODE_LIMIT)
    return FaceRules(reroll, explode, cancel, limit, tuple(names)) if any(faces) else NO_FACE_RULES
