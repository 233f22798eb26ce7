"""Reads a snapshot of a game's rules as it was written, though the game's defaults have since gained more."""

from collections.abc import Iterator, Mapping
from typing import Any

from witless.rules.reader import Key, match, references
from witless.rules.schema import Shape, defaults_of, fields_of, parts_of, plain, shape_below


def without_later_defaults(game: str, snapshot: Any, defaults: Any) -> Any:
    """Return the snapshot with every key and entry added to the `defaults` since it was taken switched off.

    An optional key that it lacks takes the schema's default. A removable entry that it lacks is removed,
    unless a part that keeps its default names that entry.
    """
    if not isinstance(snapshot, Mapping):
        return snapshot
    shape, removed = Shape("record", record=type(defaults)), list[tuple[Key, dict[str, Any]]]()
    data = _completed(shape, snapshot, defaults, (game,), removed)
    if removed:
        named = {
            (*table.split("."), name)
            for user, name, table in references(shape, defaults, ())
            if not _sets_key(data, user)
        }
        for key, table in removed:
            if key in named:
                del table[key[-1]]
    return data


def _completed(
    shape: Shape, stored: Mapping[str, Any], default: Any, key: Key, removed: list[tuple[Key, dict[str, Any]]]
) -> dict[str, Any]:
    """Complete one record or table. Append each entry that is switched off to `removed`, with its table."""
    data = dict(stored) | dict(_blanks(shape, stored, default))
    for name, part in (parts_of(default) or {}).items():
        below = shape_below(shape, name)
        if isinstance(data.get(name), Mapping) and below.kind in ("record", "table") and part is not None:
            data[name] = _completed(below, data[name], part, (*key, name), removed)
        elif shape.removable and name not in data and not match(name, data):
            data[name] = "none"
            removed.append(((*key, name), data))
    return data


def _blanks(shape: Shape, stored: Mapping[str, Any], default: Any) -> Iterator[tuple[str, Any]]:
    """Yield the blank value of each optional key that `default` sets and the `stored` record lacks."""
    if shape.kind != "record":
        return
    fields, optional = fields_of(shape.record), defaults_of(shape.record)
    for name, value in (parts_of(default) or {}).items():
        if name in stored or (name in fields and value == optional.get(name, value)) or match(name, stored):
            continue
        if name not in fields:
            yield name, "none"
        elif fields[name].kind != "record" or optional[name] is None:
            yield name, plain(optional[name])


def _sets_key(data: Any, key: Key) -> bool:
    """Tell whether `data` gives the value at `key`, or replaces something that contains it."""
    if not key or not isinstance(data, Mapping):
        return True
    return key[0] in data and _sets_key(data[key[0]], key[1:])
