"""Tells a widget or a command which invented rules bear on a roll, and what it must ask to apply them."""

from collections.abc import Collection

from witless.minion.attack import Attack, attack_situation
from witless.minion.invented.faces import FACE_KEYS, deciding, dice_rules_in
from witless.minion.invented.facts import Situation, applies, facts_for, scope_of
from witless.minion.invented.records import RollKind
from witless.minion.invented.sentences import describe
from witless.minion.schema import MinionRules
from witless.rules import Rules
from witless.rules.conditions import facts_read
from witless.rules.invented import InventedRule

# The field of `Attack` behind each fact, or behind each family of facts.
_FIELDS = {
    "attacker.rank": "attacker_rank",
    "target.rank": "target_rank",
    "attacker.wounds_left": "attacker_wounds_left",
    "target.wounds_left": "target_wounds_left",
    "target.unaware": "unaware",
    "weapon.ranged": "weapon",
    "armor.heavy": "armor",
    "defense": "defense_kind",
    "attacker.has": "abilities",
    "target.has": "target_abilities",
    "attacker.is": "conditions",
    "target.is": "target_conditions",
}


def fields_read(rules: Rules) -> frozenset[str]:
    """Return the fields of `Attack` that invented dice rules and modifiers read, and "unaware" if they do."""
    game = rules.minion
    entries = [each for each in (*game.dice.values(), *game.modifiers.values()) if scope_of(each) == "attack"]
    families = (".".join(fact.split(".")[:2]) for fact in facts_read(each.when for each in entries))
    ticked = ["circumstances"] if any(each.ticked for each in entries) else []
    return frozenset((*(_FIELDS.get(each, each) for each in families), *ticked))


def rules_in_attack(attack: Attack, rules: Rules, about: Collection[str] | None = None) -> list[InventedRule]:
    """Return the invented dice rules and modifiers that apply to this attack.

    `about` keeps only the dice rules on the rolls that it names, and the modifiers to those numbers.
    """
    game, situation = rules.minion, attack_situation(attack, rules)
    made: list[RollKind] = ["attack", "damage"] if attack.defense is None else ["attack", "defense", "damage"]
    rolls = [roll for roll in made if about is None or roll in about]
    facts = facts_for("attack", game)
    return _dice_rules(rolls, situation, game) + [
        describe("modifiers", key, each, game)
        for key, each in game.modifiers.items()
        if scope_of(each) == "attack"
        and (about is None or each.change in about)
        and applies(key, each, situation, facts)
    ]


def rules_in_test(rules: Rules) -> list[InventedRule]:
    """Return the invented dice rules that apply to every roll outside an attack."""
    return _dice_rules(["test"], Situation(), rules.minion)


def _dice_rules(rolls: list[RollKind], situation: Situation, game: MinionRules) -> list[InventedRule]:
    used = {
        key
        for roll in rolls
        for field in (*FACE_KEYS, "explode_limit")
        for key in deciding(dice_rules_in(roll, situation, game), field)
    }
    return [describe("dice", key, each, game) for key, each in game.dice.items() if key in used]
