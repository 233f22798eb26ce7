"""Setting a fight up: its roster, and any scenes that are planned to follow it."""

from collections.abc import Sequence
from typing import Any

from witless import WitlessError
from witless.files import decode
from witless.limits import MAX_SAVE_BYTES
from witless.minion import parse_faces, words
from witless.minion.fights import Evening, PlannedScene, Roster, Tracker, evenings
from witless.minion.fights.engine import Fight, Grouping, as_fight
from witless.minion.fights.evenings import find_evening
from witless.minion.fights.tactics import ESCAPING
from witless.minion.fights.tracker.scenes import rolling_groups
from witless_widgets.fights.stored import BUILDER_KEY, OWN, PLAN_KEY, planned_evening
from witless_widgets.fights.tracker.actions import FightActions
from witless_widgets.fights.tracker.picks import Picks
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Text,
    Toggle,
    action,
    button,
    form,
    hint,
    notice,
    row,
    tag,
    upload,
)

UNTIL_CHOSEN = "Until you choose, the players' screen shows nobody's wounds or dice."
_GROUPINGS: dict[Grouping, str] = {"side": "Each side", "row": "Each kind", "fighter": "Each fighter"}


def plan_notes(scene: PlannedScene) -> Child:
    """Draw what the plan has to say about a scene."""
    runs = ESCAPING[scene.escape].lower() if scene.escape and scene.escape != "never" else ""
    return (
        tag("p", scene.setting, class_="f-about") if scene.setting else None,
        hint(f"The plan has the crew run away {runs}.") if runs else None,
    )


class FightSetUp(FightActions):
    """`own_plan` holds the scenes that go with the reader's own roster, from the first."""

    def __init__(self, *, evening: str | Evening | None = None, **options: Any) -> None:
        self.setting_up = True
        self.own_plan: tuple[PlannedScene, ...] = ()
        if isinstance(evening, Evening):
            options["roster"], self.own_plan = evening.roster(), evening.scenes
        elif evening:
            options["scene"] = evening
        super().__init__(**options)

    def controls(self) -> list[Control]:
        scene = self.scene_control()
        assert isinstance(scene, Choice)
        whole = {key: f"{each.title} (an evening)" for key, each in evenings(self.rules).items()}
        return [
            Choice(scene.name, scene.label, scene.default, {**scene.options, **whole}),
            Choice("by", "Initiative for", "side", _GROUPINGS),
            Toggle("real_dice", "We roll real dice", False),
        ]

    @property
    def plan(self) -> tuple[PlannedScene, ...]:
        ready = evenings(self.rules).get(self.values["scene"])
        return ready.scenes if ready else self.own_plan if self.values["scene"] == OWN else ()

    def changed(self, name: str | None) -> None:
        if self.open:
            self.open.real_dice = self.typed
        if self.values["scene"] in evenings(self.rules):
            self.show_rows(list(find_evening(self.values["scene"], self.rules).roster()))
        else:
            super().changed(name)

    def keep_rows(self, told: str) -> None:
        self.own_plan = self.plan
        super().keep_rows(told)

    def open_fight(self, tracker: Tracker | None, told: str = "Opened a fight") -> None:
        """Show a fight. If it takes another's place, `told` begins the sentence that offers Undo."""
        if self.open:
            self.undoable(f"{told}, in place of the fight that was open.")
        self.open, self.setting_up, self.picks, self.job = tracker, tracker is None, Picks(), None
        self.set(real_dice=tracker.real_dice if tracker else self.typed)

    @action
    def begin(self, fields: dict[str, str]) -> None:
        dice, roster = parse_faces(fields.get("initiative", "")), Roster(self.rows)
        tracker = Tracker(roster, self.rules, by=self.values["by"], initiative=dice)
        tracker.real_dice, tracker.plan = self.typed, self.plan
        self.open_fight(tracker, "Started a new fight")

    @action
    def load(self, name: str, data: bytes | str) -> None:
        text = data if isinstance(data, str) else decode(data, name, MAX_SAVE_BYTES)
        self.open_fight(Tracker.load(text, name), f"Loaded {name}")

    @action
    def save(self) -> None:
        self.download("fight.json", self.tracker.save())

    @action
    def set_up(self) -> None:
        self.setting_up = True

    @action
    def resume(self) -> None:
        self.setting_up = self.open is None

    @action
    def use_builders(self, draft: str | None) -> None:
        self.adopt_draft(draft)
        self.own_plan = ()

    @action
    def use_planners(self, draft: str | None) -> None:
        evening = planned_evening(draft, self.rules)
        self.take_rows(list(evening.roster()), f"Took the planned evening, {evening.title}.")
        self.own_plan = evening.scenes

    @action
    def drop_plan(self) -> None:
        self.take_rows(self.rows, "Dropped the later scenes.")
        self.own_plan = ()

    def set_up_view(self) -> Child:
        ways_back = button("Back to it", "resume"), button("Save it", "save")
        try:
            fight = as_fight(Roster(self.rows), self.rules)
        except WitlessError:
            fight = None
        return (
            notice(row("Starting a fight replaces the open one.", ways_back), tone="warn")
            if self.open
            else None,
            self.first_controls(),
            self.players_view(UNTIL_CHOSEN),
            self.start_form("begin", "Start the fight", fight),
            self._plan_view(),
            self.roster_view(),
            self.more_controls(),
            row(
                button("Use the builder's roster", "use_builders", data_recall=BUILDER_KEY),
                button("Use the planned evening", "use_planners", data_recall=PLAN_KEY),
                upload("Load a saved fight", "load", ".json", raw=True),
            ),
        )

    def _plan_view(self) -> Child:
        if len(self.plan) < 2:
            return None
        first, *later = self.plan
        story = hint(f"{first.title} comes first, and then {words.listed([each.title for each in later])}.")
        return row(story, button("Only this scene", "drop_plan", class_="w-quiet")), plan_notes(first)

    def start_form(self, call: str, label: str, fight: Fight | None) -> Html:
        box = self.initiative_box(rolling_groups(fight, self.values["by"])) if fight else None
        return tag("div", form(call, box, submit=label, key=call), class_="f-start", data_focus=True)

    def initiative_box(self, groups: Sequence[str]) -> Html | None:
        """Draw the box for real initiative dice, which says whose dice it wants."""
        if not self.typed or not groups:
            return None
        whose = f"die for {groups[0]}" if len(groups) == 1 else f"dice for {', then '.join(groups)}"
        return Text("initiative", f"Initiative {whose}", "", placeholder="blank to roll").in_form()
