"""Solves a fight as an absorbing Markov process, and says which fights cannot be solved that way."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import fsum, prod

from witless.jobs import Job, part
from witless.minion.abilities import inflicted
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.engine import Ending, Fight
from witless.minion.fights.odds.cache_keys import CacheKeys, live_triggers
from witless.minion.fights.odds.exact.matrices import AttackMatrices
from witless.minion.fights.odds.exact.outcomes import ending_chances, round_chances
from witless.minion.fights.odds.exact.steps import TEST_DUE, Steps, damage_levels
from witless.minion.fights.odds.results import EncounterOdds, Tally, count_ending, odds_from
from witless.minion.initiative import first_chance
from witless.minion.wounds import must_stay_awake
from witless.rules import Rules

MAX_STATES = 20_000


def count_states(fight: Fight) -> int:
    """Count the pairs of the two sides' states, once for each time that both sides act in a round.

    Rounds that rules set apart cost less than that, so every four of them count once.
    """
    rules = fight.rules
    phases = len(list(groupby(each.side for each in fight.order if each.status == "in")))
    repeats = max(1, phases // 2) * (1 + max(0, CacheKeys(rules).settled - fight.round) // 4)
    return prod(_side_states(fight.members(side), rules) for side in fight.sides_in) * repeats


def _side_states(members: list[Combatant], rules: Rules) -> int:
    """Count each fighter's damage levels, doubled for everyone behind them who may pass out."""
    return sum(
        len(damage_levels(fighter, rules)) << sum(must_stay_awake(each.left) for each in members[behind:])
        for behind, fighter in enumerate(members, 1)
    )


def obstacles(fight: Fight) -> Iterator[str]:
    """Yield each reason why this fight cannot be solved exactly, even under the standard tactics."""
    rules, sides = fight.rules, fight.sides_in
    if len(sides) > 2:
        yield "there are more than two sides"
    for side in sides:
        for fighter in fight.members(side):
            if fighter.regeneration(rules):
                yield f"{fighter.name} regenerates"
            if fighter.stance.most_targets(rules) > 1 and len(fight.foes(side)) > 1:
                yield f"{fighter.name} strikes several targets at once"
            if inflicted(fighter.stats.weapon, fighter.abilities, rules):
                yield f"{fighter.name} inflicts a condition"
            if fighter.conditions:
                yield f"{fighter.name} is under a condition"
    for rule in live_triggers(fight):
        if rule.changes_fighters:
            yield f"the rule {rule.name} changes wounds or conditions outside the dice"
    if (states := count_states(fight)) > MAX_STATES:
        yield f"the fight has {states:,} states, and the exact limit is {MAX_STATES:,}"


def solve(fight: Fight, *, rounds: bool = True) -> Job[EncounterOdds]:
    """Find the exact odds of a fight that has no `obstacles`. The `rounds` are most of the work."""
    tally: Tally = defaultdict(float)
    if ending := fight.ending:
        count_ending(tally, ending, fight, {}, 1.0)
        if any(ending):
            tally["round", fight.round] = 1.0
        return odds_from(tally, fight)
    sides, attacks, starts = fight.sides_in, AttackMatrices(fight.rules), _turn_orders(fight)
    for number, (begun, weight) in enumerate(starts):
        begin, middle, end = ((number + done) / len(starts) for done in (0, 0.2 if rounds else 1, 1))
        steps, order = Steps(begun.order, attacks), begun.order
        start = steps.next_moment(
            begun.round,
            begun.turn,
            TEST_DUE if begun.test_due else begun.actions_used,
            tuple(tuple(map(order.index, begun.members(side))) for side in sides),
            tuple(each.defenses for each in order),
        )
        chances = yield from part(ending_chances(start, steps), begin, middle)
        for standing, chance in chances.items():
            ending = Ending(None, None) if all(standing) else fight.ending_for(sides[not standing[0]])
            fallen = zip(sides, start.standing, standing, strict=True)
            lost = {side: len(were) - len(left) for side, were, left in fallen}
            count_ending(tally, ending, fight, lost, weight * chance)
        if rounds:
            stalemate = fsum(chance for standing, chance in chances.items() if all(standing))
            wins = yield from part(round_chances(start, steps, fight.round, stalemate), middle, end)
            for length, chance in wins.items():
                tally["round", length] += weight * chance
    return odds_from(tally, fight)


def _turn_orders(fight: Fight) -> list[tuple[Fight, float]]:
    """Return the fight under each turn order that initiative can give it, with that order's chance."""
    if fight.order:
        return [(fight, 1.0)]
    fast = {side: max(each.fast(fight.rules) for each in fight.members(side)) for side in fight.sides_in}
    starts = []
    for side, other in fight.sides_in, fight.sides_in[::-1]:
        begun = fight.copy()
        begun.order = begun.members(side) + begun.members(other)
        begun.test_due = must_stay_awake(begun.current.left)
        starts.append((begun, float(first_chance(fast[side], fast[other], fight.rules))))
    return starts
