"""A fight in progress, drawn: each fighter's state, and the log with its dice."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from witless import Rules
from witless.limits import MAX_FIGHTERS
from witless.minion import words
from witless.minion.abilities import ability_name
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.tracker.history import Entry
from witless.minion.fights.tracker.session import round_title
from witless.minion.ranks import on_last_wound
from witless.minion.result import AttackStep
from witless_widgets.fights.answers import side_colour
from witless_widgets.kit import Html, classes, does, heading, join, tag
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


def state_classes(status: str, *, acting: bool = False) -> str:
    return classes(
        "f-state",
        status in ("out", "dead") and "f-down",
        status == "escaped" and "f-gone",
        acting and "f-acting",
    )


class FighterState(NamedTuple):
    """What a list shows of a fighter. `wounds` holds those left and the most, unless they are secret."""

    name: str
    remarks: str
    wounds: tuple[int, int] | None = None


def fighter_state(fighter: Combatant, rules: Rules) -> FighterState:
    remarks = " · ".join((fighter.side, *_remarks(fighter, rules)))
    return FighterState(fighter.name, remarks, (fighter.left, fighter.benefits.wounds))


# A step changes few of a long list's fighters.
@lru_cache(maxsize=2 * MAX_FIGHTERS)
def state_html(state: FighterState) -> Html:
    """Draw a name, the wounds as a figure and a bar, and whatever else the GM must not forget."""
    name, remarks = tag("strong", state.name), tag("span", state.remarks, class_="f-remarks")
    if state.wounds is None:
        return join(name, tag("span"), remarks)
    left, most = state.wounds
    figure = f"{left}".replace("-", "−"), tag("small", f"/{most}"), tag("span", " wounds", class_="w-hidden")
    fill = tag("span", style=f"width:{max(0, left) / most:.0%}")
    meter = tag("span", fill, class_=classes("f-meter", on_last_wound(left) and "f-low"))
    return join(name, tag("span", figure, class_="f-left"), remarks, meter)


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


def _entry_view(entry: Entry, number: int, *, opened: bool) -> Html:
    """Draw a line of the log. Its dice are drawn only once `show_dice(number)` has opened it."""
    if not entry.steps:
        return tag("li", tag("p", entry.text), data_key=number)
    line = tag("button", entry.text, type="button", aria_expanded=opened, **does("show_dice", number))
    return tag("li", line, steps_view(entry.steps) if opened else None, data_key=number)


def log_view(numbered: Iterable[tuple[int, Entry]], opened: int | None) -> Html:
    """Draw numbered entries under the title of each round. The panel needs an action `show_dice`."""
    rounds = (
        (heading(title), tag("ul", (_entry_view(entry, n, opened=n == opened) for n, entry in entries)))
        for title, entries in groupby(numbered, lambda pair: round_title(pair[1]))
    )
    return tag("div", rounds, class_="f-log")
