"""Tests decided by blind pulls from the top of the deck: initiative, checks and contests."""

from collections.abc import Sequence

from witless.arena.cards import IS_RED
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import passes, wins_contest
from witless.arena.engine.state import State


def initiative(state: State, seats: Sequence[int]) -> list[int]:
    """Put seats in order by card plus Agility. Black beats red; the same colour pulls again."""
    tied: dict[tuple[int, bool], list[int]] = {}
    for seat in seats:
        card = state.pull(seat)
        total = state.match.values.alone[card] + state.figures[seat].kit.agility
        tied.setdefault((-total, IS_RED[card]), []).append(seat)
        state.log.add("initiative", state.figures[seat], cards=[card], total=total)
    order = []
    for _, group in sorted(tied.items()):
        order += initiative(state, group) if len(group) > 1 else group
    return order


def check(state: State, figure: Figure, bonus: int, number: int, purpose: str, status: str = "") -> bool:
    """Pull a card and add a bonus. Return whether that reaches `number`."""
    card = state.pull(figure.seat)
    total = state.match.values.alone[card] + bonus
    passed = passes(total, number)
    state.log.add(
        "test",
        figure,
        cards=[card],
        detail=purpose,
        status=status,
        total=total,
        against=number,
        success=passed,
    )
    return passed


def contest(
    state: State,
    figure: Figure,
    foes: Sequence[Figure],
    stat: str,
    purpose: str,
    *,
    bonus: int = 0,
    status: str = "",
) -> bool:
    """Have everyone pull a card and add a stat. Return whether `figure` beats all of `foes`."""
    values = state.match.values.alone
    card = state.pull(figure.seat)
    total = values[card] + figure.kit.stat(stat) + bonus
    wins = []
    for foe in foes:
        other = state.pull(foe.seat)
        against = values[other] + foe.kit.stat(stat)
        wins.append(wins_contest(total, card, against, other))
        details = {"detail": purpose, "status": status, "total": total, "against": against}
        state.log.add("test", figure, foe, cards=[card, other], success=wins[-1], **details)
    return all(wins)
