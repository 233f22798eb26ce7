"""How far each square is from a goal, in steps, with something added for whatever slows or hurts."""

from functools import lru_cache
from heapq import heappop, heappush

from witless.arena.dungeon.board import DungeonBoard
from witless.arena.schema.fighting import DOOR, GROUND, TRAP

NO_WAY = 10**6
# Stopping wastes about half a move. The rest is the price of the Wounds.
_EXTRA = {DOOR: 2, GROUND: 5, TRAP: 6}
# The most squares, over all goals, whose distances are cached for one board.
_CACHED_SQUARES = 2_000_000


class PathCosts:
    """Caches shortest-path costs on one board. `to(square)` gives the cost from every square to that one."""

    def __init__(self, board: DungeonBoard) -> None:
        self._board = board
        self.extra = [_EXTRA.get(kind, 0) for kind in board.terrain]
        self.to = lru_cache(maxsize=_CACHED_SQUARES // board.size)(self._dijkstra)
        self.tie_break = lru_cache(maxsize=None)(self._tie_break)
        self.to_exit = self._dijkstra(*board.exits)

    def _tie_break(self, entrance: int) -> list[float]:
        """Return a tiny tie-breaking cost for each square. It is symmetric, so it favours no entrance."""
        x, y = self._board.xy[entrance]
        return [abs(at_x - x) / 10**4 + abs(at_y - y) / 10**6 for at_x, at_y in self._board.xy]

    def _dijkstra(self, *goals: int) -> list[int]:
        """Return the cost from each square to the nearest goal, by Dijkstra's algorithm."""
        neighbours, extra = self._board.neighbours, self.extra
        costs = [NO_WAY] * self._board.size
        for goal in goals:
            costs[goal] = 0
        edge = [(0, goal) for goal in goals]
        while edge:
            cost, square = heappop(edge)
            if cost == costs[square]:
                onward = cost + 1 + (extra[square] if cost else 0)
                for near in neighbours[square]:
                    if onward < costs[near]:
                        costs[near] = onward
                        heappush(edge, (onward, near))
        return costs


path_costs = lru_cache(maxsize=8)(PathCosts)
