"""Follows the `[renamed]` table of a book's rules file, so that a rule's old key still finds it."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from witless.errors import shown
from witless.limits import MAX_KEY_PARTS, MAX_RENAMES
from witless.rules.reader import Fault, match, same_name

# Each old dotted key, with the key that took its place. That may have been renamed in its turn.
Renames = Mapping[str, str]


def dotted(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each value of a TOML table by its dotted key, whether or not that was typed in quotes."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{below}", each) for below, each in dotted(value))
        else:
            yield key, value


def _parts(key: str) -> list[str]:
    return [same_name(part) for part in key.split(".")]


def _is_within(key: str, table: str) -> bool:
    return _parts(key)[: table.count(".") + 1] == _parts(table)


def read_renames(raw: object, faults: list[Fault]) -> dict[str, str]:
    """Read a `[renamed]` table, and add what is wrong with it to `faults`."""
    pairs = list(dotted(raw)) if isinstance(raw, Mapping) else None
    if pairs is None or len(pairs) > MAX_RENAMES:
        advice = f'must be a table of at most {MAX_RENAMES} lines such as "chase.old" = "chase.new".'
        faults.append(Fault(("renamed",), advice))
        return {}
    for old, new in pairs:
        if (
            not isinstance(new, str)
            or _is_within(new, old)
            or max(map(len, (_parts(old), _parts(new)))) > MAX_KEY_PARTS
        ):
            faults.append(Fault(("renamed", old), f"must give the rule's new key, not {shown(new)}."))
    return {} if faults else dict(pairs)


def _follow_renames(key: str, steps: list[tuple[str, str]]) -> list[str]:
    """List the keys that `key` becomes, one step at a time. The longest matching key goes first."""
    steps, keys = sorted(steps, key=lambda step: -step[0].count(".")), [key]
    while step := next((step for step in steps if _is_within(keys[-1], step[0])), None):
        steps.remove(step)
        keys.append(".".join([step[1], *keys[-1].split(".")[step[0].count(".") + 1 :]]))
    return keys


def new_key(key: str, renames: Renames) -> str:
    """Return what the rule at `key` is called now.

    >>> new_key("chase.mounts.horse", {"chase.mounts": "chase.rides", "chase": "pursuit"})
    'pursuit.rides.horse'
    """
    return _follow_renames(key, list(renames.items()))[-1]


def former_keys(key: str, renames: Renames) -> list[str]:
    """List what the rule at `key` has been called before, ending with its first key."""
    return _follow_renames(key, [(new, old) for old, new in renames.items()])[1:]


def new_ids(name: str, renames: Renames) -> list[str]:
    """List what a dotted key, or the id of an entry in any table, may have become."""
    olds = [name] if "." in name else [old for old in renames if _parts(old)[-1] == same_name(name)]
    return [
        new_key(old, renames) if "." in name else new_key(old, renames).rpartition(".")[2] for old in olds
    ]


def _parent_table(data: dict[str, Any], key: str, *, create: bool = False) -> dict[str, Any] | None:
    """Return the table of a file's data in which `key` belongs. A declared table holds its `rows` apart."""
    table: Any = data
    for depth, part in enumerate(key.split(".")[:-1]):
        name = match(part, table) or part
        table = table.setdefault(name, {}) if create else table.get(name)
        if not isinstance(table, dict):
            return None
        if depth == 1 and isinstance(table.get("rows"), dict):
            table = table["rows"]
    found: dict[str, Any] = table
    return found


def _move(data: dict[str, Any], old: str, new: str) -> bool:
    """Move a value to another key, and return whether there was one. The new key's own value wins."""
    source = _parent_table(data, old)
    name = source and match(old.rpartition(".")[2], source)
    if not (source and name) or (target := _parent_table(data, new, create=True)) is None:
        return False
    value, last = source.pop(name), new.rpartition(".")[2]
    given = target.setdefault(match(last, target) or last, value)
    if isinstance(given, dict) and isinstance(value, dict):
        given.update({key: each for key, each in value.items() if not match(key, given)})
    if not source and "." in old and (above := _parent_table(data, parent := old.rpartition(".")[0])):
        # The emptied table may itself be gone from the book.
        name = match(parent.rpartition(".")[2], above)
        if name and not above[name]:
            del above[name]
    return True


def with_new_keys(data: Mapping[str, Any], renames: Renames) -> dict[str, Any]:
    """Return the data of a rules file with each renamed rule under its new key.

    A file that declares a rename was written after it, so that rename moves nothing in it.
    """
    moved = deepcopy(dict(data))
    declared = read_renames(moved.get(match("renamed", moved) or "", {}), [])
    waiting = sorted((old for old in renames if old not in declared), key=lambda old: -old.count("."))
    while old := next((old for old in waiting if _move(moved, old, renames[old])), None):
        waiting.remove(old)
    notes = moved.get(match("note", moved) or "")
    for note in notes if isinstance(notes, list) else ():
        if isinstance(note, dict) and isinstance(note.get("key"), str):
            note["key"] = new_key(note["key"], renames)
    return moved
