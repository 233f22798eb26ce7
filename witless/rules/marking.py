"""Finds the note that applies to a rule, and marks it as changed where house rules have altered its value."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from witless.errors import WitlessError, unknown
from witless.rules.changes import change_in_words, changes_between
from witless.rules.games import installed_games
from witless.rules.notes import Mark, Note, game_notes
from witless.rules.reader import Fault, match, raise_faults, read_value
from witless.rules.schema import Table, shape_of

if TYPE_CHECKING:
    from witless.rules.model import Rules


@dataclass(frozen=True, kw_only=True)
class Override:
    """A `[[note]]` in a rules file: the author's own mark, title or reason for the rule at `key`."""

    key: str
    mark: Mark | None = None
    title: str = ""
    reason: str = ""
    # The rules that the note was written for. It is marked as changed once the value differs from theirs.
    written_for: Any = field(default=None, compare=False, repr=False, metadata={"file": False})

    def to_data(self) -> dict[str, str]:
        given = {"key": self.key, "mark": self.mark, "title": self.title, "reason": self.reason}
        return {name: text for name, text in given.items() if text}


def with_overrides(rules: Rules, raw: object) -> Rules:
    """Return `rules` with the `[[note]]` tables of a file, or raise their `Faults`."""
    overrides, faults = dict(rules.overrides), []
    tables = [raw] if isinstance(raw, Mapping) else raw
    for number, override in enumerate(read_value(shape_of(tuple[Override, ...]), tables, ("note",)), 1):
        try:
            note = find_note(rules, override.key)
        except WitlessError as error:
            faults.append(Fault(("note", str(number), "key"), str(error)))
            continue
        key = rules.normal_key(override.key) if rules.has_key(override.key) else note.key
        overrides[key] = replace(override, key=key, written_for=rules)
    raise_faults(faults)
    return replace(rules, overrides=Table(overrides))


def find_note(rules: Rules, key: str) -> Note:
    """Return the note on `key`, or on the nearest table above it."""
    section = match(key.partition(".")[0], [*installed_games(), *rules.own]) or ""
    notes = _section_notes(rules, section)
    if rules.has_key(key):
        key = rules.normal_key(key)
    elif key not in noted_keys(rules, section):
        raise unknown("rule", key, (note.key for note in rules.notes()))
    parts = key.split(".")
    keys = [".".join(parts[:length]) for length in range(len(parts), 0, -1)]
    note = _added_note(rules, keys) or next((notes[each] for each in keys if each in notes), None)
    if note is None:
        raise unknown("rule", key, (note.key for note in rules.notes()))
    # An author's note covers what lies below it, down to the next note.
    override = next(
        (rules.overrides[k] for k in keys if k in rules.overrides and len(k) >= len(note.key)), None
    )
    if override is None:
        return replace(note, change=_change_text(_as_first_written(rules, section), rules, key, note))
    title, reason = override.title or note.title, override.reason or note.original_reason
    note = Note(override.key, override.mark or note.origin, title, reason)
    original = override.written_for if override.mark else _as_first_written(rules, section)
    return replace(note, change=_change_text(original, rules, key, note))


def noted_keys(rules: Rules, section: str) -> list[str]:
    """List the keys in one section that have a note of their own."""
    invented = (rule.key for rule in rules.invented_rules(section))
    overridden = (key for key in rules.overrides if key.partition(".")[0] == section)
    return list(dict.fromkeys([*_section_notes(rules, section), *invented, *overridden]))


def _section_notes(rules: Rules, section: str) -> Mapping[str, Note]:
    if section in rules.own:
        return {note.key: note for note in rules.own[section].notes.values()}
    return game_notes(section) if section else {}


def _as_first_written(rules: Rules, section: str) -> Rules:
    """Return the rules that a section's notes were written for: its declarations, or the game's defaults."""
    own = {name: replace(each, values=each.declared) for name, each in rules.own.items() if name == section}
    return replace(rules, edited=Table(), own=Table(own))


def _added_note(rules: Rules, keys: list[str]) -> Note | None:
    """Return the note on the invented rule or new entry that one of `keys` names. The last key is a game."""
    if keys[-1] not in rules.edited or not rules.has_key(keys[0]):
        return None
    defaults, invented = (
        _as_first_written(rules, keys[-1]),
        {rule.key: rule for rule in rules.invented_rules(keys[-1])},
    )
    key = next((key for key in reversed(keys) if not defaults.has_key(key)), None)
    key = key or next((key for key in keys if key in invented and key not in game_notes(keys[-1])), None)
    if key is None:
        return None
    entry = rules.value(key)
    title = invented[key].name if key in invented else getattr(entry, "name", key)
    reason = getattr(entry, "reason", "") or "Added by a house rule."
    return Note(key, getattr(entry, "mark", None) or "addition", title, reason)


def _change_text(original: Rules, rules: Rules, key: str, note: Note) -> str:
    """Say how the value at `key` differs from the one in `original`, or return "" if it does not."""
    section = key.partition(".")[0]
    if getattr(original, section) is getattr(rules, section) or not original.has_key(key):
        return ""
    before, after = original.value(key), rules.value(key) if rules.has_key(key) else None
    noted = [*_section_notes(rules, section), *rules.overrides]
    below = tuple(f"{other}." for other in noted if other.startswith(f"{key}."))
    changes = [
        change
        for change in changes_between(before, after, key)
        # A change belongs to the nearest note above it. A new entry does not change a table of additions.
        if not f"{change.key}.".startswith(below) and (change.before is not None or note.origin != "addition")
    ]
    if changes and changes[0].key == key:
        changes = [replace(changes[0], before=before, after=after)]
    return change_in_words(changes, key) if changes else ""
