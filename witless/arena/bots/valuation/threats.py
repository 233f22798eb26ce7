"""Which weapon a fighter should use from where it stands, and how much that does in a usual turn."""

from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from witless.arena.bots.valuation.abilities import Appraiser
from witless.arena.bots.valuation.damage import HitValue, damage_table
from witless.arena.bots.valuation.payoffs import DISTINCT_CARDS, GRADE, payoffs, usual_forecast
from witless.arena.bots.valuation.weights import Weights
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Aim, aim
from witless.arena.engine.match import Match
from witless.arena.engine.moves import NOWHERE
from witless.arena.schema import Ability

NO_WEAPON = -1


class Threat(NamedTuple):
    """The best weapon for one line of attack, and the Wounds that it deals in a usual turn."""

    wounds: float
    weapon: int


class Threats:
    """What one seat's attacks do to another."""

    def __init__(self, match: Match, seat: int, target: int, weights: Weights) -> None:
        self._match, self._seat, self._target, self._weights = match, seat, target, weights
        kit, foe = match.kits[seat], match.kits[target]
        self.appraisers = {beside: Appraiser(match, kit, foe, weights, beside) for beside in (False, True)}
        self._unhurt = Figure(seat, kit, NOWHERE), Figure(target, foe, NOWHERE)
        self.best = cache(self._best)
        self.harm = cache(self._harm)
        self._usual_wounds = cache(self._weigh)
        self._hit_values = cache(HitValue)

    def hit_value(
        self, aim: Aim, beside: bool, boost: Ability = NO_ABILITY, counter: Ability = NO_ABILITY
    ) -> HitValue:
        """Return what this attack is worth when it hits, by margin."""
        table = damage_table(self._match.arena, aim, boost, counter)
        return self._hit_values(self.appraisers[beside], table, boost)

    def _harm(self, ability: Ability, armor: int, beside: bool) -> float:
        return self.appraisers[beside].harm(ability, armor)

    def _best(self, distance: int, sight: str) -> Threat:
        shots = self._match.shots_at(self._seat, self._target, distance, sight)
        options = [
            (self._usual_wounds(aim(shot, *self._unhurt), distance == 1), shot.weapon.name, weapon)
            for weapon, shot in enumerate(shots)
            if shot
        ]
        wounds, _, weapon = max(options, default=(0.0, "", NO_WEAPON))
        return Threat(wounds, weapon)

    def _weigh(self, aim: Aim, beside: bool) -> float:
        values, weights = self._match.values, self._weights
        attacks = usual_forecast(values, weights.attack_lean, weights.ace_lean)
        answers = usual_forecast(values, weights.answer_lean, weights.ace_lean)
        wounds = payoffs(
            values, answers, DISTINCT_CARDS, True, aim.edge(), self.hit_value(aim, beside)
        ).wounds
        return fsum(attacks[GRADE[card]] * wounds[card] for card in DISTINCT_CARDS) / 2


threats_for = lru_cache(maxsize=128)(Threats)
