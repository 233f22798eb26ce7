"""What the GM has picked on the tracker's screen and not yet played. The browser keeps it with the fight."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from witless.files.records import typed, whole
from witless.minion.fights import AttackOptions, Fighter, Tracker, from_cast
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.roster.model import same_side
from witless.minion.fights.tactics import caught_with
from witless_widgets.fights.tracker.options import NOBODY, RUN, attack_options, option_values

_ACTIONS_KEPT = 12


class Run(NamedTuple):
    chaser: Combatant | None


class PreparedAttack(NamedTuple):
    """`targets` is empty when there is nobody to attack. `most` is how many it may hold."""

    targets: tuple[str, ...]
    options: AttackOptions
    most: int


def action_key(tracker: Tracker) -> str:
    """Identify the action that the current fighter is about to take."""
    fight = tracker.fight
    return f"{tracker.scene} {fight.round} {fight.actions_used} {fight.current.name}"


def dice_key(tracker: Tracker) -> str:
    """Identify the dice that are waiting. A drama point on another pool does not change the key."""
    roll, waiting = tracker.roll, tracker.waiting
    if not (roll and waiting):
        return ""
    pool = f"{waiting.name} {len(roll.faces.get(waiting.name, ()))} {roll.drama.get(waiting.name, '')}"
    return f"{action_key(tracker)} {roll.kind} {roll.subject} {pool}"


@dataclass
class Picks:
    """The GM's choices on the screen. `options` and `targets` are by `action_key`, so Undo finds them again.

    `aims` is each side's last target, and `dice` holds the real dice keyed in, by `dice_key`.
    """

    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    targets: dict[str, list[str]] = field(default_factory=dict)
    aims: dict[str, str] = field(default_factory=dict)
    dice: dict[str, str] = field(default_factory=dict)
    sheet: str = ""
    amount: int = 1
    latecomer: Fighter | None = None

    def chosen(self, tracker: Tracker) -> dict[str, Any]:
        return self.options.get(action_key(tracker), {})

    def choose(self, tracker: Tracker, chosen: dict[str, Any]) -> None:
        self.options = _with_latest(self.options, action_key(tracker), chosen)

    def keyed(self, tracker: Tracker) -> str:
        return self.dice.get(dice_key(tracker), "")

    def prepared(self, tracker: Tracker) -> Run | PreparedAttack:
        """Return the action that the large button would take."""
        fight, values = tracker.fight, option_values(tracker.fight, self.chosen(tracker))
        if values["deed"] != RUN or fight.ending:
            return self.prepared_attack(tracker)
        if values["chaser"] == NOBODY:
            return Run(None)
        return Run(fight.named(values["chaser"]) if values["chaser"] else fight.best_chaser(fight.current))

    def prepared_attack(self, tracker: Tracker) -> PreparedAttack:
        fight, options = tracker.fight, attack_options(tracker.fight, self.chosen(tracker))
        attacker = tracker.attacker(options)
        most = options.most_targets(attacker, tracker.rules)
        within_reach = {
            each.name for each in fight.fighters if each is not attacker and each.status in ("in", "out")
        }
        names = [name for name in self.targets.get(action_key(tracker), ()) if name in within_reach][-most:]
        foes = [] if fight.ending else fight.foes(attacker.side)
        if not names and foes:
            first = next((foe for foe in foes if foe.name == self.aims.get(attacker.side)), foes[0])
            names = [each.name for each in (first, *caught_with(first, foes, 1 if options.blast else most))]
        return PreparedAttack(tuple(names), replace(options, also=tuple(names[1:])), most)

    def aim(self, tracker: Tracker, name: str) -> None:
        """Make `name` the target; or, for an area attack, add them to its targets or take them off."""
        now = self.prepared_attack(tracker)
        names = (
            [each for each in now.targets if each != name] if name in now.targets else [*now.targets, name]
        )
        names = names[-now.most :] or [name]
        self.targets = _with_latest(self.targets, action_key(tracker), names)
        self.aims = self.aims | {tracker.fight.current.side: names[0]}

    @classmethod
    def from_data(cls, data: dict[str, Any], tracker: Tracker | None) -> "Picks":
        dice = data["dice"]
        # An older form holds the dice of one pool, and the step and the pool that they are for.
        if isinstance(dice, str):
            waiting = tracker and tracker.waiting
            is_current = tracker and waiting and data["dice_for"] == f"{tracker.history.at} {waiting.name}"
            dice = {dice_key(tracker): dice} if tracker and is_current else {}
        return cls(
            options={key: typed(each, dict) for key, each in typed(data["options"], dict).items()},
            targets={
                key: [typed(name, str) for name in names]
                for key, names in typed(data["targets"], dict).items()
            },
            aims=typed(data["aims"], dict),
            dice={key: typed(text, str) for key, text in typed(dice, dict).items()},
            sheet=typed(data["sheet"], str),
            amount=whole(data["amount"], 1),
            latecomer=Fighter(**data["latecomer"]) if data["latecomer"] else None,
        )

    def next_latecomer(self, tracker: Tracker) -> Fighter:
        return self.latecomer or assign_side(from_cast("rifleman", tracker.rules), tracker)


def assign_side(fighter: Fighter, tracker: Tracker) -> Fighter:
    """Return the fighter on one of this fight's sides: their own if it is here, or else the closest."""
    sides = tracker.fight.sides
    side = same_side(fighter.side, sides)
    if side not in sides:
        friendly = same_side(fighter.side, ["minions"]) == "minions"
        side = next((each for each in sides if (each == tracker.crew) == friendly), sides[0])
    return replace(fighter, side=side)


def _with_latest(kept: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    earlier = [item for item in kept.items() if item[0] != key]
    return dict([*earlier[-_ACTIONS_KEPT:], (key, value)])
