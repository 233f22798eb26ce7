"""The pieces of the exact chain: the states of one side, and what a side's turn does to the other.

Under the standard tactics only a side's first fighter still in is ever hurt. So its whole state is
who that is and how much damage they have taken, and its states form a line that is never walked back.
"""

from math import fsum
from typing import NamedTuple

from witless.jobs import Job
from witless.minion.fights.engine import Combatant, fresh, plan_attack
from witless.minion.fights.roster.model import Fighter
from witless.minion.odds import wound_chances
from witless.minion.ranks import gangs_up
from witless.minion.wounds import awake_chance, can_stay_awake
from witless.rules import Rules

# The chances of being pushed 0, 1, 2... states down the line.
Push = list[float]
# A push for each state of the side under attack.
Volley = list[Push]
# For each state, a push for each number of defenses that the front fighter has already made.
_Remainder = list[list[Push]]


class State(NamedTuple):
    """A side with `lost` fighters out. `fallen` is the state that follows if the next one drops."""

    lost: int
    front: Combatant
    hurt: bool
    awake: float
    fallen: int


def damage_levels(stats: Fighter, rules: Rules) -> int:
    """How many amounts of damage, from none up, leave this fighter in."""
    whole = damage = fresh(stats, rules).left
    while can_stay_awake(stats.physique, whole - damage, rules):
        damage += 1
    return damage


def line_of(members: list[Fighter], rules: Rules) -> list[State]:
    """Every state of a side that has someone in. The index past the last stands for its defeat."""
    line: list[State] = []
    levels: dict[Fighter, list[tuple[Combatant, bool, float]]] = {}
    for lost, stats in enumerate(members):
        if stats not in levels:
            levels[stats] = []
            for damage in range(damage_levels(stats, rules)):
                front = fresh(stats, rules)
                front.damage = damage
                awake = awake_chance(stats.physique, front.left, rules)
                levels[stats].append((front, front.on_last_wound, awake))
        fallen = len(line) + len(levels[stats])
        line += [State(lost, *level, fallen) for level in levels[stats]]
    return line


def add_scaled(total: list[float], start: int, weight: float, push: Push) -> None:
    for index, chance in enumerate(push, start):
        total[index] += weight * chance


class _Blows:
    """The wound chances of single attacks. Only the stat blocks, last wounds and tally tell them apart."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known: dict[tuple[int, bool, int, bool, int], tuple[float, ...]] = {}

    def chances(self, attacker: State, target: State, defenses: int) -> tuple[float, ...]:
        key = id(attacker.front.stats), attacker.hurt, id(target.front.stats), target.hurt, defenses
        if key not in self._known:
            target.front.defenses = defenses
            self._known[key] = wound_chances(
                plan_attack(attacker.front, target.front, self.rules), self.rules
            )
        return self._known[key]


def volleys(attackers: list[State], targets: list[State], rules: Rules) -> Job[list[Volley]]:
    """For each state of the attacking side, what its whole turn does to the other.

    Turns are built from the last fighter back, since a side's turn is its front fighter's attacks
    followed by the turn that it would take without them.
    """
    blows = _Blows(rules)
    firsts = [index for index, state in enumerate(attackers) if not state.front.damage]
    ranks = {state.front.benefits.rank for state in targets}
    everyone = [attackers[first].front.benefits for first in firsts]
    rest: _Remainder = [[[1.0]] * (1 + sum(each.actions for each in everyone))] * (len(targets) + 1)
    turns: list[Volley] = [[]] * len(attackers)
    for first in reversed(firsts):
        leader = attackers[first]
        benefits = everyone.pop()
        counts = {rank: gangs_up(benefits.rank, rank, rules) for rank in ranks}
        earlier = {r: sum(e.actions for e in everyone if gangs_up(e.rank, r, rules)) for r in ranks}
        by_hurt: dict[bool, _Remainder] = {}
        for index in range(first, leader.fallen):
            state = attackers[index]
            if state.hurt not in by_hurt:
                # Only the front fighter can be damaged, and nobody attacks before them.
                before = dict.fromkeys(ranks, 0) if state.front.damage else earlier
                remainder = rest
                for action in reversed(range(benefits.actions)):
                    most = {rank: before[rank] + action * counts[rank] for rank in ranks}
                    remainder = _attack_then(remainder, state, targets, blows, most, counts)
                    yield 1 - leader.fallen / len(attackers)
                by_hurt[state.hurt] = remainder
                volley = [pushes[0] for pushes in remainder]
            turns[index] = volley
        rest = by_hurt[leader.hurt]
    return turns


def _attack_then(
    rest: _Remainder,
    attacker: State,
    targets: list[State],
    blows: _Blows,
    most_defenses: dict[int, int],
    counts: dict[int, bool],
) -> _Remainder:
    """One attack, followed by the `rest` of the turn."""
    remainder: _Remainder = []
    for index, target in enumerate(targets):
        rank, room = target.front.benefits.rank, target.fallen - index
        pushes = []
        for defenses in range(most_defenses[rank] + 1):
            chances = blows.chances(attacker, target, defenses)
            push = [0.0] * (len(targets) + 1 - index)
            for wounds, chance in enumerate(chances[:room]):
                add_scaled(push, wounds, chance, rest[index + wounds][defenses + counts[rank]])
            add_scaled(push, room, fsum(chances[room:]), rest[target.fallen][0])
            while not push[-1]:
                push.pop()
            pushes.append(push)
        remainder.append(pushes)
    return [*remainder, rest[-1]]
