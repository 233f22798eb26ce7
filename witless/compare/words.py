"""Put a comparison into words, for the command and the widget alike."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any, NamedTuple

from witless.compare.changes import Change, Section
from witless.compare.report import Comparison
from witless.rules import Rules
from witless.rules.house import toml_value
from witless.rules.schema import fields_of
from witless.stats import percent
from witless.words import count


class RuleRow(NamedTuple):
    """A rule that differs, in words. The two sides of an invented one are its sentences."""

    key: str
    name: str
    before: str
    after: str


def rule_rows(report: Comparison) -> list[RuleRow]:
    """List the rules that differ. However many of an invented rule's keys differ, it is one row."""
    old, new = (
        {rule.key: rule for rule in rules.invented_rules()} for rules in (report.before, report.after)
    )
    rows = {}
    for each in report.differences:
        key = next((key for key in old | new if f"{each.key}.".startswith(f"{key}.")), "")
        before, after = (side[key].sentence if key in side else "absent" for side in (old, new))
        if before != after:
            rows[key] = RuleRow(key, (old | new)[key].name, before, after)
        else:
            name = _title(report.before if each.after is None else report.after, each.key)
            sides = _named(report.before, each.key, each.before), _named(report.after, each.key, each.after)
            rows[each.key] = RuleRow(each.key, name, *sides)
    return list(rows.values())


def _title(rules: Rules, key: str) -> str:
    """Name the rule at `key`: as its own entry does, as "Knight: skill", or else by its note's title."""
    holder, _, field = key.rpartition(".")
    if not holder or not rules.has_key(key):
        return ""
    if name := getattr(rules.value(key), "name", ""):
        return str(name)
    if owner := getattr(rules.value(holder), "name", ""):
        return f"{owner}: {field.replace('_', ' ')}"
    note = rules.note(key)
    return note.title if note.key == key else ""


def _named(rules: Rules, key: str, value: Any) -> str:
    """Write a value, with names in place of any ids of entries."""
    holder, _, field = key.rpartition(".")
    record = rules.value(holder) if holder and rules.has_key(key) else None
    shape = fields_of(record.__class__).get(field) if is_dataclass(record) else None
    if not (ref := shape and (shape.inner or shape).ref) or not value:
        return rule_value(value)
    entries, ids = rules.value(ref.table), value if isinstance(value, list) else [value]
    return ", ".join(str(getattr(entries.get(each), "name", each)) for each in ids)


def moved_sections(report: Comparison) -> Iterator[Section]:
    """Yield each section with only the cases that may have moved, by their printed names."""
    for section in report.sections.values():
        printed = Counter(section.labels.values())
        moved = {
            section.labels[name] if printed[section.labels.get(name, "")] == 1 else name: case
            for name, case in section.cases.items()
            if any(change.verdict != "same" for change in case.values())
        }
        same = len(section.cases) - len(moved)
        others = f" {count(same, 'other case') if moved else 'All'} stayed the same." * bool(same)
        yield section._replace(cases=moved, note=section.note + others)


def headline(report: Comparison) -> str:
    if not report.differences:
        return "The two sets of rules are the same."
    verdicts = [{change.verdict for change in case} for case in report.changes]
    changed = sum(bool(each & {"changed", "unpaired"}) for each in verdicts)
    unsure = sum("noise" in each and not each & {"changed", "unpaired"} for each in verdicts)
    differ = count(len(rule_rows(report)), "rule differs", "rules differ")
    if not verdicts:
        return f"{differ}."
    so_far = "" if report.done == 1 else " measured so far"
    noisy = f" In {unsure}, any change is within the noise." if unsure else ""
    return f"{differ}, and {changed} of {count(len(verdicts), 'case')}{so_far} changed.{noisy}"


def rule_value(value: Any) -> str:
    """Write one side of a `Difference`."""
    if isinstance(value, dict):
        return "present"
    return "absent" if value is None else toml_value(value)


def before_and_after(change: Change) -> str:
    def figure(value: float | None) -> str:
        return "none" if value is None else percent(value) if change.is_chance else f"{value:.2f}"

    if change.verdict == "same":
        return figure(change.before)
    return f"{figure(change.before)} → {figure(change.after)}"


def judgement(change: Change) -> str:
    """Say how far a figure moved, and whether luck could have moved it so far."""
    if change.before is None or change.after is None:
        return "new" if change.before is None else "gone"
    if change.verdict == "same":
        return "same"
    scale, places, unit = (100, 1, " points") if change.is_chance else (1, 2, "")
    moved = f"{abs(change.after - change.before) * scale:.{places}f}"
    noise = f"±{change.noise * scale:.{places}f}"
    if change.verdict == "noise":
        return f"noise ({noise})"
    way = "up" if change.after > change.before else "down"
    return f"{way} {moved + unit if float(moved) else 'a trace'}" + (f" ({noise})" if change.noise else "")
