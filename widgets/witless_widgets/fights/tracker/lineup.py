"""The tracker's list of fighters in turn order."""

from collections.abc import Sequence

from witless.minion import words
from witless.minion.fights import Tracker
from witless.minion.fights.tracker.outcomes import ending_title
from witless_widgets.fights.log import colours, fighter_state, state_classes, state_html
from witless_widgets.fights.tracker.picks import Picks
from witless_widgets.fights.tracker.sheet import sheet_view
from witless_widgets.kit import Html, button, does, tag


def lineup_view(tracker: Tracker, targets: Sequence[str], picks: Picks) -> Html:
    fight = tracker.fight
    colour = colours(fight.fighters)
    rows = []
    for fighter in fight.order:
        name, acting = fighter.name, fighter is fight.current
        badge = "Turn" if acting and not fight.ending else "Target" if name in targets else None
        pick = tag(
            "button",
            tag("span", badge, class_="f-badge") if badge else None,
            state_html(fighter_state(fighter, tracker.rules)),
            type="button",
            class_=state_classes(fighter.status, acting=badge == "Turn"),
            aria_pressed=name in targets,
            **does("open_sheet" if acting or fighter.status in ("dead", "escaped") else "aim", name),
        )
        more = button(
            "⋯", "open_sheet", name, aria_label=f"More for {name}", aria_expanded=name == picks.sheet
        )
        opened = sheet_view(tracker, fighter, picks.amount) if name == picks.sheet else None
        rows.append(tag("li", pick, more, opened, style=colour[fighter.side], data_key=name))
    return tag("ol", rows, class_="f-list f-lineup", aria_label="Turn order; press a fighter to target them")


def turn_words(tracker: Tracker, *, with_actions: bool = True) -> tuple[str, str, str]:
    """Return the round, whose turn it is, and the actions that they have left or how the fight ended."""
    fight = tracker.fight
    when = (f"Scene {tracker.scene} · " if tracker.scene > 1 or tracker.plan else "") + f"Round {fight.round}"
    if ending := fight.ending:
        return when, "", ending_title(ending)
    if with_actions:
        return when, f"{fight.current.name}:", f"{words.count(fight.actions_left, 'action')} left"
    return when, "", f"{fight.current.name}'s turn"


def turn_line(when: str, whose: str, state: str) -> Html:
    parts = tag("strong", when), tag("span", whose, class_="f-whose"), tag("span", state)
    return tag("p", parts, class_="f-turn")
