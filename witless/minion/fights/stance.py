"""What an attack may depend on, and the rule that turns two fighters into an attack."""

from typing import NamedTuple

from witless.minion.abilities import ability_dice, parries_missiles, used_with
from witless.minion.attack import Attack, legal_defenses
from witless.rules import Rules


class Stance(NamedTuple):
    """All that the attack rule can see of a fighter.

    The exact solver and the simulation cache an attack's odds by the two stances. A new rule that
    needs another fact adds it here and in `Combatant.stance_at`, and both then tell the cases apart.
    """

    combat: int
    agility: int
    weapon: str
    armor: str
    damage_dice: int
    effective_rank: int
    abilities: tuple[str, ...]
    conditions: tuple[str, ...]
    wounds_left: int | None
    defenses: int
    aware: bool

    def most_targets(self, rules: Rules) -> int:
        """Return how many targets one attack can strike."""
        return max((each.targets for each in used_with(self.weapon, self.abilities, rules)), default=1)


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
        combat=target.combat + ability_dice(target.abilities, "parry", rules),
        agility=target.agility + ability_dice(target.abilities, "dodge", rules),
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
        target_rank=target.effective_rank,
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
