"""Bots with one idea each. They are the yardsticks that show whether the game's choices matter."""

from collections.abc import Sequence

from witless.arena.bots.simple import RandomBot
from witless.arena.dungeon.bots.delver import Delver
from witless.arena.dungeon.bots.errands import URGENT, Errand
from witless.arena.dungeon.bots.reasons import AT_ONCE
from witless.arena.dungeon.choices import legal_moves
from witless.arena.engine.moves import Move
from witless.arena.engine.state import shuffle
from witless.arena.engine.view import View


class Looter(Delver):
    title = "Looter"
    about = "Only gathers treasure. It fights no rival, and no monster but one that holds it up."

    def quarry(self) -> Sequence[int]:
        return ()


class Hunter(Delver):
    title = "Hunter"
    about = "Only fights, for bounties and for what the fallen drop. It goes to no treasure square."

    def wanted(self) -> Sequence[int]:
        board = self.view.match.board
        return [square for square in self.view.table.floor if square not in (*board.chests, board.prize)]


class Leaver(Looter):
    title = "Leaver"
    about = "Makes straight for the nearest exit."

    def way_out(self) -> Errand:
        return Errand(URGENT, AT_ONCE, self.outlook.to_exit)


class Wanderer(RandomBot):
    def choose(self, view: View) -> Move:
        return next(legal_moves(view, shuffle=lambda options: shuffle(options, self.rng.random)))
