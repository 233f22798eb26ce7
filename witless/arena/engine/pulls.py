"""Tests decided by blind pulls from the top of the deck: initiative, checks and contests."""

from collections.abc import Sequence

from witless.arena.cards import IS_RED, wins_contest
from witless.arena.engine.state import State, names
from witless.arena.engine.view import Figure


def initiative(state: State, seats: Sequence[int]) -> list[int]:
    """Put seats in order by card plus Agility. Black beats red; the same colour pulls again."""
    tied: dict[tuple[int, bool], list[int]] = {}
    for seat in seats:
        card = state.pull(seat)
        total = state.match.values.alone[card] + state.figures[seat].kit.agility
        tied.setdefault((-total, IS_RED[card]), []).append(seat)
        if state.events is not None:
            state.record("initiative", seat, cards=names([card]), total=total)
    order = []
    for _, group in sorted(tied.items()):
        order += initiative(state, group) if len(group) > 1 else group
    return order


def check(state: State, figure: Figure, bonus: int, number: int, detail: str, status: str = "") -> bool:
    """Pull a card, add a bonus, and reach a number."""
    card = state.pull(figure.seat)
    total = state.match.values.alone[card] + bonus
    if state.events is not None:
        state.record(
            "test",
            figure.seat,
            detail=detail,
            status=status,
            cards=names([card]),
            total=total,
            against=number,
            success=total >= number,
        )
    return total >= number


def contest(
    state: State,
    figure: Figure,
    foes: Sequence[Figure],
    stat: str,
    detail: str,
    *,
    bonus: int = 0,
    status: str = "",
) -> bool:
    """Pull one card and add a stat, to beat each of `foes` doing the same."""
    values = state.match.values.alone
    card = state.pull(figure.seat)
    total = values[card] + figure.kit.stat(stat) + bonus
    for foe in foes:
        other = state.pull(foe.seat)
        against = values[other] + foe.kit.stat(stat)
        won = wins_contest(total, card, against, other)
        if state.events is not None:
            state.record(
                "test",
                figure.seat,
                target=foe.seat,
                detail=detail,
                status=status,
                cards=names([card, other]),
                total=total,
                against=against,
                success=won,
            )
        if not won:
            return False
    return True
