"""What each card should do in a clash, by the engine's formulas. Each clash is weighed once."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from witless.arena.bots.valuation.damage import DamageTable, MeanByMargin, damage_table
from witless.arena.bots.valuation.payoffs import ClashValue, keep_worths, usual_forecast
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import DECK, card_values
from witless.arena.engine.formulas import NO_ABILITY, Aim, reveal
from witless.arena.schema import Ability, ArenaRules

_CACHE_SIZE = 4096


class Prospects(NamedTuple):
    """By the card played: the chance of a hit, the Wounds that it should take, and the chance of a spill."""

    hit: list[float]
    wounds: list[float]
    spill: list[float]


class Odds:
    """The tables of one set of rules, which every match under them shares."""

    def __init__(self, arena: ArenaRules) -> None:
        self._arena, self._values = arena, card_values(arena)
        self._blind = arena.clash_cards == "top"
        self.keep = keep_worths(self._values, WEIGHTS)
        self.prospects = lru_cache(maxsize=_CACHE_SIZE)(self._prospects)
        self._means = lru_cache(maxsize=_CACHE_SIZE)(self._damage)

    def _damage(self, table: DamageTable) -> tuple[MeanByMargin, MeanByMargin]:
        """Return a hit's mean Wounds, and its chance of a spill, by margin."""
        return MeanByMargin(table, float), MeanByMargin(table, self._arena.dungeon.spill_wounds.__le__)

    def _prospects(self, aim: Aim, attacking: bool, chosen: bool, ability: Ability = NO_ABILITY) -> Prospects:
        """Weigh each card for the attacker or the defender. The foe's card is `chosen`, or else blind."""
        shown = (ability, NO_ABILITY) if attacking else (NO_ABILITY, ability)
        lean = WEIGHTS.answer_lean if attacking else WEIGHTS.attack_lean
        forecast = usual_forecast(self._values, lean * (chosen and not self._blind), WEIGHTS.ace_lean)

        def value(which: int) -> ClashValue:
            def mean(case: Aim) -> MeanByMargin:
                return self._means(damage_table(self._arena, case, *shown))[which]

            return ClashValue.of(self._values, aim, mean, *shown)

        wounds, spill = (value(which).payoffs(forecast, attacking) for which in (0, 1))
        columns = wounds.hit, list(map(abs, wounds.wounds)), list(map(abs, spill.wounds))
        if self._blind:
            return Prospects(*([fsum(column) / len(DECK)] * len(column) for column in columns))
        return Prospects(*columns)

    def against_the_omen(self, aim: Aim, omen: int, card: int, counter: Ability = NO_ABILITY) -> float:
        """Return the expected Wounds lost by answering a monster with this card."""
        result = reveal(self._values, aim, omen, card, NO_ABILITY, counter)
        if not result.hit:
            return 0.0
        return self._means(damage_table(self._arena, result.aim, NO_ABILITY, counter))[0][result.margin]


odds_for = lru_cache(maxsize=4)(Odds)
