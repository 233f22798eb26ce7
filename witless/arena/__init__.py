"""The arena: a duel on a board, played with ordinary cards."""

from witless.arena.bots import Bot, make_bot, play_duel
from witless.arena.cards import Card
from witless.arena.clashes import clash
from witless.arena.engine.choices import legal_moves, next_step
from witless.arena.engine.duel import Duel
from witless.arena.engine.figures import LEAST_MOVE
from witless.arena.engine.match import Match
from witless.arena.engine.moves import IllegalMoveError, Move

__all__ = [
    "LEAST_MOVE",
    "Bot",
    "Card",
    "Duel",
    "IllegalMoveError",
    "Match",
    "Move",
    "clash",
    "legal_moves",
    "make_bot",
    "next_step",
    "play_duel",
]
