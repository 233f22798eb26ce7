"""The annotations and containers with which the rules' dataclasses say what values they accept."""

from __future__ import annotations

import dataclasses
import types
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from witless.errors import suggestion

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Range:
    """The bounds of a number, both included: `Annotated[int, Range(2, 10)]`."""

    low: int
    high: int


@dataclass(frozen=True)
class Ref:
    """Text that must name an entry of a table: `Annotated[str, Ref("arena.weapons")]`."""

    table: str


@dataclass(frozen=True)
class Removable:
    """A table whose entries `id = "none"` removes: `Annotated[Table[Fighter], Removable()]`."""


@dataclass(frozen=True)
class KeysFrom:
    """A table that a file writes as further keys of its record, one for each id of another table.

    With `combos: Annotated[Table[str], KeysFrom("arena.combos")]`, the key `two_pair` of a fighter is read
    into `fighter.combos["two-pair"]`.
    """

    table: str


class Table(Mapping[str, Entry]):
    """Entries by id, in the order written. It is immutable and hashable, so it can be in a cache key."""

    __slots__ = ("_entries", "_hash", "_known_equal")

    def __init__(self, entries: Mapping[str, Entry] | Iterable[tuple[str, Entry]] = ()) -> None:
        self._entries = dict(entries)
        self._hash: int | None = None
        self._known_equal: object = None

    def names(self) -> dict[str, str]:
        """Return the `name` of each entry by its id, as a menu needs them."""
        return {key: cast(Any, entry).name for key, entry in self._entries.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return super().__eq__(other)
        # A cache compares its key with the same equal table again and again, as after a save is loaded.
        if other._entries is not self._known_equal and other._entries != self._entries:
            return False
        self._known_equal = other._entries
        return True

    def __getitem__(self, key: str) -> Entry:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self._entries.items()))
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[dict[str, Entry]]]:
        # The cached hash is not pickled: it differs from one process to the next.
        return type(self), (self._entries,)

    def __repr__(self) -> str:
        return f"Table({self._entries!r})"


class Record(types.SimpleNamespace):
    """A section or a table's row that a rules file declares. Read it as `row.speed` or `row["speed"]`.

    It has no methods, so that a designer's rule can have any name.
    """

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"There is no rule {name!r} here. {suggestion(name, vars(self))}")

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __setattr__(self, name: str, value: object) -> None:
        raise dataclasses.FrozenInstanceError("Rules cannot be assigned to. Use rules.changed({KEY: VALUE}).")

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(vars(self).items()))


class NamedWord(str):
    """A choice that has a `name` to print. Code compares it as its id."""

    name: str


class NamedNumber(int):
    """A numbered choice that has a `name` to print."""

    name: str


@dataclass(frozen=True)
class Layout:
    """The fields of a `Record`. It stands wherever a dataclass would, and is called like one."""

    fields: Table[Shape]

    def __call__(self, /, **values: Any) -> Record:
        return Record(**{name: values[name] for name in self.fields})


@dataclass(frozen=True)
class Shape:
    """What a value may be.

    `inner` is a list's or table's item. `record` is a dataclass or a `Layout`, or the class that parses a
    text.
    """

    kind: Literal["switch", "number", "decimal", "text", "choice", "list", "table", "record", "anything"]
    optional: bool = False
    bounds: Range | None = None
    ref: Ref | None = None
    choices: tuple[str, ...] = ()
    inner: Shape | None = None
    length: int | None = None
    record: Any = None
    removable: Removable | None = None
    keys_from: KeysFrom | None = None


_ANNOTATIONS = {Range: "bounds", Ref: "ref", Removable: "removable", KeysFrom: "keys_from"}


def shape_of(hint: Any) -> Shape:
    """Convert a field's type hint to the shape that the reader checks."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        extras: dict[str, Any] = {_ANNOTATIONS[type(part)]: part for part in parts[1:]}
        return dataclasses.replace(shape_of(parts[0]), **extras)
    if origin in (Union, types.UnionType):
        (present,) = (part for part in parts if part is not types.NoneType)
        return dataclasses.replace(shape_of(present), optional=True)
    if origin is Literal:
        return Shape("choice", choices=parts)
    if origin is tuple:
        return Shape("list", inner=shape_of(parts[0]), length=None if parts[-1] is ... else len(parts))
    if origin is Table:
        return Shape("table", inner=shape_of(parts[0]))
    if dataclasses.is_dataclass(hint):
        return Shape("record", record=hint)
    if hint is not str and isinstance(hint, type) and issubclass(hint, str):
        return Shape("text", record=hint)
    if hint is Any:
        return Shape("anything")
    return {bool: Shape("switch"), int: Shape("number"), float: Shape("decimal"), str: Shape("text")}[hint]


def _file_fields(record: Any) -> list[dataclasses.Field[Any]]:
    return [field for field in dataclasses.fields(record) if field.init and field.metadata.get("file", True)]


@lru_cache(maxsize=256)
def _shapes(record: type | Layout) -> dict[str, Shape]:
    if isinstance(record, Layout):
        return dict(record.fields)
    hints = get_type_hints(record, include_extras=True)
    return {field.name: shape_of(hints[field.name]) for field in _file_fields(record)}


@lru_cache(maxsize=256)
def fields_of(record: type | Layout) -> dict[str, Shape]:
    """Return the shape of each key that a record always has."""
    return {name: shape for name, shape in _shapes(record).items() if not shape.keys_from}


@lru_cache(maxsize=256)
def open_field(record: type | Layout) -> tuple[str, Shape] | None:
    """Return the name and shape of the record's `KeysFrom` field, if it has one."""
    return next(((name, shape) for name, shape in _shapes(record).items() if shape.keys_from), None)


def shape_below(shape: Shape, name: str) -> Shape:
    """Return the shape of the item, entry or field called `name` in a value of this shape."""
    if shape.inner:
        return shape.inner
    if name not in fields_of(shape.record) and (field := open_field(shape.record)):
        return shape_below(field[1], name)
    return fields_of(shape.record)[name]


@lru_cache(maxsize=256)
def defaults_of(record: type | Layout) -> dict[str, Any]:
    """Return the default of each field that a file may leave out."""
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in (() if isinstance(record, Layout) else _file_fields(record))
        if field.default is not dataclasses.MISSING or callable(field.default_factory)
    }


def parts_of(value: Any) -> Mapping[str, Any] | None:
    """Return a record's fields or a table's entries by name, and `None` for any other value."""
    if dataclasses.is_dataclass(value):
        record = cast(Any, type(value))
        parts = {name: getattr(value, name) for name in fields_of(record)}
        if field := open_field(record):
            parts |= {name.replace("-", "_"): each for name, each in getattr(value, field[0]).items()}
        return parts
    if isinstance(value, Record):
        return vars(value)
    return value if isinstance(value, Mapping) else None


def children_of(value: Any) -> Mapping[str, Any]:
    """Return what the next part of a key can name. The items of a list are numbered from 1."""
    if isinstance(value, tuple):
        return {str(number): item for number, item in enumerate(value, 1)}
    return parts_of(value) or {}


def plain(value: Any) -> Any:
    """Convert rule objects to the dicts, lists and scalars that a rules file would hold."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, NamedNumber) else value
    if (parts := parts_of(value)) is not None:
        return {key: plain(entry) for key, entry in parts.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return "none" if value is None else value
