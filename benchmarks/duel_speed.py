"""Heuristic duels a second, from a cold start, beside another checkout of the project if one is named.

Each lap is a new process that plays every pairing, so the time that the bots take to fill their tables is
counted. Processor time is what is measured. A machine's speed can swing within seconds, so the two checkouts
take turns after every small batch.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

TARGET = 0.75
DUELS, AT_A_TIME, LAPS = 1000, 100, 3
LAP = f"""
import time
from itertools import combinations
from witless import load_rules
from witless.arena.balance import Batch, play_batch

rules = load_rules()
for a, b in combinations(rules.arena.fighters, 2):
    for first in range(0, {DUELS}, {AT_A_TIME}):
        start = time.process_time()
        play_batch(Batch(rules, a, b, 0, first, first + {AT_A_TIME}))
        print(time.process_time() - start, flush=True)
        input()
"""


def batch_times(checkout: Path) -> Iterator[float]:
    """The seconds of each batch in a new process, which waits between them until the next is asked for."""
    environment, pipe = os.environ | {"PYTHONPATH": str(checkout)}, subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", LAP], cwd=checkout, env=environment, stdin=pipe, stdout=pipe, text=True
    ) as lap:
        assert lap.stdin and lap.stdout
        for line in lap.stdout:
            yield float(line)
            print(file=lap.stdin, flush=True)
    if lap.returncode:
        raise SystemExit(f"The duels failed in {checkout}.")


def duels_a_second(checkouts: list[Path]) -> list[float]:
    turns = list(zip(*map(batch_times, checkouts), strict=True))
    return [AT_A_TIME * len(times) / sum(times) for times in zip(*turns, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another version, to compare with")
    other = parser.parse_args().beside
    checkouts = [Path(__file__).parent.parent, *([other.resolve()] if other else [])]
    laps = [duels_a_second(checkouts) for _ in range(LAPS)]
    print(f"{median(lap[0] for lap in laps):,.0f} duels a second, over {DUELS:,} of each pairing")
    if not other:
        return 0
    ratios = [ours / theirs for ours, theirs in laps]
    ratio, spread = median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{ratio:.2f} ({spread}) of the other checkout's speed. The target is {TARGET}.")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
