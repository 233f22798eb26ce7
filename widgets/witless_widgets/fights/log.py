"""A fight in progress, drawn: each fighter's state, and the log with its dice."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from witless import Rules
from witless.minion import words
from witless.minion.abilities import ability_name
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.tracker.history import Entry
from witless.minion.fights.tracker.session import round_title
from witless.minion.result import AttackStep
from witless_widgets.fights.answers import side_colour
from witless_widgets.kit import Child, Html, classes, does, heading, tag
from witless_widgets.minion.dice import dice_html


def colours(fighters: Iterable[Combatant]) -> dict[str, str]:
    sides = dict.fromkeys(fighter.side for fighter in fighters)
    return {side: side_colour(number) for number, side in enumerate(sides)}


def _remarks(fighter: Combatant, rules: Rules) -> list[str]:
    if fighter.status != "in":
        return [fighter.status]
    rank, turns = fighter.benefits.rank, dict(fighter.conditions)
    remarks = [
        "last wound" if fighter.on_last_wound else "",
        f"rank {rank} (was {fighter.stats.rank})"
        if rank != fighter.stats.rank
        else f"rank {rank}" * (rank > 1),
        f"defended ×{fighter.defenses}" if fighter.defenses else "",
        f"drama {fighter.drama}" if fighter.drama else "",
        *(f"no {ability_name(key, rules)}" for key in fighter.powers_off(rules)),
        *(
            f"{each} ({words.count(turns[each], 'turn')})" if each in turns else each
            for each in fighter.effects
        ),
    ]
    return [remark for remark in remarks if remark]


def state_classes(fighter: Combatant, *, acting: bool = False) -> str:
    return classes(
        "f-state",
        fighter.beaten and "f-down",
        fighter.status == "escaped" and "f-gone",
        acting and "f-acting",
    )


def condition(fighter: Combatant, rules: Rules) -> Child:
    """A name, wounds as a figure and a bar, and whatever else the GM must not forget."""
    left, whole = fighter.left, fighter.benefits.wounds
    fill = tag("span", style=f"width:{max(0, left) / whole:.0%}")
    return (
        tag("strong", fighter.name),
        tag(
            "span",
            f"{left}".replace("-", "−"),
            tag("small", f"/{whole}"),
            tag("span", " wounds", class_="w-hidden"),
            class_="f-left",
        ),
        tag("span", " · ".join((fighter.side, *_remarks(fighter, rules))), class_="f-remarks"),
        tag("span", fill, class_=classes("f-meter", fighter.on_last_wound and "f-low")),
    )


def steps_view(steps: Sequence[AttackStep]) -> Html:
    rows = (
        tag(
            "div",
            tag("dt", step.title),
            tag("dd", dice_html(step.roll) if step.roll and step.roll.faces else None, tag("p", step.reason)),
        )
        for step in steps
    )
    return tag("dl", rows, class_="f-steps")


def entry_view(entry: Entry, number: int, *, opened: bool, action: str) -> Html:
    """A line of the log. Its dice are drawn only once `action(number)` has opened it."""
    if not entry.steps:
        return tag("li", tag("p", entry.text), data_key=number)
    line = tag("button", entry.text, type="button", aria_expanded=opened, **does(action, number))
    return tag("li", line, steps_view(entry.steps) if opened else None, data_key=number)


def log_view(numbered: Iterable[tuple[int, Entry]], opened: int | None, action: str) -> Html:
    rounds = (
        (
            heading(title),
            tag("ul", (entry_view(entry, n, opened=n == opened, action=action) for n, entry in entries)),
        )
        for title, entries in groupby(numbered, lambda pair: round_title(pair[1]))
    )
    return tag("div", rounds, class_="f-log")
