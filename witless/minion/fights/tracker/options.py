"""What the GM can change about one attack."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from witless.errors import WitlessError, check_range
from witless.limits import MAX_DICE, MAX_FIGHTERS
from witless.minion.abilities import ability_text, condition_text, inflicted
from witless.minion.attack import Attack, attack_terms
from witless.minion.circumstances import net_penalties, pull_lever
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.engine import Fight
from witless.minion.fights.roster.model import check_name
from witless.minion.fights.stance import Stance, plan_attack
from witless.minion.gear import weapon_id
from witless.rules import Rules

MAX_EFFECTS = 20


@dataclass(frozen=True, kw_only=True)
class AttackOptions:
    """What sets one attack apart from a plain one.

    The action may activate an ally, who attacks in the actor's place (`by`), or a `device` or trap
    with its own `device_dice` and `weapon`. Each of the `effects` costs a penalty and sticks on a
    hit. The penalties left after bonuses go on one `lever`.

    An area attack `also` strikes other targets: as many as an ability allows, or any number if the GM
    calls it a `blast`. With `for_damage`, an ability that could help either roll helps the damage.
    `circumstances` holds the ids of the invented rules that the GM has ticked.
    """

    by: str = ""
    device: str = ""
    device_dice: int = 0
    weapon: str = ""
    unaware: bool = False
    trick_parry: bool = False
    attack_dice: int = 0
    defense_dice: int = 0
    damage_dice: int = 0
    penalties: int = 0
    bonuses: int = 0
    effects: tuple[str, ...] = ()
    lever: str = "successes"
    also: tuple[str, ...] = ()
    blast: bool = False
    for_damage: bool = False
    circumstances: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in "attack_dice", "defense_dice", "damage_dice":
            check_range(name, getattr(self, name), -MAX_DICE, MAX_DICE)
        check_range("The number of effects", len(self.effects), 0, MAX_EFFECTS)
        object.__setattr__(self, "effects", tuple(check_name("An effect", each) for each in self.effects))
        if self.device:
            object.__setattr__(self, "device", check_name("The device", self.device))
            if self.by:
                raise WitlessError("One action activates an ally or a device, not both.")

    def stance(self, attacker: Combatant, rules: Rules) -> Stance:
        """Return the attacker's stance with the chosen weapon.

        A device takes nothing from them but their rank.
        """
        stance = attacker.stance._replace(weapon=weapon_id(self.weapon or attacker.stats.weapon, rules))
        if not self.device:
            return stance
        return stance._replace(
            combat=self.device_dice, damage_dice=0, abilities=(), conditions=(), wounds_left=None
        )

    def most_targets(self, attacker: Combatant, rules: Rules) -> int:
        return MAX_FIGHTERS if self.blast else self.stance(attacker, rules).most_targets(rules)

    def attack(self, fight: Fight, attacker: Combatant, target: Combatant) -> Attack:
        return self._attack(fight, self.stance(attacker, fight.rules), target.stance)

    def in_play(self, fight: Fight, attacker: Combatant, target: Combatant) -> Iterator[str]:
        """Yield a line for each ability and condition, on either side, that changes this attack."""
        rules = fight.rules

        def effect(mine: Stance, theirs: Stance) -> object:
            terms = attack_terms(self._attack(fight, mine, theirs), rules)
            return terms, inflicted(mine.weapon, mine.abilities, rules)

        mine, theirs = self.stance(attacker, rules), target.stance
        if not (mine.abilities or mine.conditions or theirs.abilities or theirs.conditions):
            return
        whole = effect(mine, theirs)
        for name, text, without in _each_left_out(mine, rules):
            if effect(without, theirs) != whole:
                yield f"{name} ({attacker.name}): {text}"
        for name, text, without in _each_left_out(theirs, rules):
            if effect(mine, without) != whole:
                yield f"{name} ({target.name}): {text}"

    def _attack(self, fight: Fight, attacker: Stance, target: Stance) -> Attack:
        rules, number = fight.rules, fight.round
        attack = plan_attack(
            attacker, target, rules, trick_parry=self.trick_parry, for_damage=self.for_damage, round=number
        )
        attack = replace(
            attack,
            defense=None if self.unaware else attack.defense,
            attack_dice_shift=self.attack_dice,
            defense_dice_shift=self.defense_dice,
            circumstances=self.circumstances,
            damage_dice_shift=attack.damage_dice_shift + self.damage_dice,
        )
        left = net_penalties(penalties=self.penalties, bonuses=self.bonuses, extra_effects=len(self.effects))
        return pull_lever(attack, self.lever, left)


def _each_left_out(stance: Stance, rules: Rules) -> Iterator[tuple[str, str, Stance]]:
    """Yield the name and text of each ability and condition, and the stance without it."""
    for key in stance.abilities:
        ability, others = rules.minion.abilities[key], tuple(each for each in stance.abilities if each != key)
        yield ability.name, ability_text(ability, rules), stance._replace(abilities=others)
    for key in stance.conditions:
        state, others = rules.minion.conditions[key], tuple(each for each in stance.conditions if each != key)
        yield state.name, condition_text(state), stance._replace(conditions=others)
