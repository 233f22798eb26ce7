"""Sections that a rules file declares for itself, such as `[chase]`: each rule's bounds, mark and reason."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from witless.errors import shown, suggestion
from witless.files import slug
from witless.rules.notes import Mark, Note
from witless.rules.reader import Fault, Key, Reader, as_number, as_switch, match, same_name
from witless.rules.schema import Layout, NamedNumber, NamedWord, Range, Record, Shape, Table, plain

LARGEST = 1_000_000_000
_HOW = "To declare a rule of your own, give it a table, [{}], that holds its value, mark and reason."


@dataclass(frozen=True)
class OwnSection:
    """A declared section: what each rule accepts, its note, and its value."""

    title: str
    layout: Layout
    notes: Table[Note]
    values: Record
    # The values as they were declared. A rule whose value differs from this one is marked as changed.
    declared: Record = field(default_factory=Record, compare=False)

    def declaration(self, rule: str) -> dict[str, Any]:
        """Return the table that declares `rule`, at its present value."""
        note = self.notes[rule]
        about = {"title": note.title, "mark": note.origin, "reason": note.original_reason}
        if rule not in self.layout.fields:
            return about
        shape, value = self.layout.fields[rule], plain(self.values[rule])
        if shape.inner is None:
            return about | _bounds_data(shape) | {"value": value}
        if shape.inner.record is None:
            return about | _bounds_data(shape.inner) | {"rows": value}
        columns = {name: _bounds_data(column) for name, column in shape.inner.record.fields.items()}
        return about | {"columns": columns, "rows": value}

    def to_data(self) -> dict[str, Any]:
        return {"title": self.title} | {rule: self.declaration(rule) for rule in self.notes}


def _bounds_data(shape: Shape) -> dict[str, Any]:
    if shape.bounds:
        return {"low": shape.bounds.low, "high": shape.bounds.high}
    if names := {str(each): each.name for each in shape.choices if hasattr(each, "name")}:
        return {"choices": names}
    return {"choices": list(shape.choices)} if shape.choices else {}


@dataclass(frozen=True, kw_only=True)
class _Bounds:
    """What a declaration says that a rule, or a table's column, accepts."""

    low: Any = None
    high: Any = None
    choices: Any = None


@dataclass(frozen=True, kw_only=True)
class _Declaration(_Bounds):
    title: str = ""
    value: Any = None
    rows: Any = None
    columns: Any = None
    mark: Mark
    reason: str


def spaced(name: str) -> str:
    """Turn a name into a heading: `escape_on` is "Escape on"."""
    return name.replace("_", " ").capitalize()


def _identifier(typed: str) -> str:
    return slug(typed).replace("-", "_")


def _is_declaration(raw: object) -> bool:
    if not isinstance(raw, Mapping):
        return False
    return any(slug(key) in ("value", "rows", "mark", "reason") for key in raw)


def _named_choice(typed: str, name: str) -> NamedWord | NamedNumber:
    choice = NamedNumber(typed) if re.fullmatch(r"-?[0-9]{1,9}", typed) else NamedWord(typed)
    choice.name = name.strip() or typed
    return choice


def _is_title(typed: str, raw: object) -> bool:
    return slug(typed) == "title" and isinstance(raw, str)


def declare(
    data: Mapping[str, Any],
    own: Table[OwnSection],
    reader: Reader,
    *,
    ours: Collection[str],
    taken: Collection[str],
    redeclare: bool,
) -> tuple[Table[OwnSection], dict[str, Any]]:
    """Return `own` with what `data` declares, and the rest of `data`, which changes rules that exist.

    A rule that is declared again only takes the new value, unless `redeclare` lets its bounds change too.
    """
    sections, rest = dict(own), {}
    declarer = _Declarer(reader, redeclare)
    for typed, raw in data.items():
        name = match(typed, sections)
        if not isinstance(raw, Mapping) or match(typed, ours):
            rest[typed] = raw
        elif name in rest:
            declarer.fault((typed,), "is given twice, in two spellings. Keep one.")
        elif name:
            sections[name], rest[name] = declarer.section(name, raw, sections[name])
        elif not any(_is_declaration(each) or _is_title(key, each) for key, each in raw.items()):
            advice = suggestion(slug(typed), [*ours, *sections], _HOW.format(f"{typed}.NAME"))
            declarer.fault((typed,), f"is not a known key. {advice}")
        elif name := declarer.name((typed,), taken):
            empty = OwnSection(spaced(name), Layout(Table()), Table(), Record())
            sections[name], rest[name] = declarer.section(name, raw, empty)
    return Table(sections), rest


class _Declarer:
    """Each method returns `None` where it has found a fault, and the reader holds the message."""

    def __init__(self, reader: Reader, redeclare: bool) -> None:
        self._reader = reader
        self._redeclare = redeclare

    def fault(self, key: Key, message: str) -> Any:
        self._reader.faults.append(Fault(key, message))

    def name(self, key: Key, taken: Collection[str] = ()) -> Any:
        name = _identifier(key[-1])
        if not name.isidentifier():
            return self.fault(key, "needs a name that starts with a letter.")
        if name in taken:
            return self.fault(key, "is a name that Witless uses itself. Choose another.")
        return name

    def section(
        self, name: str, raw: Mapping[str, Any], old: OwnSection
    ) -> tuple[OwnSection, dict[str, Any]]:
        title, shapes, notes, values = (
            old.title,
            dict(old.layout.fields),
            dict(old.notes),
            dict(vars(old.values)),
        )
        declared = dict(vars(old.declared))
        known = {same_name(rule): rule for rule in shapes}
        given, rest = set(), {}
        for typed, entry in raw.items():
            key, rule = (name, typed), known.get(same_name(typed))
            if same_name(typed) in given:
                self.fault(key, "is given twice, in two spellings. Keep one.")
            elif _is_title(typed, entry):
                title = entry.strip() if entry.strip() and (self._redeclare or not old.notes) else title
            elif rule and not _declares_again(shapes[rule], entry):
                rest[rule] = entry
            elif rule and not self._redeclare:
                rest[rule] = entry[match("rows" if shapes[rule].inner else "value", entry)]
            elif not _is_declaration(entry):
                advice = suggestion(_identifier(typed), shapes, _HOW.format(".".join(key)))
                self.fault(key, f"is not a known key. {advice}")
            elif (rule := rule or self.name(key, ["title"])) and (made := self._rule((name, rule), entry)):
                shape, notes[rule], value = made
                if shape:
                    shapes[rule], values[rule], declared[rule] = shape, value, value
            given.add(same_name(typed))
        return OwnSection(
            title, Layout(Table(shapes)), Table(notes), Record(**values), Record(**declared)
        ), rest

    def _rule(self, key: Key, raw: Mapping[str, Any]) -> Any:
        said = self._reader.value(Shape("record", record=_Declaration), raw, key)
        if said is None:
            return None
        if not said.reason.strip():
            return self.fault((*key, "reason"), "is empty. Say in a sentence why the rule is as it is.")
        note = Note(".".join(key), said.mark, said.title.strip() or spaced(key[-1]), said.reason.strip())
        if said == _Declaration(title=said.title, mark=said.mark, reason=said.reason):
            # The rule is only prose, so a house rule has nothing to change.
            return None, note, None
        if (said.value is None) == (said.rows is None):
            return self.fault(key, "needs either a value or, for a table, rows.")
        if said.rows is not None:
            shape, value = self._table(key, said) or (None, None)
        elif said.columns is not None:
            return self.fault((*key, "columns"), "belongs with rows, not with a value.")
        else:
            shape = self._shape(key, said, [said.value])
            value = shape and self._reader.value(shape, said.value, (*key, "value"))
        return None if value is None else (shape, note, value)

    def _table(self, key: Key, said: _Declaration) -> Any:
        """Rows keep their ids as typed, since "10+" and "7-9" are good names for the rows of a roll."""
        if not isinstance(said.rows, Mapping) or not said.rows:
            return self.fault((*key, "rows"), "needs a line for each row, as in rows.horse = { speed = 2 }.")
        for row in said.rows:
            if "." in row or not slug(row):
                return self.fault((*key, "rows", row), "needs an id with a letter or a digit, and no dot.")
        rows = list(said.rows.values())
        if not isinstance(rows[0], Mapping):
            if said.columns is not None:
                return self.fault((*key, "columns"), "needs rows that name them, as in { speed = 2 }.")
            inner = self._shape(key, said, rows)
        elif (said.low, said.high, said.choices) != (None, None, None):
            return self.fault(
                key, "must give its bounds by column, as in columns.speed = { low = 0, high = 5 }."
            )
        else:
            inner = self._columns((*key, "columns"), said.columns or {}, rows)
        if inner is None:
            return None
        read = {row: self._reader.value(inner, raw, (*key, "rows", row)) for row, raw in said.rows.items()}
        return (
            None if any(row is None for row in read.values()) else (Shape("table", inner=inner), Table(read))
        )

    def _columns(self, key: Key, declared: Any, rows: Sequence[Any]) -> Any:
        """The columns are those of the first row, so a slip in any other row is caught."""
        if not isinstance(declared, Mapping):
            return self.fault(
                key, "needs a line for each column, as in columns.speed = { low = 0, high = 5 }."
            )
        for typed in declared:
            if not match(typed, rows[0]):
                return self.fault((*key, typed), f"is not in the first row. {suggestion(typed, rows[0])}")
        shapes = {}
        for typed in rows[0]:
            place, bounded = (*key, typed), match(typed, declared)
            bounds = self._reader.value(Shape("record", record=_Bounds), declared.get(bounded, {}), place)
            cells = [row[cell] for row in rows if isinstance(row, Mapping) and (cell := match(typed, row))]
            shapes[self.name(place)] = bounds and self._shape(place, bounds, cells)
        if None in shapes or None in shapes.values():
            return None
        return Shape("record", record=Layout(Table(shapes)))

    def _shape(self, key: Key, bounds: _Bounds, values: Sequence[Any]) -> Any:
        """Infer a rule's shape: a choice or number from its bounds, else a switch or text from its values."""
        if bounds.choices is not None:
            return self._choice(key, bounds)
        if (bounds.low, bounds.high) != (None, None):
            return self._number(key, bounds, values)
        if any(isinstance(value, Mapping | list) for value in values):
            return self.fault(key, "must hold a number, a switch or text. For several, use rows.")
        if any(type(value) in (int, float) for value in values) or all(
            as_number(value) is not None for value in values
        ):
            return self.fault(key, "is a number, so it needs its bounds: low and high.")
        is_switch = any(isinstance(v, bool) for v in values) or all(as_switch(v) is not None for v in values)
        return Shape("switch" if is_switch else "text")

    def _choice(self, key: Key, bounds: _Bounds) -> Any:
        choices = bounds.choices
        if (bounds.low, bounds.high) != (None, None):
            return self.fault(key, "takes either choices or low and high, not both.")
        if isinstance(choices, Mapping) and all(isinstance(name, str) for name in choices.values()):
            choices = [_named_choice(choice, name) for choice, name in choices.items()]
        elif not isinstance(choices, list) or not all(type(each) in (str, int) for each in choices):
            return self.fault((*key, "choices"), f"must list words or whole numbers, not {shown(choices)}.")
        if not 1 < len(choices) == len(set(map(str, choices))):
            return self.fault((*key, "choices"), "must list at least two choices, each of them once.")
        return Shape("choice", choices=tuple(choices))

    def _number(self, key: Key, bounds: _Bounds, values: Sequence[Any]) -> Any:
        if bounds.low is None or bounds.high is None:
            return self.fault(key, "is a number, so it needs both of its bounds: low and high.")
        has_point = any(isinstance(as_number(each), float) for each in (bounds.low, bounds.high, *values))
        shape = Shape("decimal" if has_point else "number", bounds=Range(-LARGEST, LARGEST))
        low, high = (self._reader.value(shape, getattr(bounds, end), (*key, end)) for end in ("low", "high"))
        if low is None or high is None:
            return None
        if low > high:
            return self.fault((*key, "high"), f"must be at least low, which is {low}.")
        return replace(shape, bounds=Range(low, high))


def _declares_again(shape: Shape, raw: object) -> bool:
    """Return whether `raw` is a declaration of a rule that exists, and not just new values for it."""
    if not isinstance(raw, Mapping):
        return False
    if shape.inner is None:
        return match("value", raw) is not None
    return match("rows", raw) is not None and not isinstance(raw.get(match("reason", raw), {}), Mapping)
