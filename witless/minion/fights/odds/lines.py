"""The states of the exact chain.

Under the standard tactics only a side's first fighter still in is ever hit. So the side's whole state is
who that is and how much damage they have taken, and its states form a line that is never walked back.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from witless.minion.fights.combatant import Combatant
from witless.minion.fights.stance import Stance
from witless.minion.wounds import awake_chance, can_stay_awake
from witless.rules import Rules

_Made = TypeVar("_Made")
# The chances of being pushed 0, 1, 2... states down the line.
Push = list[float]
# A push for each state of the side under attack.
Volley = list[Push]
# The chance that a side is about to move, by the other side's state and then its own.
Waiting = list[list[float]]


@dataclass(slots=True)
class State:
    """A side that has `lost` more fighters. `fallen` is the state that follows if the `front` one drops."""

    lost: int
    front: Combatant
    awake: float
    fallen: int
    _stances: dict[int, Stance] = field(default_factory=dict)

    def stance(self, defenses: int = 0) -> Stance:
        """The front fighter's, after that many defenses in a round."""
        if defenses not in self._stances:
            self.front.defenses = defenses
            self._stances[defenses] = self.front.stance
        return self._stances[defenses]


class Side(NamedTuple):
    """A side's line, and what its turn does to the other side from each state."""

    name: str
    line: list[State]
    turns: list[Volley]


class Start(NamedTuple):
    """A way into the chain: `mover` is about to take the first turn."""

    mover: Side
    other: Side
    waiting: Waiting


def damage_levels(fighter: Combatant, rules: Rules) -> range:
    """The amounts of damage, from the present one up, that leave this fighter in."""
    wounds, physique = fighter.benefits.wounds, fighter.physique(rules)
    most = max(wounds - 1, fighter.damage)
    while can_stay_awake(physique, wounds - most - 1, rules):
        most += 1
    return range(fighter.damage, most + 1)


def line_of(members: list[Combatant], rules: Rules) -> list[State]:
    """Every state of a side that has someone in. The index past the last stands for its defeat."""
    line: list[State] = []
    for lost, fighter in enumerate(members):
        levels, physique = damage_levels(fighter, rules), fighter.physique(rules)
        fallen = len(line) + len(levels)
        for damage in levels:
            front = fighter.copy()
            front.damage = damage
            line.append(State(lost, front, awake_chance(physique, front.left, rules), fallen))
    return line


def nobody_waiting(mover: Side, other: Side) -> Waiting:
    return [[0.0] * (len(mover.line) + 1) for _ in range(len(other.line) + 1)]


def by_state(side: Side, make: Callable[[Volley], _Made]) -> list[_Made]:
    """Something made from each of a side's turns, and only once from those that many states share."""
    made = {key: make(volley) for key, volley in {id(each): each for each in side.turns}.items()}
    return [made[id(volley)] for volley in side.turns]
