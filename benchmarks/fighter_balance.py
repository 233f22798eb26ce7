"""Every pairing of the six fighters, played by the heuristic bot and by the card counter."""

import argparse
import sys

from witless import load_rules
from witless.arena.balance.batches import balance
from witless.arena.balance.tally import ability_use

# No number in the fighters or the bots was fitted on this seed.
SEED = 90_210
DUELS = 4000
# How far from even a pairing may be, for each bot.
LEEWAY = {"heuristic": 0.05, "counter": 0.10}
MOST_DRAWS, ROUNDS, LEAST_USE = 0.01, (8, 20), 0.01

RULES = load_rules()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", action="append", choices=list(LEEWAY), help="only this bot")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    met = True
    for bot in options.bot or LEEWAY:
        tallies = balance(RULES, DUELS, SEED, bots=(bot, bot), workers=options.workers)
        print(f"The {bot} bot, {DUELS:,} duels a pairing:")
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
        print(f"  pairings {min(rates):.1%} to {max(rates):.1%}, {min(medians):g} to {max(medians):g} rounds")
        print(f"  draws at most {draws:.2%}, rarest ability {use:.1%} ({fighter}, {combo})", flush=True)
        met &= all(abs(rate - 0.5) <= LEEWAY[bot] for rate in rates)
        if bot == "heuristic":
            met &= draws < MOST_DRAWS and use >= LEAST_USE
            met &= ROUNDS[0] <= min(medians) and max(medians) <= ROUNDS[1]
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
