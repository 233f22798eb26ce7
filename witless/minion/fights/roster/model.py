"""Stat blocks, and the roster that lists who fights on which side."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any

from witless.errors import WitlessError, check_range, shown, unknown
from witless.files.records import has_type
from witless.limits import MAX_DICE, MAX_FIGHTERS
from witless.minion.abilities import ability_dice, known_abilities, used_with
from witless.minion.dice import die_for_tests
from witless.minion.gear import armor_id, find_weapon, weapon_id
from witless.minion.invented.modifiers import extra_test_dice
from witless.minion.ranks import MAX_GAMBITS_PLAYED
from witless.minion.schema import MAX_DRAMA, MAX_FAST, MAX_NAME, TOP_RANK
from witless.rules import Rules

MAX_NOTE = 32_767  # all that a spreadsheet's cell can hold
MAX_WOUNDS_TAKEN = 999
MAX_DAMAGE_DICE = 50

OPTIONAL_POOLS = ("social", "willpower", "smarts")
# A side with one of these names is the players', unless the roster marks another.
PLAYERS_NAMES = ("minions", "crew", "players")
LISTS = ("abilities", "powers_off", "other_weapons")
RANGES = {
    "count": (1, MAX_FIGHTERS),
    "combat": (0, MAX_DICE),
    "agility": (0, MAX_DICE),
    "physique": (0, MAX_DICE),
    "rank": (1, TOP_RANK),
    "gambits": (0, MAX_GAMBITS_PLAYED),
    "fast": (0, MAX_FAST),
    "drama": (0, MAX_DRAMA),
    "wounds_taken": (0, MAX_WOUNDS_TAKEN),
    "damage_dice": (0, MAX_DAMAGE_DICE),
    **dict.fromkeys(OPTIONAL_POOLS, (0, MAX_DICE)),
}


def check_name(label: str, text: object) -> str:
    """Return `text` on one line, or refuse it if it cannot serve as a name."""
    if not isinstance(text, str) or not text.strip() or not has_type(str(text), str):
        raise WitlessError(f"{label} must be some text, not {shown(text)}.")
    if len(text) > MAX_NAME:
        raise WitlessError(f"{label} is longer than the limit of {MAX_NAME} characters.")
    return " ".join(text.split())


def check_note(label: str, text: object) -> str:
    """Return `text`, which may be empty or have several lines, or refuse it if it is too long."""
    if not isinstance(text, str) or not has_type(str(text), str):
        raise WitlessError(f"{label} must be text, not {shown(text)}.")
    if len(text) > MAX_NOTE:
        raise WitlessError(f"{label} is longer than the limit of {MAX_NOTE:,} characters.")
    return text


def names_in(label: str, given: object) -> tuple[str, ...]:
    """Split a list of names, or text with commas, semicolons or line breaks between them."""
    parts = re.split(r"[,;\n]", given) if isinstance(given, str) else given
    if not isinstance(parts, list | tuple):
        raise WitlessError(f"{label} must be a list of names, not {shown(given)}.")
    names = [" ".join(check_note(f"Each of {label}", part).split()) for part in parts]
    check_note(label, "".join(names))
    return tuple(dict.fromkeys(filter(None, names)))


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """One row of a roster: `count` fighters with the same stat block.

    `abilities` are named as typed, and each adds to the pools only what its entry in the rules says.
    `powers_off` names those that gambits have switched off. `damage_dice` are added to every hit.
    `players_side` marks this row's whole side as the one that the players are on.
    `own_columns` keeps a sheet's other cells, as (heading, text), so that they can be written back.
    """

    side: str
    name: str
    count: int = 1
    combat: int
    agility: int
    physique: int
    weapon: str
    armor: str
    rank: int = 1
    gambits: int = 0
    fast: int = 0
    drama: int = 0
    wounds_taken: int = 0
    damage_dice: int = 0
    abilities: tuple[str, ...] = ()
    powers_off: tuple[str, ...] = ()
    other_weapons: tuple[str, ...] = ()
    social: int | None = None
    willpower: int | None = None
    smarts: int | None = None
    players_side: bool = False
    notes: str = field(default="", compare=False)
    own_columns: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for name in "side", "name", "weapon", "armor":
            object.__setattr__(self, name, check_name(name, getattr(self, name)))
        for name, (low, high) in RANGES.items():
            if getattr(self, name) is not None or name not in OPTIONAL_POOLS:
                check_range(name, getattr(self, name), low, high)
        for name in LISTS:
            if getattr(self, name) != ():
                object.__setattr__(self, name, names_in(name, getattr(self, name)))
        if not isinstance(self.players_side, bool):
            raise WitlessError(f"players_side must be true or false, not {shown(self.players_side)}.")
        check_note("notes", self.notes)
        if self.own_columns != ():
            object.__setattr__(self, "own_columns", _cells(self.own_columns))

    @property
    def weapons(self) -> tuple[str, ...]:
        """Everything carried. The first is the one used unless the GM picks another."""
        return tuple(dict.fromkeys((self.weapon, *self.other_weapons)))

    def equipped(self, rules: Rules) -> "Fighter":
        """Return this fighter with gear named by its ids. Refuse unknown gear, and too large a pool."""
        self.check_pools(rules)
        return replace(
            self,
            weapon=weapon_id(self.weapon, rules),
            other_weapons=tuple(weapon_id(each, rules) for each in self.other_weapons),
            armor=armor_id(self.armor, rules),
        )

    def check_pools(self, rules: Rules) -> None:
        """Refuse a fighter whose abilities or weapons take a pool past the limit."""
        held, game = known_abilities(self.abilities, rules), rules.minion
        pools = {
            "Parry": self.combat + ability_dice(held, "parry", rules),
            "Dodge": self.agility + ability_dice(held, "dodge", rules),
            "running away": self.agility + extra_test_dice(held, "agility", True, game),
        }
        for name in "combat", "physique", *OPTIONAL_POOLS:
            dice = (getattr(self, name) or 0) + extra_test_dice(held, name, False, game)
            pools[f"{name.capitalize()} tests"] = dice
        die_for_tests(game).check_pool(f"Physique ({self.name})", pools["Physique tests"])
        for key in self.weapons:
            weapon, used = find_weapon(key, rules), used_with(key, held, rules)
            attack = self.combat + sum(each.dice_on("attack") for each in used)
            damage = weapon.dice + self.damage_dice + sum(each.damage_dice for each in used)
            pools |= {f"an attack with {weapon.name}": attack, f"the damage of {weapon.name}": damage}
        roll, dice = max(pools.items(), key=lambda pool: pool[1])
        if dice > MAX_DICE:
            raise WitlessError(
                f"{self.name} would roll {dice} dice for {roll}, abilities included; "
                f"the limit is {MAX_DICE} a pool."
            )

    def to_data(self) -> dict[str, Any]:
        """Return the fields that differ from their defaults, as JSON would hold them.

        `Fighter(**data)` reads it.
        """
        data = {name: value for name, value in vars(self).items() if value != _DEFAULTS.get(name, MISSING)}
        lists: dict[str, Any] = {name: list(data[name]) for name in LISTS if name in data}
        if self.own_columns:
            lists["own_columns"] = [list(cell) for cell in self.own_columns]
        return data | lists


_DEFAULTS = {each.name: each.default for each in fields(Fighter)}


def _cells(given: object) -> tuple[tuple[str, str], ...]:
    if isinstance(given, list | tuple):
        cells: Any = tuple(tuple(cell) if isinstance(cell, list) else cell for cell in given)
        if has_type(cells, tuple[tuple[str, str], ...]):
            return tuple(cells)
    raise WitlessError(f"own_columns must be pairs of a heading and its text, not {shown(given)}.")


@dataclass(frozen=True, init=False)
class Roster:
    """Fighters on two or more sides, in the order in which they act and are attacked."""

    fighters: tuple[Fighter, ...]

    def __init__(self, fighters: Iterable[Fighter]) -> None:
        listed: list[Fighter] = []
        for fighter in fighters:
            side = same_side(fighter.side, dict.fromkeys(other.side for other in listed))
            listed.append(fighter if side == fighter.side else replace(fighter, side=side))
        object.__setattr__(self, "fighters", tuple(listed))
        check_headcount(self.size())
        if len(self.sides) < 2:
            found = f"everyone is on the side {shown(self.sides[0])}" if listed else "there are no fighters"
            raise WitlessError(f"A fight needs at least two sides, but {found}.")

    def __iter__(self) -> Iterator[Fighter]:
        return iter(self.fighters)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fighter.side for fighter in self))

    @property
    def players(self) -> str | None:
        """The players' side, or None if the roster does not say which that is."""
        return players_side(self.fighters)

    def with_players(self, side: str) -> "Roster":
        """Return this roster with `side` marked as the players'."""
        return Roster(mark_players(self.fighters, side_named(side, self.sides)))

    def size(self, side: str | None = None) -> int:
        """Return the number of fighters on one side, or on all."""
        return sum(fighter.count for fighter in self if side in (None, fighter.side))

    def with_row(self, row: int, *fighters: Fighter) -> "Roster":
        """Return this roster with `fighters` in place of the row at that index."""
        return Roster((*self.fighters[:row], *fighters, *self.fighters[row + 1 :]))


def sides_of(rows: Iterable[Fighter]) -> list[str]:
    """Return the sides in listed order, each as it was first spelt."""
    sides: list[str] = []
    for name in dict.fromkeys(row.side for row in rows):
        if same_side(name, sides) not in sides:
            sides.append(name)
    return sides


def marked_sides(rows: Sequence[Fighter]) -> list[str]:
    """Return the sides that have a row marked as the players'."""
    return [side for side in sides_of(rows) if any(row.players_side and is_on(row, side) for row in rows)]


def players_side(rows: Sequence[Fighter]) -> str | None:
    """Return the one side that is marked as the players', or else the one that is named so; or None."""
    found = marked_sides(rows) or [side for side in sides_of(rows) if _normalized(side) in PLAYERS_NAMES]
    return found[0] if len(found) == 1 else None


def mark_players(rows: Iterable[Fighter], side: str | None) -> list[Fighter]:
    """Return the rows with those on `side`, and no others, marked as the players'."""
    marks = ((row, side is not None and is_on(row, side)) for row in rows)
    return [row if row.players_side == mark else replace(row, players_side=mark) for row, mark in marks]


def is_on(row: Fighter, side: str) -> bool:
    return same_side(row.side, [side]) == side


def same_side(side: str, known: Iterable[str]) -> str:
    """Return a side's name as `known` spells it, ignoring letter case, hyphens and a full stop."""
    wanted = _normalized(side)
    return next((name for name in known if name == side or _normalized(name) == wanted), side)


def side_named(name: str, sides: Sequence[str]) -> str:
    """Return the one of `sides` that `name` means."""
    side = same_side(name, sides)
    if side not in sides:
        raise unknown("side", name, sides)
    return side


def _normalized(name: str) -> str:
    return re.sub(r"\b[-_ ]\b", " ", unicodedata.normalize("NFKC", name).casefold().rstrip("."))


def check_headcount(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise WitlessError(f"That makes {fighters:,} fighters; the limit is {MAX_FIGHTERS} a roster.")
