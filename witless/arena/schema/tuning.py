"""What a tuning must respect: orderings between numbers, such as "wizard.wounds < others"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Annotated, NamedTuple

from witless.errors import WitlessError, shown, unknown
from witless.files import slug
from witless.rules.games import data_files
from witless.rules.schema import Range

if TYPE_CHECKING:
    from witless.arena.schema import ArenaRules

OTHERS = "others"
_TABLES = "fighters", "weapons", "armor", "abilities", "constants", "statuses"


@dataclass(frozen=True, kw_only=True)
class TuningRules:
    """Everything under `[arena.tuning]`. A tuned fighter's Wounds are a multiple of `wounds_step`."""

    orderings: tuple[str, ...] = ()
    wounds_step: Annotated[int, Range(1, 20)] = 1


class Term(NamedTuple):
    """One side of an ordering: its value now, its key in the rules, and the fighter that it was named by."""

    value: int
    key: str = ""
    fighter: str = ""


class Inequality(NamedTuple):
    """`high` must exceed `low` by at least `gap`. `text` is the ordering that says so."""

    low: Term
    high: Term
    gap: int
    text: str

    @property
    def holds(self) -> bool:
        return self.high.value - self.low.value >= self.gap


def inequalities(arena: ArenaRules, ordering: str) -> Iterator[Inequality]:
    """Yield each pair of numbers that an ordering compares. One of our fighters who is removed is skipped.

    >>> from witless import load_rules
    >>> [each.holds for each in inequalities(load_rules().arena, "plate.value > leather.value >= 99")]
    [True, False]
    """
    parts = [part.strip() for part in re.split(r"(<=|>=|<|>)", ordering)]
    names, signs = parts[::2], parts[1::2]
    if not signs or not all(names):
        raise WitlessError(f'{shown(ordering)} is not an ordering, such as "wizard.wounds < others".')
    # `others` stands for the same number of each fighter whom the ordering does not name.
    named = [name.partition(".") for name in names if _is_fighter(arena, slug(name.partition(".")[0]))]
    if OTHERS in names and not named:
        raise WitlessError(f"{shown(ordering)} compares others with no fighter.")
    rest = [
        f"{key}.{named[0][2]}" for key in arena.fighters if named and key not in (slug(n[0]) for n in named)
    ]
    sides = [
        [term for each in (rest if name == OTHERS else [name]) for term in _terms(arena, each)]
        for name in names
    ]
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        for low, high in product(*((left, right) if sign[0] == "<" else (right, left))):
            yield Inequality(low, high, int("=" not in sign), ordering)


def enforced_inequalities(arena: ArenaRules, ordering: str) -> Iterator[Inequality]:
    """Yield the inequalities that a tuning must keep.

    Skip a built-in ordering that the current numbers already break.
    """
    stated = ordering in _user_orderings(arena)
    return (each for each in inequalities(arena, ordering) if stated or each.holds)


def _user_orderings(arena: ArenaRules) -> tuple[str, ...]:
    """Return the orderings that were added after the built-in list, or that replaced it."""
    tables = (file["arena"].get("tuning", {}) for file in data_files("arena"))
    built_in = tuple(text for each in tables for text in each.get("orderings", ()))
    orderings = arena.tuning.orderings
    return orderings[len(built_in) :] if orderings[: len(built_in)] == built_in else orderings


def broken_orderings(arena: ArenaRules) -> list[str]:
    """List the orderings under `[arena.tuning]` that are enforced, and that the rules do not keep."""
    texts = dict.fromkeys(arena.tuning.orderings)
    return [text for text in texts if not all(each.holds for each in enforced_inequalities(arena, text))]


def ordering_faults(arena: ArenaRules) -> Iterator[tuple[str, str]]:
    for ordering in arena.tuning.orderings:
        try:
            list(inequalities(arena, ordering))
        except WitlessError as error:
            yield "tuning.orderings", str(error)


def _is_fighter(arena: ArenaRules, key: str) -> bool:
    return key in arena.fighters or any(
        key in file["arena"].get("fighters", ()) for file in data_files("arena")
    )


def _terms(arena: ArenaRules, name: str) -> list[Term]:
    """Look up a whole number, or `ID.NUMBER`. A fighter's `armor` is the value of the armor that it wears."""
    if re.fullmatch(r"[+-]?[0-9]{1,6}", name):
        return [Term(int(name))]
    entry, _, field = name.partition(".")
    entry, field = slug(entry), slug(field).replace("-", "_")
    table = next((table for table in _TABLES if entry in getattr(arena, table)), None)
    if table is None and _is_fighter(arena, entry):
        return []
    if table is None:
        raise unknown("fighter or gear", entry, [key for each in _TABLES for key in getattr(arena, each)])
    record, fighter = getattr(arena, table)[entry], entry * (table == "fighters")
    if fighter and field == "armor":
        return [Term(arena.armor[record.armor].value, f"arena.armor.{record.armor}.value", fighter)]
    numbers = [key for key, value in vars(record).items() if type(value) is int]
    if field not in numbers:
        raise unknown(f"number of {entry}", field, numbers)
    return [Term(getattr(record, field), f"arena.{table}.{entry}.{field}", fighter)]
