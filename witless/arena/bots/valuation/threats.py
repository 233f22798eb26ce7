"""Which weapon a fighter should use from where it stands, and what that is worth in a usual turn."""

from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from witless.arena.bots.valuation.abilities import Appraiser
from witless.arena.bots.valuation.damage import HitValue, damage_table
from witless.arena.bots.valuation.payoffs import CARDS_BY_SUIT, GRADE, ClashValue, usual_forecast
from witless.arena.bots.valuation.triggers import ClashTriggers
from witless.arena.bots.valuation.weights import Weights
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Aim, aim
from witless.arena.engine.match import Match
from witless.arena.engine.moves import NOWHERE
from witless.arena.engine.triggers import OwnedTrigger, possible_triggers
from witless.arena.schema import Ability
from witless.arena.schema.invented import PLAIN_FLOOR

NO_WEAPON = -1
# A usual turn is judged as if in this round, so that a rule for the opening does not colour every position.
_USUAL_ROUND = 5


class Threat(NamedTuple):
    """The best weapon for one line of attack, and its worth in Wounds in a usual turn.

    That counts statuses and both sides' triggers, except a trigger that can be used up. It is never below 0,
    since nobody has to attack.
    """

    wounds: float
    weapon: int


class Threats:
    """What one seat's attacks do to another."""

    def __init__(self, match: Match, seat: int, target: int, weights: Weights) -> None:
        self._match, self._seat, self._target, self._weights = match, seat, target, weights
        kit, foe = match.kits[seat], match.kits[target]
        self.appraisers = {beside: Appraiser(match, kit, foe, weights, beside) for beside in (False, True)}
        self._unhurt = Figure(seat, kit, NOWHERE), Figure(target, foe, NOWHERE)
        for figure in self._unhurt:
            figure.round = _USUAL_ROUND
        self.triggers = ClashTriggers(match, seat, target, weights)
        self.best = cache(self._best)
        self._usual_wounds = cache(self._weigh)
        self._hit_values = cache(HitValue)

    def clash_value(
        self,
        aim: Aim,
        beside: bool,
        boost: Ability = NO_ABILITY,
        counter: Ability = NO_ABILITY,
        triggers: tuple[OwnedTrigger, ...] = (),
    ) -> ClashValue:
        """Return what this attack, and the `triggers` that it may set off, are worth for any two cards."""
        rules, appraiser = self._match.arena, self.appraisers[beside]

        def hit_value(case: Aim) -> HitValue:
            return self._hit_values(appraiser, damage_table(rules, case, boost, counter), boost)

        value = ClashValue.of(self._match.values, aim, hit_value, boost, counter)
        return self.triggers.added(value, triggers, beside) if triggers else value

    def usual_aim(self, distance: int, sight: str) -> Aim | None:
        """Return the attack with the best weapon, between unhurt fighters on plain floor."""
        shot = self._match.shots_at(self._seat, self._target, distance, sight)[
            self.best(distance, sight).weapon
        ]
        return aim(shot, *self._unhurt) if shot else None

    def _best(self, distance: int, sight: str, here: str = PLAIN_FLOOR, there: str = PLAIN_FLOOR) -> Threat:
        position, options = (distance, sight, here, there), []
        for weapon, shot in enumerate(self._match.shots_at(self._seat, self._target, *position)):
            if shot:
                possible = possible_triggers(self._match, *self._unhurt, weapon, position)
                triggers = tuple((each, whose) for each, whose in possible if not each.rule.times)
                wounds = self._usual_wounds(aim(shot, *self._unhurt), distance == 1, triggers)
                options.append((wounds, shot.weapon.name, weapon))
        wounds, _, weapon = max(options, default=(0.0, "", NO_WEAPON))
        return Threat(max(0.0, wounds), weapon)

    def _weigh(self, aim: Aim, beside: bool, triggers: tuple[OwnedTrigger, ...]) -> float:
        values, weights = self._match.values, self._weights
        attacks = usual_forecast(values, weights.attack_lean, weights.ace_lean)
        answers = usual_forecast(values, weights.answer_lean, weights.ace_lean)
        wounds = self.clash_value(aim, beside, triggers=triggers).payoffs(answers, True).wounds
        return fsum([attacks[GRADE[card]] * wounds[card] for card in CARDS_BY_SUIT]) / 4


threats_for = lru_cache(maxsize=128)(Threats)
