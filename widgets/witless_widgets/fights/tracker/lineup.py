"""The tracker's list of fighters in turn order, and the sheet that opens under one of them."""

from dataclasses import replace

from witless.limits import MAX_DICE
from witless.minion import words
from witless.minion.fights import Tracker
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.tracker.rolls import TITLES, RollKind
from witless.minion.fights.tracker.tracker import MAX_WOUNDS_AT_ONCE
from witless.minion.ranks import effective_rank
from witless.rules.minion import MAX_DRAMA
from witless_widgets.fights.cards import stat_line
from witless_widgets.fights.log import colours, condition
from witless_widgets.kit import Child, Html, Number, button, classes, does, form, hint, row, tag

AMOUNT = Number("amount", "Wounds", 1, 1, MAX_WOUNDS_AT_ONCE)
DRAMA = Number("drama", "Drama points", 0, 0, MAX_DRAMA)
MEDIC = Number("medic", "Medic's dice", 0, 0, MAX_DICE)

_ON_REQUEST: tuple[RollKind, ...] = ("care", "strain", "death")


def lineup_view(tracker: Tracker, target: str | None, sheet: str | None, amount: int) -> Html:
    fight = tracker.fight
    colour = colours(fight.fighters)
    rows = []
    for fighter in fight.order:
        name, acting = fighter.name, fighter is fight.current
        badge = "Turn" if acting else "Target" if name == target else None
        pick = tag(
            "button",
            tag("span", badge, class_="f-badge") if badge else None,
            condition(fighter),
            type="button",
            class_=classes("f-state", fighter.status != "in" and "f-down", acting and "f-acting"),
            aria_pressed=name == target,
            **does("open_sheet" if acting or fighter.status == "dead" else "aim", name),
        )
        more = button("⋯", "open_sheet", name, aria_label=f"More for {name}", aria_expanded=name == sheet)
        opened = _sheet(tracker, fighter, amount) if name == sheet else None
        rows.append(tag("li", pick, more, opened, style=colour[fighter.side], data_key=name))
    return tag("ol", rows, class_="f-list f-lineup", aria_label="Turn order; press a fighter to target them")


def turn_line(tracker: Tracker) -> Html:
    fight = tracker.fight
    scene = f"Scene {tracker.scene} · " if tracker.scene > 1 else ""
    state = f"{fight.current.name}: {words.count(fight.actions_left, 'action')} left"
    if len(fight.sides_in) < 2:
        state = f"Victory for {tracker.winner}" if tracker.winner else "Everyone is out"
    return tag("p", tag("strong", f"{scene}Round {fight.round}"), tag("span", state), class_="f-turn")


def _sheet(tracker: Tracker, fighter: Combatant, amount: int) -> Html:
    rules, name = tracker.rules, fighter.name
    stats = hint(stat_line(replace(fighter.stats, gambits=fighter.gambits), rules))
    if fighter.status == "dead":
        return tag("div", stats, class_="f-sheet")
    easy = fighter.health.easy_wounds(rules)
    lowers = effective_rank(fighter.stats.rank, fighter.gambits + 1, rules) < fighter.benefits.rank
    choices: list[Child] = [
        lowers and button("Play a gambit", "gambit", name),
        easy > 0 and button(f"Rest: heal {easy}", "heal", name, "rest"),
        fighter.damage > 0 and fighter.drama > 0 and button("Drama point: heal", "heal", name, "drama"),
        [
            button(TITLES[kind], "check", kind, name)
            for kind in _ON_REQUEST
            if not tracker.why_no_check(kind, fighter)
        ],
        [button(f"End “{effect}”", "end_effect", name, effect) for effect in fighter.effects],
        fighter.status == "in" and button("Take out of the fight", "take_out", name),
    ]
    waking: Child = None
    if fighter.status == "out":
        medic = MEDIC.in_form(fighter.stats.physique), tag("input", type="hidden", name="name", value=name)
        refusal = tracker.why_no_check("wake", fighter)
        waking = hint(refusal) if refusal else form("try_waking", medic, submit="Try to wake")
    return tag(
        "div",
        stats,
        tag(
            "div",
            AMOUNT.bound(amount, "set_amount"),
            button("Wound", "wound", name),
            button("Heal", "heal", name, "amount", disabled=not fighter.damage),
            class_="f-amount",
        ),
        row(choices),
        waking,
        DRAMA.bound(fighter.drama, "set_drama", name),
        class_="f-sheet",
    )
