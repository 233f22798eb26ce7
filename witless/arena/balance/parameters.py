"""The numbers of one fighter that a tuning may change, their bounds, and the rules that result."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from itertools import count
from math import ceil
from typing import Any, NamedTuple

from witless.arena.engine.figures import Kit
from witless.arena.schema import ArenaRules, Fighter
from witless.arena.schema.tuning import Term, enforced_inequalities
from witless.errors import WitlessError, shown, unknown
from witless.files import slug
from witless.rules import Rules
from witless.rules.pointbuy import BONUSES
from witless.rules.reader import same_name
from witless.rules.schema import fields_of
from witless.words import listed

_STATS = "physique", "skill", "agility", "will"
# These may start from nothing. Any other effect is never added.
_FROM_NOTHING = {
    "fighters": _STATS,
    "weapons": ("damage", "accuracy", "pierce"),
    "armor": ("value",),
    "constants": ("shield",),
}
# These decide what kind of thing it is more than how strong it is.
_LEFT_ALONE = "area", "extra_cards", "keeps", "skirmish"
# These change where the two fighters stand.
_DISTANCES = "move", "move_penalty", "short_range", "long_range", "reach", "push", "pull", "step", "withdraw"
# A change of one stat counts as 1. Another number counts this much for each step.
_GEAR_SIZE, _WOUNDS_SIZE = 0.7, 0.35


class Parameter(NamedTuple):
    """A number that may go from `low` to `high`. A change of one `step` counts as so much `size`.

    If others use the `entry` that holds it, it is `shared`, and is changed in a copy of that entry.
    """

    table: str
    entry: str
    name: str
    start: int
    low: int
    high: int
    step: int
    size: float
    shared: bool
    # Its value must be a multiple of this.
    multiple: int = 1

    @property
    def key(self) -> str:
        return f"arena.{self.table}.{self.entry}.{self.name}"

    @property
    def is_distance(self) -> bool:
        return self.name in _DISTANCES


class Change(NamedTuple):
    """One number, by its key in the tuned rules."""

    key: str
    title: str
    before: int
    after: int


class Copy(NamedTuple):
    """The fighter's own `entry` in a `table`, made from an `original` that others use."""

    table: str
    original: str
    entry: str
    name: str


class TunedRules(NamedTuple):
    rules: Rules
    changes: tuple[Change, ...]
    copies: tuple[Copy, ...]


def parameters(rules: Rules, fighter: str, locked: Iterable[str] = ()) -> list[Parameter]:
    """List a fighter's tunable numbers, less those `locked`, such as "wounds", "staff.damage" or "staff"."""
    names = {parameter: _names(rules, parameter) for parameter in _parameters(rules.arena, fighter)}
    found = list(names)
    for lock in locked:
        matching = [
            parameter for parameter, its in names.items() if slug(lock) in map(slug, (parameter.key, *its))
        ]
        if not matching:
            known = dict.fromkeys(name for its in names.values() for name in its[:2])
            raise unknown("number to lock", lock, known)
        found = [parameter for parameter in found if parameter not in matching]
    return _within_orderings(rules.arena, fighter, found)


def _within_orderings(arena: ArenaRules, fighter: str, found: list[Parameter]) -> list[Parameter]:
    """Narrow each parameter's bounds, so that any numbers within them keep `[arena.tuning]`."""
    by_key = {each.key: each for each in found}
    # What narrowed each parameter, to name in a refusal.
    causes: dict[str, dict[str, None]] = {key: {} for key in by_key}

    def is_free(term: Term) -> bool:
        return term.key in by_key and term.fighter in ("", fighter)

    for text in arena.tuning.orderings:
        for low, high, gap, _ in enforced_inequalities(arena, text):
            # Where both numbers may change, each keeps to its own side of a line between them.
            middle = (low.value + high.value - gap) // 2
            most = middle if is_free(high) else high.value - gap
            least = middle + gap if is_free(low) else low.value + gap
            if is_free(low) and most < by_key[low.key].high:
                by_key[low.key], causes[low.key][text] = by_key[low.key]._replace(high=most), None
            if is_free(high) and least > by_key[high.key].low:
                by_key[high.key], causes[high.key][text] = by_key[high.key]._replace(low=least), None
    for key, each in by_key.items():
        if each.name == "wounds" and (lot := arena.tuning.wounds_step) > 1:
            low_end, high_end = ceil(each.low / lot) * lot, each.high // lot * lot
            by_key[key] = each._replace(low=low_end, high=high_end, step=max(each.step, lot), multiple=lot)
        if by_key[key].low > by_key[key].high:
            reasons = listed([*map(shown, causes[key]), *["wounds_step"] * (by_key[key].multiple > 1)])
            raise WitlessError(f"No value of {each.entry}.{each.name} that a tuning may try keeps {reasons}.")
    return [each for each in by_key.values() if (each.low, each.high) != (each.start, each.start)]


def _names(rules: Rules, parameter: Parameter) -> tuple[str, ...]:
    """List what a lock may call a number: first by ids, and then by the name that is printed."""
    whole = f"{parameter.entry}.{parameter.name}"
    if parameter.table == "fighters":
        return parameter.name, whole
    printed = getattr(rules.arena, parameter.table)[parameter.entry].name
    return parameter.entry, whole, printed, f"{printed}.{parameter.name}"


def _parameters(arena: ArenaRules, fighter: str) -> Iterator[Parameter]:
    others = {part for other in arena.fighters if other != fighter for part in Kit(arena, other).entries()}
    common = [
        each
        for rule in (*arena.actions.values(), *arena.triggers.values())
        for each in (rule.inflicts, rule.gains)
    ]
    others |= {("statuses", status or "") for status in (arena.critical_status, arena.defend_status, *common)}
    for table, entry in dict.fromkeys(Kit(arena, fighter).entries()):
        record, shared = getattr(arena, table)[entry], (table, entry) in others
        # Signatures are left alone, and a second "Stunned" with other numbers would only confuse the table.
        if table in ("modifiers", "triggers") or (shared and table == "statuses"):
            continue
        for name in (field.name for field in fields(record) if field.name not in _LEFT_ALONE):
            value = getattr(record, name)
            if type(value) is int and (value or name in _FROM_NOTHING.get(table, ())):
                low, high, step, size = _bounds(table, record, name)
                if bounds := fields_of(record.__class__)[name].bounds:
                    low, high = max(low, int(bounds.low)), min(high, int(bounds.high))
                if (low, high) != (value, value):
                    yield Parameter(table, entry, name, value, low, high, step, size, shared)


def _bounds(table: str, record: Any, name: str) -> tuple[int, int, int, float]:
    """Return the least and the most that a number may be, its step, and the size of that step."""
    value = getattr(record, name)
    if name in _STATS:
        return BONUSES[0], BONUSES[-1], 1, 1.0
    if name == "wounds":
        return min(30, (value + 1) // 2), max(120, 2 * value), max(1, value // 12), _WOUNDS_SIZE
    if name == "move" and table == "fighters":
        return min(value, 3), max(value, 8), 1, 1.0
    if name in ("short_range", "long_range", "reach"):
        return *_range_bounds(record, name), 1, _GEAR_SIZE
    if name == "shield":
        return 0, value + 2, 1, 2 * _GEAR_SIZE
    if table in ("weapons", "armor"):
        return min(value - 3, 3), value + 3, 1, _GEAR_SIZE
    # It keeps its sign, and stays between a third and twice its size, or so.
    least, most = max(1, abs(value) // 3), max(abs(value) + 3, 2 * abs(value))
    step = max(1, abs(value) // 3)
    return (least, most, step, _GEAR_SIZE) if value > 0 else (-most, -least, step, _GEAR_SIZE)


def _range_bounds(record: Any, name: str) -> tuple[int, int]:
    """Return the bounds of a range. Melee stays melee, and a short range never passes the long one."""
    value = getattr(record, name)
    if value == 1 or getattr(record, "kind", "") == "melee":
        return value, value
    low, high = max(2, value - 2), value + 2
    if name == "reach" or not record.long_range:
        return low, high
    middle = (record.short_range + record.long_range + 1) // 2
    return (low, min(high, middle)) if name == "short_range" else (max(low, middle), high)


def with_numbers(rules: Rules, fighter: str, numbers: Mapping[Parameter, int]) -> TunedRules:
    """Return the rules with these numbers. The fighter gets its own copy of any shared gear that changes."""
    moved = {parameter: number for parameter, number in numbers.items() if number != parameter.start}
    shared = dict.fromkeys((parameter.table, parameter.entry) for parameter in moved if parameter.shared)
    copies = {part: _copy(rules.arena, fighter, *part) for part in shared}
    if copies:
        rules = rules.changed(changes_for_copies(rules, fighter, copies.values()))
    changes = []
    for parameter, number in moved.items():
        entry = copies[parameter.table, parameter.entry].entry if parameter.shared else parameter.entry
        words, owner = parameter.name.replace("_", " "), getattr(rules.arena, parameter.table)[entry].name
        title = words.capitalize() if parameter.table == "fighters" else f"{owner}: {words}"
        changes.append(Change(parameter._replace(entry=entry).key, title, parameter.start, number))
    rules = rules.changed({change.key: change.after for change in changes})
    return TunedRules(rules, tuple(changes), tuple(copies.values()))


def _copy(arena: ArenaRules, fighter: str, table: str, original: str) -> Copy:
    entries = getattr(arena, table)
    taken, stem = set(map(same_name, entries)), f"{fighter}-{original}"
    number = next(n for n in count(1) if same_name(stem + f"-{n}" * (n > 1)) not in taken)
    name = f"{arena.fighters[fighter].name}'s {entries[original].name}"
    return Copy(table, original, stem + f"-{number}" * (number > 1), name + f" {number}" * (number > 1))


def changes_for_copies(rules: Rules, fighter: str, copies: Iterable[Copy]) -> dict[str, Any]:
    """Return the changes, by key, that add these copies to the rules and put them in the fighter's hands."""
    changes: dict[str, Any] = {}
    for copy in copies:
        original = getattr(rules.arena, copy.table)[copy.original]
        changes[f"arena.{copy.table}.{copy.entry}"] = replace(original, name=copy.name)
        for combo, ability in rules.arena.fighters[fighter].combos.items():
            if (copy.table, copy.original) == ("abilities", ability):
                changes[f"arena.fighters.{fighter}.{combo}"] = copy.entry
        for name, shape in fields_of(Fighter).items():
            ref, held = (shape.inner or shape).ref, getattr(rules.arena.fighters[fighter], name)
            if ref and ref.table == f"arena.{copy.table}":
                key = f"arena.fighters.{fighter}.{name}"
                if held == copy.original:
                    changes[key] = copy.entry
                elif isinstance(held, tuple) and copy.original in held:
                    changes[key] = tuple(
                        copy.entry if e == copy.original else e for e in changes.get(key, held)
                    )
    return changes
