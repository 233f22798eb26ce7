"""What an attack may depend on, and the rule that turns two fighters into an attack."""

from typing import NamedTuple

from witless.minion.abilities import parries_missiles, used_with
from witless.minion.attack import Attack, legal_defenses
from witless.minion.invented.modifiers import ability_defense_dice
from witless.rules import Rules


class Stance(NamedTuple):
    """All that the attack rule can see of a fighter.

    The exact solver and the simulation remember an attack's odds by the two stances. A new rule that
    needs another fact adds it here and in `Combatant.stance_at`, and both then tell the cases apart.
    """

    combat: int
    agility: int
    weapon: str
    armor: str
    damage_dice: int
    rank: int
    gambits: int
    effective_rank: int
    abilities: tuple[str, ...]
    conditions: tuple[str, ...]
    wounds_left: int | None
    defenses: int
    aware: bool


def plan_attack(
    attacker: Stance,
    target: Stance,
    rules: Rules,
    *,
    trick_parry: bool = False,
    for_damage: bool = False,
    round: int = 1,
) -> Attack:
    """Build the attack between two fighters. The target uses their larger legal pool."""
    best, *_ = legal_defenses(
        combat=target.combat + ability_defense_dice(target.abilities, "parry", rules.minion),
        agility=target.agility + ability_defense_dice(target.abilities, "dodge", rules.minion),
        weapon=attacker.weapon,
        armor=target.armor,
        rules=rules,
        trick=trick_parry or parries_missiles(target.abilities, rules),
    )
    return Attack(
        dice=attacker.combat,
        defense=(target.combat if best.kind == "parry" else target.agility) if target.aware else None,
        defense_kind=best.kind,
        weapon=attacker.weapon,
        armor=target.armor,
        target_rank=target.rank,
        target_gambits=target.gambits,
        attacker_rank=attacker.effective_rank,
        earlier_defenses=target.defenses,
        attacker_wounds_left=attacker.wounds_left,
        target_wounds_left=target.wounds_left,
        damage_dice_shift=attacker.damage_dice,
        abilities=attacker.abilities,
        target_abilities=target.abilities,
        conditions=attacker.conditions,
        target_conditions=target.conditions,
        for_damage=for_damage,
        round=round,
    )


def most_targets(attacker: Stance, rules: Rules) -> int:
    """Return how many targets one attack can strike."""
    return max((each.targets for each in used_with(attacker.weapon, attacker.abilities, rules)), default=1)


def inflicted(attacker: Stance, rules: Rules) -> tuple[str, ...]:
    """Return the ids of the conditions that a hit leaves on its target."""
    abilities = used_with(attacker.weapon, attacker.abilities, rules)
    return tuple(dict.fromkeys(each.inflicts for each in abilities if each.inflicts))
