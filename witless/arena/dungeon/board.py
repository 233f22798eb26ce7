"""A dungeon's map as a board: where things start, and the ground that monsters keep to."""

from functools import lru_cache

from witless.arena.engine.board import BLOCKED, NO_KINDS, STOPPING, Board
from witless.arena.schema import Map
from witless.arena.schema.dungeon import CHEST, LEGEND, PRIZE, is_monster
from witless.arena.schema.fighting import EXIT, PIT
from witless.arena.schema.invented import SquareKind
from witless.limits import MAX_BOARD
from witless.rules.schema import Table

_AS_MONSTERS_SEE_IT = str.maketrans(dict.fromkeys(STOPPING + EXIT, PIT))


def dungeon_squares(kinds: Table[SquareKind]) -> Table[SquareKind]:
    """Keep the invented squares that a dungeon can hold. A symbol that it already uses keeps that meaning."""
    return Table({key: k for key, k in kinds.items() if k.symbol not in LEGEND and not is_monster(k.symbol)})


class DungeonBoard(Board):
    """A board with exits, chests and `lairs` (each monster's square and letter), all in reading order."""

    def __init__(
        self, name: str, rows: tuple[str, ...], light: int = MAX_BOARD, kinds: Table[SquareKind] = NO_KINDS
    ) -> None:
        kinds = dungeon_squares(kinds)
        super().__init__(Map(name=name, rows=rows), kinds)
        self.light = light
        marks = list(enumerate("".join(rows)))
        self.exits = tuple(square for square, mark in marks if mark == EXIT)
        self.chests = tuple(square for square, mark in marks if mark == CHEST)
        self.prize = next((square for square, mark in marks if mark == PRIZE), None)
        self.lairs = tuple((square, mark) for square, mark in marks if is_monster(mark))
        # To a monster, every square but plain floor is as good as a pit.
        self.for_monsters = Board(
            Map(name=name, rows=tuple(row.translate(_AS_MONSTERS_SEE_IT) for row in rows)), kinds
        )

    def _sight(self, start: int, end: int) -> str:
        """Block sight beyond the torchlight, and otherwise judge it as a duel does."""
        return super()._sight(start, end) if self.in_torchlight(start, end) else BLOCKED

    def in_torchlight(self, start: int, end: int) -> bool:
        return self.distance(start, end) <= self.light


board_of = lru_cache(maxsize=8)(DungeonBoard)
