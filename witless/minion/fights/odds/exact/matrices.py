"""Transition matrices that give a fighter's damage after some attacks, from the damage before them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from math import fsum
from operator import mul

from witless.minion.fights.odds.cache_keys import CacheKeys
from witless.minion.fights.stance import Stance, plan_attack
from witless.minion.odds import wound_chances
from witless.rules import Rules


@dataclass(slots=True, eq=False)
class DamageMatrix:
    """The effect of one or more attacks on one fighter. Each inner list is indexed by the damage before them.

    `columns[n]` is the chance to be left standing with damage n. `drops` is the chance that the last attack
    puts the fighter out, and `wounds` is the chance that any attack wounds them.
    """

    columns: list[list[float]]
    drops: list[float]
    wounds: list[float]
    _products: dict["DamageMatrix", "DamageMatrix"] = field(default_factory=dict)

    @classmethod
    def of_attack(cls, wounds: list[tuple[float, ...]]) -> "DamageMatrix":
        """Build one attack's matrix from its distribution of wounds at each damage level of the target."""
        levels = len(wounds)
        rows = [(0.0,) * damage + chances + (0.0,) * levels for damage, chances in enumerate(wounds)]
        return cls(
            columns=[[row[damage] for row in rows[: damage + 1]] for damage in range(levels)],
            drops=[fsum(row[levels:]) for row in rows],
            wounds=[fsum(chances[1:]) for chances in wounds],
        )

    def apply(self, before: Sequence[float]) -> list[float]:
        """Multiply the chances of each damage level by the matrix."""
        if len(before) == 1:
            return [before[0] * column[0] for column in self.columns]
        return [sum(map(mul, before, column), 0.0) for column in self.columns]

    def then(self, attack: "DamageMatrix") -> "DamageMatrix":
        """Return the matrix of these attacks followed by one more. The product is cached."""
        if attack not in self._products:
            rows = [row[at:] for at, row in enumerate(zip_longest(*self.columns))]

            def times(column: list[float]) -> list[float]:
                return [sum(map(mul, rows[at], column[at:]), 0.0) for at in range(len(column))]

            wounds = [one + (1 - one) * two for one, two in zip(self.wounds, attack.wounds, strict=True)]
            self._products[attack] = DamageMatrix(
                list(map(times, attack.columns)), times(attack.drops), wounds
            )
        return self._products[attack]


class AttackMatrices(dict[tuple[Stance, tuple[Stance, ...], int], DamageMatrix]):
    """Caches single attacks by the attacker's stance, the target's at each damage, and the round."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.cache_keys = rules, CacheKeys(rules)

    def __missing__(self, key: tuple[Stance, tuple[Stance, ...], int]) -> DamageMatrix:
        (attacker, targets, number), rules = key, self.rules
        wounds = {
            each: wound_chances(plan_attack(attacker, each, rules, round=number), rules)
            for each in set(targets)
        }
        self[key] = DamageMatrix.of_attack([wounds[each] for each in targets])
        return self[key]
