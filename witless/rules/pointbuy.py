"""The price list from which a player builds an arena fighter."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from witless.rules.schema import Range, Ref, Table

Price = Annotated[int, Range(0, 9_999)]
Wounds = Annotated[int, Range(1, 999)]
WeaponId = Annotated[str, Ref("arena.weapons")]

BONUSES = (1, 2, 3)
# One price for each of `BONUSES`.
StatPrices = tuple[Price, Price, Price]


@dataclass(frozen=True, kw_only=True)
class PointBuy:
    """Everything under `[arena.point_buy]`. Gear or a fighter that is not listed has no price yet.

    `free_wounds` cost nothing. Each further one, up to the top of a band, costs that band's price.
    """

    budget: Annotated[int, Range(0, 99_999)]
    melee_sidearm: WeaponId
    ranged_sidearm: WeaponId
    free_wounds: Wounds
    wound_bands: tuple[Wounds, ...]
    wound_prices: tuple[Price, ...]
    physique: StatPrices
    skill: StatPrices
    agility: StatPrices
    will: StatPrices
    spell_physique: StatPrices
    spell_will: StatPrices
    armor: Table[Price]
    weapons: Table[Price]
    ability_sets: Table[Price]

    @property
    def bands(self) -> list[tuple[int, int]]:
        """For each band, the Wounds that a fighter has before it, and after."""
        return list(pairwise((self.free_wounds, *self.wound_bands)))

    @property
    def wounds(self) -> range:
        """The Wounds that a build may have."""
        return range(self.free_wounds, self.wound_bands[-1] + 1)

    def faults(self) -> Iterator[tuple[str, str]]:
        if not self.bands or any(top <= bottom for bottom, top in self.bands):
            yield "wound_bands", f"must be a rising list that starts above {self.free_wounds}"
        elif len(self.wound_prices) != len(self.wound_bands):
            yield "wound_prices", f"needs {len(self.wound_bands)} prices, one for each of wound_bands"
