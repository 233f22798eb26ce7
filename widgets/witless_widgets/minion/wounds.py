"""One character's wounds, with the checks and the healing that they call for."""

from contextlib import suppress
from typing import Any, NamedTuple

from witless import Rules
from witless.errors import WitlessError, check_range
from witless.limits import MAX_DICE
from witless.minion import Roll, roll_pool, words
from witless.minion.ranks import on_last_wound
from witless.minion.wounds import (
    CheckKind,
    Health,
    State,
    can_stay_awake,
    check_chance,
    check_needs,
    checks_due,
    must_stay_awake,
    roll_check,
)
from witless_widgets.kit import (
    Box,
    Child,
    Control,
    Html,
    Number,
    Panel,
    Segments,
    action,
    button,
    columns,
    heading,
    hint,
    notice,
    percent,
    row,
    signed,
    stack,
    tag,
    track_html,
    tray,
)
from witless_widgets.kit.parts import Tone
from witless_widgets.minion.dice import dice_html
from witless_widgets.minion.scenario import gambit_stepper, rank_choice

MAX_DAMAGE = 200
BOXES_PAST_ZERO = 5
CHECKS: dict[CheckKind, str] = {
    "stay-awake": "Stay awake",
    "strain": "Bear a strain",
    "wake": "Medic wakes them",
    "death": "Death check",
}
STATES: dict[State, str] = {"in": "Awake", "out": "Unconscious", "dead": "Dead"}


def wound_track(most: int, taken: int, action: str | None = None) -> Html:
    """Draw a box for each wound, counting down to the last, and then on past zero."""

    def box(left: int) -> Box:
        if must_stay_awake(left):
            return Box(signed(left - 1), "bad")
        return Box(left, "warn" if on_last_wound(left) else "")

    boxes = [box(most - number) for number in range(max(most + BOXES_PAST_ZERO, taken))]
    return track_html(boxes, taken, label=f"{words.count(taken, 'wound')} taken, of {most}", action=action)


class _Outcome(NamedTuple):
    """What the last button did, and the heading that the button is under."""

    under: str
    told: str
    roll: Roll | None
    rules: Rules


class WoundTrack(Panel):
    """A character of some `rank` and `physique`, who has taken `damage` wounds.

    With `past_zero` in place of `damage`, they are that far gone however many wounds the rules give them.
    """

    title = "Track wounds"
    first = ("damage", "physique", "rank", "gambits")
    more_label = "Consciousness and the medic"

    def __init__(self, *, past_zero: int | None = None, **arguments: Any) -> None:
        self._rested = 0
        self._latest: _Outcome | None = None
        self._past_zero = past_zero
        super().__init__(**arguments)

    def _keep_past_zero(self) -> None:
        if self._past_zero is not None:
            damage = self.values["damage"] + self.health.left(self.rules) + self._past_zero
            self.assign({"damage": min(damage, MAX_DAMAGE)})

    def controls(self) -> list[Control]:
        return [
            Number("damage", "Wounds taken", 0, 0, MAX_DAMAGE),
            Number("physique", "Physique dice", 4, 0, MAX_DICE),
            rank_choice("rank", "Rank", 1, self),
            gambit_stepper("gambits", self),
            Segments("state", "The character is", "in", STATES),
            Number("medic", "Medic's dice", 5, 0, MAX_DICE),
        ]

    def changed(self, name: str | None) -> None:
        if name is not None:
            self._past_zero = None
        self._keep_past_zero()
        # A roll is shown for as long as it is the last thing that happened, under the same rules.
        if name is not None or (self._latest and self._latest.rules != self.rules):
            self._latest = None
        if not self.values["damage"]:
            self._rested = 0

    def link_state(self) -> Any:
        latest = self._latest
        if latest is None:
            return self._rested if self._past_zero is None else {"rested": 0, "past_zero": self._past_zero}
        dice = {"faces": latest.roll.thrown, "dice": len(latest.roll.throws)} if latest.roll else {}
        return {"rested": self._rested, "under": latest.under, "told": latest.told, **dice}

    def restore_link(self, state: Any) -> None:
        data = state if isinstance(state, dict) else {"rested": state}
        rested, latest = check_range("The link's healed wounds", data.get("rested"), 0, MAX_DAMAGE), None
        if "told" in data:
            faces = data.get("faces")
            if not (isinstance(data["told"], str) and isinstance(faces, list | None)):
                raise WitlessError("The link's roll is damaged.")
            roll = None
            # Faces that were thrown under other dice rules may not make a whole roll under these.
            with suppress(WitlessError):
                if faces is not None:
                    roll = roll_pool(data.get("dice", len(faces)), self.rules, faces=faces)
            latest = _Outcome(str(data.get("under")), data["told"], roll, self.rules)
        if (past_zero := data.get("past_zero")) is not None:
            check_range("The link's wounds past zero", past_zero, 0, MAX_DAMAGE)
        self._rested, self._latest, self._past_zero = rested, latest, past_zero

    @property
    def health(self) -> Health:
        chosen = {name: self.values[name] for name in ("rank", "gambits", "damage")}
        return Health(**chosen, rested=self._rested)

    @property
    def state(self) -> State:
        """Someone whom no roll could keep awake is out, whatever was chosen."""
        chosen: State = self.values["state"]
        hopeless = not can_stay_awake(self.values["physique"], self.health.left(self.rules), self.rules)
        return "out" if chosen == "in" and hopeless else chosen

    @action
    def mark(self, damage: int) -> None:
        self.set(damage=damage)

    @action
    def check(self, kind: CheckKind) -> None:
        if kind not in self._due():
            raise WitlessError("That check is not due.")
        self.reseed()
        check = roll_check(kind, self._pool(kind), self.health.left(self.rules), self.rules, self.rng())
        self.set(state=check.state_after)
        self._latest = _Outcome("Checks", f"{CHECKS[kind]}: {check.reason}", check.roll, self.rules)

    @action
    def afresh(self) -> None:
        self.set(damage=0, state="in")
        self.undoable("Started a fresh character.")

    @action
    def rest(self) -> None:
        self._heal("Rest", self.health.after_rest(self.rules))

    @action
    def care(self) -> None:
        self.reseed()
        roll = roll_pool(self.values["physique"], self.rules, self.rng())
        self._heal("Care", self.health.after_care(roll), roll)

    @action
    def drama(self) -> None:
        self._heal("A drama point", self.health.after_drama_point(self.rules))

    def summary(self) -> str:
        return f"{self._latest.told} {self._condition()}" if self._latest else self._condition()

    def view(self) -> Child:
        left = self.health.left(self.rules)
        down = must_stay_awake(left) or self.state != "in"
        tone: Tone = "bad" if down else "warn" if on_last_wound(left) else "good"
        return (
            stack(
                heading("Wounds, crossed off when lost"),
                wound_track(self.health.maximum(self.rules), self.health.damage, "mark"),
            ),
            notice(self._condition(), tone=tone),
            columns(self._column("Checks", self._checks(left)), self._column("Healing", self._cures())),
        )

    def _column(self, name: str, offers: Child) -> Html:
        told = None
        if (latest := self._latest) and latest.under == name:
            dice = dice_html(latest.roll, self.seed) if latest.roll else None
            told = tray(dice, tag("p", latest.told, " ", latest.roll.why if latest.roll else None))
        return stack(heading(name), offers, told)

    def _heal(self, cure: str, after: Health, roll: Roll | None = None) -> None:
        healed = words.count(self.health.damage - after.damage, "wound")
        self.set(damage=after.damage, state=self.state)
        self._rested = after.rested
        self._latest = _Outcome("Healing", f"{cure} heals {healed}.", roll, self.rules)

    def _due(self) -> tuple[CheckKind, ...]:
        if self.state == "dead":
            return ()
        left = self.health.left(self.rules)
        return checks_due(self.values["physique"], left, self.rules, awake=self.state == "in")

    def _pool(self, kind: CheckKind) -> int:
        return int(self.values["medic" if kind == "wake" else "physique"])

    def _condition(self) -> str:
        left, most = self.health.left(self.rules), self.health.maximum(self.rules)
        count = f"{left} of {most} wounds left." if left >= 0 else f"{words.count(-left, 'wound')} past zero."
        if self.state != "in":
            return f"{count} {STATES[self.state]}."
        if not on_last_wound(left):
            return f"{count} No penalty."
        penalty = f"{words.dice(self.rules.minion.last_wound_penalty)} off attack and defense"
        if must_stay_awake(left):
            return f"{count} {penalty}, and each turn starts with a test to stay awake."
        return f"{count} The last wound: {penalty}."

    def _checks(self, left: int) -> Child:
        if self.state == "dead":
            return row(button("Start afresh", "afresh"))
        return [
            _offer(
                button(CHECKS[kind], "check", kind),
                f"Needs {words.successes(check_needs(kind, left, self.rules))}: "
                f"{percent(check_chance(kind, self._pool(kind), left, self.rules))}",
            )
            for kind in self._due()
        ] or hint("None until the last wound.")

    def _cures(self) -> Child:
        if self.state == "dead":
            return hint("It is too late for that.")
        easy, unhurt = self.health.easy_wounds(self.rules), not self.health.damage
        drama = words.count(self.rules.minion.drama_healing, "wound")
        return (
            _offer(button("Rest", "rest", disabled=not easy), f"Heals {words.count(easy, 'wound')}"),
            _offer(button("Time and care", "care", disabled=unhurt), "A wound for each Physique success"),
            _offer(button("Drama point", "drama", disabled=unhurt), f"Heals {drama}"),
        )


def _offer(control: Html, effect: str) -> Html:
    return tag("div", control, hint(effect), class_="m-offer")
