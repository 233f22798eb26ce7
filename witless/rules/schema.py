"""The vocabulary in which the rule dataclasses say what values they accept."""

from __future__ import annotations

import dataclasses
import types
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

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


class Table(Mapping[str, Entry]):
    """Entries by id, in the order written. Frozen, and so fit to be part of a cache key."""

    __slots__ = ("_entries", "_hash")

    def __init__(self, entries: Mapping[str, Entry] | Iterable[tuple[str, Entry]] = ()) -> None:
        self._entries = dict(entries)
        self._hash: int | None = None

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
        # The remembered hash is left behind: it differs from one process to the next.
        return type(self), (self._entries,)

    def __repr__(self) -> str:
        return f"Table({self._entries!r})"


@dataclass(frozen=True)
class Shape:
    """A type hint taken apart. `inner` is a list's or table's item, and `record` a dataclass."""

    kind: Literal["switch", "number", "decimal", "text", "choice", "list", "table", "record"]
    optional: bool = False
    bounds: Range | None = None
    ref: Ref | None = None
    choices: tuple[str, ...] = ()
    inner: Shape | None = None
    length: int | None = None
    record: Any = None


def shape_of(hint: Any) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        extras: dict[str, Any] = {"bounds" if isinstance(p, Range) else "ref": p for p in parts[1:]}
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
    return {bool: Shape("switch"), int: Shape("number"), float: Shape("decimal"), str: Shape("text")}[hint]


@cache
def fields_of(record: type) -> dict[str, Shape]:
    hints = get_type_hints(record, include_extras=True)
    return {field.name: shape_of(hints[field.name]) for field in dataclasses.fields(record) if field.init}


@cache
def defaults_of(record: type) -> dict[str, Any]:
    """The value of each field that a file may leave out."""
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in dataclasses.fields(record)
        if field.default is not dataclasses.MISSING or callable(field.default_factory)
    }


def plain(value: Any) -> Any:
    """Rule objects as the dicts, lists and scalars that a rules file would hold."""
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value) if f.init}
    if isinstance(value, Mapping):
        return {key: plain(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return "none" if value is None else value
