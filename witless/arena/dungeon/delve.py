"""One game in a dungeon, behind the same small checked interface as a duel."""

from collections.abc import Callable, Sequence
from random import Random
from typing import cast

from witless.arena.dungeon import course
from witless.arena.dungeon.choices import refusal
from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.state import DelveState
from witless.arena.dungeon.view import DelveView
from witless.arena.engine.duel import Duel, checked_seed
from witless.arena.engine.moves import NOBODY, IllegalMoveError, Move
from witless.arena.engine.view import View
from witless.errors import WitlessError


class Delve(Duel):
    """A game from its seed. The monsters play themselves, so `waiting` is always an adventurer."""

    match: DungeonMatch
    _state: DelveState

    def __init__(self, match: DungeonMatch, seed: int, *, events: bool = True) -> None:
        self.match, self.seed = match, checked_seed(seed)
        self._state = course.set_up(match, Random(seed), events)

    @property
    def events(self) -> Sequence[DelveEvent]:
        return cast(Sequence[DelveEvent], super().events)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, the gold of those who have got out. The others have none."""
        return tuple(purse.score for purse in self._state.table.purses)

    @property
    def fights(self) -> int:
        """How many attacks, abilities and Shoves adventurers have aimed at one another."""
        return self._state.fights

    @property
    def knockouts(self) -> int:
        """How many times an adventurer has been knocked out."""
        return self._state.knockouts

    def view(self, seat: int) -> DelveView:
        if seat not in self.match.party:
            raise WitlessError(
                f"This game has adventurers in seats 0 to {self.match.party[-1]}, not {seat!r}."
            )
        return self._state.views[seat]

    def play(self, move: Move, reason: str = "") -> None:
        state = self._state
        if why := refusal(state.views[state.turn.waiting], move):
            raise IllegalMoveError(why)
        state.log.decided(state.turn.waiting, reason)
        course.play(state, move)

    def play_out(self, players: Sequence[Callable[[View], Move]], *, trusted: bool = False) -> None:
        state = self._state
        while (seat := state.turn.waiting) != NOBODY:
            move = players[seat](state.views[seat])
            if trusted:
                course.play(state, move)
            else:
                self.play(move)
