"""What changed between two editions, in words; and an earlier edition as house rules over the present one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from witless.compare import words
from witless.compare.report import Comparison, comparing
from witless.compare.tables import TextTable
from witless.errors import WitlessError
from witless.rules import Note, Rules, parse_valid_rules, rules_toml
from witless.rules.changes import rule_text
from witless.rules.declaring import spaced
from witless.rules.schema import fields_of, parts_of, plain


class RuleChange(NamedTuple):
    """A rule as it was and as it is. An empty side means that the rule is new, or gone."""

    key: str
    title: str
    before: str
    after: str


def _with_settings_of(rules: Rules, other: Rules) -> Rules:
    """Return `rules` with the other's settings that are about the book, and are no rule of a game."""
    return replace(
        rules, **{name: getattr(other, name) for name in (*fields_of(Rules), "renamed", "overrides")}
    )


def _in_words(value: Any) -> str:
    if (parts := parts_of(value)) is None:
        return rule_text(value) or "none"
    shown = {
        key: each
        for key, each in parts.items()
        if plain(each) not in ("", "none", [], {}) and each is not False
    }
    said = [
        f"{key.replace('_', ' ')} ({_in_words(each)})"
        if parts_of(each)
        else f"{key.replace('_', ' ')} {_in_words(each)}"
        for key, each in shown.items()
        if key != "name" and each != 0
    ]
    return ": ".join(filter(None, [shown.get("name"), ", ".join(said)])) or "none"


def rule_title(rules: Rules, key: str) -> str:
    """Name the rule at `key` by its note, and by where it lies below that."""
    try:
        note = rules.note(key)
    except WitlessError:
        return spaced(key.replace(".", ", "))
    below = key.removeprefix(note.key).strip(".").replace("_", " ").replace(".", ", ")
    return f"{note.title}: {below}" if below else note.title


def _declared(rules: Rules) -> dict[str, Note]:
    return {note.key: note for section in rules.own.values() for note in section.notes.values()}


def _whole_rule(rules: Rules, note: Note | None) -> str:
    if note is None:
        return ""
    if not rules.has_key(note.key):
        return note.original_reason
    value = rules.value(note.key)
    return f"{'Its rows are' if parts_of(value) else 'It is'} {_in_words(value)}. {note.original_reason}"


def rule_changes(before: Rules, after: Rules) -> list[RuleChange]:
    """List the rules that differ, including those of a book's own that are only prose."""
    before = _with_settings_of(before, after)
    old, new = _declared(before), _declared(after)
    whole = [
        key
        for key in old | new
        if key not in old or key not in new or old[key].original_reason != new[key].original_reason
    ]
    changes = [
        RuleChange(
            key, (old | new)[key].title, _whole_rule(before, old.get(key)), _whole_rule(after, new.get(key))
        )
        for key in whole
    ]
    for row in words.rule_rows(next(comparing(before, after))):
        if "." in row.key and ".".join(row.key.split(".")[:2]) not in whole:
            holder = after if after.has_key(row.key) else before
            name = getattr(holder.value(row.key), "name", "") if holder.has_key(row.key) else ""
            sides = _side(before, row.key, row.before), _side(after, row.key, row.after)
            changes.append(RuleChange(row.key, name or row.name or rule_title(holder, row.key), *sides))
    return changes


def _side(rules: Rules, key: str, said: str) -> str:
    """Reword what a comparison `said` of one side, unless that is a sentence or the names of entries."""
    if not rules.has_key(key):
        return ""
    value = rules.value(key)
    return _in_words(value) if said in ("absent", words.rule_value(plain(value))) else said


def new_renames(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    """Return the renames that `after` declares, and `before` did not."""
    return {old: new for old, new in after.items() if old not in before}


def effect_tables(report: Comparison) -> Iterator[TextTable]:
    """Put into words the figures of a comparison that moved by more than luck."""
    for part in words.moved_sections(report):
        rows = tuple(
            (case, *(f"{words.before_and_after(each)}, {words.judgement(each)}" for each in figures.values()))
            for case, figures in part.cases.items()
            if any(each.verdict in ("changed", "unpaired") for each in figures.values())
        )
        noisy = len(part.cases) - len(rows)
        note = part.note + f" In {noisy}{' more' * bool(rows)}, any change is within the noise." * bool(noisy)
        yield TextTable(
            title=part.title, note=note, headings=(part.column, *part.figures.values()), rows=rows
        )


def as_house_rules(earlier: Rules, book: Rules) -> tuple[str, list[RuleChange]]:
    """Return the house rules that bring back an `earlier` edition, and the changes that they cannot undo.

    A house rule cannot remove a rule that the book declares, reword one, or go outside its bounds.
    """
    earlier = _with_settings_of(earlier, book)
    rules = parse_valid_rules(rules_toml(earlier, book), book)[0]
    return rules_toml(rules, book) if rules != book else "", rule_changes(earlier, rules)
