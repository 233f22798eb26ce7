"""What one adventurer may see. Nothing here leads to a face-down token, other than those in its own pack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from witless.arena.cards import IS_FACE, NO_CARD
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.engine.figures import LEAST_MOVE
from witless.arena.engine.view import View

INSIDE, DOWN, LEFT = "in", "down", "left"


@dataclass(frozen=True, kw_only=True)
class Purse:
    """What everyone knows of an adventurer's fortunes.

    `tokens` counts the prize too. `haul` is the treasure that it showed on leaving, and `gold` is what that
    and its `bounty` come to.
    """

    tokens: int = 0
    prize: bool = False
    load: int = 0
    bounty: int = 0
    worn: tuple[str, ...] = ()
    place: str = INSIDE
    haul: tuple[str, ...] = ()
    gold: int = 0

    @property
    def score(self) -> int:
        """The gold that counts at the end: none, unless the adventurer has got out."""
        return self.gold if self.place == LEFT else 0


@dataclass(slots=True)
class Tabletop:
    """All that lies in the open. `floor` counts the tokens on each square, and `left` lists who is out."""

    torch: int
    purses: list[Purse]
    omen: int = NO_CARD
    floor: dict[int, int] = field(default_factory=dict)
    prize_square: int | None = None
    left: tuple[int, ...] = ()

    def copy(self) -> "Tabletop":
        return replace(self, purses=self.purses[:], floor=dict(self.floor))


class DelveView(View):
    """A duel's view, with the tabletop and this seat's own `pack`: ids of treasure, the top one last."""

    __slots__ = ("pack", "table")

    match: DungeonMatch

    def __init__(self, view: View, table: Tabletop, pack: Sequence[str]) -> None:
        super().__init__(view.match, view.seat, view.figures, view.turn, view.hand, view.focus)
        self.table, self.pack = table, pack

    def pace(self, seat: int) -> int:
        """Return a figure's Move, less what its load costs."""
        load = self.table.purses[seat].load if seat in self.match.party else 0
        return max(LEAST_MOVE, self.figures[seat].move - load // self.match.load_step(seat))

    def burn(self) -> int:
        """Return how much of the torch will burn as this round ends, as things stand."""
        rules, table = self.match.dungeon_rules, self.table
        return 1 + rules.face_burn * IS_FACE[table.omen] + rules.leaver_burn * bool(table.left)

    def routes(self, leap: int = 0, start: int | None = None) -> Mapping[int, int]:
        board, steps = self.match.board, leap or self.pace(self.seat)
        start = self.me.square if start is None else start
        # Figures too far away to matter are left out, so that the board's cache of routes is hit more often.
        xy = board.xy
        x, y = xy[start]
        near = tuple(
            [
                foe.square
                for foe in self.foes
                if foe.wounds > 0 and abs(xy[foe.square][0] - x) <= steps >= abs(xy[foe.square][1] - y)
            ]
        )
        return board.routes(start, steps, (), near) if leap else board.routes(start, steps, near, ())

    def unseen(self, seat: int) -> list[int]:
        cards = super().unseen(seat)
        return cards if seat in self.match.party else [card for card in cards if card != self.table.omen]

    def attack_cards(self) -> list[int]:
        return super().attack_cards() if self.turn.seat in self.match.party else [self.table.omen]
