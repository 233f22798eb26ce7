"""Two sides under the standard tactics, solved as an absorbing Markov chain.

A state is a place on each side's line, and the side about to move. No side ever moves back up its
line, so one sweep in order settles every state. The only cycle is a round in which nothing happens,
which is a geometric series; where nothing can happen, that is a stalemate.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum, prod

from witless.jobs import Job, part
from witless.minion.fights.engine import Ending, Fight, muster
from witless.minion.fights.odds.lines import (
    Side,
    Start,
    Waiting,
    add_scaled,
    damage_levels,
    line_of,
    nobody_waiting,
)
from witless.minion.fights.odds.results import EncounterOdds
from witless.minion.fights.odds.rounds import round_chances
from witless.minion.fights.odds.volleys import Blows, push_from, volleys
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.stance import inflicted, most_targets
from witless.minion.initiative import first_chance
from witless.minion.wounds import must_stay_awake
from witless.rules import Rules

MAX_STATES = 20_000


def count_states(fighters: Roster | Fight, rules: Rules) -> int:
    """The size of a fight's chain: the product of the lengths of its sides' lines."""
    fight = muster(fighters, rules)
    return prod(
        sum(len(damage_levels(each, rules)) for each in fight.members(side)) for side in fight.sides_in
    )


def obstacles(fight: Fight) -> Iterator[str]:
    """Each reason why the chain cannot hold this fight, even under the standard tactics."""
    rules, sides = fight.rules, fight.sides_in
    if len(sides) > 2:
        yield "there are more than two sides"
    for side in sides:
        for place, fighter in enumerate(fight.members(side)):
            if fighter.regeneration(rules):
                yield f"{fighter.name} regenerates"
            if most_targets(fighter.stance, rules) > 1 and len(fight.foes(side)) > 1:
                yield f"{fighter.name} strikes several targets at once"
            if inflicted(fighter.stance, rules):
                yield f"{fighter.name} inflicts a condition"
            if fighter.conditions:
                yield f"{fighter.name} is under a condition"
            if place and must_stay_awake(fighter.left):
                yield f"{fighter.name} may pass out before the attacks reach them"
    if living := [each for each in fight.order if each.status == "in"]:
        leaders = fight.members(living[0].side)
        if living != leaders + fight.foes(living[0].side):
            yield "the sides do not act one after the other, each in listed order"
        elif any(each.defenses for each in leaders) and _at_next_move(fight).current in leaders:
            yield "the side that acts first has already had to defend in this round"
    if (states := count_states(fight, rules)) > MAX_STATES:
        yield f"the fight has {states:,} states, and the exact limit is {MAX_STATES:,}"


def solve(fight: Fight, *, rounds: bool = True) -> Job[EncounterOdds]:
    """The exact odds of a fight with no `obstacles`. Following it round by round is most of the work."""
    if ending := fight.ending:
        return _odds(fight, {ending: 1.0}, {}, {fight.round: 1.0} if any(ending) else {})
    names, blows = fight.sides_in, Blows(fight.rules)
    lines = [line_of(fight.members(name), fight.rules) for name in names]
    step = 0.15 if rounds else 1 / 3
    one = Side(names[0], lines[0], (yield from part(volleys(lines[0], lines[1], blows), 0, step)))
    two = Side(names[1], lines[1], (yield from part(volleys(lines[1], lines[0], blows), step, 2 * step)))
    starts = [_midway(_at_next_move(fight), one, two, blows)] if fight.order else _opening(fight, one, two)

    endings, stuck = yield from part(_endings(one, two, starts), 2 * step, 3 * step)
    stuck_by_mover = {one.name: {(b, a) for a, b in stuck}, two.name: stuck}
    lengths = (yield from part(round_chances(starts, stuck_by_mover), 3 * step, 1)) if rounds else {}
    chances = {
        fight.ending_for(one.name): fsum(row[-1] for row in endings),
        fight.ending_for(two.name): fsum(endings[-1]),
        Ending(None, None): fsum(chance for row in endings[:-1] for chance in row[:-1]),
    }
    losses = {one.name: list(map(fsum, endings)), two.name: list(map(fsum, zip(*endings, strict=True)))}
    return _odds(fight, chances, losses, lengths)


def _odds(
    fight: Fight,
    chances: Mapping[Ending, float],
    further_losses: Mapping[str, list[float]],
    rounds: dict[int, float],
) -> EncounterOdds:
    total = fsum(chances.values())  # 1, but for rounding that could take a chance past it
    losses, runaways = {}, {}
    for side in fight.sides:
        everyone = [each for each in fight.fighters if each.side == side]
        gone = sum(each.status == "escaped" for each in everyone)
        further = (chance / total for chance in further_losses.get(side, [total]))
        losses[side] = (*[0.0] * sum(each.beaten for each in everyone), *further, *[0.0] * len(everyone))
        losses[side] = losses[side][: len(everyone) + 1]
        if gone:
            runaways[side] = float(gone)
    escapes = {
        side: fsum(p for end, p in chances.items() if end.escaped == side) / total for side in runaways
    }
    return EncounterOdds(
        method="exact",
        wins={side: chances.get(Ending(side, None), 0.0) / total for side in fight.sides},
        stalemate=chances.get(Ending(None, None), 0.0) / total,
        escapes=escapes,
        runaways=runaways,
        losses=losses,
        rounds=rounds,
    )


def _opening(fight: Fight, one: Side, two: Side) -> list[Start]:
    """Either side may win the initiative."""
    fast = [max(each.fast(fight.rules) for each in fight.members(side.name)) for side in (one, two)]
    first = first_chance(fast[0], fast[1], fight.rules)
    starts = []
    for mover, other, chance in (one, two, first), (two, one, 1 - first):
        waiting = nobody_waiting(mover, other)
        waiting[0][0] = float(chance)
        starts.append(Start(mover, other, waiting, mover_leads=True, round=0))
    return starts


def _at_next_move(fight: Fight) -> Fight:
    """The fight with the turn passed on, if its owner has nothing left to do."""
    if fight.actions_left:
        return fight
    fight = fight.copy()
    fight.next_turn()
    return fight


def _midway(fight: Fight, one: Side, two: Side, blows: Blows) -> Start:
    """Play out the rest of the acting side's turn, so that the other side is about to move."""
    actor = fight.current
    acting, other = (one, two) if actor.side == one.name else (two, one)
    members, front = fight.members(acting.name), acting.line[0]
    behind = [
        each.stance for each in members[members.index(actor) + 1 :] for _ in range(each.benefits.actions)
    ]
    own = [actor.stance] * fight.actions_left
    awake = front.awake if fight.test_due else 1.0
    waiting = nobody_waiting(other, acting)
    for at, chance, attacks in (0, awake, own + behind), (front.fallen, 1 - awake, behind):
        if chance:
            add_scaled(
                waiting[at], 0, chance, push_from(attacks, fight.members(other.name), other.line, blows)
            )
    leader = next(each for each in fight.order if each.status == "in")
    return Start(other, acting, waiting, mover_leads=leader.side == other.name, round=fight.round)


def _fall(mover: Side, at: int, other_at: int, chance: float, replies: Waiting) -> None:
    """The front fighter fails to stay awake, and those behind take the turn without them."""
    behind = mover.line[at].fallen
    push = mover.turns[behind][other_at] if behind < len(mover.line) else [1.0]
    add_scaled(replies[behind], other_at, chance, push)


def _endings(
    one: Side, two: Side, starts: Sequence[Start]
) -> Job[tuple[list[list[float]], set[tuple[int, int]]]]:
    """The chance of ending with each pair of losses, and the states from which nothing can happen."""
    given = {start.mover.name: [list(row) for row in start.waiting] for start in starts}
    ones = given.get(one.name) or nobody_waiting(one, two)
    twos = given.get(two.name) or nobody_waiting(two, one)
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


def _harm(side: Side) -> list[list[float]]:
    """For each pair of states, the chance that this side's turn wounds anyone."""
    distinct = {id(volley): volley for volley in side.turns}
    chances = {key: [min(1.0, fsum(push[1:])) for push in volley] for key, volley in distinct.items()}
    return [chances[id(volley)] for volley in side.turns]
