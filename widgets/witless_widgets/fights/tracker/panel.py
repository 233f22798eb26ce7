"""The fight tracker: set a fight up, run it with one thumb, and never lose it."""

from typing import Any

from witless.minion import parse_faces
from witless.minion.fights import Roster, Tracker
from witless.minion.fights.engine import Grouping
from witless.rules import differences
from witless_widgets.fights.cards import cast_choices
from witless_widgets.fights.character_form import bound_fields, fighter_fields
from witless_widgets.fights.log import log_view, steps_view
from witless_widgets.fights.stored import BUILDER_KEY
from witless_widgets.fights.tracker.actions import FightSteps
from witless_widgets.fights.tracker.lineup import lineup_view, turn_line
from witless_widgets.fights.tracker.next_step import dock_view, latest, prompt
from witless_widgets.fights.tracker.options import attack_options, option_controls
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Text,
    Toggle,
    action,
    button,
    fold,
    form,
    hint,
    notice,
    row,
    stack,
    tag,
    upload,
)

_GROUPINGS: dict[Grouping, str] = {"side": "Each side", "row": "Each kind", "fighter": "Each fighter"}
_LOG_PAGE = 60


class FightTracker(FightSteps):
    """Opens on the set-up of a `scene` or a `roster`, or on the fight that the browser has kept."""

    title = "Run a fight"
    storage_key = "fight"
    can_link = False

    def __init__(self, **options: Any) -> None:
        self._lines = _LOG_PAGE
        self._written: tuple[object, str] = (None, "")
        super().__init__(**options)

    def controls(self) -> list[Control]:
        return [
            self.scene_control(),
            Choice("by", "Initiative for", "side", _GROUPINGS),
            Toggle("real_dice", "We roll real dice", False),
        ]

    @action
    def begin(self, fields: dict[str, str]) -> None:
        dice = parse_faces(fields.get("initiative", ""))
        self.open_fight(Tracker(Roster(self.rows), self.rules, by=self.values["by"], initiative=dice))

    @action
    def set_up(self) -> None:
        self.setting_up = True

    @action
    def use_builders(self, draft: str | None) -> None:
        self.adopt_draft(draft)

    @action
    def resume(self) -> None:
        self.setting_up = self.open is None

    @action
    def save(self) -> None:
        self.download("fight.json", self.tracker.save())

    @action
    def save_log(self) -> None:
        self.download("fight-log.txt", self.tracker.log_text())

    @action
    def load(self, name: str, text: str) -> None:
        self.open_fight(Tracker.load(text, name))

    @action
    def earlier_log(self) -> None:
        self._lines += _LOG_PAGE

    def saved(self) -> str:
        """One line for the set-up, and then the open fight's save."""
        if self.open and self._written[0] is not self.open.history.state:
            self._written = self.open.history.state, self.open.save()
        return self.draft(setting_up=self.setting_up) + "\n" + (self._written[1] if self.open else "")

    def restore(self, text: str) -> None:
        draft, _, fight = text.partition("\n")
        tracker = Tracker.load(fight, "The fight kept in this browser") if fight else None
        setting_up = self.restore_draft(draft).get("setting_up")
        self.open_fight(tracker or self.open)
        self.setting_up = bool(setting_up) or self.open is None

    def summary(self) -> str:
        if self.setting_up:
            return ""
        tracker = self.tracker
        if waiting := tracker.waiting:
            return prompt(tracker, waiting)
        return f"{latest(tracker)} Round {tracker.fight.round}, {tracker.fight.current.name}'s turn."

    def body(self) -> Child:
        return self._set_up_view() if self.setting_up else self.view()

    def _set_up_view(self) -> Child:
        ways_back = button("Back to it", "resume"), button("Save it", "save")
        return (
            notice(row("Starting a fight replaces the open one.", ways_back), tone="warn")
            if self.open
            else None,
            self.first_controls(),
            tag(
                "div",
                form("begin", self._initiative_box(), submit="Start the fight"),
                class_="f-start",
                data_focus=True,
            ),
            self.roster_view(),
            self.more_controls(),
            row(
                button("Use the builder's roster", "use_builders", data_recall=BUILDER_KEY),
                upload("Load a saved fight", "load", ".json"),
            ),
        )

    def _initiative_box(self, label: str = "Initiative dice, in listed order") -> Html | None:
        return Text("initiative", label, "", placeholder="blank to roll").in_form() if self.typed else None

    def view(self) -> Child:
        tracker, target = self.tracker, self.target
        table = tag(
            "div",
            turn_line(tracker),
            lineup_view(tracker, target, self.sheet, self.amount),
            dock_view(tracker, target, attack_options(tracker.fight, self.chosen), self.keyed),
            class_="f-table",
        )
        side = tag(
            "div",
            self._options_view(),
            fold("The last dice", self._dice_view(), key="dice", opened=True),
            self._latecomer_view(),
            self._log_view(),
            self._files_view(),
            class_="f-side",
        )
        return self._rules_notice(), tag("div", table, side, class_="f-tracker")

    def _rules_notice(self) -> Child:
        if self.tracker.rules.minion == self.rules.minion:
            return None
        keys = (each.key for each in differences(self.rules, self.tracker.rules))
        changed = ", ".join(key.removeprefix("minion.") for key in keys if key.startswith("minion."))
        return notice(f"This fight keeps the rules that it began with. They differ from yours in: {changed}.")

    def _dice_view(self) -> Html:
        entry = next((each for each in reversed(self.tracker.log) if each.steps), None)
        return steps_view(entry.steps) if entry else hint("Nothing has been rolled yet.")

    def _options_view(self) -> Html:
        controls = option_controls(self.tracker.fight, self.chosen)
        inputs = (
            each.bound(self.chosen.get(name, each.default), "choose", name) for name, each in controls.items()
        )
        changed = sum(self.chosen.get(name, each.default) != each.default for name, each in controls.items())
        other = Text("what", "Or spend the action on", "", placeholder="running for the van")
        return fold(
            f"Change this action ({changed} set)" if changed else "Change this action",
            tag("div", inputs, class_="w-controls", data_key=len(self.tracker.log)),
            form("act", other.in_form(), submit="Spend", key=len(self.tracker.log)),
            key="options",
        )

    def _latecomer_view(self) -> Html:
        fields = fighter_fields(self.latecomer, self.tracker.rules).values()
        picker = Choice("character", "Start from", "", {"": "Pick from the cast"} | cast_choices(self.rules))
        return fold(
            "Add a latecomer",
            picker.bound("", "pick_latecomer"),
            bound_fields(self.latecomer, fields, "edit_latecomer"),
            form("join", self._initiative_box("Initiative die"), submit="Join the fight"),
            key=f"late {len(self.tracker.fight.fighters)}",
        )

    def _log_view(self) -> Html:
        numbered = list(enumerate(self.tracker.log))
        return fold(
            "Log, latest first",
            log_view(reversed(numbered[-self._lines :]), self.opened_entry, "show_dice"),
            row(
                button("Show earlier", "earlier_log") if len(numbered) > self._lines else None,
                button("Save the log", "save_log"),
            ),
            key="log",
        )

    def _files_view(self) -> Html:
        return stack(
            fold(
                "End the scene",
                hint("Gambits and effects end, wounds stay, and initiative is rolled again."),
                self.control("by"),
                form("new_scene", self._initiative_box(), submit="Start the next scene"),
                key=f"scene {self.tracker.scene}",
            ),
            self.control("real_dice"),
            row(button("Save", "save"), upload("Load", "load", ".json"), button("Set up another", "set_up")),
        )
