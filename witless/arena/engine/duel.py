"""One duel: mutable state behind a small checked interface."""

from collections.abc import Callable, Sequence
from copy import copy
from random import Random
from typing import Self

from witless.arena.engine.actions import ACTIONS, set_up, take_action
from witless.arena.engine.events import Event
from witless.arena.engine.legality import refusal
from witless.arena.engine.log import Log
from witless.arena.engine.match import Match
from witless.arena.engine.moves import NOBODY, OVER, IllegalMoveError, Move
from witless.arena.engine.view import View
from witless.errors import WitlessError


def checked_seed(seed: int) -> int:
    if not isinstance(seed, int) or seed < 0:
        raise WitlessError(f"A seed is a whole number, 0 or more, not {seed!r}.")
    return seed


class Duel:
    """A duel from its seed. The same seed and moves always give the same events.

    `top_cards` stacks the decks: for each seat, different cards that lie on top, first drawn first.
    """

    def __init__(
        self,
        match: Match,
        seed: int,
        *,
        events: bool = True,
        swap_starts: bool = False,
        top_cards: Sequence[Sequence[int]] = (),
    ) -> None:
        self.match = match
        self.seed = checked_seed(seed)
        starts = match.starts[::-1] if swap_starts else match.starts
        self._state = set_up(match, starts, Random(seed), events, top_cards)

    @property
    def over(self) -> bool:
        return self._state.turn.phase == OVER

    @property
    def waiting(self) -> int:
        """The seat that must decide now: the defender, while an attack is being answered."""
        return self._state.turn.waiting

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats of the winning side. Empty until the end, and after a draw."""
        return self._state.winners

    @property
    def order(self) -> tuple[int, ...]:
        """The seats in order of initiative."""
        return self._state.turn.order

    @property
    def round(self) -> int:
        return self._state.turn.round

    @property
    def turns_taken(self) -> int:
        """Whole turns played so far, not counting those lost to a stun."""
        return self._state.turns_taken

    @property
    def abilities_used(self) -> Sequence[tuple[int, str]]:
        """The seat and combo of each ability shown so far."""
        return self._state.abilities_used

    @property
    def events(self) -> Sequence[Event]:
        return self._state.log.events

    def view(self, seat: int) -> View:
        """Return what one seat may see. The view stays current as the duel goes on."""
        if seat not in self.match.seats:
            raise WitlessError(f"This duel has seats 0 to {self.match.seats[-1]}, not {seat!r}.")
        return self._state.views[seat]

    def play(self, move: Move, reason: str = "") -> None:
        """Make the waiting seat's move, or raise `IllegalMoveError` and change nothing."""
        state = self._state
        view = state.views[state.turn.waiting]
        if why := refusal(view, move):
            raise IllegalMoveError(why)
        state.log.decided(view.seat, reason)
        ACTIONS.get(move.kind, take_action)(state, view.me, move)

    def play_out(self, players: Sequence[Callable[[View], Move]], *, trusted: bool = False) -> None:
        """Ask each seat's player for its moves until the duel is over.

        Their moves are checked unless they are `trusted`, as the package's own bots are in long runs.
        """
        state = self._state
        turn, views = state.turn, state.views
        play = ACTIONS | dict.fromkeys(self.match.actions, take_action) if self.match.actions else ACTIONS
        while (seat := turn.waiting) != NOBODY:
            view = views[seat]
            move = players[seat](view)
            if not trusted and (why := refusal(view, move)):
                raise IllegalMoveError(why)
            play[move.kind](state, view.me, move)

    def clone(self) -> Self:
        """Return an independent copy, with the same history and the same cards to come."""
        twin = copy(self)
        twin._state = state = self._state.copy(copy(self._state.rng))
        if isinstance(self._state.log, Log):
            state.log = type(self._state.log)(state.views, state.decks, self.events)
        return twin
