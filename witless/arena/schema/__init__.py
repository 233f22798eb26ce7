"""The arena's rules as data: switches, fighters and maps, and the tables of what they are made of."""

from dataclasses import dataclass
from typing import Annotated, Literal

from witless.arena.schema.dungeon import DungeonRules
from witless.arena.schema.fighting import (
    BRAWL_STARTS,
    COVER,
    DUEL_STARTS,
    FLOOR,
    MAX_WEAPONS,
    MAX_WOUNDS,
    PIT,
    WALL,
    Ability,
    AbilityId,
    Armor,
    CardValue,
    Constant,
    Faults,
    Penalty,
    Stat,
    Status,
    StatusId,
    Weapon,
    shape_fault,
)
from witless.arena.schema.pointbuy import PointBuy
from witless.errors import suggestion
from witless.limits import MAX_BOARD
from witless.rules.schema import Range, Ref, Table

__all__ = [
    "BRAWL_STARTS", "COVER", "DUEL_STARTS", "FLOOR", "MAX_WOUNDS", "PIT", "WALL",
    "Ability", "ArenaRules", "Armor", "Constant", "Fighter", "Map", "Status", "Weapon",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """A character. Agility and Move are given before the armor's penalties."""

    name: str
    style: str = ""
    physique: Stat
    skill: Stat
    agility: Stat
    will: Stat
    move: Annotated[int, Range(1, MAX_BOARD)]
    wounds: Annotated[int, Range(1, MAX_WOUNDS)]
    armor: Annotated[str, Ref("arena.armor")]
    weapons: tuple[Annotated[str, Ref("arena.weapons")], ...]
    constant: Annotated[str, Ref("arena.constants")]
    pair: AbilityId
    three_of_a_kind: AbilityId
    small_straight: AbilityId
    full_house: AbilityId
    four_of_a_kind: AbilityId

    def ability(self, combo: str) -> str:
        """The id of the ability that a combo, such as "full-house", buys this fighter."""
        ability: str = getattr(self, combo.replace("-", "_"))
        return ability

    def faults(self) -> Faults:
        if not 1 <= len(self.weapons) <= MAX_WEAPONS:
            yield "weapons", f"a fighter carries 1 to {MAX_WEAPONS} weapons"


@dataclass(frozen=True, kw_only=True)
class Map:
    """A board, drawn one character to a square."""

    name: str
    about: str = ""
    rows: tuple[str, ...]

    def faults(self) -> Faults:
        squares = "".join(self.rows)
        legend = FLOOR + WALL + COVER + PIT + DUEL_STARTS + BRAWL_STARTS
        if fault := shape_fault(self.rows):
            yield "rows", fault
        elif strange := sorted(set(squares) - set(legend)):
            yield "rows", f"{strange[0]!r} is not a kind of square; use one of {' '.join(legend)}"
        elif any(squares.count(start) != 1 for start in DUEL_STARTS):
            yield "rows", "a map needs exactly one starting square 1 and one starting square 2"
        elif any(squares.count(start) > 1 for start in BRAWL_STARTS):
            yield "rows", "the starting squares a, b, c and d may each appear only once"


@dataclass(frozen=True, kw_only=True)
class ArenaRules:
    """Everything under `[arena]` in a rules file."""

    hand_size: Annotated[int, Range(1, 10)]
    ace_value: CardValue
    face_value: CardValue
    ace_against_face: CardValue
    clash_cards: Literal["hand", "top"]
    margin_adds_damage: bool
    ace_critical: bool
    critical_value: CardValue
    critical_status: StatusId | None
    focus_limit: Annotated[int, Range(0, 52)] | None
    assess_keeps: Annotated[int, Range(0, 4)]
    defend_action: bool
    defend_status: StatusId
    round_limit: Annotated[int, Range(1, 500)]
    winded_after: Annotated[int, Range(1, 20)] | None = None
    straight_length: Annotated[int, Range(3, 5)]
    ace_high_straights: bool
    cover_bonus: Penalty
    check_number: CardValue
    reflex_number: CardValue
    default_map: Annotated[str, Ref("arena.maps")]
    statuses: Table[Status]
    armor: Table[Armor]
    weapons: Table[Weapon]
    constants: Table[Constant]
    abilities: Table[Ability]
    fighters: Table[Fighter]
    maps: Table[Map]
    point_buy: PointBuy
    dungeon: DungeonRules

    def faults(self) -> Faults:
        for prices, names, table in self.point_buy.references():
            known = getattr(self, table)
            for name in names:
                if name not in known:
                    yield f"point_buy.{prices}.{name}", f"is not in arena.{table}. {suggestion(name, known)}"
