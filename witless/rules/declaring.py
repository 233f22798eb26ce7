"""Sections that a rules file declares for itself, such as `[chase]`: each rule's bounds, mark and reason."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from witless.errors import shown, suggestion
from witless.files import slug
from witless.rules.notes import Mark, Note
from witless.rules.reader import (
    Fault,
    Faults,
    Key,
    as_number,
    as_switch,
    match,
    raise_faults,
    read_value,
    same_name,
)
from witless.rules.schema import Layout, NamedNumber, NamedWord, Range, Record, Shape, Table, plain, shape_of

LARGEST = 1_000_000_000
_HOW = "To declare a rule of your own, give it a table, [{}], that holds its value, mark and reason."
_TWICE = "is given twice, in two spellings. Keep one."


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
    if shape.choices:
        return {"choices": list(shape.choices)}
    # Its value may since have become "12" or "no", which would be read as a number or a switch.
    return {"text": True} if shape.kind == "text" else {}


@dataclass(frozen=True, kw_only=True)
class _Bounds:
    """What a declaration says that a rule, or a table's column, accepts."""

    low: Any = None
    high: Any = None
    choices: Any = None
    text: bool = False


@dataclass(frozen=True, kw_only=True)
class _Declaration(_Bounds):
    title: str = ""
    value: Any = None
    rows: Any = None
    columns: Any = None
    mark: Mark
    reason: str


def as_heading(name: str) -> str:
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


def _fault(key: Key, message: str) -> Faults:
    return Faults(Fault(key, message))


@contextmanager
def _collect(faults: list[Fault]) -> Iterator[None]:
    """Add any `Faults` of this block to `faults`, so that the rest of the file is still checked."""
    try:
        yield
    except Faults as error:
        faults += error.found


def declare(
    data: Mapping[str, Any],
    own: Table[OwnSection],
    faults: list[Fault],
    *,
    built_in: Collection[str],
    reserved: Collection[str],
    redeclare: bool,
) -> tuple[Table[OwnSection], dict[str, Any]]:
    """Return `own` with what `data` declares, and the rest of `data`, which changes rules that exist.

    A rule that is declared again only takes the new value, unless `redeclare` lets its bounds change too.
    """
    sections, rest = dict(own), {}
    for typed, raw in data.items():
        name = match(typed, sections)
        with _collect(faults):
            if not isinstance(raw, Mapping) or match(typed, built_in):
                rest[typed] = raw
            elif name in rest:
                raise _fault((typed,), _TWICE)
            elif name or any(_is_declaration(each) or _is_title(key, each) for key, each in raw.items()):
                name = name or _new_name((typed,), reserved)
                old = sections.get(name) or OwnSection(as_heading(name), Layout(Table()), Table(), Record())
                sections[name], rest[name] = _section(name, raw, old, faults, redeclare)
            else:
                advice = suggestion(slug(typed), [*built_in, *sections], _HOW.format(f"{typed}.NAME"))
                raise _fault((typed,), f"is not a known key. {advice}")
    return Table(sections), rest


def _new_name(key: Key, reserved: Collection[str] = ()) -> str:
    """Return the Python name for the section, rule or column at `key`."""
    name = _identifier(key[-1])
    if not name.isidentifier():
        raise _fault(key, "needs a name that starts with a letter.")
    if name in reserved:
        raise _fault(key, "is a name that Witless uses itself. Choose another.")
    return name


def _section(
    name: str, raw: Mapping[str, Any], old: OwnSection, faults: list[Fault], redeclare: bool
) -> tuple[OwnSection, dict[str, Any]]:
    """Return `old` with the rules that `raw` declares, and the new values that `raw` gives its others."""
    title, shapes, notes = old.title, dict(old.layout.fields), dict(old.notes)
    known = {same_name(rule): rule for rule in shapes}
    given, new, rest = set(), {}, {}
    for typed, entry in raw.items():
        key, rule = (name, typed), known.get(same_name(typed))
        with _collect(faults):
            if same_name(typed) in given:
                raise _fault(key, _TWICE)
            given.add(same_name(typed))
            if _is_title(typed, entry):
                title = entry.strip() if entry.strip() and (redeclare or not old.notes) else title
            elif rule and not _declares_again(shapes[rule], entry):
                rest[rule] = entry
            elif rule and not redeclare:
                rest[rule] = entry[match("rows" if shapes[rule].inner else "value", entry)]
            elif _is_declaration(entry):
                rule = rule or _new_name(key, ["title"])
                note, shape, value = _rule((name, rule), entry)
                notes[rule] = note if redeclare else notes.get(rule, note)
                if shape:
                    shapes[rule], new[rule] = shape, value
            else:
                advice = suggestion(_identifier(typed), shapes, _HOW.format(".".join(key)))
                raise _fault(key, f"is not a known key. {advice}")
    values, declared = (Record(**vars(each) | new) for each in (old.values, old.declared))
    return OwnSection(title, Layout(Table(shapes)), Table(notes), values, declared), rest


def _rule(key: Key, raw: Mapping[str, Any]) -> tuple[Note, Shape | None, Any]:
    """Read a declaration into a note, a shape and a value. A rule that is only prose has just the note."""
    declaration: _Declaration = read_value(shape_of(_Declaration), raw, key)
    if not declaration.reason.strip():
        raise _fault((*key, "reason"), "is empty. Say in a sentence why the rule is as it is.")
    title = declaration.title.strip() or as_heading(key[-1])
    note = Note(".".join(key), declaration.mark, title, declaration.reason.strip())
    if declaration == _Declaration(title=declaration.title, mark=declaration.mark, reason=declaration.reason):
        return note, None, None
    if (declaration.value is None) == (declaration.rows is None):
        raise _fault(key, "needs either a value or, for a table, rows.")
    if declaration.rows is not None:
        return note, *_table(key, declaration)
    if declaration.columns is not None:
        raise _fault((*key, "columns"), "belongs with rows, not with a value.")
    shape = _shape(key, declaration, [declaration.value])
    return note, shape, read_value(shape, declaration.value, (*key, "value"))


def _table(key: Key, declaration: _Declaration) -> tuple[Shape, Table[Any]]:
    """Read a table. Rows keep their ids as typed, since "10+" and "7-9" are good names for a roll's rows."""
    if not isinstance(declaration.rows, Mapping) or not declaration.rows:
        raise _fault((*key, "rows"), "needs a line for each row, as in rows.horse = { speed = 2 }.")
    for row in declaration.rows:
        if "." in row or not slug(row):
            raise _fault((*key, "rows", row), "needs an id with a letter or a digit, and no dot.")
    rows = list(declaration.rows.values())
    if not isinstance(rows[0], Mapping):
        if declaration.columns is not None:
            raise _fault((*key, "columns"), "needs rows that name them, as in { speed = 2 }.")
        inner = _shape(key, declaration, rows)
    elif (declaration.low, declaration.high, declaration.choices) != (None, None, None) or declaration.text:
        raise _fault(key, "must give its bounds by column, as in columns.speed = { low = 0, high = 5 }.")
    else:
        inner = _columns((*key, "columns"), declaration.columns or {}, rows)
    return Shape("table", inner=inner), Table(_read_each(inner, declaration.rows, (*key, "rows")))


def _read_each(shape: Shape, raw: Mapping[str, Any], key: Key) -> dict[str, Any]:
    """Read several values of one shape, by name, or raise the faults of them all."""
    values, faults = {}, list[Fault]()
    for name, each in raw.items():
        with _collect(faults):
            values[name] = read_value(shape, each, (*key, name))
    raise_faults(faults)
    return values


def _columns(key: Key, declared: Any, rows: Sequence[Any]) -> Shape:
    """Return the shape of a row. The columns are those of the first, so a typo in any other is caught."""
    if not isinstance(declared, Mapping):
        raise _fault(key, "needs a line for each column, as in columns.speed = { low = 0, high = 5 }.")
    for typed in declared:
        if not match(typed, rows[0]):
            raise _fault((*key, typed), f"is not in the first row. {suggestion(typed, rows[0])}")
    shapes, faults = {}, list[Fault]()
    for typed in rows[0]:
        place = (*key, typed)
        with _collect(faults):
            bounds = read_value(shape_of(_Bounds), declared.get(match(typed, declared), {}), place)
            cells = [row[cell] for row in rows if isinstance(row, Mapping) and (cell := match(typed, row))]
            shapes[_identifier(typed)] = _shape(place, bounds, cells)
        with _collect(faults):
            _new_name(place)
    raise_faults(faults)
    return Shape("record", record=Layout(Table(shapes)))


def _shape(key: Key, bounds: _Bounds, values: Sequence[Any]) -> Shape:
    """Infer a rule's shape: a choice or number from its bounds, else a switch or text from its values."""
    if bounds.text:
        if (bounds.low, bounds.high, bounds.choices) != (None, None, None):
            raise _fault(key, "is text, so it takes no low, high or choices.")
        return Shape("text")
    if bounds.choices is not None:
        return _choice(key, bounds)
    if (bounds.low, bounds.high) != (None, None):
        return _number(key, bounds, values)
    if any(isinstance(value, Mapping | list) for value in values):
        raise _fault(key, "must hold a number, a switch or text. For several, use rows.")
    if any(type(v) in (int, float) for v in values) or all(as_number(v) is not None for v in values):
        raise _fault(key, "is a number, so it needs its bounds: low and high.")
    is_switch = any(isinstance(v, bool) for v in values) or all(as_switch(v) is not None for v in values)
    return Shape("switch" if is_switch else "text")


def _choice(key: Key, bounds: _Bounds) -> Shape:
    choices = bounds.choices
    if (bounds.low, bounds.high) != (None, None):
        raise _fault(key, "takes either choices or low and high, not both.")
    if isinstance(choices, Mapping) and all(isinstance(name, str) for name in choices.values()):
        choices = [_named_choice(choice, name) for choice, name in choices.items()]
    elif not isinstance(choices, list) or not all(type(each) in (str, int) for each in choices):
        raise _fault((*key, "choices"), f"must list words or whole numbers, not {shown(choices)}.")
    if not 1 < len(choices) == len(set(map(str, choices))):
        raise _fault((*key, "choices"), "must list at least two choices, each of them once.")
    return Shape("choice", choices=tuple(choices))


def _number(key: Key, bounds: _Bounds, values: Sequence[Any]) -> Shape:
    if bounds.low is None or bounds.high is None:
        raise _fault(key, "is a number, so it needs both of its bounds: low and high.")
    has_point = any(isinstance(as_number(each), float) for each in (bounds.low, bounds.high, *values))
    shape = Shape("decimal" if has_point else "number", bounds=Range(-LARGEST, LARGEST))
    low, high = _read_each(shape, {"low": bounds.low, "high": bounds.high}, key).values()
    if low > high:
        raise _fault((*key, "high"), f"must be at least low, which is {low}.")
    return replace(shape, bounds=Range(low, high))


def _declares_again(shape: Shape, raw: object) -> bool:
    """Return whether `raw` is a declaration of a rule that exists, and not just new values for it."""
    if not isinstance(raw, Mapping):
        return False
    if shape.inner is None:
        return match("value", raw) is not None
    return match("rows", raw) is not None and not isinstance(raw.get(match("reason", raw), {}), Mapping)
