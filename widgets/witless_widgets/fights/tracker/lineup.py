"""The tracker's list of fighters in turn order."""

from collections.abc import Sequence

from witless.minion import words
from witless.minion.fights import Tracker
from witless.minion.fights.tracker.outcomes import ending_title
from witless_widgets.fights.log import colours, condition, state_classes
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
            condition(fighter, tracker.rules),
            type="button",
            class_=state_classes(fighter, acting=badge == "Turn"),
            aria_pressed=name in targets,
            **does("open_sheet" if acting or fighter.status in ("dead", "escaped") else "aim", name),
        )
        more = button(
            "⋯", "open_sheet", name, aria_label=f"More for {name}", aria_expanded=name == picks.sheet
        )
        opened = sheet_view(tracker, fighter, picks.amount) if name == picks.sheet else None
        rows.append(tag("li", pick, more, opened, style=colour[fighter.side], data_key=name))
    return tag("ol", rows, class_="f-list f-lineup", aria_label="Turn order; press a fighter to target them")


def turn_line(tracker: Tracker, *, with_actions: bool = True) -> Html:
    fight = tracker.fight
    scene = f"Scene {tracker.scene} · " if tracker.scene > 1 or tracker.plan else ""
    if ending := fight.ending:
        whose, state = "", ending_title(ending)
    elif with_actions:
        whose, state = f"{fight.current.name}:", f"{words.count(fight.actions_left, 'action')} left"
    else:
        whose, state = "", f"{fight.current.name}'s turn"
    parts = (
        tag("strong", f"{scene}Round {fight.round}"),
        tag("span", whose, class_="f-whose"),
        tag("span", state),
    )
    return tag("p", parts, class_="f-turn")
