"""What a player can do, and the points in a turn at which a player must decide."""

from typing import NamedTuple

from witless.arena.cards import NO_CARD
from witless.errors import WitlessError

# Kinds of move.
ATTACK = "attack"
MOVE_AND_ATTACK = "move-and-attack"
ABILITY = "ability"
MOVE = "move"
WITHDRAW = "withdraw"
DEFEND = "defend"
FOCUS = "focus"
ASSESS = "assess"
RESHUFFLE = "reshuffle"
ANSWER = "answer"
STAY = "stay"

# Phases.
ACTING = "acting"
STRIKING = "striking"
ANSWERING = "answering"
ESCAPING = "escaping"
OVER = "over"

KINDS_BY_PHASE = {
    ACTING: (ATTACK, MOVE_AND_ATTACK, ABILITY, MOVE, WITHDRAW, DEFEND, FOCUS, ASSESS, RESHUFFLE),
    STRIKING: (ATTACK,),
    ANSWERING: (ANSWER,),
    ESCAPING: (MOVE, STAY),
    OVER: (),
}

NOWHERE = NOBODY = -1


class Move(NamedTuple):
    """One decision. Cards are codes, `target` is a seat and `weapon` is a place in the kit.

    `cards` are all the cards of `combo`, or those kept on Assess. The `kind` of one of `match.actions` is its
    id, and such a move is open while acting.
    """

    kind: str
    card: int = NO_CARD
    square: int = NOWHERE
    target: int = NOBODY
    weapon: int = 0
    combo: str = ""
    cards: tuple[int, ...] = ()


class IllegalMoveError(WitlessError):
    """A move that the rules refuse. The duel is as it was."""
