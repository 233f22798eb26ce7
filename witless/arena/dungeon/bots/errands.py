"""Where a bot might go, each with its worth in gold for every turn that it takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from witless.arena.dungeon.bots.fighting import Fighting
from witless.arena.dungeon.bots.outlook import Outlook
from witless.arena.dungeon.bots.trails import NO_WAY, Trails
from witless.arena.engine.moves import NOBODY, NOWHERE

TREASURE, CHASE = "treasure", "chase"
# The reasons for making for an exit.
TORCH, AHEAD, HURT, DONE = "torch", "ahead", "hurt", "done"

URGENT = 100.0
# How many of the nearest treasures and foes are weighed.
_CONSIDERED = 6
# A treasure keeps this share of its worth when a rival is nearer to it.
_CONTESTED = 0.5
# A guard costs a turn for so many of its Wounds.
_GUARD_WOUNDS = 25
# The attacks that a chase should yield.
_BLOWS = 1.6


class Errand(NamedTuple):
    """`costs` gives the way from each square. `square` is the goal, unless that is an exit."""

    worth: float
    why: str
    costs: Sequence[int]
    square: int = NOWHERE
    foe: int = NOBODY


def treasures(outlook: Outlook, trails: Trails, squares: Sequence[int]) -> Iterator[Errand]:
    view, match, pace = outlook.view, outlook.match, outlook.pace
    here, board = view.me.square, match.board
    from_here = trails.to(here)
    monsters = [figure for figure in view.figures[len(match.party) :] if figure.wounds > 0]
    piles = sorted(
        [((from_here[square] + pace) / (outlook.pile(square) + 0.1), square) for square in squares]
    )
    for _, square in piles[:_CONSIDERED]:
        turns = float(-(-from_here[square] // pace)) + trails.extra[square] / pace
        costs, worth = trails.to(square), outlook.pile(square)
        for monster in monsters:
            if costs[monster.square] <= 2 and board.distance(here, monster.square) > 1:
                turns += monster.wounds / _GUARD_WOUNDS + (monster.square == square)
        for rival in outlook.rivals:
            if costs[rival.square] + pace <= from_here[square]:
                worth *= _CONTESTED
        if from_here[square] < NO_WAY and outlook.in_time(turns, square):
            # Of two that take as many turns, the nearer is the safer.
            yield Errand(worth / (turns + from_here[square] / 100), TREASURE, costs, square)


def chases(outlook: Outlook, trails: Trails, fighting: Fighting, seats: Sequence[int]) -> Iterator[Errand]:
    view, board = outlook.view, outlook.match.board
    me, from_here = view.me, trails.to(view.me.square)
    foes = [view.figures[seat] for seat in seats if view.figures[seat].wounds > 0]
    for foe in sorted(foes, key=lambda foe: from_here[foe.square])[:_CONSIDERED]:
        turns = -(-(from_here[foe.square] - 1) // outlook.pace)
        if turns > 0 and from_here[foe.square] < NO_WAY and outlook.in_time(turns + 1, foe.square):
            beside = min(board.neighbours[foe.square], key=from_here.__getitem__)
            if strike := fighting.glance(me, foe, beside):
                worth = _BLOWS * outlook.blow(foe, strike.wounds, strike.spill, beside) / (turns + _BLOWS)
                yield Errand(worth, CHASE, trails.to(foe.square), foe.square, foe.seat)


def way_out(outlook: Outlook) -> Errand:
    """Making for an exit is worth more, the less time is left and the more there is to lose."""
    me = outlook.me
    if outlook.gold < outlook.to_beat:
        # Leaving now would lose for certain, so it waits for the last moment.
        worth, why = (URGENT, TORCH) if outlook.spare <= -1 else (0.01, DONE)
    elif outlook.spare <= 0:
        worth, why = URGENT, TORCH
    elif outlook.last_one_in:
        worth, why = URGENT, AHEAD
    elif outlook.lead > 0 and me.wounds * 3 <= me.kit.wounds:
        worth, why = 1.0 + outlook.carried / 10, HURT
    elif outlook.lead > 0:
        worth, why = 0.3 + outlook.lead / 12, AHEAD
    else:
        worth, why = 0.05, DONE
    return Errand(worth, why, outlook.to_exit)
