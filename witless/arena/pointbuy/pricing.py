"""Fits the point-buy prices to duels, so that a point buys as much of a win wherever it is spent.

Random builds fight the fighters, and a logistic regression shares the results out among the choices.
No step reads the prices in force.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, cycle
from math import exp, fsum
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from witless.arena.balance.batches import MAX_DUELS, play_batch
from witless.arena.balance.regression import logistic_fit
from witless.arena.pointbuy.builds import (
    STATS,
    Build,
    ability_sets,
    any_builds,
    bill,
    gauntlet,
    spend_on_wounds,
    wounds_by_band,
    wounds_price,
)
from witless.errors import WitlessError, check_range
from witless.jobs import run_batches
from witless.rules import Rules
from witless.rules.pointbuy import BONUSES

if TYPE_CHECKING:
    from concurrent.futures import Executor


BUILDS, DUELS = 5_000, 30
STAT_TARIFFS = (*STATS, "spell_physique", "spell_will")
TABLES = ("armor", "weapons", "ability_sets")
# The first builds are drawn blind, to find roughly where the budget lies. The rest are drawn near it,
# with Wounds off by up to this factor's logarithm, so that the worth of a Wound can be told apart.
_PILOT_SHARE, _WOUND_SPREAD = 0.15, 0.25
# What a Wound may cost on average, in tenths of a point. It sets the scale of all the prices.
_WOUND_TENTHS = range(20, 36)
# Few builds share both a weapon and a set of abilities, so an extra is held back where evidence is thin.
_EXTRAS_PENALTY = 1.0

Term = tuple[int | str, ...]


class Sample(NamedTuple):
    """The share of some duels that a build won against one fighter."""

    build: Build
    foe: str
    rate: float


def fit_prices(
    rules: Rules,
    *,
    builds: int = BUILDS,
    duels: int = DUELS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Rules:
    """Return the rules with a new budget, and a new price for every choice, house rules' included."""
    check_range("The number of builds", builds, 300, MAX_DUELS)
    drawn = any_builds(rules, rng := Random(f"prices {seed}"), priced=False)

    def fight(entrants: Iterable[Build]) -> list[Sample]:
        turns = zip(entrants, cycle(range(len(rules.arena.fighters))))
        work = [(build, *gauntlet(build, rules, duels, rng.getrandbits(60))[turn]) for build, turn in turns]
        tallies = run_batches(play_batch, [batch for *_, batch in work], executor, workers)
        return [Sample(build, foe, tally.rate) for (build, foe, _), tally in zip(work, tallies, strict=True)]

    def near_the_budget(build: Build) -> Build:
        allowed = rules.arena.point_buy.wounds
        wounds = spend_on_wounds(build, rough).wounds * exp(rng.uniform(-_WOUND_SPREAD, _WOUND_SPREAD))
        return replace(build, wounds=max(allowed[0], min(round(wounds), allowed[-1])))

    samples = fight(next(drawn) for _ in range(round(builds * _PILOT_SHARE)))
    rough = priced_by(samples, rules)
    samples += fight(near_the_budget(next(drawn)) for _ in range(builds - len(samples)))
    return priced_by(samples, rules)


def priced_by(samples: Sequence[Sample], rules: Rules) -> Rules:
    """Return the rules with the prices that best explain `samples`."""
    prices = replace(rules.arena.point_buy, wound_prices=_wound_prices(samples, rules))
    worth = _regress(samples, rules, lambda wounds: [wounds_price(wounds, prices)])
    point = worth["wounds", 0]
    if point <= 0:
        raise WitlessError("More Wounds won no more duels, so nothing can be priced. Fit on more builds.")
    return rules.changed(
        {"arena.point_buy": _in_points(worth, point, rules) | {"wound_prices": prices.wound_prices}}
    )


def _in_points(worth: dict[Term, float], point: float, rules: Rules) -> dict[str, Any]:
    """Return the price list, given what a point is worth. The cheapest entry of each table is free."""
    arena, sets = rules.arena, ability_sets(rules)

    def points(*term: int | str) -> int:
        return round(worth.get(term, 0.0) / point)

    def rising(by_bonus: Iterable[int]) -> list[int]:
        # Luck may rank two close bonuses the wrong way round, and a higher one must cost more.
        return list(accumulate(by_bonus, lambda lower, price: max(lower + 1, price)))

    fitted: dict[str, Any] = {name: rising(points(name, bonus) for bonus in BONUSES) for name in STAT_TARIFFS}
    fitted["extras"] = {}
    for key in sets:
        skill = rising(points("skill", bonus) + points("skill", bonus, key) for bonus in BONUSES)
        fitted["extras"][key] = {
            "skill": [price - usual for price, usual in zip(skill, fitted["skill"], strict=True)],
            "weapons": {weapon: points("weapons", weapon, key) for weapon in arena.weapons},
        }
    budget = -round(sum(points("foe", foe) for foe in arena.fighters) / len(arena.fighters))
    for table, names in zip(TABLES, (list(arena.armor), list(arena.weapons), sets), strict=True):
        cheapest = min(
            points(table, name) + min(0, *(points(table, name, key) for key in sets)) for name in names
        )
        fitted[table] = {name: points(table, name) - cheapest for name in names}
        budget -= cheapest
    return fitted | {"budget": max(0, budget)}


def _regress(
    samples: Sequence[Sample], rules: Rules, of_wounds: Callable[[int], list[int]]
) -> dict[Term, float]:
    """Estimate what each choice adds to the log-odds of a win. The lowest bonus in a stat adds nothing."""
    cases, penalty = [], {}
    for build, foe, rate in samples:
        terms: dict[Term, float] = {("wounds", n): amount for n, amount in enumerate(of_wounds(build.wounds))}
        for line in bill(build, rules):
            if line.choice != "wounds" and line.value != BONUSES[0]:
                terms[line.tariff, line.value] = 1
                if line.choice in ("skill", "weapon"):
                    extra: Term = line.tariff, line.value, build.abilities
                    terms[extra], penalty[extra] = 1, _EXTRAS_PENALTY
        cases.append((terms | {("foe", foe): 1}, rate))
    return logistic_fit(cases, penalty)


def _wound_prices(samples: Sequence[Sample], rules: Rules) -> tuple[int, ...]:
    """Whole prices, as nearly as can be in proportion to what a Wound is worth in each band."""
    prices = rules.arena.point_buy
    worth = _regress(samples, rules, lambda wounds: wounds_by_band(wounds, prices))
    slopes = [max(worth["wounds", band], 1e-6) for band in range(len(prices.bands))]

    def whole(exact: list[float]) -> tuple[int, ...]:
        return tuple(max(1, round(price)) for price in exact)

    def error(exact: list[float]) -> float:
        return fsum((rounded - price) ** 2 for rounded, price in zip(whole(exact), exact, strict=True))

    mean = fsum(slopes) / len(slopes)
    return whole(min(([gradient / mean * n / 10 for gradient in slopes] for n in _WOUND_TENTHS), key=error))
