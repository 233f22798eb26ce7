"""Squares, movement, line of sight and cover.

A square is the number `y * width + x`, counted from the top left.
"""

from collections.abc import Container, Mapping
from functools import lru_cache
from math import hypot

from witless.arena.schema import Map
from witless.arena.schema.fighting import (
    BRAWL_STARTS,
    COVER,
    DOOR,
    DUEL_STARTS,
    EXIT,
    FLOOR,
    GROUND,
    PIT,
    TRAP,
    WALL,
)
from witless.arena.schema.invented import PLAIN_FLOOR, SquareKind
from witless.limits import MAX_BOARD
from witless.rules.schema import Table

CLEAR, COVERED, BLOCKED = "clear", "covered", "blocked"
# Nobody stands on the first kinds of square, and stepping onto the second ends a move.
SOLID, STOPPING = WALL + COVER + PIT, DOOR + TRAP + GROUND
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))
# All that the board says about an attack: its distance and sight, and the kinds of square at its two ends.
Position = tuple[int, str, str, str]
NO_KINDS: Table[SquareKind] = Table()


class Board:
    """The geometry of one map. It never changes, so duels share it.

    `ground` gives the id of each square's invented kind, from `kinds`. In `terrain`, such a square is floor.
    """

    # How many squares away anything can be seen. Only a dungeon's torchlight is shorter than the board.
    light = MAX_BOARD

    def __init__(self, plan: Map, kinds: Table[SquareKind] = NO_KINDS) -> None:
        symbols = {kind.symbol: key for key, kind in kinds.items()}
        self.kinds = kinds
        self.ground = tuple(symbols.get(mark, PLAIN_FLOOR) for mark in "".join(plan.rows))
        rows = [row.translate(dict.fromkeys(map(ord, symbols), FLOOR)) for row in plan.rows]
        drawn = "".join(rows)
        self.name = plan.name
        self.width, self.height, self.size = len(plan.rows[0]), len(plan.rows), len(drawn)
        self.terrain = "".join(mark if mark in SOLID + STOPPING + EXIT else FLOOR for mark in drawn)
        self.stops = frozenset(at for at, kind in enumerate(self.terrain) if kind in STOPPING)
        self.stops |= {at for at, key in enumerate(self.ground) if key in kinds and kinds[key].stops}
        self.starts = {mark: drawn.index(mark) for mark in DUEL_STARTS + BRAWL_STARTS if mark in drawn}
        self.xy = tuple((square % self.width, square // self.width) for square in range(self.size))
        self.neighbours = tuple(
            tuple(near for dx, dy in _STEPS if (near := self._floor(x + dx, y + dy)) is not None)
            for x, y in self.xy
        )
        self._obstacles = [
            [(x, y, mark) for x, mark in enumerate(row) if mark in (WALL, COVER, DOOR)]
            for y, row in enumerate(rows)
        ]
        self.routes = lru_cache(maxsize=2048)(self._routes)
        self.sight = lru_cache(maxsize=16384)(self._sight)
        self.line = lru_cache(maxsize=16384)(self._line)
        self.position = lru_cache(maxsize=16384)(self._position)
        self.direction = lru_cache(maxsize=16384)(self._direction)
        self.walks = lru_cache(maxsize=128)(self._walks)

    def square(self, x: int, y: int) -> int:
        return y * self.width + x

    def label(self, square: int) -> str:
        """Name a square as on a chessboard, but with row 1 at the top: "a1", "l8"."""
        x, y = self.xy[square]
        return f"{'a' * (x // 26)}{chr(ord('a') + x % 26)}{y + 1}"

    def distance(self, start: int, end: int) -> int:
        """Count the squares between two squares. A diagonal step counts as one."""
        (x, y), (end_x, end_y) = self.xy[start], self.xy[end]
        return max(abs(x - end_x), abs(y - end_y))

    def _line(self, start: int, end: int) -> tuple[int, str]:
        """Return the distance and the line of sight from one square to another."""
        return self.distance(start, end), self.sight(start, end)

    def _position(self, start: int, end: int) -> Position:
        return self.distance(start, end), self._sight(start, end), self.ground[start], self.ground[end]

    def path(self, routes: Mapping[int, int], end: int) -> list[int]:
        """List the squares of one of `routes`, from its start to `end`."""
        path = [end]
        while routes[path[-1]] != path[-1]:
            path.append(routes[path[-1]])
        return path[::-1]

    def _direction(self, start: int, end: int) -> tuple[int, int]:
        """Return the compass step nearest to the line from `start` to `end`. There is never a tie."""
        (x, y), (end_x, end_y) = self.xy[start], self.xy[end]
        dx, dy = end_x - x, end_y - y
        return max(_STEPS, key=lambda step: (step[0] * dx + step[1] * dy) / hypot(*step))

    def slide(self, start: int, step: tuple[int, int], squares: int, occupied: Container[int]) -> list[int]:
        """Return the path of a pushed figure, which stops at terrain, another figure or the edge."""
        path = [start]
        for _ in range(squares):
            x, y = self.xy[path[-1]]
            square = self._floor(x + step[0], y + step[1])
            if square is None or square in occupied:
                break
            path.append(square)
            if square in self.stops:
                break
        return path

    def beyond(self, square: int, step: tuple[int, int]) -> str:
        """Return the terrain one step from a square. The board's edge counts as a wall."""
        x, y = self.xy[square][0] + step[0], self.xy[square][1] + step[1]
        return self.terrain[self.square(x, y)] if 0 <= x < self.width and 0 <= y < self.height else WALL

    def _floor(self, x: int, y: int) -> int | None:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.square(x, y) if inside and self.terrain[self.square(x, y)] not in SOLID else None

    def _routes(
        self, start: int, steps: int, foes: tuple[int, ...], others: tuple[int, ...]
    ) -> Mapping[int, int]:
        """Map each square within `steps`, nearest first, to the square before it on the way.

        Nobody passes through a figure, and stepping next to one of `foes` ends the move.
        """
        stops = self.stops.union(*[self.neighbours[foe] for foe in foes])
        return self._spread(start, steps, stops, foes + others)

    def _spread(
        self, start: int, steps: int, stops: Container[int], occupied: Container[int]
    ) -> Mapping[int, int]:
        """Search breadth first from `start`, and map each square reached to the one before it."""
        neighbours = self.neighbours
        came_from = {start: start}
        edge = [start]
        for _ in range(steps):
            reached = []
            for square in edge:
                for near in neighbours[square]:
                    if near not in came_from and near not in occupied:
                        came_from[near] = square
                        if near not in stops:
                            reached.append(near)
            edge = reached
        return came_from

    def _walks(self, start: int) -> Mapping[int, int]:
        """Map each square to its walking distance from `start`, going round the terrain."""
        steps = {start: -1}
        for square, before in self._spread(start, self.size, (), ()).items():
            steps[square] = steps[before] + 1
        return steps

    def _sight(self, start: int, end: int) -> str:
        """Tell whether an attack from `start` finds `end` clear, covered or blocked.

        A door blocks sight as a wall does, except to and from whoever stands in it.
        """
        (x, y), (end_x, end_y) = self.xy[start], self.xy[end]
        dx, dy = end_x - x, end_y - y
        sight = CLEAR
        for row in self._obstacles[min(y, end_y) : max(y, end_y) + 1]:
            for at_x, at_y, kind in row:
                between = (at_x - x) * (at_x - end_x) <= 0
                # The line enters the square if it passes nearer to its centre than its corners do.
                if between and 2 * abs(dx * (at_y - y) - dy * (at_x - x)) < abs(dx) + abs(dy):
                    square = self.square(at_x, at_y)
                    if kind == WALL or (kind == DOOR and square not in (start, end)):
                        return BLOCKED
                    if kind == COVER and self.distance(square, end) == 1:
                        sight = COVERED
        return sight


board_of = lru_cache(maxsize=16)(Board)
