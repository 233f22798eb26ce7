"""The players' screen: a second window that follows the tracker, and shows none of the foes' numbers.

The tracker stores a small public view beside the fight, so that this screen need not read the whole save.
"""

from functools import lru_cache
from typing import Any

from witless import WitlessError
from witless.files.records import reading, whole
from witless.limits import MAX_FIGHTERS
from witless.minion.fights import Tracker
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.tracker.public import public_roll
from witless_widgets.fights.answers import side_colour
from witless_widgets.fights.log import FighterState, fighter_state, state_classes, state_html
from witless_widgets.fights.stored import FIGHT_KEY, KEPT_FIGHT, read_draft
from witless_widgets.fights.tracker.lineup import turn_line, turn_words
from witless_widgets.kit import Child, Die, Html, Panel, book_rules, heading, hint, join, stack, tag
from witless_widgets.minion.dice import drawn_dice, tray_html


def public_view(tracker: Tracker) -> dict[str, Any]:
    """Return all that the players may see of a fight, as JSON data."""
    fight, rules, roll = tracker.fight, tracker.rules, public_roll(tracker)
    sides = {side: number for number, side in enumerate(fight.sides)}
    acting = None if fight.ending else fight.current

    def row(fighter: Combatant) -> list[Any]:
        seen = fighter.effects if fighter.status == "in" else (fighter.status,)
        foe = FighterState(fighter.name, " · ".join((fighter.side, *seen)))
        name, remarks, wounds = fighter_state(fighter, rules) if fighter.side == tracker.crew else foe
        return [name, remarks, sides[fighter.side], fighter.status, fighter is acting, *(wounds or ())]

    pools = [
        [label, drawn_dice(pool, scored=scored), pool.successes if scored else None]
        for label, pool, scored in (roll.pools if roll else ())
    ]
    return {
        "turn": turn_words(tracker, with_actions=False),
        "fighters": list(map(row, fight.order)),
        "roll": roll.text if roll else "",
        "pools": pools,
    }


class PlayersScreen(Panel):
    """Shows the players their view of the fight that the tracker keeps in this browser."""

    title = "The players' screen"
    shared_keys = (FIGHT_KEY,)
    can_link = False

    def __init__(self, **options: Any) -> None:
        # The fight brings its own rules, and the players must not be offered the GM's to reset.
        options.setdefault("rules", book_rules())
        super().__init__(**options)

    def view(self) -> Child:
        return tag("div", _draw(self.shared.get(FIGHT_KEY) or "")[0], class_="f-players")

    def summary(self) -> str:
        return _draw(self.shared.get(FIGHT_KEY) or "")[1]


@lru_cache(maxsize=1)
def _draw(stored: str) -> tuple[Html, str]:
    """Return the screen for what the tracker has stored, and the last roll in words."""
    draft, _, fight = stored.partition("\n")
    try:
        with reading(KEPT_FIGHT, "fight"):
            view = read_draft(draft).get("public") or public_view(Tracker.load(fight))
            rows = tag(
                "ol", (_row(*row) for row in view["fighters"]), class_="f-list", aria_label="Turn order"
            )
            parts = stack(turn_line(*view["turn"]), rows), stack(heading("The last roll"), _last_roll(view))
            return join(parts), str(view["roll"])
    except WitlessError:
        # If the fight is damaged, the tracker says so.
        return hint("No fight is running. Start one in the tracker, in another window of this browser."), ""


@lru_cache(maxsize=2 * MAX_FIGHTERS)
def _row(name: str, remarks: str, side: int, status: str, acting: bool, *wounds: int) -> Html:
    state = FighterState(name, remarks, (wounds[0], whole(wounds[1], 1)) if wounds else None)
    badge = tag("span", "Turn", class_="f-badge") if acting else None
    look = state_classes(status, acting=acting)
    return tag("li", badge, state_html(state), class_=look, style=side_colour(side), data_key=name)


def _last_roll(view: dict[str, Any]) -> Child:
    if not view["roll"]:
        return hint("Nothing has been rolled in this scene yet.")
    pools = (
        tag("div", hint(label), tray_html([Die(*die) for die in dice], successes))
        for label, dice, successes in view["pools"]
    )
    return tag("p", view["roll"], class_="f-told"), pools
