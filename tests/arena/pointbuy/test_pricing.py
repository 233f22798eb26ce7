from dataclasses import replace
from itertools import cycle, islice
from math import exp, log
from random import Random

import pytest

from tests.arena.helpers import RULES, only
from witless import WitlessError, load_rules
from witless.arena.balance.batches import tally_all
from witless.arena.balance.regression import logistic_fit
from witless.arena.balance.tally import Tally
from witless.arena.pointbuy.builds import any_builds, gauntlet, random_build
from witless.arena.pointbuy.pricing import Sample, better_pairs, fit_prices, priced_by

BOOK = load_rules()
HOUSE = only("knight", "rogue", "wizard").changed(
    {
        "arena.weapons.flail": {"name": "Flail", "kind": "melee", "damage": 20},
        "arena.fighters.monk": replace(RULES.arena.fighters["rogue"], name="Monk", pair="mend"),
    }
)


def chance(log_odds):
    return 1 / (1 + exp(-log_odds))


def test_the_regression_recovers_the_weights_behind_its_cases():
    cases = [({"one": 1, "x": x}, chance(0.5 * x - 1)) for x in range(-3, 8)] * 50
    assert logistic_fit(cases) == pytest.approx({"one": -1, "x": 0.5}, abs=0.01)


def strength(build):
    """A made-up game, in which the truth is known."""
    gear = 0.6 * (build.weapon == "flail") + 0.3 * (build.abilities == "monk")
    gear -= 0.1 * (build.armor == "plate")
    return 3 * log(build.wounds / 70) + 0.7 * (build.skill - 2) - 0.01 * build.will + gear


def test_builds_at_fitted_prices_are_even_whatever_house_rules_added():
    drawn = islice(any_builds(HOUSE, Random(1), priced=False), 500)
    foes = cycle(HOUSE.arena.fighters)
    fitted = priced_by([Sample(build, next(foes), chance(strength(build))) for build in drawn], HOUSE)
    prices = fitted.arena.point_buy
    flail = prices.weapons["flail"] - prices.weapons["mace"]
    assert flail > 5
    assert flail == pytest.approx(2 * (prices.ability_sets["monk"] - prices.ability_sets["rogue"]), abs=3)
    assert (prices.budget, prices.armor["plate"] >= prices.armor["robes"]) == (100, True)
    assert prices.will == (0, 1, 2), "a higher bonus always costs more"
    assert sorted(prices.five_wounds, reverse=True) == list(prices.five_wounds)
    rng = Random(2)
    assert all(0.42 < chance(strength(random_build(fitted, rng))) < 0.58 for _ in range(40))


def test_nothing_is_priced_when_wounds_are_worthless():
    drawn = islice(any_builds(BOOK, Random(1)), 200)
    with pytest.raises(WitlessError, match="More Wounds won no more duels"):
        priced_by([Sample(build, "knight", chance(-build.wounds / 100)) for build in drawn], BOOK)


def test_a_fit_on_real_duels_finds_that_a_huge_weapon_is_dear(monkeypatch):
    # The plain bot needs no time to learn each new match.
    def quickly(*arguments):
        return [(foe, replace(batch, bots=("plain", "plain"))) for foe, batch in gauntlet(*arguments)]

    monkeypatch.setattr("witless.arena.pointbuy.pricing.gauntlet", quickly)
    prices = fit_prices(HOUSE, builds=300, duels=2, workers=1).arena.point_buy
    assert max(prices.weapons, key=prices.weapons.get) == "flail"
    assert "monk" in prices.ability_sets


def test_the_books_prices_still_buy_an_even_match():
    """When a retune fails this, run benchmarks.fit_prices."""
    rng = Random(1)
    trials = [
        each for _ in range(8) for each in gauntlet(random_build(BOOK, rng), BOOK, 8, rng.getrandbits(9))
    ]
    assert 0.4 < sum(tally_all(trials, workers=1).values(), Tally()).rate < 0.6


def test_the_book_has_one_list_for_a_pencil_on_which_better_never_costs_less():
    prices, pairs = BOOK.arena.point_buy, list(better_pairs(BOOK))
    assert (prices.budget <= 100, dict(prices.extras), prices.spell_will, prices.lot) == (True, {}, None, 5)
    assert ("armor", "plate", "leather") in pairs and ("weapons", "flail", "greataxe") in better_pairs(HOUSE)
    assert [(a, b) for table, a, b in pairs if getattr(prices, table)[a] < getattr(prices, table)[b]] == []
