"""`Rules`: every number and switch of both games and of a book's own, frozen, and passed as an argument."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from witless.errors import FileError, WitlessError, unknown
from witless.rules.arena import ArenaRules
from witless.rules.declaring import OwnSection, declare, spaced
from witless.rules.minion import MinionRules
from witless.rules.notes import Note, all_notes, data_files
from witless.rules.reader import Fault, Reader, match
from witless.rules.schema import Layout, Shape, Table, fields_of, parts_of, plain

Game = Literal["minion", "arena"]
GAMES: dict[Game, str] = {"minion": "Witless Minion", "arena": "Arena duel"}
# No section may have these names. A TOML file that holds fighters is a roster.
_RESERVED = "own", "format", "fighter", "fighters"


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
        if self.kind in ("switch", "text") and not self.choices:
            return "true or false" if self.kind == "switch" else "any text"
        choices = (f'"{each}"' if isinstance(each, str) else str(each) for each in self.choices)
        return (", ".join(choices) or f"{self.low} to {self.high}") + (', or "none"' if self.optional else "")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A section that a rules file declares, such as `[chase]`, is an attribute too: `rules.chase`.

    `games` names those of ours whose settings and notes the book lists.
    """

    games: tuple[Game, ...] = tuple(GAMES)
    minion: MinionRules
    arena: ArenaRules
    own: Table[OwnSection] = field(default_factory=Table, metadata={"file": False})

    def __post_init__(self) -> None:
        for name, section in self.own.items():
            object.__setattr__(self, name, section.values)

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

    def sections(self) -> dict[str, str]:
        """The title of each section that the book lists, by its name."""
        ours: dict[str, str] = {game: GAMES[game] for game in self.games}
        return ours | {name: section.title for name, section in self.own.items()}

    def note(self, key: str) -> Note:
        """The note on `key`, or on the nearest table above it."""
        notes = all_notes()
        if key in notes:
            return notes[key]
        try:
            key = self._find(key)[0]
        except WitlessError:
            raise unknown("rule", key, (note.key for note in self.notes())) from None
        parts = key.split(".")
        if parts[0] in self.own:
            if len(parts) > 1:
                return self.own[parts[0]].notes[parts[1]]
        elif not default_rules()._holds(key):
            return Note(key, "addition", key, "Added by a house rule.")
        for length in range(len(parts), 0, -1):
            if note := notes.get(".".join(parts[:length])):
                return note
        raise unknown("rule", key, (note.key for note in self.notes()))

    def notes(self) -> tuple[Note, ...]:
        ours = (note for key, note in all_notes().items() if key.partition(".")[0] in self.games)
        return *ours, *(note for section in self.own.values() for note in section.notes.values())

    def setting(self, key: str) -> Setting:
        key, value, shape = self._find(key)
        choices = tuple(self.value(shape.ref.table)) if shape.ref else shape.choices
        low, high = (shape.bounds.low, shape.bounds.high) if shape.bounds else (None, None)
        kind = "choice" if shape.ref else shape.kind
        note = self.note(key)
        if key.partition(".")[0] in self.own and key != note.key:
            note = replace(note, key=key, title=f"{note.title}: {self._cell_name(note.key, key)}")
        return Setting(key, value, kind, choices, low, high, shape.optional, note)

    def settings(self) -> tuple[Setting, ...]:
        """Each section's switches and numbers, and some in its tables.

        In our tables they are those with a note to themselves. In a book's own they are all but the text.
        """
        keys = [f"{game}.{name}" for game in self.games for name in fields_of(fields_of(Rules)[game].record)]
        noted = (key for key in all_notes() if key.partition(".")[0] in self.games)
        keys += [key for key in noted if key not in keys and self._holds(key)]
        keys += self._own_keys()
        return tuple(
            self.setting(key) for key in keys if self._find(key)[2].kind not in ("list", "table", "record")
        )

    def parts(self) -> dict[str, Any]:
        """What a rules file can hold at its top level: `games`, and each section."""
        return {name: getattr(self, name) for name in (*fields_of(Rules), *self.own)}

    def to_data(self) -> dict[str, Any]:
        """What `rules_from_data` needs, for a save that must outlast later changes to the defaults."""
        data: dict[str, Any] = plain(self) | {name: section.to_data() for name, section in self.own.items()}
        if self.games == tuple(GAMES):
            del data["games"]
        return data

    def _own_keys(self) -> Iterator[str]:
        for name, section in self.own.items():
            for rule, shape in section.layout.fields.items():
                if shape.inner is None:
                    yield f"{name}.{rule}"
                    continue
                layout = shape.inner.record
                cells = {f".{c}": s for c, s in layout.fields.items()} if layout else {"": shape.inner}
                for row in section.values[rule]:
                    yield from (f"{name}.{rule}.{row}{c}" for c, s in cells.items() if s.kind != "text")

    def _cell_name(self, table: str, key: str) -> str:
        row, *column = key.removeprefix(f"{table}.").split(".")
        name = getattr(self.value(table)[row], "name", row)
        return ", ".join([str(name), *(spaced(each).lower() for each in column)])

    def _holds(self, key: str) -> bool:
        return len(self._follow(key)[0]) == len(key.split("."))

    def _find(self, key: str) -> tuple[str, Any, Shape]:
        path, value, shape = self._follow(key)
        if len(path) < len(key.split(".")):
            known = _below(value) if path else self.sections()
            raise unknown("rule", key, (".".join((*path, each)) for each in known))
        return ".".join(path), value, shape

    def _follow(self, key: str) -> tuple[list[str], Any, Shape]:
        """As much of `key` as exists, in its proper spelling, and what lies there."""
        value: Any = self
        shape = Shape("record", record=_layout(self.own))
        path: list[str] = []
        for part in key.split("."):
            below = _below(value)
            name = part if part in below else match(part, below)
            if name is None:
                break
            path.append(name)
            value, shape = below[name], shape.inner or fields_of(shape.record)[name]
        return path, value, shape


def _below(value: Any) -> Mapping[str, Any]:
    """What the next part of a key can name. The items of a list are numbered from 1."""
    if isinstance(value, tuple):
        return {str(number): item for number, item in enumerate(value, 1)}
    return value.parts() if isinstance(value, Rules) else parts_of(value) or {}


def _layout(own: Table[OwnSection]) -> Layout:
    """Everything that a rules file may hold, once these sections are declared."""
    sections = {name: Shape("record", record=section.layout) for name, section in own.items()}
    return Layout(Table(fields_of(Rules) | sections))


def _merged(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(first)
    for key, value in second.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if both_tables else value
    return merged


def laid_over(base: Rules, data: Mapping[str, Any], *, redeclare: bool = False) -> Rules | list[Fault]:
    """`base` with the declarations and values in `data`, or else every fault that they have."""
    reader = Reader()
    taken = [*fields_of(Rules), *vars(Rules), *_RESERVED]
    own, values = declare(data, base.own, reader, ours=fields_of(Rules), taken=taken, redeclare=redeclare)
    read = reader.read(_layout(own), values, replace(base, own=own))
    if reader.faults:
        return reader.faults
    own = Table((name, replace(section, values=read[name])) for name, section in own.items())
    return Rules(**{name: read[name] for name in fields_of(Rules)}, own=own)


def _refusal(faults: list[Fault]) -> FileError:
    return FileError(f"{'.'.join(fault.key)}: {fault.message}" for fault in faults)


def _read(data: Mapping[str, Any], base: Rules) -> Rules:
    rules = laid_over(base, data)
    if isinstance(rules, list):
        raise _refusal(rules)
    return rules


@cache
def default_rules() -> Rules:
    data: dict[str, Any] = {}
    for part in data_files():
        data = _merged(data, {key: value for key, value in part.items() if key != "note"})
    reader = Reader()
    rules: Rules = reader.read(Rules, data)
    if reader.faults:
        raise _refusal(reader.faults)
    return rules


def rules_from_data(data: object) -> Rules:
    """Rules from `Rules.to_data`, or a part of it. What the data leaves out keeps its default."""
    if not isinstance(data, Mapping):
        raise WitlessError("The saved rules are damaged.")
    return _read(data, default_rules())
