"""Rolls an expression die by die, and explains the result."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from witless.dice.expression import MAX_EXPLOSIONS, Expression, Pool
from witless.dice.notation import parse
from witless.words import count, number_text

# A longer sum is not written out.
_MOST_ADDENDS = 12


class Throw(NamedTuple):
    """One die on the table. `first` is the face that it showed before a reroll."""

    face: int
    first: int | None
    exploded: bool
    extra: bool


class RolledDie(NamedTuple):
    """A die as it is kept or dropped. It has several throws only if it compounded, under `!!`."""

    throws: tuple[Throw, ...]
    kept: bool = True

    @property
    def value(self) -> int:
        return sum(throw.face for throw in self.throws)


class RolledPool(NamedTuple):
    pool: Pool
    dice: tuple[RolledDie, ...]

    @property
    def kept(self) -> list[int]:
        return [die.value for die in self.dice if die.kept]

    @property
    def total(self) -> int:
        return sum(map(self.pool.score, self.kept))

    def changes(self) -> Iterator[str]:
        """Say what was rerolled, what exploded and what was dropped."""
        throws = [throw for die in self.dice for throw in die.throws]
        if rerolled := [throw.first for throw in throws if throw.first is not None]:
            yield f"Rerolled {_dice_text(rerolled)}."
        if extras := sum(throw.extra for throw in throws):
            yield f"Each {max(self.pool.faces)} explodes: {count(extras, 'more die', 'more dice')}."
        if dropped := [die.value for die in self.dice if not die.kept]:
            yield f"Dropped {_dice_text(dropped)}."

    def explain_total(self) -> str:
        """Say how the kept dice come to the total."""
        kept, total = self.kept, number_text(self.total)
        if self.pool.success:
            verb = "shows" if self.total == 1 else "show"
            return f"{total} of {count(len(kept), 'die', 'dice')} {verb} {self.pool.success}."
        if len(kept) > _MOST_ADDENDS:
            return f"{len(kept)} dice add up to {total}."
        return f"{_sum_text(kept)} = {total}." if len(kept) > 1 else f"That gives {total}."


class Roll(NamedTuple):
    expression: Expression
    pools: tuple[RolledPool, ...]

    @property
    def _addends(self) -> list[int]:
        constant = [self.expression.constant] if self.expression.constant else []
        return [*(each.pool.sign * each.total for each in self.pools), *constant]

    @property
    def total(self) -> int:
        return sum(self._addends)

    @property
    def faces(self) -> tuple[int, ...]:
        """Return the values of the dice that count, highest first."""
        return tuple(sorted((value for each in self.pools for value in each.kept), reverse=True))

    @property
    def why(self) -> str:
        """Explain the total, step by step."""
        steps = [" ".join([*each.changes(), each.explain_total()]) for each in self.pools]
        if len(steps) > 1:
            steps = [f"For {each.pool.name}: {step}" for each, step in zip(self.pools, steps, strict=True)]
        if len(self._addends) > 1:
            steps.append(f"In all, {_sum_text(self._addends)} = {number_text(self.total)}.")
        return " ".join(steps)


def _dice_text(values: list[int]) -> str:
    faces = f" ({', '.join(map(number_text, values))})" if len(values) <= _MOST_ADDENDS else ""
    return count(len(values), "die", "dice") + faces


def _sum_text(addends: list[int]) -> str:
    first, *rest = addends
    return number_text(first) + "".join(f" {'−' if each < 0 else '+'} {abs(each)}" for each in rest)


def _throws(pool: Pool, rng: Random) -> Iterator[Throw]:
    """Roll one die, and the extra dice that it earns by exploding."""
    for extras in range(MAX_EXPLOSIONS + 1):
        face, first = rng.choice(pool.faces), None
        if pool.reroll and pool.reroll.holds(face):
            face, first = rng.choice(pool.faces), face
        exploded = bool(pool.explosion) and face == max(pool.faces) and extras < MAX_EXPLOSIONS
        yield Throw(face, first, exploded, extras > 0)
        if not exploded:
            return


def _roll_pool(pool: Pool, rng: Random) -> RolledPool:
    sequences = [tuple(_throws(pool, rng)) for _ in range(pool.count)]
    groups = sequences if pool.explosion == "!!" else [(throw,) for each in sequences for throw in each]
    dice = [RolledDie(group) for group in groups]
    rising = sorted(range(len(dice)), key=lambda place: dice[place].value)
    kept = {rising[place] for place in pool.kept_places(len(dice))}
    return RolledPool(pool, tuple(die._replace(kept=place in kept) for place, die in enumerate(dice)))


def roll(expression: str | Expression, rng: Random) -> Roll:
    """Roll an expression with the generator `rng`.

    >>> roll("4d6kh3+2", Random(1)).why
    'Dropped 1 die (1). 2 + 5 + 3 = 10. In all, 10 + 2 = 12.'
    """
    expression = parse(expression)
    return Roll(expression, tuple(_roll_pool(pool, rng) for pool in expression.pools))
