"""Fits the point-buy prices to duels, so that a point buys as much of a win wherever it is spent.

Random builds fight the fighters, and a logistic regression shares the results out among the choices.
No step reads the prices in force.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, cycle, islice, permutations
from math import exp, fsum
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, Unpack

from witless.arena.balance.batches import MAX_DUELS, play_batch
from witless.arena.balance.regression import logistic_fit
from witless.arena.pointbuy.builds import (
    STATS,
    Build,
    ability_sets,
    any_builds,
    bill,
    cost,
    gauntlet,
    lots_by_band,
    spend_on_wounds,
    wounds_price,
)
from witless.arena.schema import Weapon
from witless.errors import WitlessError, check_range
from witless.jobs import Pool, run_batches
from witless.rules import Rules
from witless.rules.pointbuy import BONUSES
from witless.rules.schema import Table

BUILDS, DUELS = 5_000, 30
BUDGET = 100
TABLES = ("armor", "weapons", "ability_sets")

# The first builds are drawn blind, to find roughly where the budget lies. The rest are drawn near it,
# with Wounds off by up to this factor's logarithm, so that the worth of a Wound can be told apart.
_PILOT_SHARE, _WOUND_SPREAD = 0.15, 0.25
# The most attempts at drawing a build that can spend about the whole budget.
_REDRAWS = 10
# The scales that are tried: what the budget would come to, before it is rounded up to `BUDGET`.
_SCALES, _COARSE_SCALES = range(80, BUDGET + 1), (60, 40, 20)
# Pooling prices that are out of order takes a few passes to settle.
_POOLING_PASSES = 200

Term = tuple[int | str, ...]


class Sample(NamedTuple):
    """The share of some duels that a build won against one fighter."""

    build: Build
    foe: str
    rate: float


def fit_prices(
    rules: Rules, *, builds: int = BUILDS, duels: int = DUELS, seed: int = 0, **pool: Unpack[Pool]
) -> Rules:
    """Return the rules with a new budget, and a new price for every choice, house rules' included."""
    check_range("The number of builds", builds, 300, MAX_DUELS)
    rules = _with_one_list(rules)
    drawn = any_builds(rules, rng := Random(f"prices {seed}"), priced=False)

    def fight(entrants: Iterable[Build]) -> list[Sample]:
        turns = zip(entrants, cycle(range(len(rules.arena.fighters))))
        work = [(build, *gauntlet(build, rules, duels, rng.getrandbits(60))[turn]) for build, turn in turns]
        tallies = run_batches(play_batch, [batch for *_, batch in work], **pool)
        return [Sample(build, foe, tally.rate) for (build, foe, _), tally in zip(work, tallies, strict=True)]

    def near_the_budget() -> Build:
        prices = rough.arena.point_buy
        allowed = prices.wounds[:: prices.lot]
        # A build that is still cheap with the most Wounds would bend the prices of those that players make.
        for each in islice(drawn, _REDRAWS):
            build = spend_on_wounds(each, rough)
            if abs(cost(build, rough) - prices.budget) <= max(prices.lot_prices):
                break
        wounds = build.wounds * exp(rng.uniform(-_WOUND_SPREAD, _WOUND_SPREAD))
        return replace(build, wounds=min(allowed, key=lambda each: abs(each - wounds)))

    samples = fight(next(drawn) for _ in range(round(builds * _PILOT_SHARE)))
    rough = priced_by(samples, rules)
    samples += fight(near_the_budget() for _ in range(builds - len(samples)))
    return priced_by(samples, rules)


def _with_one_list(rules: Rules) -> Rules:
    """Drop any prices that depend on another choice, and sell Wounds in fives."""
    old = rules.arena.point_buy
    fives = (1,) * len(old.wound_bands)
    prices = replace(
        old, extras=Table(), spell_physique=None, spell_will=None, wound_prices=(), five_wounds=fives
    )
    return rules.with_game("arena", replace(rules.arena, point_buy=prices))


def priced_by(samples: Sequence[Sample], rules: Rules) -> Rules:
    """Return the rules with the one price list that best explains `samples`, on a budget of 100."""
    rules = _with_one_list(rules)
    prices = rules.arena.point_buy
    by_band = _regress(samples, rules, lambda wounds: lots_by_band(wounds, prices))
    slopes = [max(by_band["wounds", n], 1e-6) for n in range(len(prices.bands))]
    spent = max(_even_spend(by_band, rules), fsum(slopes))

    def whole(scale: int) -> tuple[int, ...]:
        return tuple(max(1, round(slope * scale / spent)) for slope in slopes)

    def rounding_error(scale: int) -> float:
        return fsum(
            (price - slope * scale / spent) ** 2 for price, slope in zip(whole(scale), slopes, strict=True)
        )

    for fives in dict.fromkeys(map(whole, [*sorted(_SCALES, key=rounding_error), *_COARSE_SCALES])):
        sold = replace(prices, five_wounds=fives)
        worth = _regress(samples, rules, lambda wounds: [wounds_price(wounds, sold)])  # noqa: B023
        if worth["wounds", 0] <= 0:
            raise WitlessError("More Wounds won no more duels, so nothing can be priced. Fit on more builds.")
        fitted = _in_points(worth, rules) | {"five_wounds": fives}
        if fitted["budget"] == BUDGET:
            break
    return rules.changed({"arena.point_buy": fitted})


def _values(worth: dict[Term, float], rules: Rules) -> dict[str, dict[str, float]]:
    """Return what each armor, weapon and set of abilities adds, with no better one adding less."""
    arena = rules.arena
    ids = [list(arena.armor), list(arena.weapons), list(ability_sets(rules))]
    names = zip(TABLES, ids, strict=True)
    values = {table: {name: worth.get((table, name), 0.0) for name in keys} for table, keys in names}
    ordered = [(values[table], better, worse) for table, better, worse in better_pairs(rules)]
    for its, better, worse in ordered * _POOLING_PASSES:
        if its[better] < its[worse]:
            its[better] = its[worse] = (its[better] + its[worse]) / 2
    return values


def _even_spend(worth: dict[Term, float], rules: Rules) -> float:
    """Return the log-odds that the cheapest build must add, to be even with the average fighter."""
    foes = fmean(worth.get(("foe", foe), 0.0) for foe in rules.arena.fighters)
    return -foes - sum(min(its.values()) for its in _values(worth, rules).values())


def _in_points(worth: dict[Term, float], rules: Rules) -> dict[str, Any]:
    """Turn worths into whole prices. The budget is over `BUDGET` only if an even build costs more."""
    point = worth["wounds", 0]
    even = round(_even_spend(worth, rules) / point)
    fitted: dict[str, Any] = {"budget": max(BUDGET, even)}
    spare = fitted["budget"] - even
    for stat in STATS:
        # Luck may rank two close bonuses the wrong way round, and a higher one must cost more.
        by_bonus = (round(worth.get((stat, bonus), 0.0) / point) for bonus in BONUSES)
        fitted[stat] = list(accumulate(by_bonus, lambda lower, price: max(lower + 1, price)))
    for table, its in _values(worth, rules).items():
        # The cheapest of each kind is free, except that every set of abilities takes up the spare points.
        base = min(its.values()) - spare * point * (table == "ability_sets")
        fitted[table] = {name: round(round((value - base) / point, 6)) for name, value in its.items()}
    return fitted


def better_pairs(rules: Rules) -> Iterator[tuple[str, str, str]]:
    """Yield each table, with two entries of it of which the first may never cost less than the second.

    That is heavier armor, and a weapon of the same kind that is at least as good in every way.
    """
    for (a, one), (b, other) in permutations(rules.arena.armor.items(), 2):
        lighter = one.move_penalty <= other.move_penalty and one.agility_penalty <= other.agility_penalty
        if one.value > other.value or (one.value == other.value and lighter):
            yield "armor", a, b
    for (a, first), (b, second) in permutations(rules.arena.weapons.items(), 2):
        if _is_as_good(first, second):
            yield "weapons", a, b


def _is_as_good(one: Weapon, other: Weapon) -> bool:
    more = "damage", "accuracy", "pierce", "short_range", "reach", "keen"
    return (
        one.kind == other.kind
        and all(getattr(one, name) >= getattr(other, name) for name in more)
        and one.close_penalty <= other.close_penalty
        and (one.long_penalty <= other.long_penalty or one.short_range >= other.reach)
        and other.inflicts in (None, one.inflicts)
        and {*one.modifiers} >= {*other.modifiers}
        and {*one.triggers} >= {*other.triggers}
    )


def _regress(
    samples: Sequence[Sample], rules: Rules, of_wounds: Callable[[int], list[int]]
) -> dict[Term, float]:
    """Estimate what each choice adds to the log-odds of a win. The lowest bonus in a stat adds nothing."""
    cases = []
    for build, foe, rate in samples:
        terms: dict[Term, float] = {("wounds", n): amount for n, amount in enumerate(of_wounds(build.wounds))}
        for line in bill(build, rules):
            if line.choice != "wounds" and line.value != BONUSES[0]:
                terms[line.priced_in, line.value] = 1
        cases.append((terms | {("foe", foe): 1}, rate))
    return logistic_fit(cases)
