"""Moving a figure, by its own legs or by a push."""

from witless.arena.engine import statuses
from witless.arena.engine.figures import Figure
from witless.arena.engine.state import State

WINDED_MOVE = 1


def walk(state: State, figure: Figure, square: int, detail: str, card: int, leap: int = 0) -> None:
    """Put a figure on a square that it can reach."""
    start, figure.square = figure.square, square
    state.log.walked(figure, start, detail, card, leap)
    statuses.release_holds(state)
    if state.match.arena.winded_after is not None and _gap(state, figure, square) > _gap(
        state, figure, start
    ):
        _retreat(state, figure)


def push(state: State, source: Figure, foe: Figure, squares: int) -> None:
    board = state.match.board
    occupied = [figure.square for figure in state.figures if figure.wounds > 0]
    path = board.slide(foe.square, board.direction(source.square, foe.square), squares, occupied)
    if len(path) > 1:
        foe.square = path[-1]
        state.log.shoved(foe, source, path, "push")
        statuses.release_holds(state)


def rally(state: State, figure: Figure) -> None:
    """A fighter who goes for a foe is no longer running away."""
    figure.attacked_in, figure.retreats, figure.move = state.turn.round, 0, figure.kit.move


def _retreat(state: State, figure: Figure) -> None:
    figure.retreats += 1
    if figure.retreats == state.match.arena.winded_after:
        figure.move = WINDED_MOVE
        state.log.winded(figure)


def _gap(state: State, figure: Figure, square: int) -> int:
    """The steps from a square to a figure's nearest foe."""
    board, foes = state.match.board, state.views[figure.seat].foes
    return min(board.walks(foe.square).get(square, board.size) for foe in foes if foe.wounds > 0)
