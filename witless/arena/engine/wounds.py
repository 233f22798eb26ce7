"""Losing Wounds, being knocked out, and the end of the duel."""

from witless.arena.engine import statuses
from witless.arena.engine.figures import Figure
from witless.arena.engine.moves import NOBODY, OVER
from witless.arena.engine.state import State


def stays_up(state: State, figure: Figure) -> bool:
    """Knock out a fighter who has no Wounds left. The last side standing wins at once."""
    if figure.wounds > 0:
        return True
    state.log.knocked_out(figure)
    teams = state.match.teams
    standing = {teams[other.seat] for other in state.figures if other.wounds > 0}
    if len(standing) == 1:
        finish(state, tuple([seat for seat, team in enumerate(teams) if team in standing]))
    else:
        statuses.release_holds(state)
    return False


def finish(state: State, winners: tuple[int, ...]) -> None:
    state.winners = winners
    state.turn.phase, state.turn.waiting = OVER, NOBODY
    state.log.ended(winners)
