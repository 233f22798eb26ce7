"""The players' screen: a second window that follows the tracker, and shows none of the foes' numbers."""

from functools import lru_cache

from witless import WitlessError
from witless.files.records import reading
from witless.minion.dice import Roll
from witless.minion.fights import Tracker
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.tracker.public import PublicRoll, public_roll
from witless_widgets.fights.log import colours, condition, state_classes
from witless_widgets.fights.tracker.lineup import turn_line
from witless_widgets.fights.tracker.panel import FIGHT_KEY, KEPT
from witless_widgets.kit import Child, Html, Panel, heading, hint, stack, tag
from witless_widgets.minion.dice import dice_html, die_html


@lru_cache(maxsize=1)
def _watch(stored: str) -> tuple[Tracker, PublicRoll | None] | None:
    """Read the fight that the tracker has stored, and its last roll. The tracker reports any damage."""
    try:
        with reading(KEPT, "fight"):
            tracker = Tracker.load(stored.partition("\n")[2], KEPT, to_watch=True)
            return tracker, public_roll(tracker)
    except WitlessError:
        return None


class PlayersScreen(Panel):
    """It only reads the fight that the tracker keeps in this browser."""

    title = "The players' screen"
    shared_keys = (FIGHT_KEY,)
    can_link = False

    def view(self) -> Child:
        watched = _watch(self.shared.get(FIGHT_KEY) or "")
        if watched is None:
            waiting = hint(
                "No fight is running. Start one in the tracker, in another window of this browser."
            )
            return tag("div", waiting, class_="f-players")
        tracker, told = watched
        fight, colour = tracker.fight, colours(tracker.fight.fighters)
        rows = (
            tag(
                "li",
                tag("span", "Turn", class_="f-badge") if acting else None,
                condition(each, tracker.rules) if each.side == tracker.crew else _foe(each),
                class_=state_classes(each, acting=acting),
                style=colour[each.side],
                data_key=each.name,
            )
            for each in fight.order
            for acting in [each is fight.current and not fight.ending]
        )
        order = stack(
            turn_line(tracker, with_actions=False), tag("ol", rows, class_="f-list", aria_label="Turn order")
        )
        return tag(
            "div", order, stack(heading("The last roll"), _last_roll(tracker, told)), class_="f-players"
        )

    def summary(self) -> str:
        watched = _watch(self.shared.get(FIGHT_KEY) or "")
        return watched[1].text if watched and watched[1] else ""


def _foe(fighter: Combatant) -> Child:
    seen = fighter.effects if fighter.status == "in" else (fighter.status,)
    return (
        tag("strong", fighter.name),
        tag("span"),
        tag("span", " · ".join((fighter.side, *seen)), class_="f-remarks"),
    )


def _last_roll(tracker: Tracker, told: PublicRoll | None) -> Child:
    if told is None:
        return hint("Nothing has been rolled in this scene yet.")
    usual = tracker.rules.minion.success_on
    pools = (
        tag(
            "div",
            hint(label),
            dice_html(roll) if roll.success_on == usual and not damage else _unscored(roll),
        )
        for label, roll, damage in told.pools
    )
    return tag("p", told.text, class_="f-told"), pools


def _unscored(roll: Roll) -> Html:
    """Marking the successes would give away a foe's armor or rank."""
    faces = sorted(roll.faces, reverse=True)
    return tag(
        "span", map(die_html, faces), class_="m-dice", role="img", aria_label=", ".join(map(str, faces))
    )
