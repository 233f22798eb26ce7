"""One fighter in a fight: their stat block, and what has happened to them so far."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal

from witless.errors import WitlessError
from witless.minion.abilities import entries, known_abilities
from witless.minion.fights.roster.model import Fighter
from witless.minion.fights.stance import Stance
from witless.minion.invented.facts import Party
from witless.minion.invented.modifiers import extra_test_dice
from witless.minion.ranks import RankBenefits, effective_rank, on_last_wound, rank_benefits
from witless.minion.schema import Characteristic
from witless.minion.wounds import Health, can_stay_awake, must_stay_awake
from witless.rules import Rules

Status = Literal["in", "out", "dead", "escaped"]
PHYSICAL = ("physique", "agility", "combat")


@dataclass(slots=True, eq=False)
class Combatant:
    """A fighter in a fight. `defenses` counts this round's defenses that count towards ganging up.

    `abilities` holds the ids of those that work now. `effects` names whatever has stuck to the fighter,
    and `conditions` gives the turns left for each effect that is a condition in the rules. `fired` counts
    this scene's uses of each trigger that has a limit, and `wounded_by` names whoever last wounded them.
    """

    name: str
    side: str
    stats: Fighter
    benefits: RankBenefits
    gambits: int
    drama: int
    group: str = ""
    damage: int = 0
    rested: int = 0
    defenses: int = 0
    status: Status = "in"
    abilities: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    conditions: tuple[tuple[str, int], ...] = ()
    fired: tuple[tuple[str, int], ...] = ()
    wounded_by: str = ""

    def copy(self) -> "Combatant":
        """Return a copy, faster than `dataclasses.replace` can."""
        return Combatant(*_every_field(self))

    @property
    def left(self) -> int:
        """Wounds left; below zero once past it."""
        return self.benefits.wounds - self.damage

    @property
    def on_last_wound(self) -> bool:
        return on_last_wound(self.benefits.wounds - self.damage)

    @property
    def beaten(self) -> bool:
        """Whether the fighter is out or dead."""
        return self.status in ("out", "dead")

    @property
    def health(self) -> Health:
        return Health(rank=self.stats.rank, gambits=self.gambits, damage=self.damage, rested=self.rested)

    @property
    def stance(self) -> Stance:
        """What the attack rule reads of this fighter now."""
        return self.stance_at(self.left)

    @property
    def party(self) -> Party:
        """What a trigger's conditions read of this fighter now."""
        return Party(self.benefits.rank, self.left, self.abilities, tuple(dict(self.conditions)))

    def stance_at(self, wounds_left: int) -> Stance:
        """Return the stance that the fighter would have with this many wounds left."""
        stats = self.stats
        facts = (
            stats.combat,
            stats.agility,
            stats.weapon,
            stats.armor,
            stats.damage_dice,
            self.benefits.rank,
            self.abilities,
            tuple(dict(self.conditions)) if self.conditions else (),
            wounds_left,
            self.defenses,
            self.status == "in",
        )
        # A simulation asks twice for every attack, and `Stance(*facts)` takes twice as long.
        return tuple.__new__(Stance, facts)

    def rank_after_gambit(self, rules: Rules) -> int | None:
        """Return the effective rank after one more gambit, or None if that would not lower it."""
        rank = effective_rank(self.stats.rank, self.gambits + 1, rules)
        return rank if rank < self.benefits.rank else None

    def powers(self, rules: Rules) -> tuple[str, ...]:
        """Return the ids of the powers that work now, which a gambit could switch off."""
        return tuple(key for key in self.abilities if rules.minion.abilities[key].power)

    def powers_off(self, rules: Rules) -> tuple[str, ...]:
        """Return the ids of the powers that gambits have switched off."""
        return tuple(key for key in known_abilities(self.stats.abilities, rules) if key not in self.abilities)

    def fast(self, rules: Rules) -> int:
        """Return the number of fast abilities, counted on the sheet or named."""
        if not self.abilities:
            return self.stats.fast
        return self.stats.fast + sum(each.fast for each in entries(self.abilities, rules))

    def regeneration(self, rules: Rules) -> int:
        """Return the wounds healed at the end of each turn."""
        return sum(each.regeneration for each in entries(self.abilities, rules))

    def physique(self, rules: Rules) -> int:
        """Return the pool for staying awake, and for the other checks that wounds call for."""
        if not (self.abilities or rules.minion.modifiers):
            return self.stats.physique
        return max(0, self.stats.physique + extra_test_dice(self.abilities, "physique", False, rules.minion))

    def cannot_stay_awake(self, rules: Rules) -> bool:
        """Return whether even a perfect roll could not keep the fighter awake."""
        return must_stay_awake(self.left) and not can_stay_awake(self.physique(rules), self.left, rules)

    def test_dice(
        self, characteristic: Characteristic, rules: Rules, *, escape: bool = False, base: int | None = None
    ) -> int:
        """Return the pool for a test. `base` replaces the number on the sheet."""
        dice = getattr(self.stats, characteristic) if base is None else base
        if dice is None:
            raise WitlessError(f"{self.name}'s sheet gives no {characteristic.capitalize()}. Give the dice.")
        hurt = rules.minion.last_wound_penalty * (self.on_last_wound and characteristic in PHYSICAL)
        extra = extra_test_dice(self.abilities, characteristic, escape, rules.minion)
        return max(0, int(dice) + extra - hurt)

    def running_dice(self, rules: Rules) -> int:
        """Return the pool for running away, and for giving chase."""
        return self.test_dice("agility", rules, escape=True)


_every_field = attrgetter(*(each.name for each in fields(Combatant)))


def new_combatant(stats: Fighter, rules: Rules, name: str = "", side: str = "") -> Combatant:
    """Make a combatant from a stat block. One who is too hurt to stay awake starts out of the fight."""
    off = [key for key in known_abilities(stats.powers_off, rules) if rules.minion.abilities[key].power]
    fighter = Combatant(
        name=name or stats.name,
        side=side or stats.side,
        stats=stats,
        benefits=rank_benefits(stats.rank, stats.gambits, rules),
        gambits=stats.gambits,
        drama=stats.drama,
        damage=stats.wounds_taken,
        abilities=tuple(key for key in known_abilities(stats.abilities, rules) if key not in off),
    )
    if fighter.cannot_stay_awake(rules):
        fighter.status = "out"
    return fighter


def recover(fighter: Combatant, rules: Rules, *, rest: bool = False, come_round: bool = True) -> None:
    """Ready a fighter for the next scene: gambits and effects end, and a `rest` heals the easy wounds."""
    fighter.gambits, fighter.benefits = 0, rank_benefits(fighter.stats.rank, 0, rules)
    fighter.abilities = known_abilities(fighter.stats.abilities, rules)
    fighter.effects, fighter.conditions, fighter.defenses = (), (), 0
    fighter.fired, fighter.wounded_by = (), ""
    if rest and fighter.status != "dead":
        health = fighter.health.after_rest(rules)
        fighter.damage, fighter.rested = health.damage, health.rested
    woken = fighter.status == "out" and come_round and not must_stay_awake(fighter.left)
    if woken or fighter.status == "escaped":
        fighter.status = "in"
