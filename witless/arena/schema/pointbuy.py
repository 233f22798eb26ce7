"""The price list from which a player builds an arena fighter."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated

from witless.rules.pointbuy import BONUSES
from witless.rules.schema import Range, Ref, Table

Price = Annotated[int, Range(0, 9_999)]
Extra = Annotated[int, Range(-9_999, 9_999)]
Wounds = Annotated[int, Range(1, 999)]
WeaponId = Annotated[str, Ref("arena.weapons")]

# One price for each of `BONUSES`.
StatPrices = tuple[Price, Price, Price]


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What one set of abilities adds to, or takes off, the usual price of Skill and of each weapon."""

    skill: tuple[Extra, Extra, Extra] = (0, 0, 0)
    weapons: Table[Extra] = field(default_factory=Table)


@dataclass(frozen=True, kw_only=True)
class PointBuy:
    """Everything under `[arena.point_buy]`. Gear or a fighter that is not listed has no price yet.

    `free_wounds` cost nothing. Each further five, up to the top of a band, cost its price in `five_wounds`.
    A list that gives `wound_prices` sells them one at a time instead.
    """

    budget: Annotated[int, Range(0, 99_999)]
    melee_sidearm: WeaponId
    ranged_sidearm: WeaponId
    free_wounds: Wounds
    wound_bands: tuple[Wounds, ...]
    five_wounds: tuple[Price, ...] = ()
    wound_prices: tuple[Price, ...] = ()
    physique: StatPrices
    skill: StatPrices
    agility: StatPrices
    will: StatPrices
    spell_physique: StatPrices | None = None
    spell_will: StatPrices | None = None
    armor: Table[Price]
    weapons: Table[Price]
    ability_sets: Table[Price]
    extras: Table[Extras] = field(default_factory=Table)

    def skill_price(self, bonus: int, abilities: str) -> int:
        place = BONUSES.index(bonus)
        return max(0, self.skill[place] + self.extras.get(abilities, Extras()).skill[place])

    def weapon_price(self, weapon: str, abilities: str) -> int | None:
        extra = self.extras.get(abilities, Extras()).weapons.get(weapon, 0)
        return max(0, self.weapons[weapon] + extra) if weapon in self.weapons else None

    def references(self) -> Iterator[tuple[str, Iterable[str], str]]:
        """Yield each table of ids in the price list: its key, its ids, and the arena's table of them."""
        yield "armor", self.armor, "armor"
        yield "weapons", self.weapons, "weapons"
        yield "ability_sets", self.ability_sets, "fighters"
        yield "extras", self.extras, "fighters"
        for abilities, extras in self.extras.items():
            yield f"extras.{abilities}.weapons", extras.weapons, "weapons"

    @property
    def bands(self) -> list[tuple[int, int]]:
        """For each band, the Wounds that a fighter has before it, and after."""
        return list(pairwise((self.free_wounds, *self.wound_bands)))

    @property
    def lot(self) -> int:
        """How many Wounds are sold at a time."""
        return 1 if self.wound_prices else 5

    @property
    def lot_prices(self) -> tuple[int, ...]:
        return self.wound_prices or self.five_wounds

    @property
    def wounds(self) -> range:
        """The Wounds that a build may have."""
        return range(self.free_wounds, self.wound_bands[-1] + 1)

    def faults(self) -> Iterator[tuple[str, str]]:
        if not self.bands or any(top <= bottom for bottom, top in self.bands):
            yield "wound_bands", f"must be a rising list that starts above {self.free_wounds}"
        elif len(self.lot_prices) != len(self.wound_bands):
            key = "wound_prices" if self.wound_prices else "five_wounds"
            yield key, f"needs {len(self.wound_bands)} prices, one for each of wound_bands"
