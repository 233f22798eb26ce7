"""Gaining, resisting and losing statuses."""

from functools import lru_cache

from witless.arena.cards import DECK
from witless.arena.engine.figures import LEAST_MOVE, ActiveStatus, Figure
from witless.arena.engine.match import Match
from witless.arena.engine.pulls import check, contest
from witless.arena.engine.state import State

# Looking one up is quicker than making it.
_active_status = lru_cache(maxsize=1024)(ActiveStatus)


def gain(state: State, source: Figure, figure: Figure, status: str) -> None:
    """Put a status on a fighter. Gaining it again renews it, and never doubles it."""
    gained = _active_status(status, state.match.statuses[status].turns, source.seat)
    _set_statuses(state, figure, (*_without(figure, status), gained))
    state.log.gained(figure, source, status)
    if state.match.resizes_hands:
        fit_hand(state, figure)


def last_through_next_turn(figure: Figure, status: str) -> None:
    """Give a status one counter if it has none, so that it does not end as its bearer's turn begins."""
    figure.statuses = tuple(
        held._replace(turns=held.turns or 1) if held.status == status else held for held in figure.statuses
    )


def fit_hand(state: State, figure: Figure) -> None:
    """Draw up to, or discard the highest cards down to, the hand that a figure's statuses allow."""
    size = figure.kit.hand_size + sum(
        [state.match.statuses[held.status].extra_cards for held in figure.statuses]
    )
    size = min(max(size, 1), len(DECK) - figure.focus_count)
    if size != figure.hand_size and not figure.kit.is_monster:
        figure.hand_size = size
        spare = tuple(sorted(state.hands[figure.seat])[size:])
        state.spend_all(figure.seat, spare, "discard")
        state.log.add("hand", figure, amount=size, cards=spare)


def inflict(state: State, source: Figure, foe: Figure, status: str) -> None:
    """Put a status on a foe, who resists with whatever test it allows."""
    arena = state.match.arena
    rule = arena.statuses[status]
    if rule.test == "check":
        if check(state, foe, foe.kit.stat(rule.stat), arena.check_number, "check", status):
            return
    elif rule.test == "contest" and not (
        _beside(state, source, foe) and contest(state, source, [foe], rule.stat, "contest", status=status)
    ):
        return
    gain(state, source, foe, status)


def end(state: State, figure: Figure, status: str) -> None:
    _set_statuses(state, figure, _without(figure, status))
    state.log.add("status", figure, status=status, detail="ended")
    if state.match.resizes_hands:
        fit_hand(state, figure)


def count_down(state: State, figure: Figure) -> None:
    """As a turn starts: end the spent statuses, try to slip holds, and take a counter off."""
    lasting: tuple[ActiveStatus, ...] = ()
    for status, turns, source in figure.statuses:
        rule = state.match.statuses[status]
        if turns == 0 or (
            rule.test == "contest"
            and source != figure.seat
            and contest(state, figure, [state.figures[source]], rule.stat, "escape", status=status)
        ):
            end(state, figure, status)
        else:
            lasting += (_active_status(status, turns - 1, source),)
    figure.statuses = lasting


def release_holds(state: State) -> None:
    """End each status won in a contest whose two fighters are no longer side by side."""
    for figure in state.figures:
        for held in figure.statuses:
            if state.match.statuses[held.status].test == "contest":
                holder = state.figures[held.source]
                if holder is not figure and not _beside(state, holder, figure):
                    end(state, figure, held.status)


def _beside(state: State, figure: Figure, other: Figure) -> bool:
    return figure.wounds > 0 and other.square in state.match.board.neighbours[figure.square]


def _without(figure: Figure, status: str) -> tuple[ActiveStatus, ...]:
    return figure.statuses and tuple([held for held in figure.statuses if held.status != status])


def _set_statuses(state: State, figure: Figure, statuses: tuple[ActiveStatus, ...]) -> None:
    figure.statuses = statuses
    recalculate(state.match, figure)


def recalculate(match: Match, figure: Figure) -> None:
    """Recalculate a figure's numbers from its kit and its statuses."""
    figure.attack = figure.defense = figure.damage = 0
    figure.held = False
    armor, move = figure.kit.armor.value, figure.kit.move
    for held in figure.statuses:
        rule = match.statuses[held.status]
        figure.attack += rule.attack
        figure.defense += rule.defense
        figure.damage += rule.damage
        figure.held |= rule.holds
        armor += rule.armor
        move += rule.move
    figure.armor = armor if armor > 0 else 0
    winded = figure.retreats and figure.retreats >= (match.arena.winded_after or 0)
    figure.move = LEAST_MOVE if winded or move < LEAST_MOVE else move
