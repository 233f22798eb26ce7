"""Turns the data of a rules file into rule objects, gathering every fault on the way."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

from witless.errors import FileError, WitlessError, shown, suggestion
from witless.files import slug
from witless.rules.schema import (
    Layout,
    Shape,
    Table,
    children_of,
    defaults_of,
    fields_of,
    open_field,
    shape_below,
)

Key = tuple[str, ...]

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"([+-]?[0-9]{1,18}(?:\.[0-9]{1,18})?)\s*\+?")
_BROKEN: Any = object()  # a value that has a fault
_NEW: Any = object()  # the base of a value that the rules do not have yet
_PLACEHOLDERS = {"text": "", "number": 0}


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong in a file's data, at `key`."""

    key: Key
    message: str

    def __str__(self) -> str:
        return f"{'.'.join(self.key)}: {self.message}"


class Faults(FileError):
    """Raised for data with faults. `faults_by_line` gives each the line that it has in a file."""

    def __init__(self, *found: Fault) -> None:
        super().__init__(map(str, found))
        self.found = found


def raise_faults(faults: Iterable[Fault]) -> None:
    """Raise these faults together, if there are any."""
    if found := tuple(faults):
        raise Faults(*found)


@lru_cache(maxsize=4096)
def same_name(text: str) -> str:
    """Normalize a key for comparison: ignore letter case, separators and British spellings."""
    return slug(text).replace("armour", "armor").replace("defence", "defense").replace("-", "")


def match(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that `name` spells. An exact one comes first, since "1-2" is not "12"."""
    names, wanted = list(known), same_name(name)
    return name if name in names else next((each for each in names if same_name(each) == wanted), None)


def as_switch(raw: object) -> bool | None:
    """Parse true, yes, on or their opposites. Anything else gives `None`."""
    return _SWITCHES.get(str(raw).strip().lower())


def as_number(raw: object) -> int | float | None:
    """Parse a number, even one in quotes or written as `7+`. It is a float only if it has a decimal point."""
    if isinstance(raw, str) and (found := _NUMBER.fullmatch(raw.strip().replace("−", "-"))):
        return float(found[1]) if "." in found[1] else int(found[1])
    return raw if isinstance(raw, int | float) and not isinstance(raw, bool) else None


def _is_removal(raw: object) -> bool:
    """Return whether a table's entry is given as `"none"` or as `{ removed = true }`."""
    if isinstance(raw, Mapping):
        return any(slug(key) in ("remove", "removed") and as_switch(value) for key, value in raw.items())
    return isinstance(raw, str) and slug(raw) == "none"


def references(shape: Shape, value: Any, key: Key) -> Iterator[tuple[Key, str, str]]:
    """Yield the key, the id and the table of every reference within a value."""
    if shape.ref and isinstance(value, str):
        yield key, value, shape.ref.table
    for name, item in children_of(value).items() if shape.kind in ("list", "table", "record") else ():
        yield from references(shape_below(shape, name), item, (*key, name))


class Reader:
    """Lays a file's data over rule objects that already exist. Read once, then look at `faults`.

    `is_default` tells whether the default rules have an entry at a dotted key. Removing such an entry again
    is no fault. `new_id(table, name)` gives the present id of an entry that may have been renamed.
    """

    def __init__(
        self,
        is_default: Callable[[str], bool] = lambda key: False,
        new_id: Callable[[str, str], str] = lambda table, name: name,
    ) -> None:
        self._new_id = new_id
        self.faults: list[Fault] = []
        self._is_default = is_default
        self._refs: list[tuple[Key, str, str]] = []
        self._open_keys: list[tuple[Key, str, Collection[str]]] = []
        self._removed: list[Key] = []
        self._tables: dict[str, list[str]] = {}
        # The new entries that could not be read, and those that were read only for their conditions.
        self._unread: list[str] = []
        self._with_placeholders: list[Key] = []

    def read(self, record: type | Layout, data: Mapping[str, Any], base: Any = None) -> Any:
        """Return `base` with the values in `data`, or a new `record` of them if there is no base."""
        shape = Shape("record", record=record)
        result = self._value(shape, data, _NEW if base is None else base, ())

        def ids(table: str) -> list[str]:
            if table in self._tables or not base:
                return self._tables.get(table, [])
            return list(reduce(getattr, table.split("."), base))

        for key, name, table in self._refs:
            if name not in ids(table):
                self._fault(key, f"{shown(name)} is not in {table}. {suggestion(name, ids(table))}")
        for key, table, fields in self._open_keys:
            if not match(key[-1], ids(table)):
                self.faults = [fault for fault in self.faults if fault.key[: len(key)] != key]
                known = [*fields, *(name.replace("-", "_") for name in ids(table))]
                self._fault(key, f"is not a known key. {suggestion(slug(key[-1]).replace('-', '_'), known)}")
        if self._removed and not self.faults:
            for user, name, table in references(shape, result, ()):
                if (key := (*table.split("."), name)) in self._removed:
                    self._fault(key, f"cannot be removed while {'.'.join(user)} names it.")
        return result

    def _fault(self, key: Key, message: str) -> Any:
        self.faults.append(Fault(key, message))
        return _BROKEN

    def _value(self, shape: Shape, raw: Any, base: Any, key: Key) -> Any:
        if shape.kind == "anything":
            return raw
        if shape.optional and (raw is None or (isinstance(raw, str) and slug(raw) == "none")):
            return None
        if shape.kind in ("record", "table"):
            if not isinstance(raw, Mapping):
                return self._fault(key, f"must be a table of keys and values, not {shown(raw)}.")
            base = _NEW if base is None else base
            if base is _NEW and (missing := self._missing(shape, raw)):
                self._fault(key, f"needs {', '.join(missing)}.")
            return (self._record if shape.kind == "record" else self._table)(shape, raw, base, key)
        if shape.kind == "list":
            return self._list(shape, raw, key)
        if shape.kind in ("number", "decimal"):
            return self._number(shape, raw, key)
        if shape.kind == "switch":
            switch = as_switch(raw)
            if switch is None:
                return self._fault(key, f"must be true or false, not {shown(raw)}.")
            return switch
        return self._text(shape, raw, key)

    def _number(self, shape: Shape, raw: Any, key: Key) -> Any:
        number = as_number(raw)
        whole = shape.kind == "number"
        low, high = (shape.bounds.low, shape.bounds.high) if shape.bounds else (-1e9, 1e9)
        if number is None or not low <= number <= high or (whole and number % 1):
            wanted = "a whole number" if whole else "a number"
            if shape.bounds:
                wanted += f" from {low:,} to {high:,}"
            also = ' or "none"' if shape.optional else ""
            return self._fault(key, f"must be {wanted}{also}, not {shown(raw)}.")
        return math.floor(number) if whole else float(number)

    def _text(self, shape: Shape, raw: Any, key: Key) -> Any:
        if shape.kind == "choice":
            choice = match(str(raw), map(str, shape.choices))
            if choice is None:
                advice = suggestion(raw, map(str, shape.choices))
                return self._fault(key, f"{shown(raw)} is not one of its choices. {advice}")
            return next(each for each in shape.choices if str(each) == choice)
        if not isinstance(raw, str):
            return self._fault(key, f"must be text in quotes, not {shown(raw)}.")
        if shape.ref is None:
            try:
                return shape.record(raw) if shape.record else raw
            except WitlessError as error:
                return self._fault(key, str(error))
        name = slug(self._new_id(shape.ref.table, slug(raw)))
        self._refs.append((key, name, shape.ref.table))
        return name

    def _list(self, shape: Shape, raw: Any, key: Key) -> Any:
        assert shape.inner is not None
        if not isinstance(raw, list | tuple):
            return self._fault(key, f"must be a list in square brackets, not {shown(raw)}.")
        if shape.length not in (None, len(raw)):
            return self._fault(key, f"must hold {shape.length} items, not {len(raw)}.")
        items = [self._value(shape.inner, item, _NEW, (*key, str(n))) for n, item in enumerate(raw, 1)]
        read = tuple(item for item in items if item is not _BROKEN)
        # Each condition stands alone, so the others can still be checked.
        return read if len(read) == len(items) or key[-1] == "when" else _BROKEN

    def _table(self, shape: Shape, raw: Mapping[str, Any], base: Any, key: Key) -> Any:
        assert shape.inner is not None
        entries = {} if base is _NEW else dict(base)
        known = {same_name(name): name for name in entries}
        given = set()
        for typed, value in raw.items():
            name = typed if typed in entries else known.setdefault(same_name(typed), slug(typed))
            if not name:
                self._fault((*key, typed), "needs a letter or a digit in its id.")
            elif name in given:
                self._fault((*key, typed), "is given twice, in two spellings. Keep one.")
            elif shape.removable and _is_removal(value):
                self._remove(entries, (*key, name))
            else:
                # An incomplete new entry is most often a misspelt old one.
                if name not in entries and (missing := self._missing(shape.inner, value)):
                    advice = suggestion(name, entries, otherwise="")
                    self._fault((*key, name), f"is new, so it needs {', '.join(missing)}. {advice}".rstrip())
                    entries[name] = self._record(shape.inner, value, _NEW, (*key, name))
                else:
                    entries[name] = self._value(shape.inner, value, entries.get(name, _NEW), (*key, name))
            given.add(name)
        self._tables[".".join(key)] = list(entries)
        unread = [name for name, entry in entries.items() if entry is _BROKEN]
        if unread and base is _NEW:
            return _BROKEN
        # The other entries stay, so that the checks between rules still see them.
        self._unread += map(shown, unread)
        return Table((name, entry) for name, entry in entries.items() if name not in unread)

    def _remove(self, entries: dict[str, Any], key: Key) -> None:
        if entries.pop(key[-1], None) is not None:
            self._removed.append(key)
        elif not self._is_default(".".join(key)):
            self._fault(
                key, f"cannot be removed, since there is no such entry. {suggestion(key[-1], entries)}"
            )

    @staticmethod
    def _missing(shape: Shape, raw: Any) -> list[str]:
        if shape.kind != "record" or not isinstance(raw, Mapping):
            return []
        optional = defaults_of(shape.record)
        return [name for name in fields_of(shape.record) if name not in optional and not match(name, raw)]

    def _given(self, record: type | Layout, raw: Mapping[str, Any], base: Any, key: Key) -> dict[str, Any]:
        """Read the keys that a file gives for a record. A value with a fault is `_BROKEN`."""
        fields = fields_of(record)
        values: dict[str, Any] = {}
        if field := open_field(record):
            further = {typed: value for typed, value in raw.items() if not match(typed, fields)}
            values[field[0]] = self._further_keys(
                field[1], further, getattr(base, field[0], Table()), key, fields
            )
            raw = {typed: value for typed, value in raw.items() if typed not in further}
        for typed, value in raw.items():
            name = typed if typed in fields else match(typed, fields)
            if name is None:
                self._fault((*key, typed), f"is not a known key. {_advice(typed, fields, key)}")
            elif name in values:
                self._fault((*key, typed), "is given twice, in two spellings. Keep one.")
            else:
                values[name] = self._value(fields[name], value, getattr(base, name, _NEW), (*key, name))
        return values

    def _further_keys(
        self, shape: Shape, raw: Mapping[str, Any], base: Table[Any], key: Key, fields: Collection[str]
    ) -> Table[Any]:
        """Read the keys that a record takes from another table. `"none"` takes one away."""
        assert shape.inner is not None and shape.keys_from is not None
        entries = dict(base)
        for typed, value in raw.items():
            name = match(typed, entries) or slug(typed)
            self._open_keys.append(((*key, typed), shape.keys_from.table, fields))
            if _is_removal(value):
                entries.pop(name, None)
            elif (read := self._value(shape.inner, value, _NEW, (*key, typed))) is not _BROKEN:
                entries[name] = read
        return Table(entries)

    def _record(self, shape: Shape, raw: Mapping[str, Any], base: Any, key: Key) -> Any:
        fields = fields_of(shape.record)
        values = {} if base is _NEW else {name: getattr(base, name) for name in fields}
        given = self._given(shape.record, raw, base, key)
        # A bad value gives way to the old one, so that the checks between fields still run.
        values |= {name: value for name, value in given.items() if value is not _BROKEN}
        if lacking := {*given, *self._missing(shape, raw)} - values.keys():
            # A new rule has no old values, so placeholders let its conditions be checked.
            needed = lacking - defaults_of(shape.record).keys()
            values |= {name: _PLACEHOLDERS.get(fields[name].kind, _BROKEN) for name in needed}
            if not isinstance(values.get("when"), tuple) or _BROKEN in values.values():
                return _BROKEN
            self._with_placeholders.append(key)
        record = shape.record(**values)
        # A check may follow a reference, and would trip over one that names nothing.
        try:
            for name, message in record.faults() if hasattr(type(record), "faults") else ():
                place = (*key, *filter(None, name.split(".")))
                if not self._follows_from_earlier_fault(place, message):
                    self._fault(place, message)
        except KeyError:
            if not (self._refs or self._removed or self._open_keys):
                raise
        return record

    def _follows_from_earlier_fault(self, key: Key, message: str) -> bool:
        """Return whether a check's fault may come only from a placeholder, or from an unread entry."""
        has_placeholders = any(key[: len(each)] == each for each in self._with_placeholders)
        return (has_placeholders and key[-1:] != ("when",)) or any(name in message for name in self._unread)


def read_value(shape: Shape, raw: Any, key: Key) -> Any:
    """Read one new value that names no other rule, or raise its `Faults`."""
    reader = Reader()
    value = reader._value(shape, raw, _NEW, key)
    raise_faults(reader.faults)
    return value


def _advice(typed: str, fields: Mapping[str, Shape], key: Key) -> str:
    for name, shape in fields.items():
        if shape.kind == "record" and match(typed, fields_of(shape.record)):
            return f"Put it under [{'.'.join((*key, name))}]."
    return suggestion(slug(typed).replace("-", "_"), fields)
