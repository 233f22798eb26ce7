"""`witless tune` evens out the necromancer, and nine of ten random fighters, each within five minutes.

A random fighter has any stats, Move and armor, a melee weapon and another, and each ability from any of the
six, so all of its gear is shared. Draws that already win 40 to 60% overall are passed over, and no others.
The benchmark then plays each result itself, on a seed that the search never sees. On a busy machine, a
search is also in time if all of its CPU time, which one idle core would need, is within the five minutes.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from witless import Rules, load_rules
from witless.arena.balance import Tally, balance, tune
from witless.arena.balance.tuning_words import change_text
from witless.arena.combos import COMBOS
from witless.rules.pointbuy import BONUSES

FAIR, LOPSIDED = (0.43, 0.57), 0.10
RANDOM_FIGHTERS, MOST_MISSES, MOST_SECONDS = 10, 1, 300
CHECK_DUELS, CHECK_SEED = 4000, 31_337

RULES = load_rules()
SIX = list(RULES.arena.fighters)


def random_fighter(rng: Random) -> dict[str, object]:
    six, weapons = list(RULES.arena.fighters.values()), RULES.arena.weapons
    carried = sorted({weapon for fighter in six for weapon in fighter.weapons})
    return {
        "name": "Stranger",
        **{stat: rng.choice(BONUSES) for stat in ("physique", "skill", "agility", "will")},
        "move": rng.randint(4, 7),
        "wounds": rng.randint(40, 100),
        "armor": rng.choice(sorted({fighter.armor for fighter in six})),
        "weapons": [
            rng.choice([weapon for weapon in carried if (weapons[weapon].kind == "melee") == melee])
            for melee in (True, False)
        ],
        "constant": rng.choice(six).constant,
        **{combo.replace("-", "_"): rng.choice(six).abilities[combo] for combo in COMBOS},
    }


def record(rules: Rules, fighter: str, duels: int, seed: int, workers: int | None) -> list[Tally]:
    return list(balance(rules, duels, seed, pairs=[(fighter, foe) for foe in SIX], workers=workers).values())


def cases(seed: int) -> Iterator[tuple[str, Rules]]:
    yield "necromancer", load_rules(Path(__file__).with_name("necromancer.toml"))
    rng = Random(f"fighters {seed}")
    while True:
        rules = RULES.changed({"arena.fighters.stranger": random_fighter(rng)})
        if abs(sum(record(rules, "stranger", 50, 0, 1), Tally()).rate - 0.5) > LOPSIDED:
            yield "stranger", rules


def span(tallies: list[Tally]) -> str:
    rates = [tally.rate for tally in tallies]
    return f"{min(rates):.1%} to {max(rates):.1%}"


def cpu_seconds() -> float:
    """Of this process, and of the workers that have ended."""
    return sum(os.times()[:4])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the random fighters, and of the searches")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--only", type=int, nargs="+", help="these fighters, where the necromancer is 0")
    given = parser.parse_args()
    met = {}
    for number, (fighter, rules) in enumerate(islice(cases(given.seed), 1 + RANDOM_FIGHTERS)):
        if given.only and number not in given.only:
            continue
        wall, cpu = time.perf_counter(), cpu_seconds()
        result = tune(rules, fighter, given.seed, workers=given.workers)
        wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
        checked = record(result.rules, fighter, CHECK_DUELS, CHECK_SEED, given.workers)
        fair = all(FAIR[0] <= tally.rate <= FAIR[1] for tally in checked)
        met[number] = fair and min(wall, cpu) <= MOST_SECONDS
        print(
            f"{number:2} {fighter:12} from {span([*result.before.values()])}, to {span(checked)}; "
            f"{wall:.0f} s, {cpu:.0f} s of CPU; {'met' if met[number] else 'MISSED'}"
            f"{'; the search gave up' * bool(result.uneven)}"
        )
        print(f"   {len(result.changes)} changes: {', '.join(map(change_text, result.changes))}", flush=True)
    print(f"Met by {sum(met.values())} of {len(met)}.")
    return 0 if met.get(0, True) and [*met.values()].count(False) <= MOST_MISSES else 1


if __name__ == "__main__":
    sys.exit(main())
