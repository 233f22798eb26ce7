"""Heuristic duels a second, from a cold start, beside the release's, or another checkout's.

Each lap is a new process that plays every pairing, so the time that the bots take to fill their tables is
counted. Processor time is what is measured. A machine's speed can swing within seconds, so the two checkouts
take turns after every small batch. Both play the first release's fighters. A third process adds ten invented
rules to those. A fourth plays today's fighters, which have no target, since their duels differ in length.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.books import RELEASE, ROOT, export_release
from witless.arena.first_release import first_release_rules
from witless.rules import parse_rules, rules_toml

TEN_RULES = ROOT / "tests/arena/invented/rules.toml"
TARGET, TARGET_WITH_RULES = 0.95, 0.5
DUELS, AT_A_TIME, LAPS = 1000, 100, 3
LAP = f"""
import sys, time
from itertools import combinations
from witless import load_rules
from witless.arena.balance import Batch, play_batch

rules = load_rules(*sys.argv[1:])
for a, b in combinations(rules.arena.fighters, 2):
    for first in range(0, {DUELS}, {AT_A_TIME}):
        start = time.process_time()
        tally = play_batch(Batch(rules, a, b, 0, first, first + {AT_A_TIME}))
        print(time.process_time() - start, tally.turns, flush=True)
        input()
"""


class Speed(NamedTuple):
    """How many of each are played in a second."""

    duels: float
    turns: float


def batches(checkout: Path, *rules: Path) -> Iterator[list[float]]:
    """Yield the seconds and turns of each batch in a new process, which waits until the next is asked for."""
    environment, pipe = os.environ | {"PYTHONPATH": str(checkout)}, subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", LAP, *rules], cwd=checkout, env=environment, stdin=pipe, stdout=pipe, text=True
    ) as lap:
        assert lap.stdin and lap.stdout
        for line in lap.stdout:
            yield [*map(float, line.split())]
            print(file=lap.stdin, flush=True)
    if lap.returncode:
        raise SystemExit(f"The duels failed in {checkout}.")


def speeds(other: Path, folder: Path) -> list[Speed]:
    """Measure the other checkout, and this one with the same fighters, with ten more rules, and as it is."""
    released, invented = folder / "released.toml", folder / "invented.toml"
    released.write_text(rules_toml(first_release_rules()), "utf-8")
    invented.write_text(rules_toml(parse_rules(TEN_RULES.read_text("utf-8"), first_release_rules())), "utf-8")
    # Only a checkout with a copy of the first release's data can have other fighters of its own.
    theirs = [released] * (other / "witless/arena/first-release.toml").exists()
    runs = batches(other, *theirs), batches(ROOT, released), batches(ROOT, invented), batches(ROOT)
    found = []
    for run in zip(*zip(*runs, strict=True), strict=True):
        seconds, turns = map(sum, zip(*run, strict=True))
        found.append(Speed(AT_A_TIME * len(run) / seconds, turns / seconds))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help=f"compare with this, not {RELEASE}")
    beside = parser.parse_args().beside
    with TemporaryDirectory() as folder:
        other = beside.resolve() if beside else export_release(Path(folder), "witless")
        laps = [speeds(other, Path(folder)) for _ in range(LAPS)]
    by_duel, by_turn = (median(lap[3][unit] / lap[0][unit] for lap in laps) for unit in (0, 1))
    print(
        f"Today's fighters: {median(lap[3].duels for lap in laps):,.0f} duels a second, {DUELS:,} of each "
        f"pairing. That is {by_duel:.2f} of the duels of {beside or RELEASE}, and {by_turn:.2f} of its turns."
    )
    met = True
    for words, target, ratios in (
        ("The first release's fighters", TARGET, [lap[1].duels / lap[0].duels for lap in laps]),
        ("With ten invented rules", TARGET_WITH_RULES, [lap[2].duels / lap[0].duels for lap in laps]),
    ):
        ratio, spread = median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{words}: {ratio:.2f} ({spread}) of the speed of {beside or RELEASE}. The target is {target}.")
        met &= ratio >= target
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
