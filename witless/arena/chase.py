"""Solves the pursuit game between two fighters, for every pair of squares: can a runner keep away for ever?

The hunter catches the runner by coming alongside. Both only walk, so cards and shots are left out.
A set of squares is held as the bits of a number.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from math import inf
from operator import and_

from witless.arena.engine.board import Board
from witless.arena.engine.match import Match
from witless.arena.schema import FLOOR


class Chase:
    """The solved pursuit on one board, for a hunter and a runner with these Moves."""

    def __init__(self, board: Board, hunter_move: int, runner_move: int) -> None:
        self._width = board.width
        self._not_first = _bits(square for square in range(board.size) if board.xy[square][0] > 0)
        self._not_last = self._not_first >> 1
        floor = [square for square in range(board.size) if board.terrain[square] == FLOOR]
        moves = {square: list(board.routes(square, hunter_move, (), ())) for square in floor}
        ground = _bits(floor)
        apart = {hunter: ground & ~self._grown(1 << hunter) for hunter in floor}
        # Stage n holds, by the hunter's square, where the runner can stand and outlast n more of its moves:
        # in `_safe` when the hunter moves next, and in `_free` when the runner does.
        self._safe, self._free = [apart], [apart]
        while True:
            safe = {hunter: reduce(and_, [self._free[-1][end] for end in moves[hunter]]) for hunter in floor}
            if safe == self._safe[-1]:
                return
            self._safe.append(safe)
            self._free.append({at: self._within(safe[at], runner_move, apart[at]) for at in floor})

    def moves_needed(self, hunter: int, runner: int, *, runner_first: bool = False) -> float:
        """Count the moves that the hunter needs against perfect running. The count may be infinite."""
        stages = self._free if runner_first else self._safe
        return next((n for n, stage in enumerate(stages) if not stage[hunter] >> runner & 1), inf)

    def _grown(self, squares: int) -> int:
        """Add every neighbouring square to a set of squares."""
        squares |= (squares & self._not_last) << 1 | (squares & self._not_first) >> 1
        return squares | squares << self._width | squares >> self._width

    def _within(self, squares: int, steps: int, allowed: int) -> int:
        """Return the squares from which one of `squares` is at most `steps` away, over `allowed` squares."""
        for _ in range(steps):
            squares = self._grown(squares) & allowed
        return squares


def _bits(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


solved = lru_cache(maxsize=32)(Chase)


def can_escape(match: Match) -> bool:
    """Tell whether the second fighter, from its starting square, can keep away from the first for ever."""
    hunter, runner = match.kits[:2]
    return solved(match.board, hunter.move, runner.move).moves_needed(*match.starts[:2]) == inf
