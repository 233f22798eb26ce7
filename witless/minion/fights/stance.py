"""What an attack may depend on, and the rule that turns two fighters into an attack."""

from typing import NamedTuple

from witless.minion.abilities import extra_dice, parries_missiles, used_with, with_abilities, with_conditions
from witless.minion.attack import Attack, legal_defenses
from witless.rules import Rules


class Stance(NamedTuple):
    """All that the attack rule can see of a fighter.

    The exact solver and the simulation remember an attack's odds by the two stances. A new rule that
    needs another fact adds it here and in `Combatant.stance`, and both then tell the cases apart.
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
    on_last_wound: bool
    defenses: int
    aware: bool


def plan_attack(
    attacker: Stance, target: Stance, rules: Rules, *, trick_parry: bool = False, for_damage: bool = False
) -> Attack:
    """Build the attack between two fighters. The target uses their larger legal pool."""
    parry = target.combat + extra_dice(target.abilities, rules, "parry")
    dodge = target.agility + extra_dice(target.abilities, rules, "dodge")
    best, *_ = legal_defenses(
        combat=parry,
        agility=dodge,
        weapon=attacker.weapon,
        armor=target.armor,
        rules=rules,
        trick=trick_parry or parries_missiles(target.abilities, rules),
    )
    attack = Attack(
        dice=attacker.combat,
        defense=(parry if best.kind == "parry" else dodge) if target.aware else None,
        defense_kind=best.kind,
        weapon=attacker.weapon,
        armor=target.armor,
        target_rank=target.rank,
        target_gambits=target.gambits,
        attacker_rank=attacker.effective_rank,
        earlier_defenses=target.defenses,
        attacker_on_last_wound=attacker.on_last_wound,
        target_on_last_wound=target.on_last_wound,
        damage_dice_shift=attacker.damage_dice,
    )
    attack = with_abilities(
        attack, rules, attacker=attacker.abilities, target=target.abilities, for_damage=for_damage
    )
    return with_conditions(attack, rules, attacker=attacker.conditions, target=target.conditions)


def most_targets(attacker: Stance, rules: Rules) -> int:
    """Return how many targets one attack can strike."""
    return max((each.targets for each in used_with(attacker.weapon, attacker.abilities, rules)), default=1)


def inflicted(attacker: Stance, rules: Rules) -> tuple[str, ...]:
    """Return the ids of the conditions that a hit leaves on its target."""
    abilities = used_with(attacker.weapon, attacker.abilities, rules)
    return tuple(dict.fromkeys(each.inflicts for each in abilities if each.inflicts))
