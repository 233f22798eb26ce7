"""`Rules`: every number and switch of both games, frozen, and passed as an argument."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from witless.errors import FileError, WitlessError, unknown
from witless.rules.arena import ArenaRules
from witless.rules.minion import MinionRules
from witless.rules.notes import Note, all_notes, data_files
from witless.rules.reader import Reader, match
from witless.rules.schema import Shape, Table, fields_of, plain


@dataclass(frozen=True)
class Setting:
    """One value that a house rule can change, with what it accepts."""

    key: str
    value: Any
    kind: str
    choices: tuple[str, ...]
    low: int | None
    high: int | None
    optional: bool
    note: Note

    @property
    def accepts(self) -> str:
        """The values that it may take, in words."""
        if self.kind == "switch":
            return "true or false"
        values = ", ".join(f'"{choice}"' for choice in self.choices) or f"{self.low} to {self.high}"
        return values + (', or "none"' if self.optional else "")


@dataclass(frozen=True, kw_only=True)
class Rules:
    minion: MinionRules
    arena: ArenaRules

    def changed(self, changes: Mapping[str, Any]) -> Rules:
        """These rules with new values, given by dotted key: `{"minion.success_on": 7}`."""
        data: dict[str, Any] = {}
        for key, value in changes.items():
            nested = plain(value)
            for part in reversed(key.split(".")):
                nested = {part: nested}
            data = _merged(data, nested)
        return _read(data, self)

    def value(self, key: str) -> Any:
        """The value, entry or table at a dotted key."""
        return self._find(key)[1]

    def note(self, key: str) -> Note:
        """The note on `key`, or on the nearest table above it."""
        notes = all_notes()
        if key in notes:
            return notes[key]
        try:
            key = self._find(key)[0]
        except WitlessError:
            raise unknown("rule", key, notes) from None
        try:
            default_rules().value(key)
        except WitlessError:
            return Note(key, "addition", key, "Added by a house rule.")
        parts = key.split(".")
        for length in range(len(parts), 0, -1):
            if note := notes.get(".".join(parts[:length])):
                return note
        raise unknown("rule", key, notes)

    def notes(self) -> tuple[Note, ...]:
        return tuple(all_notes().values())

    def setting(self, key: str) -> Setting:
        key, value, shape = self._find(key)
        choices = tuple(self.value(shape.ref.table)) if shape.ref else shape.choices
        low, high = (shape.bounds.low, shape.bounds.high) if shape.bounds else (None, None)
        kind = "choice" if shape.ref else shape.kind
        return Setting(key, value, kind, choices, low, high, shape.optional, self.note(key))

    def settings(self) -> tuple[Setting, ...]:
        """Each game's own switches and numbers, and those in its tables that have a note to themselves."""
        keys = [
            f"{game}.{name}" for game, shape in fields_of(Rules).items() for name in fields_of(shape.record)
        ]
        keys += [key for key in all_notes() if key not in keys and self._holds(key)]
        return tuple(
            self.setting(key) for key in keys if self._find(key)[2].kind not in ("list", "table", "record")
        )

    def to_data(self) -> dict[str, Any]:
        """Every value as plain data, for a save that must outlast later changes to the defaults."""
        data: dict[str, Any] = plain(self)
        return data

    def _holds(self, key: str) -> bool:
        try:
            self._find(key)
        except WitlessError:
            return False
        return True

    def _find(self, key: str) -> tuple[str, Any, Shape]:
        value: Any = self
        shape = Shape("record", record=Rules)
        path: list[str] = []
        for part in key.split("."):
            if isinstance(value, Table | tuple) and shape.inner:
                entries = value if isinstance(value, Table) else {str(n): v for n, v in enumerate(value, 1)}
                below = {name: (entry, shape.inner) for name, entry in entries.items()}
            else:
                fields = fields_of(shape.record) if shape.record and value is not None else {}
                below = {name: (getattr(value, name), field) for name, field in fields.items()}
            name = part if part in below else match(part, below)
            if name is None:
                raise unknown("rule", key, (".".join((*path, each)) for each in below))
            path.append(name)
            value, shape = below[name]
        return ".".join(path), value, shape


def _merged(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(first)
    for key, value in second.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if both_tables else value
    return merged


def _read(data: Mapping[str, Any], base: Rules | None) -> Rules:
    reader = Reader()
    rules: Rules = reader.read(Rules, data, base)
    if reader.faults:
        raise FileError(f"{'.'.join(fault.key)}: {fault.message}" for fault in reader.faults)
    return rules


@cache
def default_rules() -> Rules:
    data: dict[str, Any] = {}
    for part in data_files():
        data = _merged(data, {key: value for key, value in part.items() if key != "note"})
    return _read(data, None)


def rules_from_data(data: object) -> Rules:
    """Rules from `Rules.to_data`, or a part of it. What the data leaves out keeps its default."""
    if not isinstance(data, Mapping):
        raise WitlessError("The saved rules are damaged.")
    return _read(data, default_rules())
