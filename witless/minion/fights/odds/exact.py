"""Two sides under the standard tactics, solved as an absorbing Markov chain.

A state is a place on each side's line, and the side about to move. No side ever moves back up its
line, so one sweep in order settles every state. The only cycle is a round in which nothing happens,
which is a geometric series; where nothing can happen, that is a stalemate.
"""

from math import fsum, prod
from typing import NamedTuple

from witless.jobs import Job, part
from witless.minion.fights.odds.results import MAX_ROUNDS, EncounterOdds
from witless.minion.fights.odds.volleys import State, Volley, add_scaled, damage_levels, line_of, volleys
from witless.minion.fights.roster.model import Roster
from witless.minion.initiative import first_chance
from witless.rules import Rules

MAX_STATES = 20_000

# Only the distribution of rounds drops states this unlikely; wins and losses keep every one.
_NEGLIGIBLE = 1e-10

# The chance that a side is about to move, by the other side's state and then its own.
_Waiting = list[list[float]]


class _Side(NamedTuple):
    name: str
    line: list[State]
    turns: list[Volley]
    first: float


def count_states(roster: Roster, rules: Rules) -> int:
    """The size of a roster's chain: the product of the lengths of its sides' lines."""
    return prod(
        sum(row.count * damage_levels(row, rules) for row in roster if row.side == side)
        for side in roster.sides
    )


def solve(roster: Roster, rules: Rules, *, rounds: bool = True) -> Job[EncounterOdds]:
    """The exact odds of a two-sided roster. Following it round by round is most of the work."""
    names = roster.sides
    lines = [line_of(roster.members(name), rules) for name in names]
    fast = [max(row.fast for row in roster if row.side == name) for name in names]
    first = first_chance(fast[0], fast[1], rules)
    step = 0.1 if rounds else 1 / 3
    turns = yield from part(volleys(lines[0], lines[1], rules), 0, step)
    one = _Side(names[0], lines[0], turns, float(first))
    turns = yield from part(volleys(lines[1], lines[0], rules), step, 2 * step)
    two = _Side(names[1], lines[1], turns, float(1 - first))

    endings, stuck = yield from part(_endings(one, two), 2 * step, 3 * step)
    lengths = (yield from part(_lengths(one, two, stuck), 3 * step, 1)) if rounds else {}
    wins = [fsum(row[-1] for row in endings), fsum(endings[-1])]
    stalemate = fsum(chance for row in endings[:-1] for chance in row[:-1])
    total = fsum((*wins, stalemate))  # 1, but for rounding that could take a chance past it
    return EncounterOdds(
        method="exact",
        wins={name: chance / total for name, chance in zip(names, wins, strict=True)},
        stalemate=stalemate / total,
        losses={
            one.name: tuple(fsum(row) / total for row in endings),
            two.name: tuple(fsum(column) / total for column in zip(*endings, strict=True)),
        },
        rounds=lengths,
    )


def _nobody_waiting(mover: _Side, other: _Side) -> _Waiting:
    return [[0.0] * (len(mover.line) + 1) for _ in range(len(other.line) + 1)]


def _fall(mover: _Side, at: int, other_at: int, chance: float, replies: _Waiting) -> None:
    """The front fighter fails to stay awake, and those behind take the turn without them."""
    behind = mover.line[at].fallen
    push = mover.turns[behind][other_at] if behind < len(mover.line) else [1.0]
    add_scaled(replies[behind], other_at, chance, push)


def _endings(one: _Side, two: _Side) -> Job[tuple[list[list[float]], set[tuple[int, int]]]]:
    """The chance of ending with each pair of losses, and the states from which nothing can happen."""
    ones, twos = _nobody_waiting(one, two), _nobody_waiting(two, one)
    ones[0][0], twos[0][0] = one.first, two.first
    endings = [[0.0] * (two.line[-1].lost + 2) for _ in range(one.line[-1].lost + 2)]
    stuck = set()
    harm = _harm(one), _harm(two)
    for a, mine in enumerate(one.line):
        for b, theirs in enumerate(two.line):
            to_move, to_reply = ones[b][a], twos[a][b]
            if not to_move and not to_reply:
                continue
            # Working from the chance of a change keeps its precision when that chance is tiny.
            change = 1 - mine.awake + mine.awake * harm[0][a][b]
            reply = 1 - theirs.awake + theirs.awake * harm[1][b][a]
            either = change + (1 - change) * reply
            if not either:
                endings[mine.lost][theirs.lost] += to_move + to_reply
                stuck.add((a, b))
                continue
            moves = (to_move + to_reply * (1 - reply)) / either
            replies = to_reply + moves * (1 - change)
            add_scaled(twos[a], b, moves * mine.awake, one.turns[a][b])
            add_scaled(ones[b], a, replies * theirs.awake, two.turns[b][a])
            if mine.awake < 1:
                _fall(one, a, b, moves * (1 - mine.awake), twos)
            if theirs.awake < 1:
                _fall(two, b, a, replies * (1 - theirs.awake), ones)
        yield a / len(one.line)
    for a, mine in enumerate(one.line):
        endings[mine.lost][-1] += twos[a][-1] + ones[-1][a]
    for b, theirs in enumerate(two.line):
        endings[-1][theirs.lost] += ones[b][-1] + twos[-1][b]
    return endings, stuck


def _harm(side: _Side) -> list[list[float]]:
    """For each pair of states, the chance that this side's turn wounds anyone."""
    distinct = {id(volley): volley for volley in side.turns}
    chances = {key: [min(1.0, fsum(push[1:])) for push in volley] for key, volley in distinct.items()}
    return [chances[id(volley)] for volley in side.turns]


def _lengths(one: _Side, two: _Side, stuck: set[tuple[int, int]]) -> Job[dict[int, float]]:
    """The chance that the fight is won in each round, by playing the chain forward."""
    lengths: dict[int, float] = {}
    for half, (leader, follower) in enumerate(((one, two), (two, one))):
        waiting = _nobody_waiting(leader, follower)
        waiting[0][0] = going = leader.first
        for number in range(1, MAX_ROUNDS + 1):
            if going < _NEGLIGIBLE * 100:
                break
            done = (half + 1 - min(1.0, going / leader.first)) / 2
            for mover, other in (leader, follower), (follower, leader):
                waiting = yield from part(_turn(mover, other, waiting), done, done)
                if won := fsum((*waiting[-1], *(row[-1] for row in waiting))):
                    lengths[number] = lengths.get(number, 0.0) + won
            for a, b in stuck:
                waiting[b if leader is one else a][a if leader is one else b] = 0.0
            going = fsum(fsum(row[:-1]) for row in waiting[:-1])
    return dict(sorted(lengths.items()))


def _turn(mover: _Side, other: _Side, waiting: _Waiting) -> Job[_Waiting]:
    replies = _nobody_waiting(other, mover)
    for other_at, row in enumerate(waiting[:-1]):
        row[-1] = 0.0  # already counted as a win
        for at, state in enumerate(mover.line):
            if (chance := row[at]) > _NEGLIGIBLE:
                add_scaled(replies[at], other_at, chance * state.awake, mover.turns[at][other_at])
                # Whoever steps up is unhurt and has no test to take, so the sweep can treat them as due.
                row[state.fallen] += chance * (1 - state.awake)
        replies[-1][other_at] += row[-1]
        yield 0.0
    return replies
