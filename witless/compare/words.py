"""Put a comparison into words, for the command and the widget alike."""

from collections import Counter
from collections.abc import Iterator

from witless.compare.changes import Change, Section
from witless.compare.report import Comparison
from witless.rules.wording import RuleChange, rule_changes
from witless.stats import percent
from witless.words import count


def rule_rows(report: Comparison) -> list[RuleChange]:
    """List the rules that differ, briefly enough for a table."""
    changes = rule_changes(report.before, report.after, in_full=False)
    return [each._replace(before=each.before or "absent", after=each.after or "absent") for each in changes]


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
