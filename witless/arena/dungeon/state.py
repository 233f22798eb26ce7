"""The whole of a dungeon game, secrets included."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from witless.arena.cards import DECK, Cards
from witless.arena.dungeon.log import SILENT, DelveLog
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.scoring import gold_of, load_of
from witless.arena.dungeon.view import DelveView, Purse, Tabletop
from witless.arena.engine.figures import Figure
from witless.arena.engine.state import State, shuffle
from witless.arena.engine.view import Turn
from witless.arena.schema.fighting import PIT


class Shove(NamedTuple):
    """A push or a pull whose results are still to come."""

    figure: Figure
    source: Figure
    moved: bool
    at_a_pit: bool


class DelveState(State):
    """The monsters share `deck` and `discards`. The omen is in neither while it lies face up.

    Each token is in `loot` (by square), in one of `packs`, or `spent`. `last_harmed_by` counts blows and
    pushes. `to_act` lists the seats whose turn in this part of the round is still to come.
    """

    match: DungeonMatch
    views: list[DelveView]  # type: ignore[assignment]
    log: DelveLog

    def __init__(self, match: DungeonMatch, rng: Random, events: bool) -> None:
        """Set out the figures, and shuffle a deck for each adventurer and then the dungeon's."""
        figures, turn = match.starting_figures(), Turn()
        decks = [list(DECK) for _ in range(len(match.party) + 1)]
        for deck in decks:
            shuffle(deck, rng.random)
        *own, self.deck = decks
        self.discards: list[int] = []
        for seat in match.monsters:
            figures[seat].discards = self.discards
        pile = Cards if events else list
        hands: list[list[int]] = [pile() for _ in figures]
        focus: list[list[int]] = [pile() for _ in figures]
        super().__init__(match, figures, turn, own + [self.deck] * len(match.monsters), hands, focus, rng)
        self.table = Tabletop(match.dungeon.torch, [Purse()] * len(match.party))
        self.packs: list[list[str]] = [[] for _ in match.seats]
        self.views = [DelveView(view, self.table, self.packs[view.seat]) for view in self.views]
        self.loot: dict[int, list[str]] = {}
        self.spent: list[str] = []
        self.last_harmed_by: dict[int, int] = {}
        self.to_act: list[int] = []
        self.fallen: list[Figure] = []
        self.shoves: list[Shove] = []
        self.fights = self.knockouts = 0
        self.log = DelveLog(self.views, self.decks) if events else SILENT

    def copy(self, rng: Random) -> "DelveState":
        # No bot searches a dungeon, so this need not be as quick as a duel's.
        shared = {id(each): each for each in (self.match, *self.match.kits)}
        return deepcopy(self, {**shared, id(self.rng): rng, id(self.log): SILENT})

    def fell(self, figure: Figure) -> tuple[int, ...]:
        self.fallen.append(figure)
        return ()

    def shoved(self, figure: Figure, source: Figure, step: tuple[int, int], moved: int, short: int) -> None:
        board = self.match.board
        stopped = moved > 0 and figure.square in board.stops
        at_a_pit = short > 0 and not stopped and board.beyond(figure.square, step) == PIT
        self.shoves.append(Shove(figure, source, moved > 0, at_a_pit))

    def spend(self, seat: int, card: int, kind: str) -> None:
        """Discard a played card, unless it is a monster's: that is the omen, which stays where it lies."""
        if seat in self.match.party:
            super().spend(seat, card, kind)

    def draw_dungeon_card(self) -> int:
        """Take the top card of the dungeon deck."""
        if not self.deck:
            self.deck += self.discards
            self.discards.clear()
            shuffle(self.deck, self.rng.random)
            self.log.ran_out(None)
        return self.deck.pop()

    def lay(self, square: int, tokens: Sequence[str]) -> None:
        if tokens:
            self.loot.setdefault(square, []).extend(tokens)
            self.table.floor[square] = len(self.loot[square])
            if self.match.dungeon.prize in tokens:
                self.table.prize_square = square

    def lift(self, square: int) -> list[str]:
        del self.table.floor[square]
        if self.table.prize_square == square:
            self.table.prize_square = None
        return self.loot.pop(square)

    def recount(self, seat: int, **changes: Any) -> None:
        """Bring an adventurer's purse up to date with its pack, and with any other changes."""
        pack = self.packs[seat]
        before = self.table.purses[seat]
        haul = changes.get("haul", before.haul)
        self.table.purses[seat] = replace(
            before,
            tokens=len(pack),
            prize=self.match.dungeon.prize in pack,
            load=load_of(self.match, pack),
            gold=changes.get("bounty", before.bounty) + gold_of(self.match, haul),
            **changes,
        )
