"""Initiative: rolling the turn order, and the chance to go first."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from witless.errors import WitlessError, check_range, unknown
from witless.limits import MAX_FIGHTERS
from witless.minion.dice import SIDES, roll_faces
from witless.minion.schema import MAX_FAST
from witless.rules import Rules

__all__ = ["first_chance", "initiative_bonus"]


class Initiative(NamedTuple):
    """A place in the order: the first die, then one for each roll-off."""

    name: str
    bonus: int
    faces: tuple[int, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each die plus the bonus. The higher tuple goes first."""
        return tuple(face + self.bonus for face in self.faces)


def initiative_bonus(fast: int, rules: Rules) -> int:
    """Return what this many fast abilities add to an initiative roll."""
    check_range("fast", fast, 0, MAX_FAST)
    return fast * rules.minion.fast_bonus


def roll_initiative(
    entrants: Mapping[str, int],
    rules: Rules,
    rng: Random,
    *,
    faces: Mapping[str, int] | None = None,
) -> tuple[Initiative, ...]:
    """Roll a scene's turn order, first to last, from each entrant's number of fast abilities.

    A group is one entrant. `faces` gives first rolls made with real dice.
    """
    check_range("The number of entrants", len(entrants), 0, MAX_FIGHTERS)
    typed = faces or {}
    for name in typed:
        if name not in entrants:
            raise unknown("entrant", name, entrants)
    places = [_enter(name, fast, rules, rng, typed.get(name)) for name, fast in entrants.items()]
    return _sort_ties(places, rng)


def join_initiative(
    order: Sequence[Initiative],
    name: str,
    fast: int,
    rules: Rules,
    rng: Random,
    *,
    face: int | None = None,
) -> tuple[Initiative, ...]:
    """Add a latecomer to the order. The others keep their order among themselves."""
    if any(place.name == name for place in order):
        raise WitlessError(f"{name!r} is already in the initiative order.")
    return _sort_ties([*order, _enter(name, fast, rules, rng, face)], rng)


def first_chance(fast: int, other_fast: int, rules: Rules) -> Fraction:
    """Return the exact chance to go before one other entrant, roll-offs included.

    >>> first_chance(1, 0, rules)
    Fraction(55, 91)
    """
    lead = initiative_bonus(fast, rules) - initiative_bonus(other_fast, rules)
    margins = [mine + lead - theirs for mine in range(SIDES) for theirs in range(SIDES)]
    return Fraction(sum(margin > 0 for margin in margins), len(margins) - margins.count(0))


def _enter(name: str, fast: int, rules: Rules, rng: Random, face: int | None) -> Initiative:
    if face is not None:
        check_range("Each die of the initiative roll", face, 1, SIDES)
    return Initiative(name, initiative_bonus(fast, rules), (face,) if face else roll_faces(1, rng))


def _sort_ties(places: list[Initiative], rng: Random, roll: int = 0) -> tuple[Initiative, ...]:
    """Sort entrants who are tied so far by their die number `roll`, rolling it for any who lack it."""
    if len(places) <= 1:
        return tuple(places)
    level: dict[int, list[Initiative]] = {}
    for place in places:
        more = roll_faces(int(len(place.faces) == roll), rng)
        rolled = place._replace(faces=place.faces + more)
        level.setdefault(rolled.totals[roll], []).append(rolled)
    totals = sorted(level, reverse=True)
    return tuple(place for total in totals for place in _sort_ties(level[total], rng, roll + 1))
