"""The numbers that belong to one fighter alone, and how far each may be turned."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import NamedTuple

from witless.arena.engine.figures import Kit
from witless.errors import unknown
from witless.files import slug
from witless.rules import Rules
from witless.rules.arena import ArenaRules
from witless.rules.pointbuy import BONUSES

_STATS = "physique", "skill", "agility", "will"
# These may be given to a weapon that has none. Any other effect is neither added nor taken away.
_WEAPON_BONUSES = "damage", "accuracy", "pierce"
# These decide how a thing is played more than how strong it is.
_LEFT_ALONE = "area", "extra_cards", "keeps", "skirmish", "short_range", "long_range", "reach"
# A change of one stat counts as 1. Another number counts this much for each step.
_GEAR_SIZE, _WOUNDS_SIZE = 0.7, 0.4


class Dial(NamedTuple):
    """A number that may go from `low` to `high`. A change of one `step` counts as so much `size`."""

    key: str
    title: str
    start: int
    low: int
    high: int
    step: int
    size: float


def dials(rules: Rules, fighter: str, locked: Iterable[str] = ()) -> list[Dial]:
    """`locked` names numbers to leave out: "wounds", "longsword.damage", or all of "longsword"."""
    found = list(_dials(rules, fighter))
    names = {}
    for dial in found:
        _, table, entry, name = dial.key.split(".")
        names[dial] = (name,) if table == "fighters" else (entry, f"{entry}.{name}")
    for lock in locked:
        matching = [dial for dial, its in names.items() if slug(lock) in map(slug, (dial.key, *its))]
        if not matching:
            raise unknown(
                "number to lock", lock, dict.fromkeys(name for its in names.values() for name in its)
            )
        found = [dial for dial in found if dial not in matching]
    return found


def _dials(rules: Rules, fighter: str) -> Iterator[Dial]:
    arena = rules.arena
    others = {part for other in arena.fighters if other != fighter for part in _parts(arena, other)}
    others |= {("statuses", status) for status in (arena.critical_status, arena.defend_status)}
    for table, entry in (part for part in dict.fromkeys(_parts(arena, fighter)) if part not in others):
        record = getattr(arena, table)[entry]
        for name in (field.name for field in fields(record) if field.name not in _LEFT_ALONE):
            value = getattr(record, name)
            if type(value) is int and (
                value or name in _STATS or (table == "weapons" and name in _WEAPON_BONUSES)
            ):
                setting = rules.setting(f"arena.{table}.{entry}.{name}")
                low, high, step, size = _room(table, name, value)
                low, high = max(low, setting.low or 0), min(high, setting.high or 0)
                label = (
                    name.capitalize() if table == "fighters" else f"{record.name}: {name.replace('_', ' ')}"
                )
                yield Dial(setting.key, label, value, low, high, step, size)


def _room(table: str, name: str, value: int) -> tuple[int, int, int, float]:
    if name in _STATS:
        return min(value, BONUSES[0]), max(value, BONUSES[-1]), 1, 1.0
    if name == "wounds":
        return (value + 1) // 2, 2 * value, max(1, value // 12), _WOUNDS_SIZE
    if name == "move":
        return (min(value, 3), max(value, 8), 1, 1.0) if table == "fighters" else (value, value, 1, 1.0)
    if table == "weapons":
        return value - 3, value + 3, 1, _GEAR_SIZE
    # It keeps its sign, and stays between a third and twice its size, or so.
    least, most = max(1, abs(value) // 3), max(abs(value) + 3, 2 * abs(value))
    step = max(1, abs(value) // 3)
    return (least, most, step, _GEAR_SIZE) if value > 0 else (-most, -least, step, _GEAR_SIZE)


def _parts(arena: ArenaRules, fighter: str) -> Iterator[tuple[str, str | None]]:
    """The table and id of everything that a fighter uses."""
    kit = Kit(arena, fighter)
    yield from (("fighters", fighter), ("armor", kit.fighter.armor), ("constants", kit.fighter.constant))
    yield from (("weapons", weapon) for weapon in kit.fighter.weapons)
    yield from (("abilities", kit.fighter.ability(combo)) for combo in kit.abilities)
    statuses = [weapon.inflicts for weapon in kit.weapons]
    statuses += [status for ability in kit.abilities.values() for status in (ability.inflicts, ability.gains)]
    yield from (("statuses", status) for status in statuses if status)
