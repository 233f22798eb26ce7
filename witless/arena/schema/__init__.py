"""The arena's rules as data: switches, fighters and maps, and the tables of what they are made of."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, Literal

from witless.arena.schema.dungeon import LEGEND, DungeonRules, is_monster
from witless.arena.schema.facts import action_facts, condition_faults, modifier_facts, trigger_facts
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
from witless.arena.schema.invented import (
    DUEL_LEGEND,
    PLAIN_FLOOR,
    Action,
    Combo,
    Modifier,
    SquareKind,
    Trigger,
)
from witless.arena.schema.pointbuy import PointBuy
from witless.arena.schema.tuning import TuningRules, ordering_faults
from witless.errors import suggestion
from witless.limits import MAX_BOARD
from witless.rules.games import data_files
from witless.rules.invented import count_faults
from witless.rules.schema import KeysFrom, Range, Ref, Removable, Table

__all__ = [
    "BRAWL_STARTS", "COVER", "DUEL_STARTS", "FLOOR", "MAX_WOUNDS", "PIT", "WALL",
    "Ability", "ArenaRules", "Armor", "Constant", "Fighter", "Map", "Status", "Weapon",
]  # fmt: skip

# The combos for which every fighter has an ability.
COMBOS = "pair", "three-of-a-kind", "small-straight", "full-house", "four-of-a-kind"
# The combo whose run, unless it is given one, has the length of the switch `straight_length`.
SMALL_STRAIGHT = "small-straight"
# An action's id is the kind of its move, so these are taken.
_KINDS_OF_MOVE = (
    "attack", "move-and-attack", "ability", "move", "withdraw", "focus", "assess", "reshuffle", "answer",
    "stay", "step", "push", "pull", "discard", "shove", "leave", "use",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """A character. Agility and Move are given before the armor's penalties."""

    name: str
    style: str = ""
    portrait: str = ""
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
    combos: Annotated[Table[AbilityId], KeysFrom("arena.combos")] = field(default_factory=Table)

    @property
    def abilities(self) -> dict[str, str]:
        """The id of the ability that each combo buys this fighter, by combo."""
        return {combo: getattr(self, combo.replace("-", "_")) for combo in COMBOS} | dict(self.combos)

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
        if fault := shape_fault(self.rows):
            yield "rows", fault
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
    attack_ties: Literal["red", "black"]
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
    combos: Table[Combo]
    fighters: Annotated[Table[Fighter], Removable()]
    maps: Table[Map]
    point_buy: PointBuy
    dungeon: DungeonRules
    modifiers: Annotated[Table[Modifier], Removable()] = field(default_factory=Table)
    triggers: Annotated[Table[Trigger], Removable()] = field(default_factory=Table)
    actions: Annotated[Table[Action], Removable()] = field(default_factory=Table)
    squares: Annotated[Table[SquareKind], Removable()] = field(default_factory=Table)
    tuning: TuningRules = field(default_factory=TuningRules)

    def owners(self) -> Iterator[Weapon | Constant | Status]:
        """Yield everything that may list modifiers and triggers as its own."""
        yield from self.weapons.values()
        yield from self.constants.values()
        yield from self.statuses.values()
        yield from (monster.weapon for monster in self.dungeon.monsters.values())

    def faults(self) -> Faults:
        if len(self.fighters) < len(DUEL_STARTS):
            yield "fighters", "must keep at least two fighters"
        yield from self._price_faults()
        yield from self._square_faults()
        yield from ordering_faults(self)
        tables = "modifiers", "triggers", "actions", "combos", "squares"
        too_many = list(count_faults({name: getattr(self, name) for name in tables}))
        yield from too_many or chain(self._condition_faults(), self._id_faults(), self._combo_faults())

    def _price_faults(self) -> Faults:
        for prices, names, table in self.point_buy.references():
            known = getattr(self, table)
            for name in names:
                # The price list may go on naming one of our fighters who has been removed.
                if name not in known and not any(
                    name in f["arena"].get(table, ()) for f in data_files("arena")
                ):
                    yield f"point_buy.{prices}.{name}", f"is not in arena.{table}. {suggestion(name, known)}"

    def _square_faults(self) -> Faults:
        symbols: dict[str, str] = {}
        for key, square in self.squares.items():
            if (other := symbols.setdefault(square.symbol, key)) != key:
                yield f"squares.{key}.symbol", f"already stands for {other}"
        for key, plan in self.maps.items():
            if strange := sorted({*"".join(plan.rows)} - {*DUEL_LEGEND, *symbols}):
                kinds = " ".join([*DUEL_LEGEND, *symbols])
                yield f"maps.{key}.rows", f"{strange[0]!r} is not a kind of square; use one of {kinds}"
        legend = [*LEGEND, *(symbol for symbol in symbols if symbol not in LEGEND)]
        for key, dungeon in self.dungeon.dungeons.items():
            if strange := sorted(
                mark for mark in {*"".join(dungeon.rows)} - {*legend} if not is_monster(mark)
            ):
                advice = f"use one of {' '.join(legend)}, or a monster's letter"
                yield f"dungeon.dungeons.{key}.rows", f"{strange[0]!r} is not a kind of square; {advice}"

    def _condition_faults(self) -> Faults:
        rules = (
            *((f"modifiers.{key}", each.when, modifier_facts(self)) for key, each in self.modifiers.items()),
            *((f"actions.{key}", each.when, action_facts(self)) for key, each in self.actions.items()),
            *(
                (f"triggers.{key}", each.when, trigger_facts(self, each.on))
                for key, each in self.triggers.items()
            ),
        )
        for key, when, facts in rules:
            yield from ((f"{key}.when", fault) for fault in condition_faults(self, facts, when))

    def _id_faults(self) -> Faults:
        fighter_keys = [name.replace("_", "-") for name in Fighter.__annotations__]
        for table, taken in (
            ("modifiers", ()),
            ("triggers", ()),
            ("actions", _KINDS_OF_MOVE),
            ("squares", [PLAIN_FLOOR]),
            ("combos", [key for key in fighter_keys if key not in COMBOS]),
        ):
            for key, entry in getattr(self, table).items():
                if not entry.name.strip():
                    yield f"{table}.{key}.name", "must not be empty, since the text and the commentary use it"
                if key in taken:
                    yield f"{table}.{key}", "has an id that the game already uses; choose another"

    def _combo_faults(self) -> Faults:
        for key, combo in self.combos.items():
            if not combo.size and key != SMALL_STRAIGHT:
                yield f"combos.{key}", "needs groups, run or same_suit, such as groups = [2, 2]"
        for key, fighter in self.fighters.items():
            extra = self.constants[fighter.constant].extra_cards if fighter.combos else 0
            for name in fighter.combos if self.focus_limit is not None else ():
                size, most = self.combos[name].size, self.hand_size + extra + (self.focus_limit or 0)
                if size > most and not any(status.extra_cards > 0 for status in self.statuses.values()):
                    fault = f"can never be used: it takes {size} cards, and hand and Focus hold {most}"
                    yield f"fighters.{key}.{name}", fault
