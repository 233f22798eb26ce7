"""Where a bot might go, each with its worth in gold for every turn that it takes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from witless.arena.dungeon.bots.fighting import Fighting
from witless.arena.dungeon.bots.outlook import Outlook
from witless.arena.dungeon.bots.paths import PathCosts
from witless.arena.engine.moves import NOBODY, NOWHERE

TREASURE, CHASE = "treasure", "chase"
# The reasons for making for an exit.
TORCH, AHEAD, HURT, DONE = "torch", "ahead", "hurt", "done"

URGENT = 100.0
# A treasure keeps this share of its worth when a rival is nearer to it.
_CONTESTED = 0.5
# A guard costs a turn for so many of its Wounds.
_GUARD_WOUNDS = 25
# The attacks that a chase should yield.
_BLOWS = 1.6
# The share of its top treasure that a chaser expects to lose in a turn of the fight.
_RIPOSTE = 0.2


class Errand(NamedTuple):
    """A place to go. `costs` has the path cost from each square, and `square` is NOWHERE for an exit."""

    worth: float
    why: str
    costs: Sequence[int]
    square: int = NOWHERE
    foe: int = NOBODY


def best_treasure(outlook: Outlook, paths: PathCosts, squares: Iterable[int], best: Errand) -> Errand:
    """Return an errand to the treasure that pays best, or `best` if none pays better."""
    pace, from_here = outlook.pace, paths.to(outlook.me.square)
    # Of two that take as many turns, the nearer is the safer.
    trips = [
        (-(-from_here[at] // pace) + paths.extra[at] / pace + from_here[at] / 100 + outlook.tie_break[at], at)
        for at in squares
    ]
    for hope, turns, square in sorted(
        [(outlook.gold_on(at) / turns, turns, at) for turns, at in trips], reverse=True
    ):
        if hope <= best.worth:
            break
        costs, worth = paths.to(square), outlook.gold_on(square)
        for monster in outlook.monsters:
            if costs[monster.square] <= 2 and (monster.square == square or monster not in outlook.engaged):
                turns += monster.wounds / _GUARD_WOUNDS + (monster.square == square)
        for rival in outlook.rivals:
            if costs[rival.square] + pace <= from_here[square]:
                worth *= _CONTESTED
        if worth / turns > best.worth and outlook.in_time(turns, square):
            best = Errand(worth / turns, TREASURE, costs, square)
    return best


def best_chase(
    outlook: Outlook, paths: PathCosts, fighting: Fighting, seats: Iterable[int], best: Errand
) -> Errand:
    """Return an errand to the foe most worth chasing, or `best` if none pays better."""
    me, neighbours, from_here = outlook.me, outlook.match.board.neighbours, paths.to(outlook.me.square)
    for seat in seats:
        foe, rival = outlook.view.figures[seat], seat in outlook.match.party
        turns = -(-(from_here[foe.square] - 1) // outlook.pace)
        share = _BLOWS / (turns + _BLOWS)
        most = (
            outlook.wealth(seat) + outlook.knockout_worth(foe)
            if rival
            else outlook.match.monster(seat).bounty
        )
        if turns > 0 and most * share / 2 > best.worth and outlook.in_time(turns + 1, foe.square):
            beside = min(neighbours[foe.square], key=from_here.__getitem__)
            if strike := fighting.estimate(me, foe, beside):
                # A rival hits back, and may spill what the chaser carries.
                worth = outlook.hit_worth(foe, strike.wounds, strike.spill, beside) - rival * _RIPOSTE * (
                    outlook.carried if outlook.hurt else outlook.top
                )
                if worth * share > best.worth:
                    best = Errand(worth * share, CHASE, paths.to(foe.square), foe.square, seat)
    return best


def way_out(outlook: Outlook) -> Errand:
    """Return the errand to an exit. It is worth more with less time left, and with more to lose."""
    if outlook.gold < outlook.to_beat:
        # Leaving now would lose for certain, so anything else is better until the last moment.
        worth, why = (URGENT, TORCH) if outlook.spare <= -1 else (0.03, DONE)
    elif outlook.spare <= 0:
        worth, why = URGENT, TORCH
    elif outlook.last_one_in:
        worth, why = URGENT, AHEAD
    elif outlook.lead > 0 and outlook.hurt:
        worth, why = 1.0 + outlook.carried / 10, HURT
    elif outlook.lead > 0:
        worth, why = 0.4 + outlook.lead / 8, AHEAD
    else:
        worth, why = 0.05, DONE
    return Errand(worth, why, outlook.to_exit)
