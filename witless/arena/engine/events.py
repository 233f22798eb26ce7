"""The log of a duel: frozen records from which it can be drawn and told without the engine.

Cards are text ("Q♠") and squares are (x, y). Only `Event.private` holds anything secret.

kind        what `seat` did, and the fields that say more
----------  ---------------------------------------------------------------------------------
initiative  pulled for initiative: cards, total. Those who tie exactly pull again.
deal        goes first. Everyone has now drawn a hand.
move        moved: cards (the one spent, if any), path. `detail` is "move", "move-and-attack",
            "withdraw", "stay", "step" (an ability), "push" or "pull" (by `target`), or the id
            of an action that can move its user, such as "defend".
action      took any other action that a card pays for: detail (its id), cards, target.
rule        set off the invented rule whose key is `detail`, such as "triggers.thorns": target.
hand        now holds `amount` cards, because of a status: cards (those discarded).
assess      drew a new hand: cards (those discarded), amount (how many were kept).
focus       set a card aside.
reshuffle   shuffled its discards in. `detail` is "early" (cards: the Ace) or "empty".
commit      laid an attack card face down: target, weapon.
clash       attacked `target`: weapon, cards (attack, defense), total, against, success (a hit),
            amount (the margin), parts and against_parts (what makes up each total).
ability     showed a combo: ability, detail (the combo), cards, target. One used in an attack
            or a defense comes straight after its clash, whose totals already count it.
damage      lost `amount` Wounds to `target`: parts, cards (the damage pull, if any). `detail`
            is "hit", "critical", "ability" or "status" (weapon, ability or status says which,
            except for the damage of an action or a trigger),
            "cost" (of its own ability) or "hazard".
effect      met the effect `detail` of an ability of `target`'s: amount (the effect's number), cards.
heal        regained `amount` Wounds.
test        pulled `cards[0]`: total, against, success. `detail` is "withdraw", "reflex", "check"
            (to resist `status`), "contest" (to inflict it on `target`) or "escape" (from it).
            In an opposed test, `target` pulled `cards[1]`.
status      `detail` says "gained" (from `target`) or "ended": status.
winded      backed away once too often, and has Move `amount` until it attacks.
skip        lost its action to `status`.
knockout    is out.
end         The duel is over: winners, which is empty after a draw.
"""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any, Self

from witless.arena.engine.formulas import Parts

Square = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One fighter's public state just after an event. `statuses` pairs ids with counters.

    `hazard` is the one that this fighter has left on the board: its square, and the Wounds that it takes.
    """

    square: Square
    wounds: int
    hand: int
    deck: int
    discards: int
    top_discard: str = ""
    focus: int = 0
    statuses: Parts = ()
    hazard: tuple[Square, int] | None = None


@dataclass(frozen=True, kw_only=True)
class Private:
    """What only a seat, or a spectator, may see: cards by seat, and why `chooser` chose.

    `committed` is the attack card that lies face down. It is still listed in its owner's cards.
    """

    hands: tuple[tuple[str, ...], ...]
    focus: tuple[tuple[str, ...], ...]
    committed: str = ""
    chooser: int | None = None
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happened, in round `round` (0 before the first) of seat `turn`'s turn."""

    kind: str
    round: int
    turn: int | None = None
    seat: int | None = None
    target: int | None = None
    detail: str = ""
    cards: tuple[str, ...] = ()
    path: tuple[Square, ...] = ()
    weapon: str = ""
    ability: str = ""
    status: str = ""
    total: int = 0
    against: int = 0
    success: bool = False
    amount: int = 0
    parts: Parts = ()
    against_parts: Parts = ()
    winners: tuple[int, ...] = ()
    scene: tuple[Standing, ...]
    private: Private | None = None

    def to_data(self) -> dict[str, Any]:
        """Serialize the event as JSON data, leaving out the fields that hold their defaults."""
        data: dict[str, Any] = _to_json_data(self)
        return data

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Rebuild what `to_data` gave. Whoever reads a file checks the values."""
        return cls(**cls._parts(_with_tuples(data)))

    @classmethod
    def _parts(cls, values: dict[str, Any], secrets: type[Private] = Private) -> dict[str, Any]:
        """Rebuild the nested records among `values` from their fields."""
        values["scene"] = tuple(Standing(**standing) for standing in values["scene"])
        if values.get("private") is not None:
            values["private"] = secrets(**values["private"])
        return values


def _to_json_data(value: Any) -> Any:
    if is_dataclass(value):
        return {
            field.name: _to_json_data(getattr(value, field.name))
            for field in fields(value)
            if field.default is MISSING or getattr(value, field.name) != field.default
        }
    return [_to_json_data(item) for item in value] if isinstance(value, tuple) else value


def _with_tuples(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(_with_tuples(item) for item in value) if isinstance(value, list) else value
