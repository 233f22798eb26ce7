"""The exact odds before initiative, when the sides will take whole turns, one after the other.

A state is a place on each side's line, and the side about to move. No side ever moves back up its
line, so one sweep in order settles every state, for both ways that initiative can fall. The only cycle is
a round in which nothing happens, which is a geometric series; where nothing can happen, that is a stalemate.
"""

from collections.abc import Sequence
from itertools import islice, zip_longest
from math import fsum
from operator import mul

from witless.jobs import Job, part
from witless.minion.fights.engine import Fight
from witless.minion.fights.odds.lines import Side, Start, Volley, by_state, line_of, nobody_waiting
from witless.minion.fights.odds.rounds import round_chances
from witless.minion.fights.odds.volleys import Blows, volleys

# The chance to end with each number of further losses on the first side and then on the second.
Losses = list[list[float]]


def solve_opening(
    fight: Fight, leads: Sequence[float], *, rounds: bool
) -> Job[tuple[Losses, dict[int, float]]]:
    """The losses, and the chance of a win in each round. `leads` gives each side's chance to act first."""
    names, blows = fight.sides_in, Blows(fight.rules)
    lines = [line_of(fight.members(name), fight.rules) for name in names]
    step = 0.15 if rounds else 1 / 3
    one = Side(names[0], lines[0], (yield from part(volleys(lines[0], lines[1], blows), 0, step)))
    two = Side(names[1], lines[1], (yield from part(volleys(lines[1], lines[0], blows), step, 2 * step)))
    starts = [Start(one, two, nobody_waiting(one, two)), Start(two, one, nobody_waiting(two, one))]
    for start, chance in zip(starts, leads, strict=True):
        start.waiting[0][0] = chance

    endings, stuck = yield from part(_endings(one, two, starts), 2 * step, 3 * step)
    stuck_by_mover = {one.name: {(b, a) for a, b in stuck}, two.name: stuck}
    lengths = (yield from part(round_chances(starts, stuck_by_mover), 3 * step, 1)) if rounds else {}
    return endings, lengths


def _endings(one: Side, two: Side, starts: Sequence[Start]) -> Job[tuple[Losses, set[tuple[int, int]]]]:
    """The chance of ending with each pair of losses, and the states from which nothing can happen."""
    ones, twos = ([list(row) for row in start.waiting] for start in starts)
    endings = [[0.0] * (two.line[-1].lost + 2) for _ in range(one.line[-1].lost + 2)]
    stuck = set()
    one_harms, two_harms = by_state(one, _harms), by_state(two, _harms)
    one_reaches, two_reaches = by_state(one, _reaches), by_state(two, _reaches)
    # How often each side attacks from each pair of states, by its own state and then the other's.
    two_attacks: list[list[float]] = [[] for _ in two.line]
    for a, mine in enumerate(one.line):
        one_attacks: list[float] = []
        for b, theirs in enumerate(two.line):
            to_move = ones[b][a] + _arriving(two_attacks[b], two_reaches[b][a])
            to_reply = twos[a][b] + _arriving(one_attacks, one_reaches[a][b])
            # Working from the chance of a change keeps its precision when that chance is tiny.
            change = 1 - mine.awake + mine.awake * one_harms[a][b]
            reply = 1 - theirs.awake + theirs.awake * two_harms[b][a]
            if either := change + (1 - change) * reply:
                moves = (to_move + to_reply * (1 - reply)) / either
                replies = to_reply + moves * (1 - change)
            else:
                moves = replies = 0.0
                endings[mine.lost][theirs.lost] += to_move + to_reply
                stuck.add((a, b))
            one_attacks.append(moves * mine.awake)
            two_attacks[b].append(replies * theirs.awake)
            # If the front fighter passes out, those behind take the turn without them.
            ones[b][mine.fallen] += moves * (1 - mine.awake)
            twos[a][theirs.fallen] += replies * (1 - theirs.awake)
        endings[mine.lost][-1] += twos[a][-1] + _arriving(one_attacks, one_reaches[a][-1])
        yield a / len(one.line)
    for b, theirs in enumerate(two.line):
        endings[-1][theirs.lost] += ones[b][-1] + _arriving(two_attacks[b], two_reaches[b][-1])
    return endings, stuck


def _harms(volley: Volley) -> list[float]:
    """For each state under attack, the chance that the turn wounds anyone."""
    return [min(1.0, fsum(push[1:])) for push in volley]


def _reaches(volley: Volley) -> list[list[float]]:
    """For each state under attack, the chances of being pushed there from 1, 2, 3... states before."""
    reaches: list[list[float]] = [[] for _ in volley]
    for far, chances in enumerate(islice(zip_longest(*volley, fillvalue=0.0), 1, None), 1):
        for reach, chance in zip(reaches[far:], chances, strict=False):
            reach.append(chance)
    return reaches


def _arriving(earlier: list[float], reach: list[float]) -> float:
    """What the attacks on all `earlier` states push into the next one."""
    return sum(map(mul, reversed(earlier), reach), 0.0)
