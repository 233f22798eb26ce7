"""Heuristic duels a second, from a cold start, beside the release's, or another checkout's.

Each lap is a new process that plays every pairing, so the time that the bots take to fill their tables is
counted. Processor time is what is measured. A machine's speed can swing within seconds, so the two checkouts
take turns after every small batch. A third process plays the same pairings with ten invented rules in force.
"""

import argparse
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
RELEASE = "c0be11c"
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
        play_batch(Batch(rules, a, b, 0, first, first + {AT_A_TIME}))
        print(time.process_time() - start, flush=True)
        input()
"""


def batch_times(checkout: Path, *rules: Path) -> Iterator[float]:
    """Yield the seconds of each batch in a new process, which waits until the next is asked for."""
    environment, pipe = os.environ | {"PYTHONPATH": str(checkout)}, subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", LAP, *rules], cwd=checkout, env=environment, stdin=pipe, stdout=pipe, text=True
    ) as lap:
        assert lap.stdin and lap.stdout
        for line in lap.stdout:
            yield float(line)
            print(file=lap.stdin, flush=True)
    if lap.returncode:
        raise SystemExit(f"The duels failed in {checkout}.")


def duels_a_second(other: Path) -> list[float]:
    """Measure this checkout, the other, and this one with ten invented rules."""
    turns = list(zip(batch_times(ROOT), batch_times(other), batch_times(ROOT, TEN_RULES), strict=True))
    return [AT_A_TIME * len(times) / sum(times) for times in zip(*turns, strict=True)]


def export_release(folder: Path) -> Path:
    """Write the release's rules package into `folder`, from this repository's history."""
    archive = subprocess.run(["git", "archive", RELEASE, "witless"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"This clone lacks commit {RELEASE}. Fetch it, or name a checkout with --beside.")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help=f"compare with this, not {RELEASE}")
    beside = parser.parse_args().beside
    with TemporaryDirectory() as folder:
        other = beside.resolve() if beside else export_release(Path(folder))
        laps = [duels_a_second(other) for _ in range(LAPS)]
    print(f"{median(lap[0] for lap in laps):,.0f} duels a second, over {DUELS:,} of each pairing")
    met = True
    for words, target, ratios in (
        ("The book's rules", TARGET, [ours / theirs for ours, theirs, _ in laps]),
        ("Ten invented rules", TARGET_WITH_RULES, [invented / theirs for _, theirs, invented in laps]),
    ):
        ratio, spread = median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{words}: {ratio:.2f} ({spread}) of the speed of {beside or RELEASE}. The target is {target}.")
        met &= ratio >= target
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
