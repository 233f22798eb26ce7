"""What changed between two editions, in words; and an earlier edition as house rules over the present one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from witless.compare import words
from witless.compare.report import Comparison
from witless.compare.tables import TextTable
from witless.rules import Note, Rules, parse_valid_rules, rules_toml
from witless.rules.schema import fields_of, parts_of
from witless.rules.wording import RuleChange, rule_changes, value_words


def _with_settings_of(rules: Rules, other: Rules) -> Rules:
    """Return `rules` with the other's settings that are about the book, and are no rule of a game."""
    return replace(
        rules, **{name: getattr(other, name) for name in (*fields_of(Rules), "renamed", "overrides")}
    )


def _declared(rules: Rules) -> dict[str, Note]:
    return {note.key: note for section in rules.own.values() for note in section.notes.values()}


def _whole_rule(rules: Rules, note: Note | None) -> str:
    if note is None:
        return ""
    if not rules.has_key(note.key):
        return note.original_reason
    value = rules.value(note.key)
    return f"{'Its rows are' if parts_of(value) else 'It is'} {value_words(value)}. {note.original_reason}"


def edition_changes(before: Rules, after: Rules) -> list[RuleChange]:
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
    return changes + [
        each
        for each in rule_changes(before, after)
        if "." in each.key and ".".join(each.key.split(".")[:2]) not in whole
    ]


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
    return rules_toml(rules, book) if rules != book else "", edition_changes(earlier, rules)
