"""The fight tracker: set a fight up, run it with one thumb, and never lose it."""

from dataclasses import replace
from typing import Any

from witless.files.records import reading, whole
from witless.minion.fights import PlannedScene, Tracker
from witless.minion.fights.tactics import ESCAPING, Escaping
from witless_widgets.fights.character_form import bound_fields, fighter_fields
from witless_widgets.fights.log import log_view, steps_view
from witless_widgets.fights.stored import FIGHT_KEY, KEPT_FIGHT, read_draft
from witless_widgets.fights.tracker.actions import NEW_SIDE
from witless_widgets.fights.tracker.any_test import any_test_form
from witless_widgets.fights.tracker.between import BetweenScenes, NextScene
from witless_widgets.fights.tracker.chances import Chances
from witless_widgets.fights.tracker.lineup import lineup_view, turn_line, turn_words
from witless_widgets.fights.tracker.next_step import dock_view, latest, prompt
from witless_widgets.fights.tracker.options import option_controls, option_values
from witless_widgets.fights.tracker.picks import Picks, PreparedAttack, action_key
from witless_widgets.fights.tracker.players import public_view
from witless_widgets.fights.tracker.set_up import plan_notes
from witless_widgets.kit import (
    Child,
    Choice,
    Html,
    Text,
    action,
    button,
    fold,
    form,
    hint,
    row,
    stack,
    tag,
    upload,
)
from witless_widgets.kit.kept_rules import KeepsRules
from witless_widgets.kit.parts import screen
from witless_widgets.kit.state import house_base

_LOG_PAGE = 60
_RUNNING = Choice("escape", "The crew runs", "never", ESCAPING)


class FightTracker(BetweenScenes, KeepsRules):
    """Opens on the set-up of a `scene`, `roster` or `evening`, or on the fight that the browser has kept.

    `players_page` names the chapter, in the same folder, that holds the `PlayersScreen`.
    """

    title = "Run a fight"
    storage_key = FIGHT_KEY
    can_link = False
    rules_used = "minion."

    def __init__(self, *, players_page: str = "", **options: Any) -> None:
        self._players_page = players_page
        self._lines = _LOG_PAGE
        self._opened_entry: int | None = None
        self._written: tuple[object, object, str, dict[str, Any]] = (None, None, "", {})
        self._chances: Chances | None = None
        # When the GM has said that the crew runs, and in which scene they said it.
        self._chosen_escape: tuple[Escaping, int] | None = None
        super().__init__(**options)

    # Keeping it.

    def saved(self) -> str:
        """Return one line for the set-up, the screen and the players' view, then the open fight's save."""
        fight, public = self._serialized(self.open) if self.open else ("", None)
        draft = self.draft(
            setting_up=self.setting_up,
            plan=self.own_plan,
            picks=self.picks,
            interval=self.next_scene,
            escape=self._chosen_escape,
            public=public,
        )
        return f"{draft}\n{fight}"

    def _serialized(self, tracker: Tracker) -> tuple[str, dict[str, Any]]:
        """Return the fight's save and the players' view of it, which are cached until the next step."""
        state, settings = tracker.history.state, (tracker.crew, tracker.real_dice)
        if self._written[0] is not state or self._written[1] != settings:
            self._written = state, settings, tracker.save(), public_view(tracker)
        return self._written[2:]

    def restore(self, text: str) -> None:
        draft, _, fight = text.partition("\n")
        same = self.open is not None and fight == self._serialized(self.open)[0]
        tracker = self.open if same else Tracker.load(fight, KEPT_FIGHT) if fight else None
        data = read_draft(draft)
        with reading(KEPT_FIGHT, "screen"):
            plan = tuple(map(PlannedScene.from_data, data.get("plan", ())))
            picks = Picks.from_data(data["picks"], tracker) if "picks" in data else Picks()
            next_scene = NextScene.from_data(data["interval"]) if tracker and data.get("interval") else None
            escape = (
                (_RUNNING.accept(chosen[0]), whole(chosen[1])) if (chosen := data.get("escape")) else None
            )
        self.restore_draft(data)
        self.open, self.setting_up = tracker, bool(data.get("setting_up")) or tracker is None
        self.own_plan, self.picks, self.next_scene, self._chosen_escape = plan, picks, next_scene, escape
        self.changed(None)

    def open_fight(self, tracker: Tracker | None, told: str = "Opened a fight") -> None:
        self.next_scene = self._chances = self._chosen_escape = self._opened_entry = None
        super().open_fight(tracker, told)

    # Actions that change no step of the fight.

    @action
    def save_log(self) -> None:
        self.download("fight-log.txt", self.tracker.log_text())

    @action
    def earlier_log(self) -> None:
        self._lines += _LOG_PAGE

    @action
    def show_dice(self, number: int) -> None:
        self._opened_entry = None if self._opened_entry == number else number

    @action
    def ask_chances(self) -> None:
        self._chances = Chances(self.tracker, self._escape)
        self.start(self._chances.work(), "Working it out")

    @action
    def set_escape(self, text: str) -> None:
        self._chosen_escape = _RUNNING.accept(text), self.tracker.scene
        self.ask_chances()

    # The screen.

    def summary(self) -> str:
        if self.setting_up or self.between:
            return ""
        tracker = self.tracker
        if waiting := tracker.waiting:
            return prompt(tracker, waiting)
        if self._chances and self._chances.is_current(tracker, self._escape):
            return self._chances.summary()
        return f"{latest(tracker)} Round {tracker.fight.round}, {tracker.fight.current.name}'s turn."

    def body(self) -> Child:
        if self.setting_up:
            return screen("set-up"), self.set_up_view()
        if self.between:
            return screen("between"), self._notices(), self.between_view(self.between)
        return screen("fight"), self.view()

    def view(self) -> Child:
        tracker = self.tracker
        prepared = self.picks.prepared(tracker)
        targets = prepared.targets if isinstance(prepared, PreparedAttack) else ()
        if tracker.waiting and tracker.roll:
            targets = tuple(target.name for target in tracker.roll.targets)
        table = tag(
            "div",
            turn_line(*turn_words(tracker)),
            lineup_view(tracker, targets, self.picks),
            dock_view(tracker, prepared, self.picks.keyed(tracker)),
            class_="f-table",
        )
        side = tag(
            "div",
            self._playtest_buttons(),
            self._options_view(),
            self._scene_view(),
            fold("The last dice", self._dice_view(), key="dice", opened=True),
            fold("Roll a test", any_test_form(tracker), key="test"),
            self._chances_view(),
            self._latecomer_view(),
            self._log_view(),
            self._players_view(),
            self._files_view(),
            class_="f-side",
        )
        return self._notices(), tag("div", table, side, class_="f-tracker")

    def _notices(self) -> Child:
        return self.rules_notice("fight", self.tracker.rules), None if self.tracker.crew else self.crew_view()

    def _playtest_buttons(self) -> Child:
        if not (self.tracker.fight.ending and house_base(self).playtests):
            return None
        from witless.minion.playtests import fight_result
        from witless_widgets.playtests.markers import game_marker

        return game_marker(self, fight_result(self.tracker), self.tracker.rules)

    @property
    def _planned_scene(self) -> PlannedScene | None:
        plan, number = self.tracker.plan, self.tracker.scene
        return plan[number - 1] if number <= len(plan) else None

    @property
    def _escape(self) -> Escaping:
        """When the crew runs, for the odds: the GM's choice holds in any scene with no plan of its own."""
        planned = self._planned_scene.escape if self._planned_scene else None
        chosen, scene = self._chosen_escape or ("never", None)
        return planned if planned and scene != self.tracker.scene else chosen

    def _scene_view(self) -> Html | None:
        scene = self._planned_scene
        if not (scene and (scene.setting or scene.escape)):
            return None
        key = f"scene {self.tracker.scene}"
        return fold(scene.title, plan_notes(scene), key=key, opened=bool(scene.escape))

    def _dice_view(self) -> Html:
        log, scene = self.tracker.log, self.tracker.scene
        entry = next((each for each in reversed(log) if each.steps and each.scene == scene), None)
        return steps_view(entry.steps) if entry else hint("Nothing has been rolled in this scene yet.")

    def _options_view(self) -> Html:
        fight, chosen, key = self.tracker.fight, self.picks.chosen(self.tracker), action_key(self.tracker)
        controls, values = option_controls(fight, chosen), option_values(fight, chosen)
        inputs = (each.bound(values[name], "choose", name) for name, each in controls.items())
        changed = sum(values[name] != each.default for name, each in controls.items())
        other = Text("what", "Or spend the action on", "", placeholder="starting the van")
        return fold(
            f"Change this action ({changed} set)" if changed else "Change this action, or run",
            tag("div", inputs, class_="w-controls", data_key=key),
            form("act", other.in_form(), submit="Spend", key=key),
            key="options",
        )

    def _chances_view(self) -> Html:
        chances = self._chances
        current = bool(chances and chances.is_current(self.tracker, self._escape))
        return fold(
            "What are our chances now?",
            _RUNNING.bound(self._escape, "set_escape"),
            self.progress() or row(button("Work it out", "ask_chances")),
            chances.view(current=current) if chances else None,
            key="chances",
        )

    def _latecomer_view(self) -> Html:
        tracker = self.tracker
        latecomer, sides = self.picks.next_latecomer(tracker), tracker.fight.sides
        fields = fighter_fields(latecomer, tracker.rules)
        known = {side: side for side in (*sides, latecomer.side)}
        menu = Choice(
            "side", "Joins", "", known | ({NEW_SIDE: "A new side"} if latecomer.side in sides else {})
        )
        first = [menu, fields.pop("count")]
        if latecomer.side in sides:
            del fields["side"]
        else:
            first.append(replace(fields.pop("side"), label="The new side's name"))
        picker = Choice("character", "Who", "", {"": latecomer.name} | self.character_choices())
        return fold(
            "Add a latecomer",
            picker.bound("", "pick_latecomer"),
            bound_fields(latecomer, first, "edit_latecomer"),
            fold("Their numbers", bound_fields(latecomer, fields.values(), "edit_latecomer"), key="numbers"),
            form("join", self.initiative_box([latecomer.name]), submit="Join the fight"),
            key=f"late {len(tracker.fight.fighters)}",
        )

    def _log_view(self) -> Html:
        numbered = list(enumerate(self.tracker.log))
        return fold(
            "Log, latest first",
            log_view(reversed(numbered[-self._lines :]), self._opened_entry),
            row(
                button("Show earlier", "earlier_log") if len(numbered) > self._lines else None,
                button("Save the log", "save_log"),
            ),
            key="log",
        )

    def _players_view(self) -> Html:
        # The site and Voilà both answer at this address. JupyterLab does not, and hides a `w-link`.
        address = f"{self._players_page}.html"
        link = tag("a", "Open it in a second window", href=address, target="_blank", class_="w-button w-link")
        return fold(
            "The players' screen",
            hint("That chapter follows this fight from another window of this browser."),
            self.crew_view() if self.tracker.crew else None,
            row(link) if self._players_page else None,
            key="players",
        )

    def _files_view(self) -> Html:
        return stack(
            self.control("real_dice"),
            row(
                button("End the scene", "end_scene"),
                button("Save", "save"),
                upload("Load", "load", ".json", raw=True),
                button("Set up another", "set_up"),
            ),
        )
