"""Turns the data of a rules file into rule objects, gathering every fault on the way."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

from witless.errors import WitlessError, shown, suggestion
from witless.files import slug
from witless.rules.schema import Layout, Shape, Table, defaults_of, fields_of

Key = tuple[str, ...]

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"([+-]?[0-9]{1,18}(?:\.[0-9]{1,18})?)\s*\+?")
_BROKEN: Any = object()
_NEW: Any = object()


@dataclass(frozen=True)
class Fault:
    key: Key
    message: str


@lru_cache(maxsize=4096)
def same_name(text: str) -> str:
    """What is left of a key when letter case, separators and spelling of armor are set aside."""
    return slug(text).replace("armour", "armor").replace("defence", "defense").replace("-", "")


def match(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` spells. An exact one comes first, since "1-2" is not "12"."""
    names, wanted = list(known), same_name(name)
    return name if name in names else next((each for each in names if same_name(each) == wanted), None)


def as_switch(raw: object) -> bool | None:
    return _SWITCHES.get(str(raw).strip().lower())


def as_number(raw: object) -> int | float | None:
    """A number, even one in quotes or written as `7+`. It is a float only if it has a decimal point."""
    if isinstance(raw, str) and (found := _NUMBER.fullmatch(raw.strip().replace("−", "-"))):
        return float(found[1]) if "." in found[1] else int(found[1])
    return raw if isinstance(raw, int | float) and not isinstance(raw, bool) else None


class Reader:
    """Lays a file's data over rule objects that already exist. Read once, then look at `faults`."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._refs: list[tuple[Key, str, str]] = []
        self._tables: dict[str, list[str]] = {}

    def read(self, record: type | Layout, data: Mapping[str, Any], base: Any = None) -> Any:
        result = self._value(Shape("record", record=record), data, _NEW if base is None else base, ())
        for key, name, table in self._refs:
            known = self._tables.get(table) or list(reduce(getattr, table.split("."), base) if base else ())
            if name not in known:
                self._fault(key, f"{shown(name)} is not in {table}. {suggestion(name, known)}")
        return result

    def value(self, shape: Shape, raw: Any, key: Key) -> Any:
        """One new value, or `None` if it has a fault."""
        before = len(self.faults)
        value = self._value(shape, raw, _NEW, key)
        return value if len(self.faults) == before else None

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
            read = self._record if shape.kind == "record" else self._table
            return read(shape, raw, _NEW if base is None else base, key)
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
        self._refs.append((key, slug(raw), shape.ref.table))
        return slug(raw)

    def _list(self, shape: Shape, raw: Any, key: Key) -> Any:
        assert shape.inner is not None
        if not isinstance(raw, list | tuple):
            return self._fault(key, f"must be a list in square brackets, not {shown(raw)}.")
        if shape.length not in (None, len(raw)):
            return self._fault(key, f"must hold {shape.length} items, not {len(raw)}.")
        items = [self._value(shape.inner, item, _NEW, (*key, str(n))) for n, item in enumerate(raw, 1)]
        return _BROKEN if any(item is _BROKEN for item in items) else tuple(items)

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
            elif name not in entries and (missing := self._missing(shape.inner, value)):
                # An incomplete new entry is most often a misspelt old one.
                advice = suggestion(name, entries)
                advice = f" {advice}" if advice.startswith("Did") else ""
                self._fault((*key, name), f"is new, so it needs {', '.join(missing)}.{advice}")
                self._given(shape.inner.record, value, _NEW, (*key, name))
                entries[name] = _BROKEN
            else:
                entries[name] = self._value(shape.inner, value, entries.get(name, _NEW), (*key, name))
            given.add(name)
        self._tables[".".join(key)] = list(entries)
        return _BROKEN if any(entry is _BROKEN for entry in entries.values()) else Table(entries)

    @staticmethod
    def _missing(shape: Shape, raw: Any) -> list[str]:
        if shape.kind != "record" or not isinstance(raw, Mapping):
            return []
        optional = defaults_of(shape.record)
        return [name for name in fields_of(shape.record) if name not in optional and not match(name, raw)]

    def _given(self, record: type | Layout, raw: Mapping[str, Any], base: Any, key: Key) -> dict[str, Any]:
        fields = fields_of(record)
        values: dict[str, Any] = {}
        for typed, value in raw.items():
            name = typed if typed in fields else match(typed, fields)
            if name is None:
                self._fault((*key, typed), f"is not a known key. {_advice(typed, fields, key)}")
            elif name in values:
                self._fault((*key, typed), "is given twice, in two spellings. Keep one.")
            else:
                values[name] = self._value(fields[name], value, getattr(base, name, _NEW), (*key, name))
        return values

    def _record(self, shape: Shape, raw: Mapping[str, Any], base: Any, key: Key) -> Any:
        values = {} if base is _NEW else {name: getattr(base, name) for name in fields_of(shape.record)}
        given = self._given(shape.record, raw, base, key)
        if base is _NEW and (missing := self._missing(shape, raw)):
            return self._fault(key, f"needs {', '.join(missing)}.")
        # A bad value gives way to the old one, so that the checks between fields still run.
        values |= {name: value for name, value in given.items() if value is not _BROKEN}
        if any(name not in values for name in given):
            return _BROKEN
        record = shape.record(**values)
        # A check may follow a reference, and would trip over one that names nothing.
        try:
            for name, message in record.faults() if hasattr(type(record), "faults") else ():
                self._fault((*key, *filter(None, name.split("."))), message)
        except KeyError:
            if not self._refs:
                raise
        return record


def _advice(typed: str, fields: Mapping[str, Shape], key: Key) -> str:
    for name, shape in fields.items():
        if shape.kind == "record" and match(typed, fields_of(shape.record)):
            return f"Put it under [{'.'.join((*key, name))}]."
    return suggestion(slug(typed).replace("-", "_"), fields)
