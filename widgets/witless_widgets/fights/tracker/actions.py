"""The tracker's actions on the open fight: each turns a tap into one step of `Tracker`."""

from collections.abc import Callable
from typing import Any

from witless import WitlessError
from witless.minion import parse_faces
from witless.minion.fights import Tracker
from witless.minion.fights.roster.model import check_note
from witless.minion.fights.tracker.rolls import RollKind
from witless_widgets.fights.character_form import edited
from witless_widgets.fights.editor import RosterPanel
from witless_widgets.fights.tracker.any_test import roll_test
from witless_widgets.fights.tracker.options import RUN, attack_options, option_controls
from witless_widgets.fights.tracker.picks import Picks, Run, assign_side, dice_key
from witless_widgets.fights.tracker.sheet import AMOUNT, DRAMA, MEDIC
from witless_widgets.kit import action

NEW_SIDE = " new"


def _step(method: Callable[..., object]) -> Callable[..., None]:
    """Make an action that only hands its arguments to a method of the open fight's `Tracker`."""

    def take(panel: "FightActions", *arguments: Any) -> None:
        method(panel.tracker, *arguments)

    return action(take)


class FightActions(RosterPanel):
    """Holds the open fight, and what has been picked on the screen for its next step."""

    undo = _step(Tracker.undo)
    redo = _step(Tracker.redo)
    next_turn = _step(Tracker.next_turn)
    spend_drama = _step(Tracker.spend_drama)
    gambit = _step(Tracker.gambit)
    take_out = _step(Tracker.take_out)
    come_back = _step(Tracker.bring_back)
    end_effect = _step(Tracker.end_effect)

    def __init__(self, **options: Any) -> None:
        self.open: Tracker | None = None
        self.picks = Picks()
        super().__init__(**options)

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
        """Whom the next attack is aimed at, or the first of them."""
        return next(iter(self.picks.prepared_attack(self.tracker).targets), None)

    def _new_dice(self) -> None:
        """Forget the dice that were half keyed in for an earlier roll."""
        self.picks.dice = {}

    # The turn.

    @action
    def aim(self, name: str) -> None:
        """Pick a target; or, for someone about to run, the foe who gives chase."""
        fight = self.tracker.fight
        if not isinstance(self.picks.prepared(self.tracker), Run):
            self.picks.aim(self.tracker, fight.named(name).name)
        elif fight.named(name) in fight.foes(fight.current.side):
            self.choose("chaser", name)

    @action
    def choose(self, name: str, text: object) -> None:
        fight, before = self.tracker.fight, self.picks.chosen(self.tracker)
        if control := option_controls(fight, before).get(name):
            chosen = before | {name: control.accept(text)}
            attack_options(fight, chosen)
            self.picks.choose(self.tracker, chosen)

    @action
    def prepare_to_run(self) -> None:
        self.choose("deed", RUN)
        self.picks.sheet = ""

    @action
    def attack(self) -> None:
        targets, options, _ = self.picks.prepared_attack(self.tracker)
        if not targets:
            raise WitlessError("Pick a target first.")
        self.tracker.attack(targets[0], options, typed=self.typed)
        self._new_dice()

    @action
    def run(self) -> None:
        run = self.picks.prepared(self.tracker)
        if not isinstance(run, Run):
            raise WitlessError("Choose Run away first.")
        self.tracker.escape(
            run.chaser.name if run.chaser else None, chased=bool(run.chaser), typed=self.typed
        )
        self._new_dice()

    @action
    def act(self, fields: dict[str, str]) -> None:
        self.tracker.act(fields["what"].strip() or "something else")

    # Dice.

    @action
    def type_dice(self, key: str, text: str) -> None:
        if key == dice_key(self.tracker):
            self.picks.dice = self.picks.dice | {key: check_note("The dice", text)}

    @action
    def give(self, fields: dict[str, str]) -> None:
        self.tracker.give(fields["faces"])

    @action
    def key(self, face: int, key: str | None = None) -> None:
        """Key in one die. A tap that was meant for other dice, as `key` shows, does nothing."""
        waiting, present = self.tracker.waiting, dice_key(self.tracker)
        if key not in (None, present):
            return
        faces = [*parse_faces(self.picks.keyed(self.tracker)), face]
        if waiting and len(faces) < waiting.dice:
            self.type_dice(present, " ".join(map(str, faces)))
        else:
            # The dice before the last stay keyed in, for an Undo of this one.
            self.tracker.give(faces)

    @action
    def delete_die(self) -> None:
        typed = self.picks.keyed(self.tracker).replace(",", " ").split()
        self.type_dice(dice_key(self.tracker), " ".join(typed[:-1]))

    @action
    def roll_for_me(self) -> None:
        """Roll the waiting dice, except those that are keyed in already."""
        self.tracker.give(None, keeping=parse_faces(self.picks.keyed(self.tracker)))

    @action
    def test(self, fields: dict[str, str]) -> None:
        roll_test(self.tracker, fields, typed=self.typed)
        self._new_dice()

    # A fighter's sheet.

    @action
    def open_sheet(self, name: str) -> None:
        self.picks.sheet = "" if self.picks.sheet == name else self.tracker.fight.named(name).name
        self.picks.amount = AMOUNT.default

    @action
    def set_amount(self, text: str) -> None:
        self.picks.amount = AMOUNT.accept(text)

    @action
    def wound(self, name: str) -> None:
        self.tracker.wound(name, self.picks.amount)

    @action
    def heal(self, name: str, how: str) -> None:
        self.tracker.heal(name, self.picks.amount if how == "amount" else how)

    @action
    def check(self, kind: RollKind, name: str) -> None:
        self.tracker.check(kind, name, typed=self.typed)
        self._new_dice()

    @action
    def try_waking(self, fields: dict[str, str]) -> None:
        self.tracker.check("wake", fields["name"], dice=MEDIC.accept(fields["medic"]), typed=self.typed)
        self._new_dice()

    @action
    def set_drama(self, name: str, text: str) -> None:
        self.tracker.set_drama(name, DRAMA.accept(text))

    @action
    def buy(self, fields: dict[str, str]) -> None:
        self.tracker.spend_drama_on(fields["name"], fields["what"])

    @action
    def add_effect(self, name: str, effect: str) -> None:
        if effect:
            self.tracker.add_effect(name, effect)

    # Latecomers.

    @action
    def pick_latecomer(self, character: str) -> None:
        if character:
            self.picks.latecomer = assign_side(self.character(character), self.tracker)

    @action
    def edit_latecomer(self, field: str, text: str) -> None:
        if (field, text) == ("side", NEW_SIDE):
            text = "newcomers"
        self.picks.latecomer = edited(
            self.picks.next_latecomer(self.tracker), field, text, self.tracker.rules
        )

    @action
    def join(self, fields: dict[str, str]) -> None:
        die, *extra = parse_faces(fields.get("initiative", "")) or (None,)
        if extra:
            raise WitlessError("Latecomers roll one die for initiative.")
        self.tracker.join(self.picks.next_latecomer(self.tracker), initiative=die)
