"""Heuristic duels a second, from a cold start, beside another checkout of the project if one is named.

Each lap is a new process that plays every pairing as `witless balance` does, so the time that the bots
take to fill their tables is counted. The two checkouts take turns, and processor time is what is measured.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

TARGET = 0.75
DUELS, LAPS = 1000, 3
LAP = f"""
import time
from witless import load_rules
from witless.arena.balance import balance

start = time.process_time()
tallies = balance(load_rules(), {DUELS}, workers=1)
print(sum(tally.duels for tally in tallies.values()) / (time.process_time() - start))
"""


def duels_a_second(checkout: Path) -> float:
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return float(subprocess.check_output([sys.executable, "-c", LAP], cwd=checkout, env=environment))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another version, to compare with")
    other = parser.parse_args().beside
    checkouts = [Path(__file__).parent.parent, *([other.resolve()] if other else [])]
    laps = [[duels_a_second(checkout) for checkout in checkouts] for _ in range(LAPS)]
    print(f"{median(lap[0] for lap in laps):,.0f} duels a second, over {DUELS:,} of each pairing")
    if not other:
        return 0
    ratio = median(ours / theirs for ours, theirs in laps)
    print(
        f"{ratio:.2f} of the other checkout's {median(lap[1] for lap in laps):,.0f}. The target is {TARGET}."
    )
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
