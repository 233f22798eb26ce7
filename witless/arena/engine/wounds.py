"""Losing Wounds, being knocked out, and the end of the duel."""

from witless.arena.engine import statuses
from witless.arena.engine.figures import Figure
from witless.arena.engine.moves import NOBODY, OVER
from witless.arena.engine.state import State
from witless.arena.schema.invented import KNOCKED_OUT_FOE


def survives(state: State, figure: Figure, source: Figure | None = None) -> bool:
    """Knock out a fighter with no Wounds left, and return whether it still stands. This may end the duel."""
    if figure.wounds > 0:
        return True
    state.log.add("knockout", figure)
    if source and source is not figure and state.match.has_triggers:
        state.occurred(KNOCKED_OUT_FOE, source, figure, {})
    if winners := state.fell(figure):
        finish(state, winners)
    else:
        statuses.release_holds(state)
    return False


def finish(state: State, winners: tuple[int, ...]) -> None:
    state.winners = winners
    state.turn.phase, state.turn.waiting = OVER, NOBODY
    state.log.add("end", None, winners=winners)
