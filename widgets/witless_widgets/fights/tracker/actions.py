"""The tracker's actions on the open fight: each turns a tap into one step of `Tracker`."""

from typing import Any

from witless import WitlessError
from witless.minion import parse_faces
from witless.minion.fights import Tracker, from_cast
from witless.minion.fights.tracker.rolls import RollKind
from witless.minion.result import DramaUse
from witless_widgets.fights.character_form import edited
from witless_widgets.fights.editor import RosterPanel
from witless_widgets.fights.tracker.lineup import AMOUNT, DRAMA, MEDIC
from witless_widgets.fights.tracker.options import attack_options, option_controls
from witless_widgets.kit import action


class FightSteps(RosterPanel):
    """Holds the open fight, and what has been picked on the screen for its next step."""

    def __init__(self, **options: Any) -> None:
        self.open_fight(None)
        self.latecomer = from_cast("rifleman")
        super().__init__(**options)

    def open_fight(self, tracker: Tracker | None) -> None:
        self.open, self.setting_up = tracker, tracker is None
        self.aims: dict[str, str] = {}
        self.chosen: dict[str, Any] = {}
        self.keyed: list[int] = []
        self.sheet: str | None = None
        self.opened_entry: int | None = None
        self.amount: int = AMOUNT.default

    @property
    def tracker(self) -> Tracker:
        if self.open is None:
            raise WitlessError("No fight is open.")
        return self.open

    @property
    def typed(self) -> bool:
        return bool(self.values["real_dice"])

    @property
    def target(self) -> str | None:
        """The side's last target, or else the first foe. Someone who is out must be picked afresh."""
        fight = self.tracker.fight
        aim = self.aims.get(fight.current.side)
        if any(
            each.name == aim and each is not fight.current and each.status != "dead"
            for each in fight.fighters
        ):
            return aim
        return fight.foes(fight.current.side)[0].name if len(fight.sides_in) > 1 else None

    def _moved_on(self) -> None:
        """An attack's options, and dice half keyed in, belong to one step only."""
        fight = self.tracker.fight
        self.chosen, self.keyed = {}, []
        foes = {side: [foe.name for foe in fight.foes(side)] for side in self.aims}
        self.aims = {side: aim for side, aim in self.aims.items() if aim in foes[side]}

    @action
    def aim(self, name: str) -> None:
        self.aims[self.tracker.fight.current.side] = self.tracker.fight.named(name).name

    @action
    def choose(self, name: str, text: object) -> None:
        fight = self.tracker.fight
        chosen = self.chosen | {name: option_controls(fight, self.chosen)[name].accept(text)}
        attack_options(fight, chosen)
        self.chosen = chosen

    @action
    def attack(self) -> None:
        if self.target is None:
            raise WitlessError("Pick a target first.")
        self.tracker.attack(self.target, attack_options(self.tracker.fight, self.chosen), typed=self.typed)
        self._moved_on()

    @action
    def act(self, fields: dict[str, str]) -> None:
        self.tracker.act(fields["what"].strip() or "something else")

    @action
    def next_turn(self) -> None:
        self.tracker.next_turn()
        self._moved_on()

    @action
    def undo(self) -> None:
        self.tracker.undo()
        self._moved_on()

    @action
    def redo(self) -> None:
        self.tracker.redo()
        self._moved_on()

    @action
    def give(self, fields: dict[str, str]) -> None:
        self.tracker.give(fields["faces"])
        self._moved_on()

    @action
    def key(self, face: int) -> None:
        waiting, faces = self.tracker.waiting, [*self.keyed, face]
        if waiting and len(faces) < waiting.dice:
            self.keyed = faces
        else:
            self.tracker.give(faces)
            self._moved_on()

    @action
    def rub_out(self) -> None:
        self.keyed = self.keyed[:-1]

    @action
    def roll_for_me(self) -> None:
        self.tracker.give(None)
        self._moved_on()

    @action
    def spend_drama(self, roll: str, use: DramaUse) -> None:
        self.tracker.spend_drama(roll, use)
        self._moved_on()

    @action
    def open_sheet(self, name: str) -> None:
        self.sheet, self.amount = None if self.sheet == name else name, AMOUNT.default

    @action
    def set_amount(self, text: str) -> None:
        self.amount = AMOUNT.accept(text)

    @action
    def wound(self, name: str) -> None:
        self.tracker.wound(name, self.amount)
        self._moved_on()

    @action
    def heal(self, name: str, how: str) -> None:
        self.tracker.heal(name, self.amount if how == "amount" else how)

    @action
    def check(self, kind: RollKind, name: str) -> None:
        self.tracker.check(kind, name, typed=self.typed)
        self._moved_on()

    @action
    def try_waking(self, fields: dict[str, str]) -> None:
        self.tracker.check("wake", fields["name"], dice=MEDIC.accept(fields["medic"]), typed=self.typed)

    @action
    def gambit(self, name: str) -> None:
        self.tracker.gambit(name)

    @action
    def take_out(self, name: str) -> None:
        self.tracker.take_out(name)
        self._moved_on()

    @action
    def set_drama(self, name: str, text: str) -> None:
        self.tracker.set_drama(name, DRAMA.accept(text))

    @action
    def end_effect(self, name: str, effect: str) -> None:
        self.tracker.end_effect(name, effect)

    @action
    def pick_latecomer(self, character: str) -> None:
        if character:
            self.latecomer = from_cast(character)

    @action
    def edit_latecomer(self, field: str, text: str) -> None:
        self.latecomer = edited(self.latecomer, field, text, self.tracker.rules)

    @action
    def join(self, fields: dict[str, str]) -> None:
        die, *extra = parse_faces(fields.get("initiative", "")) or (None,)
        if extra:
            raise WitlessError("Latecomers roll one die for initiative.")
        self.tracker.join(self.latecomer, initiative=die)

    @action
    def new_scene(self, fields: dict[str, str]) -> None:
        self.tracker.new_scene(by=self.values["by"], initiative=parse_faces(fields.get("initiative", "")))
        self._moved_on()

    @action
    def show_dice(self, number: int) -> None:
        self.opened_entry = None if self.opened_entry == number else number
