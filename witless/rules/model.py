"""`Rules`: every number and switch of the games and of a book's own sections, frozen."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, reduce
from typing import TYPE_CHECKING, Any

from witless.errors import WitlessError, unknown
from witless.rules.changes import changes_between
from witless.rules.declaring import OwnSection, as_heading, declare
from witless.rules.games import data_files, installed_games, load
from witless.rules.invented import InventedRule
from witless.rules.marking import Override, find_note, noted_keys, with_overrides
from witless.rules.notes import Note, game_notes
from witless.rules.reader import Reader, match, raise_faults
from witless.rules.schema import (
    Layout,
    Shape,
    Table,
    children_of,
    fields_of,
    open_field,
    plain,
    shape_below,
)

if TYPE_CHECKING:
    from witless.arena.schema import ArenaRules
    from witless.minion.schema import MinionRules

# No section may have these names. A TOML file that holds fighters is a roster.
_RESERVED = "edited", "own", "overrides", "renamed", "format", "fighter", "fighters"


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
    """Each game is an attribute (`rules.arena`), and so is each section that a book declares.

    `games` names the games whose settings and notes the book lists. Without `show_marks`, its text carries no
    badges. `overrides` holds the author's own notes on rules. `edited` holds the rules of each game that
    differs from its defaults. Any other game's are loaded when they are first read. `renamed` maps rules' old
    keys to their new ones. With `playtests`, readers can send the author their notes and games.
    """

    games: tuple[str, ...] = field(default_factory=lambda: tuple(installed_games()))
    show_marks: bool = True
    playtests: bool = False
    send_playtests_to: str = ""
    renamed: Table[str] = field(default_factory=Table, metadata={"file": False})
    overrides: Table[Override] = field(default_factory=Table, metadata={"file": False})
    edited: Table[Any] = field(default_factory=Table, metadata={"file": False})
    own: Table[OwnSection] = field(default_factory=Table, metadata={"file": False})

    def __post_init__(self) -> None:
        for name, values in (*self.edited.items(), *((name, own.values) for name, own in self.own.items())):
            object.__setattr__(self, name, values)

    if TYPE_CHECKING:
        # These only tell the type checker what `__getattr__` returns for the games that come with Witless.
        @property
        def minion(self) -> MinionRules: ...
        @property
        def arena(self) -> ArenaRules: ...
    else:

        def __getattr__(self, name: str) -> Any:
            if name not in installed_games():
                raise AttributeError(f"These rules have no game or section {name!r}.")
            object.__setattr__(self, name, game_defaults(name))
            return game_defaults(name)

    def with_game(self, name: str, values: Any) -> Rules:
        """Return these rules with one game's replaced by `values`, which are not checked."""
        edited = {game: each for game, each in self.edited.items() if game != name}
        return replace(
            self, edited=Table(edited if values == game_defaults(name) else edited | {name: values})
        )

    def changed(self, changes: Mapping[str, Any]) -> Rules:
        """Return these rules with new values, given by dotted key: `{"minion.success_on": 7}`."""
        data: dict[str, Any] = {}
        for key, value in changes.items():
            nested = plain(value)
            for part in reversed(key.split(".")):
                nested = {part: nested}
            data = deep_merge(data, nested)
        return laid_over(self, data)

    def value(self, key: str) -> Any:
        """Return the value, entry or table at a dotted key."""
        return self._find(key)[1]

    def shape_at(self, key: str) -> Shape:
        """Return what the value at a dotted key may be."""
        return self._find(key)[2]

    def has_key(self, key: str) -> bool:
        """Return whether there is a value, an entry or a table at a dotted key."""
        return len(self._follow(key)[0]) == len(key.split("."))

    def new_key(self, key: str) -> str:
        """Return the key that has taken the place of `key`, or else `key` itself."""
        if not self.renamed:
            return key
        from witless.rules.renaming import new_key

        return new_key(key, self.renamed)

    def new_id(self, table: str, name: str) -> str:
        """Return the id that has taken the place of `name` in the table at a dotted key, or else `name`."""
        if not self.renamed:
            return name
        old = f"{table}.{name}"
        return name if (new := self.new_key(old)) == old else new.rpartition(".")[2]

    def normal_key(self, key: str) -> str:
        """Return a dotted key as the rules spell it, however it was typed."""
        return self._find(key)[0]

    def sections(self) -> dict[str, str]:
        """Return the title of each section that the book lists, by its name."""
        games = {name: installed_games()[name].title for name in self.games}
        return games | {name: section.title for name, section in self.own.items()}

    def invented_rules(self, game: str | None = None) -> tuple[InventedRule, ...]:
        """Return the invented rules in force in one game, or in all of them, each with its sentence."""
        return _invented(self, game)

    def note(self, key: str) -> Note:
        """Return the note on `key`, or on the nearest table above it.

        Its mark is `changed` if the value at `key` is not the one that the note was written for.

        >>> rules = default_rules().changed({"minion.wounds": 14})
        >>> rules.note("minion.wounds").mark, default_rules().note("minion.wounds").mark
        ('changed', 'written')
        """
        return find_note(self, key)

    def notes(self) -> tuple[Note, ...]:
        """Return the note on every rule that the book lists, invented ones included."""
        return tuple(self.note(key) for section in self.sections() for key in noted_keys(self, section))

    def setting(self, key: str) -> Setting:
        """Describe the value at `key`: what it is, what it accepts, and its note."""
        key, value, shape = self._find(key)
        choices = tuple(self.value(shape.ref.table)) if shape.ref else shape.choices
        low, high = (shape.bounds.low, shape.bounds.high) if shape.bounds else (None, None)
        kind = "choice" if shape.ref else shape.kind
        note = self.note(key)
        if key.partition(".")[0] in self.own and key != note.key:
            note = replace(note, key=key, title=f"{note.title}: {self._cell_name(note.key, key)}")
        return Setting(key, value, kind, choices, low, high, shape.optional, note)

    def settings(self) -> tuple[Setting, ...]:
        """List each section's switches and numbers, and some in its tables.

        In our tables they are those with a note to themselves. In a book's own they are all but the text.
        """
        keys = [f"{game}.{name}" for game in self.games for name in children_of(getattr(self, game))]
        noted = (key for game in self.games for key in game_notes(game))
        keys += [key for key in noted if key not in keys and self.has_key(key)]
        keys += self._own_keys()
        return tuple(
            self.setting(key) for key in keys if self.shape_at(key).kind not in ("list", "table", "record")
        )

    def to_data(self) -> dict[str, Any]:
        """Return what `rules_from_data` needs, for a save that must outlast later changes to the defaults."""
        data = self.book_data(default_rules())
        data |= {name: self.game_data(name) for name in installed_games()}
        return data | {name: section.to_data() for name, section in self.own.items()}

    def book_data(self, base: Rules) -> dict[str, Any]:
        """Return the top-level settings and the author's notes that differ from `base`, as a file's data."""
        data = {
            name: plain(getattr(self, name))
            for name in fields_of(Rules)
            if getattr(self, name) != getattr(base, name)
        }
        new = [each for key, each in self.overrides.items() if each != base.overrides.get(key)]
        notes = [each.to_data() for each in new if not (each.mark and self.note(each.key).change)]
        renamed = {old: key for old, key in self.renamed.items() if key != base.renamed.get(old)}
        return data | ({"note": notes} if notes else {}) | ({"renamed": renamed} if renamed else {})

    def game_data(self, name: str) -> dict[str, Any]:
        """Return one game's part of `to_data`. A default entry that has been removed is listed as "none"."""
        data: dict[str, Any] = plain(getattr(self, name))
        for change in changes_between(game_defaults(name), getattr(self, name), name):
            if change.after is None:
                *tables, removed = change.key.split(".")[1:]
                reduce(dict.__getitem__, tables, data)[removed] = "none"
        return data

    def can_remove(self, key: str) -> bool:
        """Return whether a house rule may remove the entry at `key`, by giving it as "none"."""
        table, _, name = key.rpartition(".")
        if not table or not self.has_key(key):
            return False
        shape = self.shape_at(table)
        if shape.kind == "record":
            return open_field(shape.record) is not None and name not in fields_of(shape.record)
        return shape.removable is not None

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
        return ", ".join([str(name), *(as_heading(each).lower() for each in column)])

    def _find(self, key: str) -> tuple[str, Any, Shape]:
        path, value, shape = self._follow(key)
        if len(path) < len(key.split(".")):
            known = children_of(value) if path else self.sections()
            raise unknown("rule", key, (".".join((*path, each)) for each in known))
        return ".".join(path), value, shape

    def _follow(self, key: str) -> tuple[list[str], Any, Shape]:
        """Return as much of `key` as exists, in its proper spelling, with the value and shape there."""
        first, *rest = key.split(".")
        section = match(first, [*fields_of(Rules), *installed_games(), *self.own])
        if section is None:
            return [], self, Shape("record")
        path, value, shape = [section], getattr(self, section), _layout(self.own, [section]).fields[section]
        for part in rest:
            below = children_of(value)
            name = part if part in below else match(part, below)
            if name is None:
                break
            path.append(name)
            value, shape = below[name], shape_below(shape, name)
        return path, value, shape


def _layout(own: Table[OwnSection], wanted: Collection[str]) -> Layout:
    """Return the shape of a rules file that holds the sections in `own` and the games among `wanted`."""
    games = installed_games()
    shapes = fields_of(Rules) | {"games": Shape("list", inner=Shape("choice", choices=tuple(games)))}
    shapes |= {name: Shape("record", record=load(games[name].schema)) for name in games if name in wanted}
    return Layout(Table(shapes | {name: Shape("record", record=each.layout) for name, each in own.items()}))


def deep_merge(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Lay `second` over `first`. Where both hold a dict under one key, merge those too."""
    both = (
        key for key, value in second.items() if isinstance(value, dict) and isinstance(first.get(key), dict)
    )
    return {**first, **second, **{key: deep_merge(first[key], second[key]) for key in both}}


def laid_over(
    base: Rules, data: Mapping[str, Any], *, redeclare: bool = False, snapshot: bool = False
) -> Rules:
    """Return `base` with the declarations and values in `data`, or raise their `Faults`.

    With `snapshot`, the data is a full copy of earlier rules. Optional keys and entries that have been added
    to the defaults since then are switched off.
    """
    data = dict(data)
    reader = Reader(default_rules().has_key, base.new_id)
    if base.renamed or match("renamed", data):
        # Most books rename nothing, and their pages need not fetch this.
        from witless.rules.renaming import read_renames, with_new_keys

        data = with_new_keys(data, base.renamed)
        declared = read_renames(data.pop(match("renamed", data) or "", {}), reader.faults)
        base = replace(base, renamed=Table({**base.renamed, **declared}))
    if snapshot:
        from witless.rules.snapshots import without_later_defaults

        for name in data.keys() & installed_games():
            data[name] = without_later_defaults(name, data[name], game_defaults(name))
    built_in = [*fields_of(Rules), *installed_games()]
    overrides = data.pop(match("note", data) or "note", [])
    reserved = [*built_in, *vars(Rules), *_RESERVED]
    own, values = declare(
        data, base.own, reader.faults, built_in=built_in, reserved=reserved, redeclare=redeclare
    )
    # Only the games that the data names are loaded, unless a stray key may belong under any of them.
    named = [match(key, [*built_in, *own]) for key in values]
    games = [name for name in installed_games() if name in named or None in named]
    read = reader.read(_layout(own, games), values, replace(base, own=own))
    raise_faults(reader.faults)
    own = Table((name, replace(section, values=read[name])) for name, section in own.items())
    rules = replace(base, own=own, **{name: read[name] for name in fields_of(Rules)})
    for name in games:
        rules = rules.with_game(name, read[name])
    return with_overrides(rules, overrides) if overrides else rules


@lru_cache(maxsize=16)
def _invented(rules: Rules, game: str | None) -> tuple[InventedRule, ...]:
    """List the invented rules. It is cached, since every note on a changed rule looks through them."""
    finders = (installed_games()[name].invented for name in rules.edited if game in (None, name))
    return tuple(rule for finder in finders if finder for rule in load(finder)(rules))


@cache
def game_defaults(name: str) -> Any:
    """Read a game's default rules from its data files."""
    data: dict[str, Any] = {}
    for part in data_files(name):
        data = deep_merge(data, {key: value for key, value in part.items() if key != "note"})
    reader = Reader()
    read = reader.read(_layout(Table(), [name]), data | plain(Rules()))
    raise_faults(reader.faults)
    return read[name]


@cache
def default_rules() -> Rules:
    """Return the rules of every game as it comes, with no house rules."""
    return Rules()


def rules_from_data(data: object) -> Rules:
    """Read rules from `Rules.to_data`, or a part of it.

    What the data leaves out keeps its default, except for optional keys and entries that can be removed: the
    data may be older than those, so they are off.
    """
    if not isinstance(data, Mapping):
        raise WitlessError("The saved rules are damaged.")
    return laid_over(default_rules(), data, snapshot=True)
