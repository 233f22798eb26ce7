"""Finds an attack to which an invented rule applies, so that a preview or a comparison can show it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

from witless.minion.attack import RIFLE_SHOT, Attack, attack_situation
from witless.minion.invented.facts import facts_for, scope_of
from witless.minion.invented.records import Conditional, Modifier
from witless.minion.ranks import RANKS
from witless.rules import Rules
from witless.rules.conditions import fact_id


def example_attack(rules: Rules, key: str) -> Attack | None:
    """Return the attack nearest to the book's rifle shot to which the dice rule or modifier at `key` applies.

    A trigger, or a modifier to tests, has none.

    >>> late = {"name": "Late", "when": ["round >= 3"], "change": "attack_dice", "by": 1}
    >>> example_attack(rules.changed({"minion.modifiers.late": late}), "minion.modifiers.late").round
    3
    """
    rule: Conditional = rules.value(key)
    if scope_of(rule) != "attack":
        return None
    game, facts = rules.minion, facts_for("attack", rules.minion)

    def held(prefix: str, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(each for each in ids if fact_id(f"{prefix}.{each}") in rule.when)

    attack = replace(
        RIFLE_SHOT,
        abilities=held("attacker.has", game.abilities),
        target_abilities=held("target.has", game.abilities),
        conditions=held("attacker.is", game.conditions),
        target_conditions=held("target.is", game.conditions),
        for_damage="for_damage" in rule.when,
        circumstances=(key.rpartition(".")[2],) * rule.ticked,
    )
    if isinstance(rule, Modifier) and rule.change == "reduction" and rule.by < 0:
        attack = replace(attack, armor=max(game.armor, key=lambda each: game.armor[each].reduction))
    if isinstance(rule, Modifier) and rule.change == "force_field" and rule.by < 0:
        attack = replace(attack, force_field=-rule.by)

    # Each group of facts, with the fields of `Attack` that decide them and the values to try.
    wounds = facts["target.wounds_left"].values()[::-1]
    groups: dict[tuple[str, ...], dict[str, Iterable[Any]]] = {
        ("weapon", "weapon.ranged"): {"weapon": game.weapons},
        ("armor", "armor.heavy"): {"armor": game.armor},
        ("defense", "target.unaware"): {
            "defense": (attack.defense, None),
            "defense_kind": ("dodge", "parry"),
        },
        ("attacker.rank",): {"attacker_rank": RANKS},
        ("target.rank",): {"target_rank": RANKS},
        ("attacker.wounds_left",): {"attacker_wounds_left": wounds},
        ("target.wounds_left",): {"target_wounds_left": wounds},
        ("round",): {"round": facts["round"].values()},
    }
    for names, choices in groups.items():
        when = tuple(each for each in rule.when if each.fact in names)
        tried = (
            replace(attack, **dict(zip(choices, each, strict=True))) for each in product(*choices.values())
        )
        if not facts.holds(when, attack_situation(attack, rules)):
            attack = next(each for each in tried if facts.holds(when, attack_situation(each, rules)))
    return attack
