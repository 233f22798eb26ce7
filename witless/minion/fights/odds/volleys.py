"""What a side's turn does to the other side's line, in the exact chain."""

from math import fsum

from witless.jobs import Job
from witless.minion.fights.odds.lines import Push, State, Volley
from witless.minion.fights.stance import Stance, plan_attack
from witless.minion.odds import wound_chances
from witless.minion.ranks import gangs_up
from witless.rules import Rules

# For each state, a push for each number of defenses that the front fighter has already made.
_Remainder = list[list[Push]]


class Blows:
    """The wound chances of single attacks, remembered by the two stances that the attack rule reads."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known: dict[tuple[Stance, Stance], tuple[float, ...]] = {}

    def chances(self, attacker: Stance, target: Stance) -> tuple[float, ...]:
        key = attacker, target
        if key not in self._known:
            self._known[key] = wound_chances(plan_attack(attacker, target, self.rules), self.rules)
        return self._known[key]


def volleys(attackers: list[State], targets: list[State], blows: Blows) -> Job[list[Volley]]:
    """For each state of the attacking side, what its whole turn does to the other.

    Turns are built from the last fighter back, since a side's turn is its front fighter's attacks
    followed by the turn that it would take without them.
    """
    rules = blows.rules
    firsts = [0, *dict.fromkeys(state.fallen for state in attackers)][:-1]
    ranks = {state.front.benefits.rank for state in targets}
    everyone = [attackers[first].front.benefits for first in firsts]
    rest: _Remainder = [[[1.0]] * (1 + sum(each.actions for each in everyone))] * (len(targets) + 1)
    turns: list[Volley] = [[]] * len(attackers)
    for first in reversed(firsts):
        leader = attackers[first]
        benefits = everyone.pop()
        counts = {rank: gangs_up(benefits.rank, rank, rules) for rank in ranks}
        earlier = {r: sum(e.actions for e in everyone if gangs_up(e.rank, r, rules)) for r in ranks}
        by_stance: dict[Stance, tuple[_Remainder, Volley]] = {}
        for index in range(first, leader.fallen):
            stance = attackers[index].stance()
            if stance not in by_stance:
                # Only the front fighter takes more damage, and nobody attacks before them.
                before = earlier if index == first else dict.fromkeys(ranks, 0)
                remainder = rest
                for action in reversed(range(benefits.actions)):
                    most = {rank: before[rank] + action * counts[rank] for rank in ranks}
                    remainder = _attack_then(remainder, stance, targets, blows, most, counts)
                    yield 1 - leader.fallen / len(attackers)
                by_stance[stance] = remainder, [pushes[0] for pushes in remainder]
            turns[index] = by_stance[stance][1]
        rest = by_stance[leader.stance()][0]
    return turns


def _attack_then(
    rest: _Remainder,
    attacker: Stance,
    targets: list[State],
    blows: Blows,
    most_defenses: dict[int, int],
    counts: dict[int, bool],
) -> _Remainder:
    """One attack, followed by the `rest` of the turn."""
    remainder: _Remainder = []
    for index, target in enumerate(targets):
        rank, room = target.front.benefits.rank, target.fallen - index
        pushes = []
        for defenses in range(most_defenses[rank] + 1):
            chances = blows.chances(attacker, target.stance(defenses))
            push = [0.0] * (len(targets) + 1 - index)
            for wounds, chance in enumerate(chances[:room]):
                _add_scaled(push, wounds, chance, rest[index + wounds][defenses + counts[rank]])
            _add_scaled(push, room, fsum(chances[room:]), rest[target.fallen][0])
            while not push[-1]:
                push.pop()
            pushes.append(push)
        remainder.append(pushes)
    return [*remainder, rest[-1]]


def _add_scaled(total: list[float], start: int, weight: float, push: Push) -> None:
    for index, chance in enumerate(push, start):
        total[index] += weight * chance
