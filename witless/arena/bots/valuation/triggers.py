"""What triggers add to a clash, judged from their effects and their conditions."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from witless.arena.bots.valuation.abilities import Appraiser, status_worth
from witless.arena.bots.valuation.damage import ByMargin, DamageTable, MeanByMargin
from witless.arena.bots.valuation.payoffs import ClashValue, Term
from witless.arena.bots.valuation.weights import Weights
from witless.arena.engine.figures import Figure
from witless.arena.engine.invented import ActiveTrigger
from witless.arena.engine.match import Match
from witless.arena.engine.modifiers import FiguresTest
from witless.arena.engine.triggers import OwnedTrigger, clash_triggers
from witless.arena.schema.invented import DODGED, MISSED, WOUNDED

# Setting off a trigger whose uses are limited gains only this share, since it might have come later anyway.
_LIMITED_SHARE = 0.5


class _TriggerValue(ByMargin):
    """Maps a margin to a trigger's worth, times the chance that its conditions on margin and damage hold."""

    def __init__(self, trigger: ActiveTrigger, worth: float, table: DamageTable | None) -> None:
        self._tests, self._worth = trigger.tests, worth
        least = trigger.rule.on == WOUNDED

        def counts(wounds: int) -> float:
            return wounds >= least and self._tests.allow({"damage": wounds})

        self._chance = MeanByMargin(table, counts) if table else None

    def __missing__(self, margin: int) -> float:
        chance = 1.0 if self._chance is None else self._chance[margin]
        self[margin] = self._worth * chance * self._tests.allow({"margin": abs(margin)})
        return self[margin]


class ClashTriggers:
    """Weighs the triggers that one seat's attack on another can set off, on both sides."""

    def __init__(self, match: Match, seat: int, target: int, weights: Weights) -> None:
        self._match, self._weights = match, weights
        self._kits = match.kits[seat], match.kits[target]
        self._owned = clash_triggers(match, seat, target)
        self._values = cache(_TriggerValue)
        self._worth = cache(self._weigh)

    def figure_tests(self) -> list[FiguresTest]:
        """List a test for each trigger that can come and go with the state of the two figures."""

        def test(trigger: ActiveTrigger, attackers: bool) -> FiguresTest:
            tests = trigger.tests

            def state(figure: Figure, foe: Figure) -> Any:
                ready = tests.allow({"self": figure, "foe": foe}) and not trigger.used_up(figure)
                return ready and (figure.bears(trigger.statuses),)

            return state if attackers else lambda attacker, defender: state(defender, attacker)

        return [
            test(each, attackers)
            for each, attackers in self._owned
            if each.rule.times or each.statuses or each.tests.by_subject.keys() & {"self", "foe"}
        ]

    def added(self, value: ClashValue, triggers: tuple[OwnedTrigger, ...], beside: bool) -> ClashValue:
        """Return a clash's value with a term for each trigger in each of its cases."""
        extra = []
        for trigger, attackers in triggers:
            worth = self._worth(trigger, attackers, beside)
            attacks, answers, _ = trigger.tests.cards.values()
            by_damage = trigger.rule.on == WOUNDED or "damage" in trigger.tests.by_subject
            for case in value.damage:
                assert isinstance(case.value, MeanByMargin)
                by_margin = self._values(trigger, worth, case.value.table if by_damage else None)
                on_hit = trigger.rule.on not in (MISSED, DODGED)
                cards = _both(attacks, case.attacks), _both(answers, case.answers)
                extra.append(Term(*cards, case.edge, by_margin, on_hit))
        return ClashValue(value.values, value.damage, extra)

    def _weigh(self, trigger: ActiveTrigger, attackers: bool, beside: bool) -> float:
        """Return what one firing is worth to the attacker."""
        match, ability = self._match, trigger.ability
        owner, other = self._kits if attackers else self._kits[::-1]
        appraiser = Appraiser(match, owner, other, self._weights, beside)
        worth = appraiser.harm(ability, other.armor.value) + ability.heal - ability.cost
        if ability.gains:
            status = match.statuses[ability.gains]
            lasting = status if attackers else replace(status, turns=max(1, status.turns))
            worth += status_worth(match.arena, lasting, self._weights)
        return worth * (_LIMITED_SHARE if trigger.rule.times else 1.0) * (1 if attackers else -1)


@lru_cache(maxsize=1024)
def _both(first: frozenset[int], second: frozenset[int]) -> frozenset[int]:
    return first & second
