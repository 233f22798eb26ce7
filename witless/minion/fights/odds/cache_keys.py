"""Keeps caches of odds small, by treating values that no rule in force can tell apart as one."""

from collections.abc import Callable, Hashable
from functools import partial

from witless.minion.fights.engine import Fight
from witless.minion.invented.facts import LAST_ROUND
from witless.minion.invented.records import Trigger
from witless.minion.ranks import on_last_wound
from witless.rules import Rules
from witless.rules.conditions import Condition, fact_id


class _Representatives(dict[int, int]):
    """Maps a number to the first one looked up for which `signature` gave the same result."""

    def __init__(self, signature: Callable[[int], Hashable]) -> None:
        self._signature = signature
        self._first: dict[Hashable, int] = {}

    def __missing__(self, number: int) -> int:
        self[number] = self._first.setdefault(self._signature(number), number)
        return self[number]


def _truths(conditions: list[Condition], number: int) -> tuple[bool, ...]:
    return tuple(each.accepts(number) for each in conditions)


def _wound_truths(conditions: list[Condition], left: int) -> tuple[bool, ...]:
    return on_last_wound(left), *_truths(conditions, left)


class CacheKeys:
    """Gives the number of `wounds` left, and the `round`, to use in a cache's key in place of the real one.

    From the round `settled` on, every round's attacks are alike.
    """

    def __init__(self, rules: Rules) -> None:
        entries = (*rules.minion.dice.values(), *rules.minion.modifiers.values())
        conditions = [each for rule in entries if not rule.ticked for each in rule.when]
        on_wounds = [each for each in conditions if each.fact.endswith(".wounds_left")]
        on_round = [each for each in conditions if each.fact == "round"]
        self.wounds = _Representatives(partial(_wound_truths, on_wounds))
        self.round = _Representatives(partial(_truths, on_round))
        self.settled = settled_round(on_round)


def settled_round(conditions: list[Condition]) -> int:
    """Return the first round from which none of these conditions on the round changes its answer."""
    rounds = range(2, LAST_ROUND + 2) if conditions else ()
    return max((n for n in rounds if _truths(conditions, n) != _truths(conditions, n - 1)), default=1)


def live_triggers(fight: Fight) -> list[Trigger]:
    """Return the triggers that might fire, leaving out those that need a tick or an ability nobody has."""
    abilities = {fact_id(key) for fighter in fight.fighters for key in fighter.abilities}
    return [
        rule
        for rule in fight.rules.minion.triggers.values()
        if not rule.ticked
        and all(each.fact.partition(".has.")[2] in (*abilities, "") for each in rule.when if each.value)
    ]
