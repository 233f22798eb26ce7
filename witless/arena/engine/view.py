"""What one seat may see. Nothing here leads to a deck, another hand or a committed card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from witless.arena.cards import DECK, Cards
from witless.arena.engine.figures import Figure
from witless.arena.engine.match import Match
from witless.arena.engine.moves import ACTING, NOBODY


@dataclass(slots=True)
class Turn:
    """Where the duel stands: `seat` has the turn, and `waiting` must decide now.

    While an attack is being answered, `waiting` is its target and `weapon` is its weapon.
    `order` lists the seats by initiative, and `after[seat]` is the one that follows.
    """

    order: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    phase: str = ACTING
    round: int = 1
    seat: int = NOBODY
    waiting: int = NOBODY
    weapon: int = 0
    quick_used: bool = False

    def copy(self) -> "Turn":
        return Turn(
            self.order,
            self.after,
            self.phase,
            self.round,
            self.seat,
            self.waiting,
            self.weapon,
            self.quick_used,
        )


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
        cards = [*self.hand, *self.focus]
        return cards if type(self.hand) is list else Cards(cards)

    def __repr__(self) -> str:
        return (
            f"<Round {self.turn.round}, {self.turn.phase}: {self.me} holds {self.cards}, against {self.foes}>"
        )

    def engaged_with(self) -> list[Figure]:
        """List the standing foes next to this seat's figure."""
        beside = self.match.board.neighbours[self.me.square]
        return [foe for foe in self.foes if foe.wounds > 0 and foe.square in beside]

    def routes(self, leap: int = 0, start: int | None = None) -> Mapping[int, int]:
        """Map each square that a Move reaches to the one before it. A `leap` ignores engagement."""
        me, teams = self.me, self.match.teams
        foes: tuple[int, ...] = ()
        others: tuple[int, ...] = ()
        for figure in self.figures:
            if figure is not me and figure.wounds > 0:
                if leap or teams[figure.seat] == teams[me.seat]:
                    others += (figure.square,)
                else:
                    foes += (figure.square,)
        return self.match.board.routes(me.square if start is None else start, leap or me.move, foes, others)

    def unseen(self, seat: int) -> list[int]:
        """List the cards of a seat's pack that this seat has not seen. For its own pack, that is the deck."""
        seen = set(self.figures[seat].discards)
        if seat == self.seat:
            seen.update(self.hand, self.focus)
        return [card for card in DECK if card not in seen]

    def attack_cards(self) -> list[int]:
        """List the cards that the attack being answered could be, as far as this seat knows."""
        return self.unseen(self.turn.seat)
