"""What a hit is worth, in Wounds, over every card that might be pulled for its damage."""

from collections import Counter
from functools import lru_cache
from math import fsum

from witless.arena.bots.valuation.abilities import Appraiser, with_drain
from witless.arena.cards import DECK, Values
from witless.arena.engine.formulas import NO_ABILITY, Aim, DamagePull, damage_pull, hit_damage
from witless.arena.schema import Ability, ArenaRules, Weapon

# What a knock-out is worth beyond its Wounds.
_KNOCK_OUT = 10.0
# With more Wounds left than this, a knock-out is too unlikely to be worth weighing.
_OUT_OF_DANGER = 45


class Blow(dict[int, float]):
    """The worth of a hit by its margin, worked out when first asked for."""

    def __init__(
        self, appraiser: Appraiser, aim: Aim, boost: Ability = NO_ABILITY, counter: Ability = NO_ABILITY
    ) -> None:
        self._rules, self._aim, self._abilities = appraiser.match.arena, aim, (boost, counter)
        self._pulls = _pulls(self._rules, appraiser.match.values, aim.weapon)
        self._statuses = fsum(share * appraiser.inflicting(pull.status) for pull, share in self._pulls)
        self._outcomes = _known_outcomes(self._rules, aim, boost, counter)
        self._finishers: dict[int, dict[int, float]] = {}

    def outcomes(self, margin: int) -> list[tuple[int, float]]:
        """The Wounds that a hit can take, each with its chance."""
        if margin not in self._outcomes:
            self._outcomes[margin] = [
                (hit_damage(self._rules, self._aim, pull.value, margin, *self._abilities).wounds, share)
                for pull, share in self._pulls
            ]
        return self._outcomes[margin]

    def worth(self, wounds: int) -> float:
        """The worth of a hit that leaves its target standing."""
        return with_drain(self._abilities[0], wounds) + self._statuses

    def __missing__(self, margin: int) -> float:
        self[margin] = fsum([share * self.worth(wounds) for wounds, share in self.outcomes(margin)])
        return self[margin]

    def against(self, left: int) -> dict[int, float]:
        """The same against a target with so many Wounds left: a knock-out counts extra, and overkill not."""
        if left > _OUT_OF_DANGER:
            return self
        if left not in self._finishers:
            self._finishers[left] = _Finisher(self, left)
        return self._finishers[left]


class _Finisher(dict[int, float]):
    def __init__(self, blow: Blow, left: int) -> None:
        self._blow, self._left = blow, left

    def __missing__(self, margin: int) -> float:
        self[margin] = fsum(
            share * (self._blow.worth(wounds) if wounds < self._left else self._left + _KNOCK_OUT)
            for wounds, share in self._blow.outcomes(margin)
        )
        return self[margin]


@lru_cache(maxsize=2048)
def _known_outcomes(*blow: object) -> dict[int, list[tuple[int, float]]]:
    """Where the `outcomes` of one blow are kept. They are the same whoever weighs it."""
    return {}


@lru_cache(maxsize=64)
def _pulls(rules: ArenaRules, values: Values, weapon: Weapon) -> list[tuple[DamagePull, float]]:
    counts = Counter(damage_pull(rules, values, weapon, card) for card in DECK)
    return [(pull, count / len(DECK)) for pull, count in counts.items()]
