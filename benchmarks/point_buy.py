"""Random builds that spend the whole budget win 35 to 65% against the fighters, in at least 9 cases of 10.

The budget must be at most 100, and nothing may cost less than something that it beats in every way.
"""

import argparse
import sys
from collections import Counter
from random import Random
from statistics import fmean, pstdev

from witless import load_rules
from witless.arena.balance.batches import tally_all
from witless.arena.balance.tally import Tally, margin_of_error
from witless.arena.pointbuy.builds import STATS, ability_sets, cost, gauntlet, random_build
from witless.arena.pointbuy.pricing import BUDGET, better_pairs
from witless.rules.pointbuy import BONUSES

FAIR = 0.35, 0.65
TARGET = 0.9


def fair_share(rates: list[float]) -> float:
    return fmean(FAIR[0] <= rate <= FAIR[1] for rate in rates)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--builds", type=int, default=200)
    parser.add_argument("--duels", type=int, default=100, help="for each build, against each fighter")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    rules = load_rules()
    arena, prices = rules.arena, rules.arena.point_buy

    # The fit draws its builds, and the seeds of their duels, from another stream.
    rng = Random(f"check {given.seed}")
    builds = [random_build(rules, rng) for _ in range(given.builds)]
    wounds = [build.wounds for build in builds]
    print(f"{len(builds)} builds, drawn evenly from all that cost exactly {prices.budget} points.")
    print(f"Wounds: {min(wounds)} to {max(wounds)}, of a possible {prices.wounds[0]} to {prices.wounds[-1]}")
    offers: dict[str, list[object]] = {stat: list(BONUSES) for stat in STATS}
    offers |= {"armor": list(arena.armor), "weapon": list(arena.weapons), "abilities": [*ability_sets(rules)]}
    whole = {cost(build, rules) for build in builds} == {prices.budget}
    for choice, values in offers.items():
        seen = Counter(getattr(build, choice) for build in builds)
        whole &= all(seen[value] for value in values)
        print(f"{choice.capitalize()}: {', '.join(f'{value} ×{seen[value]}' for value in values)}")

    trials = [
        ((number, foe), batch)
        for number, build in enumerate(builds)
        for foe, batch in gauntlet(build, rules, given.duels, rng.getrandbits(60))
    ]
    tallies = tally_all(trials, workers=given.workers)
    overall = [sum((tallies[n, foe] for foe in arena.fighters), Tally()) for n in range(len(builds))]
    rates = [tally.rate for tally in overall]
    print(
        f"\nAgainst all {len(arena.fighters)} fighters, in {overall[0].duels} duels a build "
        f"(±{margin_of_error(overall[0]):.1%}): mean {fmean(rates):.1%}, deviation {pstdev(rates):.1%}, "
        f"from {min(rates):.1%} to {max(rates):.1%}"
    )
    print(f"Builds that win {FAIR[0]:.0%} to {FAIR[1]:.0%}: {fair_share(rates):.1%} (target {TARGET:.0%})")
    print(f"Single match-ups that do, luck included: {fair_share([t.rate for t in tallies.values()]):.1%}")
    print(f"Draws: {sum(t.draws for t in overall) / sum(t.duels for t in overall):.1%}")
    if not whole:
        print("Some choice never came up, so this is no test of the full ranges. Draw more builds.")
    bargains = [
        f"{better} < {worse}"
        for table, better, worse in better_pairs(rules)
        if getattr(prices, table)[better] < getattr(prices, table)[worse]
    ]
    print(
        f"Budget: {prices.budget} (at most {BUDGET}). Better but cheaper: {', '.join(bargains) or 'nothing'}"
    )
    printable = prices.budget <= BUDGET and not bargains
    return 0 if whole and printable and fair_share(rates) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
