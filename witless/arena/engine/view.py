"""What one seat may see. Nothing here leads to a deck, another hand or a committed card."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from witless.arena.cards import DECK
from witless.arena.engine.match import Kit, Match
from witless.arena.engine.moves import ACTING, NOBODY


class Condition(NamedTuple):
    """A status on a fighter: its id, the counters left on it, and the seat that caused it."""

    status: str
    turns: int
    source: int


class Figure:
    """All that is public about one fighter.

    `attack`, `defense`, `damage`, `armor` and `held` include what its statuses do. `plays` lists
    the cards that it has spent since its last whole new hand, each with the kind of move.
    """

    __slots__ = (
        "armor", "attack", "conditions", "damage", "defense", "discards", "focus_count",
        "held", "kit", "plays", "seat", "square", "wounds",
    )  # fmt: skip

    def __init__(self, seat: int, kit: Kit, square: int) -> None:
        self.seat = seat
        self.kit = kit
        self.square = square
        self.wounds = kit.wounds
        self.armor = kit.armor.value
        self.attack = self.defense = self.damage = self.focus_count = 0
        self.held = False
        self.conditions: tuple[Condition, ...] = ()
        self.discards: list[int] = []
        self.plays: list[tuple[str, int]] = []

    @property
    def deck_count(self) -> int:
        return len(DECK) - self.kit.hand_size - self.focus_count - len(self.discards)

    def damage_bonus(self) -> int:
        """What statuses, and fury at half Wounds or less, add to this fighter's hits."""
        kit = self.kit
        return self.damage + kit.constant.fury if self.wounds * 2 <= kit.wounds else self.damage

    def copy(self) -> "Figure":
        twin = Figure(self.seat, self.kit, self.square)
        twin.wounds, twin.armor, twin.held = self.wounds, self.armor, self.held
        twin.attack, twin.defense, twin.damage = self.attack, self.defense, self.damage
        twin.focus_count, twin.conditions = self.focus_count, self.conditions
        twin.discards, twin.plays = self.discards[:], self.plays[:]
        return twin


class Turn:
    """Where the duel stands: `seat` has the turn, and `waiting` must decide now.

    While an attack is being answered, `waiting` is its target and `weapon` is its weapon.
    `order` lists the seats by initiative, and `after[seat]` is the one that follows.
    """

    __slots__ = ("after", "order", "phase", "quick_used", "round", "seat", "waiting", "weapon")

    def __init__(self) -> None:
        self.order: tuple[int, ...] = ()
        self.after: tuple[int, ...] = ()
        self.phase = ACTING
        self.round = 1
        self.seat = self.waiting = NOBODY
        self.weapon = 0
        self.quick_used = False

    def copy(self) -> "Turn":
        twin = Turn()
        twin.order, twin.after, twin.phase, twin.round = self.order, self.after, self.phase, self.round
        twin.seat, twin.waiting = self.seat, self.waiting
        twin.weapon, twin.quick_used = self.weapon, self.quick_used
        return twin


class View:
    """One seat's window on a duel. It follows the duel as it goes on, and is only for reading."""

    __slots__ = ("figures", "focus", "foes", "hand", "match", "me", "seat", "turn")

    def __init__(
        self,
        match: Match,
        seat: int,
        figures: Sequence[Figure],
        turn: Turn,
        hand: Sequence[int],
        focus: Sequence[int],
    ) -> None:
        self.match = match
        self.seat = seat
        self.figures = figures
        self.me = figures[seat]
        self.foes = [figures[foe] for foe in match.foes[seat]]
        self.turn = turn
        self.hand = hand
        self.focus = focus

    @property
    def cards(self) -> list[int]:
        """Every card that this seat can play: its hand, then its Focus."""
        return [*self.hand, *self.focus]

    def engaged_with(self) -> list[Figure]:
        beside = self.match.board.neighbours[self.me.square]
        return [foe for foe in self.foes if foe.wounds > 0 and foe.square in beside]

    def routes(self, leap: int = 0) -> Mapping[int, int]:
        """The squares of a full Move, or of a leap of so many squares that no enemy can stop."""
        me, teams = self.me, self.match.teams
        foes: tuple[int, ...] = ()
        others: tuple[int, ...] = ()
        for figure in self.figures:
            if figure is not me and figure.wounds > 0:
                if leap or teams[figure.seat] == teams[me.seat]:
                    others += (figure.square,)
                else:
                    foes += (figure.square,)
        return self.match.board.routes(me.square, leap or me.kit.move, foes, others)

    def unseen(self, seat: int) -> list[int]:
        """The cards of a seat's pack that this seat cannot place: for its own, the deck."""
        seen = set(self.figures[seat].discards)
        if seat == self.seat:
            seen.update(self.hand, self.focus)
        return [card for card in DECK if card not in seen]

    def snapshot(self) -> dict[str, Any]:
        """A copy of everything in the view that can change, as plain data."""
        figures = [figure.copy() for figure in self.figures]
        public = [name for name in Figure.__slots__ if name != "kit"]
        return {
            "hand": list(self.hand),
            "focus": list(self.focus),
            "turn": {name: getattr(self.turn, name) for name in Turn.__slots__},
            "figures": [{name: getattr(figure, name) for name in public} for figure in figures],
        }
