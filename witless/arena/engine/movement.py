"""Moving a figure, by its own legs or by a push or a pull."""

from witless.arena.engine import statuses
from witless.arena.engine.figures import Figure
from witless.arena.engine.state import State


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
    """Move a foe straight away from `source`."""
    _shove(state, source, foe, state.match.board.direction(source.square, foe.square), squares, "push")


def pull(state: State, source: Figure, foe: Figure, squares: int) -> None:
    """Move a foe straight towards `source`, stopping next to it at the latest."""
    board = state.match.board
    apart = board.distance(source.square, foe.square) - 1
    _shove(state, source, foe, board.direction(foe.square, source.square), min(squares, apart), "pull")


def _shove(
    state: State, source: Figure, foe: Figure, step: tuple[int, int], squares: int, detail: str
) -> None:
    occupied = [figure.square for figure in state.figures if figure.wounds > 0]
    path = state.match.board.slide(foe.square, step, squares, occupied)
    if len(path) > 1:
        foe.square = path[-1]
        state.log.add("move", foe, source, detail=detail, path=path)
        statuses.release_holds(state)
    state.shoved(foe, source, step, len(path) - 1, squares - len(path) + 1)


def note_attack(state: State, figure: Figure) -> None:
    """Record that a fighter went for a foe this round, which resets its count of retreats."""
    figure.attacked_in = state.turn.round
    if figure.retreats:
        figure.retreats = 0
        statuses.recalculate(state.match, figure)


def _retreat(state: State, figure: Figure) -> None:
    figure.retreats += 1
    if figure.retreats == state.match.arena.winded_after:
        statuses.recalculate(state.match, figure)
        state.log.add("winded", figure, amount=figure.move)


def _gap(state: State, figure: Figure, square: int) -> int:
    """Count the steps from a square to a figure's nearest foe."""
    board, foes = state.match.board, state.views[figure.seat].foes
    return min(board.walks(foe.square).get(square, board.size) for foe in foes if foe.wounds > 0)
