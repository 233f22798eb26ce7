"""The state of a fight and the rules that move it. The tracker and the simulation both play on this.

The engine rolls nothing. It says what is to be rolled, and is told what came of it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from witless.errors import WitlessError, unknown
from witless.minion.attack import Attack, legal_defenses
from witless.minion.fights.roster.model import Fighter, check_headcount, same_side
from witless.minion.initiative import Initiative
from witless.minion.ranks import RankBenefits, gangs_up, rank_benefits
from witless.minion.wounds import Health, can_stay_awake, must_stay_awake, on_last_wound
from witless.rules import Rules

Status = Literal["in", "out", "dead"]
Grouping = Literal["side", "row", "fighter"]
GROUPINGS: tuple[Grouping, ...] = ("side", "row", "fighter")


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant:
    """One fighter in a fight. `defenses` counts this round's defenses that make ganging up tell."""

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
    effects: tuple[str, ...] = ()

    @property
    def left(self) -> int:
        """Wounds left; below zero once past it."""
        return self.benefits.wounds - self.damage

    @property
    def on_last_wound(self) -> bool:
        return on_last_wound(self.benefits.wounds - self.damage)

    @property
    def health(self) -> Health:
        return Health(rank=self.stats.rank, gambits=self.gambits, damage=self.damage, rested=self.rested)


def fresh(stats: Fighter, rules: Rules, name: str = "", side: str = "") -> Combatant:
    """An unhurt fighter with these stats."""
    return Combatant(
        name=name or stats.name,
        side=side or stats.side,
        stats=stats,
        benefits=rank_benefits(stats.rank, stats.gambits, rules),
        gambits=stats.gambits,
        drama=stats.drama,
    )


def plan_attack(
    attacker: Combatant, target: Combatant, rules: Rules, *, weapon: str = "", trick_parry: bool = False
) -> Attack:
    """A plain attack as things stand, which the target meets with their larger legal pool."""
    weapon, stats = weapon or attacker.stats.weapon, target.stats
    best, *_ = legal_defenses(
        combat=stats.combat,
        agility=stats.agility,
        weapon=weapon,
        armor=stats.armor,
        rules=rules,
        trick=trick_parry,
    )
    pool = stats.agility if best.kind == "dodge" else stats.combat
    return Attack(
        dice=attacker.stats.combat,
        defense=pool if target.status == "in" else None,
        defense_kind=best.kind,
        weapon=weapon,
        armor=stats.armor,
        target_rank=stats.rank,
        target_gambits=target.gambits,
        attacker_rank=attacker.benefits.rank,
        earlier_defenses=target.defenses,
        attacker_on_last_wound=attacker.on_last_wound,
        target_on_last_wound=target.on_last_wound,
    )


def unused_name(name: str, taken: Iterable[str], numbered: bool = False) -> str:
    """`name`, with the lowest number that tells it from the names already `taken`."""
    used = set(taken)
    if not numbered and name not in used and f"{name} 1" not in used:
        return name
    number = 2 if name in used else 1
    while f"{name} {number}" in used:
        number += 1
    return f"{name} {number}"


@dataclass(eq=False)
class Fight:
    """Who is fighting, in what state, and whose turn it is."""

    rules: Rules
    fighters: list[Combatant] = field(default_factory=list)
    initiative: tuple[Initiative, ...] = ()
    order: list[Combatant] = field(default_factory=list)
    round: int = 1
    turn: int = 0
    actions_used: int = 0
    test_due: bool = False

    @property
    def current(self) -> Combatant:
        return self.order[self.turn]

    @property
    def actions_left(self) -> int:
        current = self.order[self.turn]
        return max(0, current.benefits.actions - self.actions_used) if current.status == "in" else 0

    @property
    def sides_in(self) -> list[str]:
        """The sides with someone still in. The fight is over when fewer than two are left."""
        return list(dict.fromkeys([each.side for each in self.fighters if each.status == "in"]))

    def named(self, name: str) -> Combatant:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise unknown("fighter", name, (fighter.name for fighter in self.fighters))

    def foes(self, side: str) -> list[Combatant]:
        """Everyone still in on another side, in listed order."""
        return [each for each in self.fighters if each.status == "in" and each.side != side]

    def mooks(self, leader: Combatant) -> list[Combatant]:
        """Those whom `leader` can spend an action to activate: allies of lower rank who are still in."""
        allies = [each for each in self.fighters if each.status == "in" and each.side == leader.side]
        return [ally for ally in allies if ally.stats.rank < leader.stats.rank]

    def enlist(self, stats: Fighter) -> list[Combatant]:
        """Add a row of a roster. Its fighters act once their group has a place in the initiative."""
        check_headcount(len(self.fighters) + stats.count)
        stats = stats.equipped(self.rules)
        side = same_side(stats.side, (fighter.side for fighter in self.fighters))
        for _ in range(stats.count):
            name = unused_name(stats.name, (fighter.name for fighter in self.fighters), stats.count > 1)
            self.fighters.append(fresh(stats, self.rules, name, side))
        return self.fighters[-stats.count :]

    def bundle(self, by: Grouping) -> dict[str, int]:
        """Put everyone in a group that rolls initiative as one, and give each group's highest `fast`."""
        if by not in GROUPINGS:
            raise unknown("way to group for initiative", by, GROUPINGS)
        names: dict[tuple[str, str], str] = {}
        fast: dict[str, int] = {}
        for fighter in self.fighters:
            label = {"side": fighter.side, "row": fighter.stats.name, "fighter": fighter.name}[by]
            if (fighter.side, label) not in names:
                names[fighter.side, label] = unused_name(label, fast)
            fighter.group = names[fighter.side, label]
            fast[fighter.group] = max(fast.get(fighter.group, 0), fighter.stats.fast)
        return fast

    def seat(self, initiative: Sequence[Initiative]) -> None:
        """Set the turn order. A group's fighters act as listed, and the turn stays where it is."""
        current = self.current if self.order else None
        place = {entry.name: index for index, entry in enumerate(initiative)}
        self.initiative = tuple(initiative)
        self.order = sorted(self.fighters, key=lambda fighter: place[fighter.group])
        self.turn = self.order.index(current) if current else 0

    def begin(self, initiative: Sequence[Initiative]) -> None:
        """Start the first round of a scene."""
        self.seat(initiative)
        self.round, self.turn = 0, len(self.order) - 1
        self.next_turn()

    def next_turn(self) -> None:
        """Pass the turn to the next fighter who is still in."""
        order = self.order
        for _ in order:
            self.turn += 1
            if self.turn == len(order):
                self.round, self.turn = self.round + 1, 0
                for fighter in order:
                    fighter.defenses = 0
            if order[self.turn].status == "in":
                self.actions_used, self.test_due = 0, must_stay_awake(order[self.turn].left)
                return
        raise WitlessError("Nobody is awake to take a turn.")

    def spend_action(self) -> None:
        if self.test_due:
            raise WitlessError(f"{self.current.name} must test to stay awake before acting.")
        if not self.actions_left:
            raise WitlessError(f"{self.current.name} has no action left this turn.")
        self.actions_used += 1

    def defend(self, target: Combatant, attacker_rank: int) -> None:
        """Count a defense towards ganging up, if an attack from that effective rank counts."""
        target.defenses += gangs_up(attacker_rank, target.benefits.rank, self.rules)

    def wound(self, target: Combatant, wounds: int) -> None:
        target.damage += wounds
        self._drop_if_spent(target)

    def heal(self, fighter: Combatant, health: Health) -> None:
        """Healing wakes nobody, but it can spare a fighter the test that was due."""
        fighter.damage, fighter.rested = health.damage, health.rested
        if fighter is self.current and not must_stay_awake(fighter.left):
            self.test_due = False

    def set_gambits(self, fighter: Combatant, gambits: int) -> None:
        fighter.benefits = rank_benefits(fighter.stats.rank, gambits, self.rules)
        fighter.gambits = gambits
        self._drop_if_spent(fighter)
        self.heal(fighter, fighter.health)

    def spend_drama(self, fighter: Combatant) -> None:
        if not fighter.drama:
            raise WitlessError(f"{fighter.name} has no drama point to spend.")
        fighter.drama -= 1

    def tested(self, fighter: Combatant, passed: bool) -> None:
        """Settle the test to stay awake that opens a turn."""
        self.test_due = False
        if not passed:
            self.drop(fighter)

    def drop(self, fighter: Combatant, status: Status = "out") -> None:
        fighter.status = status
        if fighter is self.current:
            self.test_due = False

    def _drop_if_spent(self, fighter: Combatant) -> None:
        if fighter.status == "in" and not can_stay_awake(fighter.stats.physique, fighter.left, self.rules):
            self.drop(fighter)
