"""The tracker's screen between two scenes: who carries on, a rest, and the next foes."""

from dataclasses import dataclass
from typing import Any

from witless import WitlessError
from witless.files.records import typed
from witless.minion import parse_faces
from witless.minion.fights import Fighter
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.roster.arrivals import Crew
from witless.minion.fights.roster.model import same_side, side_named
from witless.minion.fights.tracker.outcomes import describe_wounds
from witless.minion.fights.tracker.scenes import check_two_sides, could_carry_on, next_fight
from witless_widgets.fights.rows_editor import players_control
from witless_widgets.fights.stored import BUILDER_KEY, rows_from
from witless_widgets.fights.tracker.set_up import UNTIL_CHOSEN, FightSetUp, plan_notes
from witless_widgets.kit import Child, Html, Toggle, action, button, heading, hint, notice, row, stack, tag

_REST = Toggle("rest", "They rest first", False)


@dataclass
class NextScene:
    """What has been chosen so far for the scene that is to follow the one numbered `after`."""

    after: int
    staying: list[str]
    rest: bool
    arriving: list[Fighter]
    showing: bool = True

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "NextScene":
        return cls(
            typed(data["after"], int),
            [typed(name, str) for name in data["staying"]],
            typed(data["rest"], bool),
            rows_from(data["arriving"]),
            typed(data["showing"], bool),
        )


class BetweenScenes(FightSetUp):
    """While this screen shows, the roster editor holds the next foes in place of the set-up's roster."""

    next_scene: NextScene | None = None

    @property
    def between(self) -> NextScene | None:
        next_scene = self.next_scene
        return next_scene if next_scene and next_scene.showing and not self.setting_up else None

    def _chosen(self) -> NextScene:
        if self.between is None:
            raise WitlessError("The scene has not been ended.")
        return self.between

    # The roster editor.

    def changed(self, name: str | None) -> None:
        if self.between is None:
            super().changed(name)
        else:
            self.tracker.real_dice = self.typed
            self.show_rows(self.between.arriving)

    def crew(self) -> Crew | None:
        if self.between is None:
            return None
        return Crew(
            self.tracker.crew, frozenset(each.stats.name for each in could_carry_on(self.tracker.fight))
        )

    def keep_rows(self, told: str) -> None:
        if self.between is None:
            super().keep_rows(told)
            return
        self.between.arriving = self.rows
        self.undoable(told)

    def sides(self) -> list[str]:
        sides = list(self.tracker.fight.sides) if self.between else []
        return sides + [side for side in super().sides() if same_side(side, sides) not in sides]

    def sides_to_join(self) -> dict[str, str]:
        if self.between is None:
            return super().sides_to_join()
        foes_first = sorted(self.sides(), key=lambda side: side == self.tracker.crew)
        return {side: side for side in foes_first}

    @action
    def use_builders_foes(self, draft: str | None) -> None:
        self._chosen()
        self.adopt_draft(draft, "foes")

    # Its own actions.

    @action
    def set_crew(self, side: str) -> None:
        if side:
            self.tracker.crew = side_named(side, self._sides_in_fight())
            if self.between:
                self.between.staying = self.tracker.likely_to_stay()

    def _sides_in_fight(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (*self.tracker.fight.sides, self.tracker.crew))))

    def crew_view(self) -> Html:
        return players_control(self._sides_in_fight(), self.tracker.crew, "set_crew", UNTIL_CHOSEN)

    @action
    def end_scene(self) -> None:
        tracker, earlier = self.tracker, self.next_scene
        if tracker.waiting:
            raise WitlessError("Finish the roll that is waiting first, or undo it.")
        planned, staying = tracker.planned_next, tracker.likely_to_stay()
        if earlier and earlier.after == tracker.scene:
            self.next_scene = NextScene(tracker.scene, staying, earlier.rest, earlier.arriving)
        else:
            arriving = list(planned.fighters if planned else ())
            self.next_scene = NextScene(tracker.scene, staying, bool(planned and planned.rest), arriving)
        self.changed(None)

    @action
    def back_to_fight(self) -> None:
        self._chosen().showing = False
        self.changed(None)

    @action
    def carry_on(self, name: str, ticked: bool) -> None:
        next_scene = self._chosen()
        others = [each for each in next_scene.staying if each != name]
        next_scene.staying = [*others, name] if ticked is True else others

    @action
    def rest(self, ticked: bool) -> None:
        self._chosen().rest = _REST.accept(ticked)

    @action
    def new_scene(self, fields: dict[str, str]) -> None:
        """Start the next scene as it was set up."""
        next_scene, dice = self._chosen(), parse_faces(fields.get("initiative", ""))
        self.tracker.change_scene(
            next_scene.arriving,
            staying=next_scene.staying,
            rest=next_scene.rest,
            by=self.values["by"],
            initiative=dice,
        )
        # The choices are kept, for a GM who undoes the new scene to alter one.
        next_scene.showing, self.picks.sheet = False, ""
        self.changed(None)

    def between_view(self, next_scene: NextScene) -> Child:
        tracker, planned = self.tracker, self.tracker.planned_next
        following = next_fight(tracker.fight, tracker.crew, next_scene.staying, next_scene.rest, ())
        after = {each.name: each for each in following.fighters}
        everyone = sorted(could_carry_on(tracker.fight), key=lambda each: each.side != tracker.crew)
        title = f"Scene {tracker.scene + 1}" + (f": {planned.title}" if planned else "")
        return (
            tag(
                "p",
                tag("strong", title),
                button("Back to the fight", "back_to_fight", class_="w-quiet"),
                class_="f-interval",
            ),
            plan_notes(planned) if planned else None,
            stack(
                heading("Who carries on"),
                tag(
                    "div",
                    (self._staying_view(each, after.get(each.name)) for each in everyone),
                    class_="f-staying",
                ),
                tag("div", _REST.bound(next_scene.rest, "rest"), class_="w-controls"),
            ),
            stack(
                heading("Who they meet"),
                self.roster_view(),
                row(button("Use the builder's foes", "use_builders_foes", data_recall=BUILDER_KEY)),
            ),
            self.control("by", "real_dice"),
            self._start_view(next_scene),
        )

    def _staying_view(self, now: Combatant, after: Combatant | None) -> Html:
        state = describe_wounds(after or now)
        if after and after.status == "out":
            state += ", still unconscious"
        elif after and now.status == "out":
            state += ", comes round"
        elif not after and now.status != "in":
            state = now.status
        box = Toggle("staying", now.name, False).bound(after is not None, "carry_on", now.name)
        return tag("div", box, hint(state), data_key=now.name)

    def _start_view(self, next_scene: NextScene) -> Html:
        tracker = self.tracker
        try:
            fight = next_fight(
                tracker.fight, tracker.crew, next_scene.staying, next_scene.rest, next_scene.arriving
            )
            check_two_sides(fight)
        except WitlessError as error:
            return notice(str(error), tone="warn")
        return tag("div", self.start_form("new_scene", "Start the next scene", fight), class_="f-onward")
