"""Penalties, bonuses and extra effects, and the levers (the numbers of an attack) that they move."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from witless.errors import check_range, unknown
from witless.limits import MAX_DICE
from witless.minion.attack import Attack
from witless.minion.levers import LEVERS
from witless.minion.odds import AttackOdds, attack_odds
from witless.rules import Rules

__all__ = ["lever_costs", "net_penalties"]


class LeverCost(NamedTuple):
    """An attack's odds with a lever pulled, and the share of its average wounds that is lost.

    A bonus has a negative `cost`. It is None if the plain attack cannot wound at all.
    """

    lever: str
    odds: AttackOdds
    cost: Fraction | None


def net_penalties(*, penalties: int = 0, bonuses: int = 0, extra_effects: int = 0) -> int:
    """Return the penalties left once each extra effect adds one and each bonus cancels one.

    >>> net_penalties(penalties=1, bonuses=3, extra_effects=1)
    -1
    """
    check_range("penalties", penalties, 0, MAX_DICE)
    check_range("bonuses", bonuses, 0, MAX_DICE)
    check_range("extra_effects", extra_effects, 0, MAX_DICE)
    return penalties + extra_effects - bonuses


def pull_lever(attack: Attack, lever: str, penalties: int = 1) -> Attack:
    """Return the attack with this many penalties (or bonuses, if negative) applied to one lever."""
    if lever not in LEVERS:
        raise unknown("lever", lever, LEVERS)
    field, step = LEVERS[lever].field, LEVERS[lever].penalty
    return replace(attack, **{field: getattr(attack, field) + step * penalties})


def lever_costs(attack: Attack, rules: Rules, penalties: int = 1) -> dict[str, LeverCost]:
    """Work out what the same penalties would cost on each lever."""
    plain = attack_odds(attack, rules).wounds.mean
    costs = {}
    for lever in LEVERS:
        odds = attack_odds(pull_lever(attack, lever, penalties), rules)
        costs[lever] = LeverCost(lever, odds, 1 - odds.wounds.mean / plain if plain else None)
    return costs
