"""The damage of a hit by its margin, averaged over the damage pull. Duel and dungeon bots share it."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import fsum

from witless.arena.bots.valuation.abilities import Appraiser, with_drain
from witless.arena.cards import DECK, card_values
from witless.arena.engine.formulas import NO_ABILITY, Aim, DamagePull, damage_pull, hit_damage
from witless.arena.schema import Ability, ArenaRules

# What a knock-out is worth beyond its Wounds.
_KNOCK_OUT = 10.0
# With more Wounds left than this, a knock-out is too unlikely to be worth weighing.
_OUT_OF_DANGER = 45


class DamageTable:
    """The Wounds that one attack can take when it hits, for each margin."""

    def __init__(self, rules: ArenaRules, aim: Aim, boost: Ability, counter: Ability) -> None:
        self.pulls = _pulls(rules, Aim(aim.weapon, 0, 0, 0, 0, by_pull=aim.by_pull))
        self._unfloored = [
            (sum(hit_damage(rules, aim, pull, 0, boost, counter)), share) for pull, share in self.pulls
        ]
        self._per_margin = hit_damage(rules, aim, self.pulls[0][0], 1, boost, counter).margin

    def outcomes(self, margin: int) -> list[tuple[int, float]]:
        """List the Wounds of a hit by this margin, each with its probability."""
        added = margin * self._per_margin
        return [(wounds + added if wounds > -added else 0, share) for wounds, share in self._unfloored]


_damage_table = lru_cache(maxsize=2048)(DamageTable)


def damage_table(rules: ArenaRules, aim: Aim, boost: Ability, counter: Ability) -> DamageTable:
    """Return the cached table for an attack. Attacks that differ only in their bonuses to hit share one."""
    return _damage_table(
        rules, Aim(aim.weapon, 0, 0, aim.damage, aim.armor, (), (), aim.by_pull), boost, counter
    )


class ByMargin(dict[int, float]):
    """Maps a margin to a worth. A subclass computes each in `__missing__`, when it is first looked up."""

    # Payoffs are cached by the table itself, whatever it holds so far.
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


class MeanByMargin(ByMargin):
    """Maps a margin to the mean of `measure(wounds)`."""

    def __init__(self, table: DamageTable, measure: Callable[[int], float]) -> None:
        self.table, self.measure = table, measure

    def __missing__(self, margin: int) -> float:
        self[margin] = fsum([share * self.measure(wounds) for wounds, share in self.table.outcomes(margin)])
        return self[margin]


class HitValue(MeanByMargin):
    """Maps a margin to what the hit is worth to a duel bot: its Wounds, drain and statuses."""

    def __init__(self, appraiser: Appraiser, table: DamageTable, boost: Ability = NO_ABILITY) -> None:
        statuses = fsum(share * appraiser.inflicting(pull.status) for pull, share in table.pulls)
        super().__init__(table, lambda wounds: with_drain(boost, wounds) + statuses)
        self._by_wounds_left: dict[int, MeanByMargin] = {}

    def against(self, left: int) -> MeanByMargin:
        """Value the hit on a target with `left` Wounds: a knock-out counts extra, and overkill nothing."""
        if left > _OUT_OF_DANGER:
            return self
        if left not in self._by_wounds_left:
            self._by_wounds_left[left] = MeanByMargin(
                self.table, lambda wounds: self.measure(wounds) if wounds < left else left + _KNOCK_OUT
            )
        return self._by_wounds_left[left]


@lru_cache(maxsize=64)
def _pulls(rules: ArenaRules, aim: Aim) -> list[tuple[DamagePull, float]]:
    counts = Counter(damage_pull(rules, card_values(rules), aim, card) for card in DECK)
    return [(pull, count / len(DECK)) for pull, count in counts.items()]
