"""The arena: a duel on a board, played with ordinary cards."""

from typing import TYPE_CHECKING

from witless.lazy import lazy_exports

if TYPE_CHECKING:
    from witless.arena.bots import Bot as Bot
    from witless.arena.bots import make_bot as make_bot
    from witless.arena.bots import play_duel as play_duel
    from witless.arena.cards import Card as Card
    from witless.arena.clashes import clash as clash
    from witless.arena.engine.choices import legal_moves as legal_moves
    from witless.arena.engine.choices import next_step as next_step
    from witless.arena.engine.duel import Duel as Duel
    from witless.arena.engine.figures import LEAST_MOVE as LEAST_MOVE
    from witless.arena.engine.match import Match as Match
    from witless.arena.engine.moves import IllegalMoveError as IllegalMoveError
    from witless.arena.engine.moves import Move as Move
else:
    _EXPORTS = {
        "bots": "Bot make_bot play_duel",
        "cards": "Card",
        "clashes": "clash",
        "engine.choices": "legal_moves next_step",
        "engine.duel": "Duel",
        "engine.figures": "LEAST_MOVE",
        "engine.match": "Match",
        "engine.moves": "IllegalMoveError Move",
    }
    __all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
