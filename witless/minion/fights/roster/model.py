"""Stat blocks, and the roster that lists who fights on which side."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from witless.errors import WitlessError, check_range, shown, unknown
from witless.limits import MAX_DICE, MAX_FIGHTERS
from witless.minion.gear import armor_id, weapon_id
from witless.minion.initiative import MAX_FAST
from witless.minion.ranks import MAX_GAMBITS_PLAYED
from witless.rules import Rules
from witless.rules.minion import TOP_RANK

MAX_NAME = 120
MAX_DRAMA = 99

RANGES = {
    "count": (1, MAX_FIGHTERS),
    "combat": (0, MAX_DICE),
    "agility": (0, MAX_DICE),
    "physique": (0, MAX_DICE),
    "rank": (1, TOP_RANK),
    "gambits": (0, MAX_GAMBITS_PLAYED),
    "fast": (0, MAX_FAST),
    "drama": (0, MAX_DRAMA),
}


def check_name(label: str, text: object) -> str:
    """`text` on one line, if it can serve as a name."""
    if not isinstance(text, str) or not text.strip() or any("\ud800" <= c <= "\udfff" for c in text):
        raise WitlessError(f"{label} must be some text, not {shown(text)}.")
    if len(text) > MAX_NAME:
        raise WitlessError(f"{label} is longer than the limit of {MAX_NAME} characters.")
    return " ".join(text.split())


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """One row of a roster: `count` fighters with the same stat block. Pools include ability dice."""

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

    def __post_init__(self) -> None:
        for field in "side", "name", "weapon", "armor":
            object.__setattr__(self, field, check_name(field, getattr(self, field)))
        for field, (low, high) in RANGES.items():
            check_range(field, getattr(self, field), low, high)

    def equipped(self, rules: Rules) -> "Fighter":
        """This fighter with gear named by its ids; gear that `rules` lacks is refused."""
        return replace(self, weapon=weapon_id(self.weapon, rules), armor=armor_id(self.armor, rules))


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

    def size(self, side: str | None = None) -> int:
        """The number of fighters on one side, or on all."""
        return sum(fighter.count for fighter in self if side in (None, fighter.side))

    def side_named(self, name: str) -> str:
        side = same_side(name, self.sides)
        if side not in self.sides:
            raise unknown("side", name, self.sides)
        return side

    def members(self, side: str) -> list[Fighter]:
        """A side's stat blocks in listed order, once for each fighter."""
        return [fighter for fighter in self if fighter.side == side for _ in range(fighter.count)]

    def with_row(self, row: int, *fighters: Fighter) -> "Roster":
        """This roster with `fighters` in place of the row at that index."""
        return Roster((*self.fighters[:row], *fighters, *self.fighters[row + 1 :]))


def same_side(side: str, known: Iterable[str]) -> str:
    """A side's name as it was first spelt: letter case, hyphens or a full stop never make a new side."""
    wanted = _plain(side)
    return next((name for name in known if name == side or _plain(name) == wanted), side)


def _plain(name: str) -> str:
    return re.sub(r"\b[-_ ]\b", " ", unicodedata.normalize("NFKC", name).casefold().rstrip("."))


def check_headcount(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise WitlessError(f"That makes {fighters:,} fighters; the limit is {MAX_FIGHTERS} a roster.")
