"""Two bots with no judgement: one plays at random, and one is the yardstick for the others."""

from witless.arena.bots.base import Bot
from witless.arena.bots.valuation.threats import NO_WEAPON, Threat, threats_for
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import NAME, NO_CARD
from witless.arena.engine import moves
from witless.arena.engine.choices import legal_moves
from witless.arena.engine.moves import Move
from witless.arena.engine.state import shuffle
from witless.arena.engine.view import View


class RandomBot(Bot):
    title = "Random"
    about = "Picks any legal option at each step of a move."

    def choose(self, view: View) -> Move:
        return next(legal_moves(view, shuffle=lambda options: shuffle(options, self.rng.random)))

    def explain(self, view: View, move: Move) -> str:
        return "I picked at random."


class PlainBot(Bot):
    title = "Plain"
    about = "Closes in, attacks with its best weapon, and always plays its highest card."

    def choose(self, view: View) -> Move:
        match, me = view.match, view.me
        value = match.values.alone.__getitem__
        highest = NO_CARD if match.blind else max(view.cards, key=value)
        if view.turn.phase == moves.ANSWERING:
            return Move(moves.ANSWER, highest)
        if view.turn.phase == moves.ESCAPING:
            return Move(moves.STAY)
        walks = match.board.walks
        foe = min(
            (foe for foe in view.foes if foe.wounds > 0),
            key=lambda foe: walks(foe.square).get(me.square, match.board.size),
        )

        threats = threats_for(match, me.seat, foe.seat, WEIGHTS)

        def threat(square: int) -> Threat:
            return threats.best(*match.board.line(square, foe.square))

        square = me.square
        if view.turn.phase != moves.STRIKING and not me.held and not view.engaged_with():
            steps = walks(foe.square)
            square = min(view.routes(), key=lambda end: steps.get(end, match.board.size))
        here, weapon = threat(me.square)
        beside = match.board.neighbours[foe.square]
        if weapon != NO_WEAPON and (square == me.square or here >= max(threat(end).wounds for end in beside)):
            return Move(moves.ATTACK, highest, target=foe.seat, weapon=weapon)
        if view.turn.phase == moves.STRIKING:
            return next(legal_moves(view, {"card": highest}))
        return Move(moves.MOVE, min(view.cards, key=value), square)

    def explain(self, view: View, move: Move) -> str:
        if move.kind == moves.MOVE:
            return "I close in, and pay with my lowest card."
        if move.kind == moves.STAY:
            return "I never back away."
        if not move.card:
            return "I trust to the top of my deck."
        return f"{NAME[move.card]} is my highest card."
