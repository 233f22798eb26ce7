"""What each card should do in a clash, by the engine's formulas. Each clash is weighed once."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from witless.arena.bots.valuation.payoffs import every_payoff, keep_worths, usual_forecast
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import DECK, card_values
from witless.arena.engine.formulas import NO_ABILITY, Aim, damage_pull, hit_damage, reveal
from witless.arena.schema import Ability, ArenaRules, Weapon

_REMEMBERED = 4096


class Prospects(NamedTuple):
    """By the card played: the chance of a hit, the Wounds that it should take, and the chance of a spill."""

    hit: list[float]
    wounds: list[float]
    spill: list[float]


class _ByMargin(dict[int, float]):
    """The mean of some measure of a hit's Wounds, for each margin."""

    def __init__(
        self, wounds: Callable[[int], list[tuple[int, float]]], measure: Callable[[int], float]
    ) -> None:
        self._wounds, self._measure = wounds, measure

    def __missing__(self, margin: int) -> float:
        self[margin] = fsum([share * self._measure(wounds) for wounds, share in self._wounds(margin)])
        return self[margin]


class Odds:
    """The tables of one set of rules, which every match under them shares."""

    def __init__(self, arena: ArenaRules) -> None:
        self._arena, self._values = arena, card_values(arena)
        self._blind = arena.clash_cards == "top"
        self.keep = keep_worths(self._values, WEIGHTS)
        self.prospects = lru_cache(maxsize=_REMEMBERED)(self._prospects)
        self._blows = lru_cache(maxsize=_REMEMBERED)(self._blow)
        self._pulls = lru_cache(maxsize=None)(self._pull_shares)

    def _pull_shares(self, weapon: Weapon) -> list[tuple[int, float]]:
        counts = Counter(damage_pull(self._arena, self._values, weapon, card).value for card in DECK)
        return [(value, count / len(DECK)) for value, count in counts.items()]

    def _blow(self, aim: Aim, boost: Ability, counter: Ability) -> tuple[_ByMargin, _ByMargin]:
        @cache
        def wounds(margin: int) -> list[tuple[int, float]]:
            return [
                (hit_damage(self._arena, aim, value, margin, boost, counter).wounds, share)
                for value, share in self._pulls(aim.weapon)
            ]

        return _ByMargin(wounds, float), _ByMargin(wounds, self._arena.dungeon.spill_wounds.__le__)

    def _prospects(self, aim: Aim, attacking: bool, chosen: bool, ability: Ability = NO_ABILITY) -> Prospects:
        """For the attacker or the defender, with its own `ability`. The other card is `chosen`, or blind."""
        shown = (ability, NO_ABILITY) if attacking else (NO_ABILITY, ability)
        lean = WEIGHTS.answer_lean if attacking else WEIGHTS.attack_lean
        forecast = usual_forecast(self._values, lean * (chosen and not self._blind), WEIGHTS.ace_lean)
        wounds, spill = (
            every_payoff(self._values, forecast, attacking, aim.edge(*shown), blow)
            for blow in self._blows(aim._replace(attack=0, defense=0), *shown)
        )
        columns = wounds.hit, list(map(abs, wounds.wounds)), list(map(abs, spill.wounds))
        if self._blind:
            return Prospects(*([fsum(column) / len(DECK)] * len(column) for column in columns))
        return Prospects(*columns)

    def against_the_omen(self, aim: Aim, omen: int, card: int, counter: Ability = NO_ABILITY) -> float:
        """The Wounds that answering a monster with this card should cost."""
        result = reveal(self._values, aim, omen, card, NO_ABILITY, counter)
        if not result.hit:
            return 0.0
        return self._blows(aim._replace(attack=0, defense=0), NO_ABILITY, counter)[0][result.margin]


odds_for = lru_cache(maxsize=4)(Odds)
