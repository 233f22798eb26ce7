"""The dungeon's rules as data: its numbers, monsters, traps, treasure and maps."""

from dataclasses import dataclass
from typing import Annotated, Literal

from witless.arena.schema.fighting import (
    BRAWL_STARTS,
    COVER,
    DOOR,
    EXIT,
    FLOOR,
    GROUND,
    MAX_WOUNDS,
    PIT,
    TRAP,
    WALL,
    Ability,
    Amount,
    Bonus,
    Faults,
    Penalty,
    Squares,
    Stat,
    StatusId,
    Weapon,
    shape_fault,
)
from witless.limits import MAX_BOARD, MAX_MONSTERS
from witless.rules.schema import Range, Ref, Table

CHEST, PRIZE, ENTRANCES = "$", "!", BRAWL_STARTS
# Any capital letter is a monster's.
LEGEND = {
    FLOOR: "floor",
    WALL: "wall",
    COVER: "low cover",
    PIT: "pit",
    DOOR: "door",
    TRAP: "trap",
    GROUND: "hazardous ground",
    CHEST: "treasure",
    PRIZE: "prize",
    EXIT: "exit",
    **{mark: f"entrance {mark}" for mark in ENTRANCES},
}
MAX_TORCH = 200

TrapId = Annotated[str, Ref("arena.dungeon.traps")]


def is_monster(mark: str) -> bool:
    return len(mark) == 1 and "A" <= mark <= "Z"


@dataclass(frozen=True, kw_only=True)
class Power(Ability):
    """An ability that needs no combo: a monster's trick, or what a piece of gear does."""

    name: str = ""
    when: Literal["action"] = "action"

    def faults(self) -> Faults:
        yield from super().faults()
        for effect in "cost", "quick":
            if getattr(self, effect):
                yield effect, "has no meaning in a trick or in gear"
        if not (self.harms or self.heal or self.gains or self.step):
            yield "", "does nothing; give it an effect, such as damage, heal or gains"


@dataclass(frozen=True, kw_only=True)
class Monster:
    """A fighter with one weapon, one trick and no hand. `letter` stands for it on maps."""

    name: str
    letter: str
    about: str = ""
    physique: Stat
    skill: Stat
    agility: Stat
    will: Stat
    move: Annotated[int, Range(1, MAX_BOARD)]
    wounds: Annotated[int, Range(1, MAX_WOUNDS)]
    armor: Penalty = 0
    senses: Annotated[int, Range(1, MAX_BOARD)]
    bounty: Amount
    weapon: Weapon
    trick: Power

    def faults(self) -> Faults:
        if not is_monster(self.letter):
            yield "letter", "must be one capital letter, A to Z"
        if not self.trick.name:
            yield "trick", "needs a name"
        if self.trick.step:
            yield "trick.step", "has no meaning in a trick, since the procedure says where a monster goes"


@dataclass(frozen=True, kw_only=True)
class Trap:
    """Whoever fails a check of `stat` loses the trap card's value plus `damage`, and gains `inflicts`."""

    name: str
    stat: Literal["physique", "agility", "will"]
    damage: Bonus = 0
    inflicts: StatusId | None = None


@dataclass(frozen=True, kw_only=True)
class Worn:
    """What a piece of gear adds until its wearer is knocked out."""

    attack: Bonus = 0
    defense: Bonus = 0
    damage: Bonus = 0
    armor: Bonus = 0
    move: Bonus = 0


@dataclass(frozen=True, kw_only=True)
class Treasure:
    """A token, of which the bag holds `copies`. Gear is worth its gold only until it is used."""

    name: str
    gold: Amount
    copies: Annotated[int, Range(0, 50)] = 1
    weight: Penalty = 1
    use: Power | None = None
    worn: Worn | None = None

    @property
    def gear(self) -> bool:
        return self.use is not None or self.worn is not None


@dataclass(frozen=True, kw_only=True)
class Dungeon:
    """A map, drawn one character to a square, with its clock. `traps` go by suit: ♠, ♣, ♥, ♦."""

    name: str
    about: str = ""
    rows: tuple[str, ...]
    torch: Annotated[int, Range(1, MAX_TORCH)] = 24
    goal: Annotated[int, Range(0, 999)] = 25
    prize: Annotated[str, Ref("arena.dungeon.treasures")] = "idol"
    ground: str = "Thorns"
    ground_wounds: Amount = 4
    traps: tuple[TrapId, TrapId, TrapId, TrapId] = ("darts", "snare", "gas", "rune")

    def faults(self) -> Faults:
        squares = "".join(self.rows)
        if fault := shape_fault(self.rows):
            yield "rows", fault
        if twice := [mark for mark in ENTRANCES + PRIZE if squares.count(mark) > 1]:
            yield "rows", f"{twice[0]!r} ({LEGEND[twice[0]]}) may appear only once"
        if sum(map(is_monster, squares)) > MAX_MONSTERS:
            yield "rows", f"a dungeon holds at most {MAX_MONSTERS} monsters"


@dataclass(frozen=True, kw_only=True)
class DungeonRules:
    """Everything under `[arena.dungeon]` in a rules file."""

    pace: Annotated[int, Range(1, 20)] | None
    light: Annotated[int, Range(1, MAX_BOARD)]
    wounds_percent: Annotated[int, Range(10, 200)]
    load_step: Annotated[int, Range(1, 20)]
    spill_wounds: Annotated[int, Range(1, 99)]
    knockout_bounty: Amount
    shove_squares: Squares
    fall_wounds: Annotated[int, Range(0, MAX_WOUNDS)]
    face_burn: Annotated[int, Range(0, 5)]
    leaver_burn: Annotated[int, Range(0, 5)]
    default_dungeon: Annotated[str, Ref("arena.dungeon.dungeons")]
    monsters: Table[Monster]
    traps: Table[Trap]
    treasures: Table[Treasure]
    dungeons: Table[Dungeon]

    def letters(self) -> dict[str, str]:
        """Map each letter to the id of the monster that it stands for."""
        return {monster.letter: key for key, monster in reversed(list(self.monsters.items()))}

    def faults(self) -> Faults:
        letters = self.letters()
        for key, monster in self.monsters.items():
            if (owner := letters[monster.letter]) != key:
                taken = " ".join(sorted(letters))
                yield f"monsters.{key}.letter", f"already stands for {owner}; those taken are {taken}"
        if not any(treasure.copies for treasure in self.treasures.values()):
            yield "treasures", "the bag is empty; give some treasure copies"
        for key, dungeon in self.dungeons.items():
            if unknown := sorted(set(filter(is_monster, "".join(dungeon.rows))) - set(letters)):
                known = ", ".join(f"{letter} ({name})" for letter, name in sorted(letters.items()))
                yield f"dungeons.{key}.rows", f"no monster has the letter {unknown[0]!r}; use one of {known}"
