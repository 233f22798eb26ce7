"""What triggers add to a clash, judged from their effects and their conditions."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from witless.arena.bots.valuation.abilities import status_worth
from witless.arena.bots.valuation.damage import DamageTable, MeanByMargin
from witless.arena.bots.valuation.payoffs import ClashValue, Term
from witless.arena.bots.valuation.threats import threats_for
from witless.arena.bots.valuation.weights import Weights
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import ability_reaches
from witless.arena.engine.invented import ActiveTrigger
from witless.arena.engine.match import Match
from witless.arena.engine.modifiers import FiguresTest
from witless.arena.schema.invented import DODGED, HIT, MISSED, WAS_HIT, WOUNDED

# Setting off a trigger whose uses are limited gains only this share, since it might have come later anyway.
_LIMITED_SHARE = 0.5

# A trigger, and whether it is the attacker's.
Owned = tuple[ActiveTrigger, bool]


class _TriggerValue(dict[int, float]):
    """Maps a margin to a trigger's worth, times the chance that its conditions on margin and damage hold."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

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
    """Weighs the triggers that an attack can set off, on both sides."""

    def __init__(self, match: Match, weights: Weights) -> None:
        self._match, self._weights = match, weights
        self._values = cache(_TriggerValue)
        self._worth = cache(self._weigh)
        self._between = cache(self._list)

    def _list(self, seat: int, target: int) -> list[Owned]:
        mine, theirs = self._match.triggers[seat], self._match.triggers[target]
        return [
            *((each, True) for on in (HIT, MISSED) for each in mine.get(on, ())),
            *((each, False) for on in (WAS_HIT, DODGED, WOUNDED) for each in theirs.get(on, ())),
        ]

    def figure_tests(self, seat: int, target: int) -> list[FiguresTest]:
        """List a test for each trigger that can come and go with the state of the two figures."""

        def test(trigger: ActiveTrigger, attackers: bool) -> FiguresTest:
            tests = trigger.tests

            def state(figure: Figure, foe: Figure) -> Any:
                ready = tests.allow({"self": figure, "foe": foe}) and not trigger.used_up(figure)
                return ready and (figure.bears(trigger.statuses),)

            return state if attackers else lambda attacker, defender: state(defender, attacker)

        return [
            test(each, attackers)
            for each, attackers in self._between(seat, target)
            if each.rule.times or each.statuses or each.tests.by_subject.keys() & {"self", "foe"}
        ]

    def possible(self, attacker: Figure, defender: Figure, weapon: int) -> tuple[Owned, ...]:
        """List the triggers that this attack could set off, depending on the cards."""
        if not self._match.has_triggers:
            return ()
        kit, board = attacker.kit, self._match.board
        facts = {"weapon": kit.fighter.weapons[weapon], "weapon_kind": kit.weapons[weapon].kind}
        line = board.line(attacker.square, defender.square)
        return tuple(
            (each, attackers)
            for each, attackers in self._between(attacker.seat, defender.seat)
            if each.holds(board, *((attacker, defender) if attackers else (defender, attacker)), facts)
            and (not each.ability.harms or ability_reaches(each.ability, *line))
        )

    def added(
        self, value: ClashValue, triggers: tuple[Owned, ...], seat: int, target: int, beside: bool
    ) -> ClashValue:
        """Return a clash's value with a term for each trigger in each of its cases."""
        extra = []
        for trigger, attackers in triggers:
            worth = self._worth(trigger, attackers, seat, target, beside)
            attacks, answers, _ = trigger.tests.cards.values()
            by_damage = trigger.rule.on == WOUNDED or "damage" in trigger.tests.by_subject
            for case in value.damage:
                assert isinstance(case.value, MeanByMargin)
                by_margin = self._values(trigger, worth, case.value.table if by_damage else None)
                on_hit = trigger.rule.on not in (MISSED, DODGED)
                extra.append(
                    Term(
                        _both(attacks, case.attacks),
                        _both(answers, case.answers),
                        case.edge,
                        by_margin,
                        on_hit,
                    )
                )
        return ClashValue(value.values, value.damage, extra)

    def _weigh(self, trigger: ActiveTrigger, attackers: bool, seat: int, target: int, beside: bool) -> float:
        """Return what one firing is worth to the attacker."""
        match, ability = self._match, trigger.ability
        owner, other = (seat, target) if attackers else (target, seat)
        appraiser = threats_for(match, owner, other, self._weights).appraisers[beside]
        worth = appraiser.harm(ability, match.kits[other].armor.value) + ability.heal - ability.cost
        if ability.gains:
            status = match.statuses[ability.gains]
            lasting = status if attackers else replace(status, turns=max(1, status.turns))
            worth += status_worth(match.arena, lasting, self._weights)
        return worth * (_LIMITED_SHARE if trigger.rule.times else 1.0) * (1 if attackers else -1)


@lru_cache(maxsize=1024)
def _both(first: frozenset[int], second: frozenset[int]) -> frozenset[int]:
    return first & second
