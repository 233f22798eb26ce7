"""A comparison in words, for the command and the widget alike."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from witless.compare.measures import Change, Comparison, Measure, Section
from witless.minion.attack import RIFLE_SHOT
from witless.rules.house import toml_value
from witless.words import count

MEASURES: dict[Measure, str] = {
    "hit": "Chance to hit",
    "wounds": "Average wounds",
    "wins": "Wins",
    "rounds": "Average rounds",
}
_CHANCES = "hit", "wins"


class Part(NamedTuple):
    """A section's cases that may have moved, with a note on how they were measured."""

    title: str
    column: str
    cases: Section
    note: str


def parts(report: Comparison) -> Iterator[Part]:
    pools = f"{RIFLE_SHOT.dice} dice against {RIFLE_SHOT.defense}"
    method = "Partly simulated" if any(case["wins"].noise for case in report.encounters.values()) else "Exact"
    about = {
        "attacks": (
            "Attacks",
            "Attack",
            f"Exact. Each alters one thing in a rifle shot at a light vest, {pools}.",
        ),
        "encounters": ("Encounters", "Scene", f"{method}. The minions' chance, under standard tactics."),
        "fighters": ("Fighters", "Fighter", "Over all of each fighter's pairings."),
        "matchups": (
            "Match-ups",
            "Pairing",
            f"The first fighter's wins in {report.duels:,} duels between bots; a draw is half a win.",
        ),
    }
    for name, section in report.sections.items():
        if section:
            title, column, note = about[name]
            moved = {
                case: figures
                for case, figures in section.items()
                if any(change.verdict != "same" for change in figures.values())
            }
            if same := len(section) - len(moved):
                note += f" {count(same, 'other case') if moved else 'All'} stayed the same."
            yield Part(title, column, moved, note)


def headline(report: Comparison) -> str:
    if not report.differences:
        return "The two sets of rules are the same."
    cases = [figures for section in report.sections.values() for figures in section.values()]
    verdicts = [{change.verdict for change in figures.values()} for figures in cases]
    changed = sum(bool(each & {"changed", "unpaired"}) for each in verdicts)
    unsure = sum("noise" in each and not each & {"changed", "unpaired"} for each in verdicts)
    differ = count(len(report.differences), "rule differs", "rules differ")
    if not cases:
        return f"{differ}."
    so_far = "" if report.done == 1 else " measured so far"
    noisy = f" In {unsure}, any change is within the noise." if unsure else ""
    return f"{differ}, and {changed} of {count(len(cases), 'case')}{so_far} changed.{noisy}"


def rule_value(value: Any) -> str:
    """One side of a `Difference`."""
    if isinstance(value, dict):
        return "present"
    return "absent" if value is None else toml_value(value)


def before_and_after(measure: Measure, change: Change) -> str:
    def figure(value: float | None) -> str:
        return "none" if value is None else f"{value:.1%}" if measure in _CHANCES else f"{value:.2f}"

    if change.verdict == "same":
        return figure(change.before)
    return f"{figure(change.before)} → {figure(change.after)}"


def judgement(measure: Measure, change: Change) -> str:
    """How far a figure moved, and whether luck could have moved it so far."""
    if change.before is None or change.after is None:
        return "new" if change.before is None else "gone"
    if change.verdict == "same":
        return "same"
    scale, places, unit = (100, 1, " points") if measure in _CHANCES else (1, 2, "")
    moved = f"{abs(change.after - change.before) * scale:.{places}f}"
    noise = f"±{change.noise * scale:.{places}f}"
    if change.verdict == "noise":
        return f"noise ({noise})"
    way = "up" if change.after > change.before else "down"
    return f"{way} {moved + unit if float(moved) else 'a trace'}" + (f" ({noise})" if change.noise else "")
