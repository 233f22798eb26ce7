"""What a rules file can say under ``[minion.dice]``, ``[minion.modifiers]`` and ``[minion.triggers]``."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

from witless.rules.conditions import When
from witless.rules.invented import Authored
from witless.rules.reader import match
from witless.rules.schema import Range, Ref

TABLES = ("dice", "modifiers", "triggers")
MAX_NAME = 120
MAX_EXPLODE_LIMIT = 5

RollKind = Literal["attack", "defense", "damage", "test"]
ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
Change = Literal[
    "attack_dice",
    "defense_dice",
    "damage_dice",
    "attack_number",
    "defense_number",
    "wound_number",
    "successes",
    "reduction",
    "force_field",
    "test_dice",
]
Event = Literal["hit", "missed", "was-hit", "dodged", "knocked-out-foe", "turn-start"]
ATTACK_EVENTS: tuple[Event, ...] = ("hit", "missed", "was-hit", "dodged")

FaceList = tuple[Annotated[int, Range(1, 10)], ...]
Amount = Annotated[int, Range(0, 20)]
ConditionId = Annotated[str, Ref("minion.conditions")]
Faults = Iterator[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Conditional(Authored):
    """A rule that applies `when` its conditions hold. A `ticked` one also waits for the GM to tick it."""

    when: When = ()
    ticked: bool = False


@dataclass(frozen=True, kw_only=True)
class DiceRule(Conditional):
    """Faces that are rolled again, add a die, or cancel a success.

    An entry whose id is a kind of roll, or ``all``, sets the basic rule for that roll. An entry with any
    other id names its `rolls`, and adds its faces to the basic rule's.
    """

    name: str = ""
    rolls: tuple[RollKind, ...] = ()
    reroll: FaceList | None = None
    explode: FaceList | None = None
    explode_limit: Annotated[int, Range(1, MAX_EXPLODE_LIMIT)] | None = None
    cancel: FaceList | None = None

    def faults(self) -> Faults:
        if self.name:
            yield from name_faults(self.name)


def basic_roll(key: str) -> str | None:
    """Return the kind of roll, or "all", that the id of a dice rule spells. Any other id gives None."""
    return match(key, (*ROLL_KINDS, "all"))


def rolls_of(key: str, rule: DiceRule) -> tuple[RollKind, ...]:
    """Return the kinds of roll that the dice rule with this id covers."""
    basic = basic_roll(key)
    return tuple(kind for kind in ROLL_KINDS if basic in (kind, "all") or kind in rule.rolls)


@dataclass(frozen=True, kw_only=True)
class Modifier(Conditional):
    """Adds `by` to the number that `change` names."""

    name: str
    change: Change
    by: Annotated[int, Range(-99, 99)]

    def faults(self) -> Faults:
        yield from name_faults(self.name)
        if not self.by:
            yield "by", "is 0, so the rule changes nothing."
        if self.ticked and self.change == "test_dice":
            yield "ticked", "works only on an attack. For a test, the GM gives extra dice."


@dataclass(frozen=True, kw_only=True)
class Trigger(Conditional):
    """Takes effect `on` an event, at most `times` for each fighter in a scene.

    The fighter gains `drama` points, can `heal`, `gains` a condition, or pays a `cost` in wounds. Their foe
    takes `damage`, or gets the condition that it `inflicts`.
    """

    name: str
    on: Event
    times: Annotated[int, Range(1, 99)] | None = None
    drama: Amount = 0
    heal: Amount = 0
    gains: ConditionId | None = None
    cost: Amount = 0
    damage: Amount = 0
    inflicts: ConditionId | None = None

    @property
    def changes_fighters(self) -> bool:
        """Whether it affects wounds or conditions, and not only drama points."""
        return bool(self.heal or self.gains or self.cost or self.damage or self.inflicts)

    def faults(self) -> Faults:
        yield from name_faults(self.name)
        if not (self.drama or self.changes_fighters):
            yield "", "does nothing. Give it drama, heal, gains, cost, damage or inflicts."
        if self.on not in ATTACK_EVENTS:
            for key, own in ("damage", "cost"), ("inflicts", "gains"):
                if getattr(self, key):
                    yield key, f'has no foe to fall on when on = "{self.on}". For the fighter, use {own}.'
            if self.ticked:
                yield "ticked", f'works only on an attack, and not when on = "{self.on}".'


def every_rule(game: Any) -> Iterator[tuple[str, str, DiceRule | Modifier | Trigger]]:
    """Yield the table, the id and the entry of each invented rule of `game`, a `rules.minion`."""
    return ((table, key, rule) for table in TABLES for key, rule in getattr(game, table).items())


def name_faults(name: str, key: str = "name") -> Faults:
    """Yield a fault at `key` if the text cannot serve as a name."""
    if not name.strip() or len(name) > MAX_NAME:
        yield key, f"must be text of 1 to {MAX_NAME} characters."
