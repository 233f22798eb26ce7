"""Two sides under the standard tactics, solved as an absorbing Markov chain.

Before initiative the sides' whole turns make the chain, in `opening`. A fight under way, or one in which
someone behind the front may pass out, needs the finer chain of `stepwise`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from math import fsum, prod

from witless.jobs import Job, part
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.engine import Ending, Fight, muster
from witless.minion.fights.odds import stepwise
from witless.minion.fights.odds.lines import damage_levels
from witless.minion.fights.odds.opening import Losses, solve_opening
from witless.minion.fights.odds.results import EncounterOdds
from witless.minion.fights.odds.steps import Steps
from witless.minion.fights.odds.volleys import Blows
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.stance import inflicted, most_targets
from witless.minion.initiative import first_chance
from witless.minion.wounds import must_stay_awake
from witless.rules import Rules

MAX_STATES = 20_000


def count_states(fighters: Roster | Fight, rules: Rules) -> int:
    """The size of a fight's chain: its pairs of sides' states, once for each two runs of turns in a round."""
    fight = muster(fighters, rules)
    runs = len(list(groupby(each.side for each in fight.order if each.status == "in")))
    return prod(_side_states(fight.members(side), rules) for side in fight.sides_in) * max(1, runs // 2)


def _side_states(members: list[Combatant], rules: Rules) -> int:
    """Each fighter's amounts of damage, for each way that those behind them may have passed out."""
    return sum(
        len(damage_levels(fighter, rules)) << _may_pass_out(members[place + 1 :])
        for place, fighter in enumerate(members)
    )


def _may_pass_out(fighters: list[Combatant]) -> int:
    return sum(must_stay_awake(each.left) for each in fighters)


def obstacles(fight: Fight) -> Iterator[str]:
    """Each reason why the chain cannot hold this fight, even under the standard tactics."""
    rules, sides = fight.rules, fight.sides_in
    if len(sides) > 2:
        yield "there are more than two sides"
    for side in sides:
        for fighter in fight.members(side):
            if fighter.regeneration(rules):
                yield f"{fighter.name} regenerates"
            if most_targets(fighter.stance, rules) > 1 and len(fight.foes(side)) > 1:
                yield f"{fighter.name} strikes several targets at once"
            if inflicted(fighter.stance, rules):
                yield f"{fighter.name} inflicts a condition"
            if fighter.conditions:
                yield f"{fighter.name} is under a condition"
    if (states := count_states(fight, rules)) > MAX_STATES:
        yield f"the fight has {states:,} states, and the exact limit is {MAX_STATES:,}"


def solve(fight: Fight, *, rounds: bool = True) -> Job[EncounterOdds]:
    """The exact odds of a fight with no `obstacles`. Following it round by round is most of the work."""
    if ending := fight.ending:
        return _odds(fight, {ending: 1.0}, {}, {fight.round: 1.0} if any(ending) else {})
    one, two = fight.sides_in
    if fight.order:
        endings, lengths = yield from _solve_stepwise([(fight, 1.0)], rounds=rounds)
    else:
        fast = [max(each.fast(fight.rules) for each in fight.members(side)) for side in (one, two)]
        first = first_chance(fast[0], fast[1], fight.rules)
        leads = float(first), float(1 - first)
        if _may_pass_out(fight.members(one)[1:] + fight.members(two)[1:]):
            starts = [(_led_by(one, fight), leads[0]), (_led_by(two, fight), leads[1])]
            endings, lengths = yield from _solve_stepwise(starts, rounds=rounds)
        else:
            endings, lengths = yield from solve_opening(fight, leads, rounds=rounds)
    chances = {
        fight.ending_for(one): fsum(row[-1] for row in endings),
        fight.ending_for(two): fsum(endings[-1]),
        Ending(None, None): fsum(chance for row in endings[:-1] for chance in row[:-1]),
    }
    losses = {one: list(map(fsum, endings)), two: list(map(fsum, zip(*endings, strict=True)))}
    return _odds(fight, chances, losses, lengths)


def _led_by(side: str, fight: Fight) -> Fight:
    """The fight at its first turn, once this side has won the initiative."""
    fight = fight.copy()
    fight.order = fight.members(side) + fight.foes(side)
    fight.test_due = must_stay_awake(fight.current.left)
    return fight


def _solve_stepwise(
    starts: list[tuple[Fight, float]], *, rounds: bool
) -> Job[tuple[Losses, dict[int, float]]]:
    """The losses and the rounds, over some turn orders of one fight, each with its chance."""
    fight = starts[0][0]
    blows, (ones, twos) = Blows(fight.rules), (len(fight.members(side)) for side in fight.sides_in)
    losses = [[0.0] * (twos + 1) for _ in range(ones + 1)]
    lengths: dict[int, float] = defaultdict(float)
    for number, (fight, weight) in enumerate(starts):
        begin, middle, end = ((number + done) / len(starts) for done in (0, 0.2 if rounds else 1, 1))
        steps = Steps(fight.order, blows)
        start = stepwise.present_moment(fight, steps)
        endings = yield from part(stepwise.ending_chances(start, steps), begin, middle)
        for (one, two), chance in endings.items():
            losses[ones - len(one)][twos - len(two)] += weight * chance
        if rounds:
            stalemate = fsum(chance for standing, chance in endings.items() if all(standing))
            wins = yield from part(stepwise.round_chances(start, steps, fight.round, stalemate), middle, end)
            for length, chance in wins.items():
                lengths[length] += weight * chance
    return losses, dict(sorted(lengths.items()))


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
