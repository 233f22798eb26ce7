"""Exact attack odds under invented dice rules, against icepool; and plain odds beside the release's.

Ours starts every run with empty caches. The release runs in a process of its own, and the two take turns,
since a machine's speed can swing within seconds.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import icepool

from benchmarks.encounter import peak_megabytes, roster, timed
from tests.books import RELEASE, ROOT, export_release
from witless import Rules, load_rules
from witless.minion import Attack, attack_odds
from witless.minion.distribution import Distribution
from witless.minion.fights import encounter_odds

ICEPOOL_TARGET, RELEASE_TARGET, LAPS = 1, 0.9, 7
EXPLODING = load_rules().changed({"minion.dice.all": {"explode": [10]}})
EVERYTHING = EXPLODING.changed({"minion.dice.all": {"reroll": [1], "cancel": [1]}})

PLAIN_LAP = """
from time import process_time
from timeit import repeat
from witless import load_rules
from witless.minion import Attack, attack_odds

rules = load_rules()
for dice, defense in (6, 5), (30, 30):
    shot = dict(dice=dice, defense=defense, weapon="heavy-ranged", armor="half-light")
    call = lambda: attack_odds(Attack(**shot), rules)
    print(min(repeat(call, timer=process_time, number=50, repeat=30)))
"""


def icepool_wounds(dice: int) -> Any:
    """Roll a rifle against light half armor, with tens that explode on every roll."""
    d10 = icepool.d10.explode([10], depth=3)
    # An exploded die is a total, so its tens digit counts its tens and its units digit is its last face.
    attack_die = d10.map(lambda n: icepool.Vector((n // 10 + (n % 10 >= 6), n // 10))).simplify()
    defense_die = d10.map(lambda n: n // 10 + (n % 10 >= 6)).simplify()
    damage_die = d10.map(lambda n: 2 * (n // 10) + (n % 10 >= 6)).simplify()
    pool = icepool.map(
        lambda mine, theirs: 8 + mine[1] if mine[0] > theirs else 0,
        dice @ attack_die,
        dice @ defense_die,
        star=False,
    )
    return pool @ damage_die


def witless_wounds(dice: int, rules: Rules = EXPLODING) -> Distribution:
    return attack_odds(
        Attack(dice=dice, defense=dice, weapon="heavy-ranged", armor="half-light"), rules
    ).wounds


def plain_seconds(checkout: Path) -> list[float]:
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    printed = subprocess.check_output([sys.executable, "-c", PLAIN_LAP], cwd=checkout, env=environment)
    return list(map(float, printed.split()))


def main() -> int:
    theirs, expected = timed(partial(icepool_wounds, 10), 3)
    ours, wounds = timed(partial(witless_wounds, 10), 10)
    equal = dict(wounds) == dict(zip(expected.outcomes(), expected.probabilities(), strict=True))
    print(f"10 exploding dice against 10: fractions {'equal' if equal else 'DIFFER'}")
    print(f"  icepool {theirs * 1e3:.0f} ms, witless {ours * 1e3:.1f} ms, {theirs / ours:.0f}x")
    larger: dict[str, Callable[[], object]] = {
        "30 exploding dice against 30": partial(witless_wounds, 30),
        "40 against 40, the limit, with ones rerolled and cancelling": partial(
            witless_wounds, 40, EVERYTHING
        ),
        "Five riflemen against a vigilante, exploding": partial(
            encounter_odds, roster(5, 1), EXPLODING, rounds=False
        ),
    }
    for label, call in larger.items():
        print(f"{label}: {timed(call, 2)[0]:.2f} s, {peak_megabytes(call):.1f} MB at the peak")

    with TemporaryDirectory() as folder:
        release = export_release(Path(folder), "witless")
        laps = [zip(plain_seconds(release), plain_seconds(ROOT), strict=True) for _ in range(LAPS)]
    speeds = [median(then / now for then, now in pools) for pools in zip(*laps, strict=True)]
    print(f"The book's own rules, as a share of the speed of {RELEASE}:")
    print(f"  6 dice against 5, {speeds[0]:.2f}; 30 against 30, {speeds[1]:.2f}")
    met = equal and theirs / ours >= ICEPOOL_TARGET and min(speeds) >= RELEASE_TARGET
    print(f"Targets of icepool's speed and {RELEASE_TARGET} of the release's: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
