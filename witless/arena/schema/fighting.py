"""What the arena and the dungeon are both made of: squares, statuses, gear and abilities."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from witless.limits import MAX_BOARD
from witless.rules.invented import Authored
from witless.rules.schema import Range, Ref
from witless.words import count

Amount = Annotated[int, Range(0, 99)]
Bonus = Annotated[int, Range(-20, 20)]
Penalty = Annotated[int, Range(0, 20)]
Squares = Annotated[int, Range(0, MAX_BOARD)]
Stat = Annotated[int, Range(-5, 10)]
CardValue = Annotated[int, Range(1, 30)]
StatusId = Annotated[str, Ref("arena.statuses")]
AbilityId = Annotated[str, Ref("arena.abilities")]
ModifierIds = tuple[Annotated[str, Ref("arena.modifiers")], ...]
TriggerIds = tuple[Annotated[str, Ref("arena.triggers")], ...]
Faults = Iterator[tuple[str, str]]

FLOOR, WALL, COVER, PIT = ".", "#", "o", "~"
DOOR, TRAP, GROUND, EXIT = "+", "^", "*", ">"
DUEL_STARTS, BRAWL_STARTS = "12", "abcd"
MAX_WEAPONS = 4
MAX_WOUNDS = 999


@dataclass(frozen=True, kw_only=True)
class Status(Authored):
    """An effect that lasts for some of its bearer's turns."""

    name: str
    turns: Annotated[int, Range(0, 20)]
    attack: Bonus = 0
    defense: Bonus = 0
    damage: Bonus = 0
    armor: Bonus = 0
    move: Bonus = 0
    bleed: Amount = 0
    regenerate: Amount = 0
    extra_cards: Annotated[int, Range(-9, 5)] = 0
    stuns: bool = False
    holds: bool = False
    test: Literal["automatic", "check", "contest"] = "automatic"
    stat: Literal["physique", "agility", "will"] = "physique"
    modifiers: ModifierIds = ()
    triggers: TriggerIds = ()

    def faults(self) -> Faults:
        if self.turns == 0 and (self.stuns or self.holds or self.bleed or self.regenerate):
            yield "turns", "a status that stuns, holds, bleeds or regenerates must last at least 1 turn"


@dataclass(frozen=True, kw_only=True)
class Armor:
    """Takes its value off each hit, and may slow its wearer."""

    name: str
    value: Penalty
    move_penalty: Penalty = 0
    agility_penalty: Penalty = 0


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """A way to attack. A spell is aimed against Will, and Will adds to its damage."""

    name: str
    kind: Literal["melee", "ranged", "spell"]
    damage: Bonus = 0
    accuracy: Bonus = 0
    short_range: Annotated[int, Range(1, MAX_BOARD)] = 1
    long_range: Squares = 0
    long_penalty: Penalty = 0
    close_penalty: Penalty = 0
    pierce: Amount = 0
    keen: bool = False
    inflicts: StatusId | None = None
    modifiers: ModifierIds = ()
    triggers: TriggerIds = ()

    def __hash__(self) -> int:
        # The bots' tables are keyed by these, and hashing every field is slow.
        return hash(self.name)

    @property
    def reach(self) -> int:
        """The farthest square that the weapon can attack."""
        return max(self.short_range, self.long_range)

    def faults(self) -> Faults:
        if 0 < self.long_range < self.short_range:
            yield "long_range", f"must be 0 (no long range) or at least {self.short_range}"


@dataclass(frozen=True, kw_only=True)
class Constant:
    """A fighter's one ability that is always on."""

    name: str
    keeps: Annotated[int, Range(0, 4)] = 0
    extra_cards: Annotated[int, Range(0, 2)] = 0
    assess_heal: Amount = 0
    fury: Amount = 0
    shield: Penalty = 0
    withdraw: Penalty = 0
    skirmish: Annotated[int, Range(0, 30)] = 0
    modifiers: ModifierIds = ()
    triggers: TriggerIds = ()


# The effects that mean something at each timing, beyond those that always do.
_EFFECTS_BY_TIMING = {
    "attack": ("accuracy", "reach"),
    "defense": ("guard", "block"),
    "action": ("reach", "area", "reflex", "step", "quick"),
}


@dataclass(frozen=True, kw_only=True)
class Effects:
    """What an ability, an action or a trigger does to a foe and to its user."""

    name: str
    damage: Amount = 0
    pierce: Amount = 0
    drain: bool = False
    push: Squares = 0
    pull: Squares = 0
    discard: Annotated[int, Range(0, 10)] = 0
    hazard: Amount = 0
    inflicts: StatusId | None = None
    heal: Amount = 0
    gains: StatusId | None = None
    reach: Squares = 0
    area: Squares = 0
    reflex: bool = False
    cost: Annotated[int, Range(0, MAX_WOUNDS)] = 0

    @property
    def harms(self) -> bool:
        """Whether it does anything to a foe."""
        return bool(self.damage or self.inflicts or self.push or self.pull or self.discard or self.hazard)


@dataclass(frozen=True, kw_only=True)
class Ability(Effects):
    """What a combo buys: a timing, and any mix of effects."""

    when: Literal["attack", "defense", "action"]
    accuracy: Amount = 0
    guard: Amount = 0
    block: Amount = 0
    step: Squares = 0
    quick: bool = False

    def __hash__(self) -> int:
        # The bots' tables are keyed by these, and hashing every field is slow.
        return hash(self.name)

    def faults(self) -> Faults:
        for effect in ("accuracy", "guard", "block", "reach", "area", "reflex", "step", "quick"):
            if getattr(self, effect) and effect not in _EFFECTS_BY_TIMING[self.when]:
                yield effect, f'has no meaning when = "{self.when}"'
        if self.push and self.pull:
            yield "pull", "cannot go with a push"
        if self.drain and self.when != "attack" and not self.damage:
            yield "drain", "has nothing to drain unless the ability deals damage"
        if self.when == "action" and self.harms:
            if not self.reach:
                yield "reach", "an action that harms a foe needs a reach of at least 1"
            if self.step:
                yield "step", "cannot go with harm to a foe; make the step quick, then attack"


def shape_fault(rows: tuple[str, ...]) -> str:
    """Say why these rows make no board, or return an empty string if they make one."""
    if not rows:
        return "a map needs at least one row, and all its rows the same length"
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            odd = f"row {number} has {count(len(row), 'square')}, not {usual}"
            return f"a map needs all its rows the same length, and {odd}"
    if max(len(rows), len(rows[0])) > MAX_BOARD:
        return f"a map is at most {MAX_BOARD} by {MAX_BOARD} squares"
    return ""
