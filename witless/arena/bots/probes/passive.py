"""Two bots that never attack. They test whether the other bots, and the rules, can force a fight."""

from witless.arena.bots.base import Bot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.chase import solved
from witless.arena.engine import moves
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View


class Waiter(Bot):
    """It never attacks, but it answers an attack as well as the heuristic bot does."""

    title = "Waiter"
    about = "Stands still and only Assesses."

    def __init__(self, seed: int | str = 0) -> None:
        super().__init__(seed)
        self._defender = HeuristicBot()

    def choose(self, view: View) -> Move:
        return self._defender.choose(view) if view.turn.phase == moves.ANSWERING else self.take_turn(view)

    def explain(self, view: View, move: Move) -> str:
        return self._defender.explain(view, move) if move.kind == moves.ANSWER else "I will not fight."

    def take_turn(self, view: View) -> Move:
        return Move(moves.ASSESS)


class Runner(Waiter):
    title = "Runner"
    about = "Goes wherever it would take longest to catch, and withdraws when it is caught."

    def take_turn(self, view: View) -> Move:
        me, board = view.me, view.match.board
        if view.turn.phase == moves.ACTING and not me.held and view.engaged_with():
            return Move(moves.WITHDRAW)

        foe = min(
            (foe for foe in view.foes if foe.wounds > 0),
            key=lambda foe: board.distance(me.square, foe.square),
        )
        chase = solved(board, foe.move, me.move)

        def safety(square: int) -> tuple[float, int]:
            return chase.moves_needed(foe.square, square), board.distance(square, foe.square)

        square = me.square if me.held else max(view.routes(), key=safety)
        return Move(moves.MOVE, min(view.hand, key=view.match.values.alone.__getitem__), square)
