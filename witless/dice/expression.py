"""A parsed dice expression: pools of dice and a constant, added together."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from witless.words import capitalized, listed, number_text

# An exploding die adds at most this many dice, so that its odds are finite.
MAX_EXPLOSIONS = 3

# What games usually mean by these dice.
_DIGIT_DICE: dict[object, str] = {
    66: "d{10,20,30,40,50,60}+d6",
    666: "d{100,200,300,400,500,600}+d{10,20,30,40,50,60}+d6",
}

_COMPARISONS = {
    ">=": (operator.ge, "{} or more"),
    "<=": (operator.le, "{} or less"),
    ">": (operator.gt, "more than {}"),
    "<": (operator.lt, "less than {}"),
    "=": (operator.eq, "{}"),
}


class Condition(NamedTuple):
    """A test of one face, such as ">=" and 7."""

    sign: str
    number: int

    def holds(self, face: int) -> bool:
        return bool(_COMPARISONS[self.sign][0](face, self.number))

    def __str__(self) -> str:
        return _COMPARISONS[self.sign][1].format(number_text(self.number))


class Selection(NamedTuple):
    """Which dice count: it keeps, or else drops, a `number` of the highest or the lowest."""

    keeps: bool
    highest: bool
    number: int

    def __str__(self) -> str:
        end = "highest" if self.highest else "lowest"
        return f"the {end}" if self.number == 1 else f"the {end} {self.number}"


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, and what is done to them: in turn a reroll, explosions, a selection and a count."""

    count: int
    faces: tuple[int, ...]
    # A number of sides, "F" for Fudge dice, or None for faces that were listed.
    sides: int | Literal["F"] | None
    sign: int = 1
    reroll: Condition | None = None
    # With "!" an extra die is a die of its own. With "!!" it adds to the die that exploded.
    explosion: str = ""
    selection: Selection | None = None
    success: Condition | None = None

    @property
    def name(self) -> str:
        return f"{self.count}d{self.sides or '{' + ','.join(map(number_text, self.faces)) + '}'}"

    def kept_places(self, size: int) -> range:
        """Return the places of the dice that count, among `size` dice sorted from lowest to highest."""
        if self.selection is None:
            return range(size)
        keeps, highest, number = self.selection
        kept = min(number, size) if keeps else max(size - number, 0)
        return range(size - kept, size) if keeps == highest else range(kept)

    def kept(self, values: Iterable[int]) -> list[int]:
        """Return the values that count, lowest first."""
        ordered = sorted(values)
        places = self.kept_places(len(ordered))
        return ordered[places.start : places.stop]

    def score(self, value: int) -> int:
        """Return what one kept die adds to its pool: its value, or 1 for a success."""
        return int(self.success.holds(value)) if self.success else value

    def __str__(self) -> str:
        steps = [f"roll {self.name}"]
        if self.reroll:
            steps.append(f"reroll once any die that shows {self.reroll}")
        if self.explosion:
            extra = "another die" if self.explosion == "!" else "again and add"
            steps.append(f"roll {extra} on each {max(self.faces)} (up to {MAX_EXPLOSIONS} times)")
        if self.selection:
            steps.append(f"{'keep' if self.selection.keeps else 'drop'} {self.selection}")
        if self.success:
            steps.append(f"count the dice that show {self.success}")
        return listed(steps)


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...]
    constant: int = 0

    @property
    def counts_successes(self) -> bool:
        return bool(self.pools) and all(pool.success for pool in self.pools)

    @property
    def words(self) -> str:
        """Say what the expression means, so that its writer can check it."""
        parts = [f"{pool}{', to subtract' if pool.sign < 0 else ''}" for pool in self.pools]
        if not parts:
            return f"Always {number_text(self.constant)}."
        if self.constant:
            parts.append(f"{'add' if self.constant > 0 else 'subtract'} {abs(self.constant)}")
        return capitalized("; then ".join(parts)) + "."

    @property
    def warning(self) -> str:
        """Return a warning of a likely mistake, such as 2d6>=7, or d66 meant as two digits; or else ""."""
        for pool in self.pools:
            if pool.sides in _DIGIT_DICE:
                return (
                    f"A d{pool.sides} is one die of {pool.sides} sides here. "
                    f"To read dice as digits, write {_DIGIT_DICE[pool.sides]}."
                )
            if pool.success and pool.explosion != "!!" and not any(map(pool.score, pool.faces)):
                return (
                    f"No die of {pool.name} can show {pool.success}. A comparison counts single dice; "
                    "for the chance of a total, leave it out and read the odds as “at least”."
                )
        return ""
