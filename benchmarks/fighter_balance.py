"""Every pairing of the six fighters: the heuristic bot on each map, and the card counter on the default."""

import argparse
import sys
from itertools import combinations

from witless import load_rules
from witless.arena.balance.batches import balance
from witless.arena.balance.styles import Style, styles
from witless.arena.balance.tally import ability_use

RULES = load_rules()

# No number in the fighters, the maps or the bots was fitted on this seed.
SEED = 90_211
DUELS = 4000
DEFAULT_MAP = RULES.arena.default_map
# How far from even a pairing may be, by bot and map.
LEEWAY = {("heuristic", map_id): 0.08 for map_id in RULES.arena.maps} | {
    ("heuristic", DEFAULT_MAP): 0.05,
    ("counter", DEFAULT_MAP): 0.06,
}
MOST_DRAWS, ROUNDS, LEAST_USE = 0.01, (8, 20), 0.05
# Any two fighters must differ in at least this share of their actions.
LEAST_DIFFERENCE, STYLE_DUELS = 0.15, 200


def reported(words: str, met: bool) -> bool:
    print(f"  {words}{'' if met else '  MISSED'}", flush=True)
    return met


def is_even(bot: str, map_id: str, workers: int | None) -> bool:
    tallies = balance(RULES, DUELS, SEED, bots=(bot, bot), map_id=map_id, workers=workers)
    print(f"The {bot} bot on {RULES.arena.maps[map_id].name}, {DUELS:,} duels a pairing:")
    for (a, b), tally in tallies.items():
        low, high = tally.interval
        print(f"  {a:10}{b:10}{tally.rate:.1%} ({low:.1%} to {high:.1%})  {tally.median_rounds:g} rounds")
    rates = [tally.rate for tally in tallies.values()]
    medians = [tally.median_rounds for tally in tallies.values()]
    draws = max(tally.draws for tally in tallies.values()) / DUELS
    use, fighter, combo = min(
        (share, fighter, combo)
        for fighter, shares in ability_use(tallies).items()
        for combo, share in shares.items()
    )
    leeway, usual = LEEWAY[bot, map_id], (bot, map_id) == ("heuristic", DEFAULT_MAP)
    checks = {
        f"pairings {min(rates):.1%} to {max(rates):.1%} (target 50% ± {leeway:.0%})": all(
            round(abs(rate - 0.5), 9) <= leeway for rate in rates
        ),
        f"{min(medians):g} to {max(medians):g} rounds": ROUNDS[0]
        <= min(medians)
        <= max(medians)
        <= ROUNDS[1],
        f"draws at most {draws:.2%}": draws < MOST_DRAWS,
        f"rarest ability {use:.1%} ({fighter}, {combo})": use >= LEAST_USE or not usual,
    }
    missed = [words for words, met in checks.items() if not reported(words, met)]
    return not missed


def difference(one: Style, other: Style) -> float:
    """Return the share of one fighter's actions that would have to change for it to play like the other."""
    return sum(abs(one.get(kind, 0) - other.get(kind, 0)) for kind in one | other) / 2


def play_differently() -> bool:
    found = styles(RULES, STYLE_DUELS, SEED)
    gaps = sorted((difference(found[a], found[b]), a, b) for a, b in combinations(found, 2))
    print(f"Actions that differ, in {STYLE_DUELS} duels a pairing (target {LEAST_DIFFERENCE:.0%}):")
    missed = [gap for gap, a, b in gaps if not reported(f"{a:10}{b:10}{gap:.1%}", gap >= LEAST_DIFFERENCE)]
    return not missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", action="append", choices=["heuristic", "counter"], help="only this bot")
    parser.add_argument("--map", action="append", choices=list(RULES.arena.maps), help="only this map")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    met = [
        is_even(bot, map_id, options.workers)
        for bot, map_id in LEEWAY
        if bot in (options.bot or [bot]) and map_id in (options.map or [map_id])
    ]
    return 0 if all([*met, play_differently()]) else 1


if __name__ == "__main__":
    sys.exit(main())
