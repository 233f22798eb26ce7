"""The time and memory that `witless playtests` takes for 100 games and for 1,000. Bots played them all."""

import sys
import tempfile
import time
import tracemalloc
from itertools import cycle, permutations
from pathlib import Path

from tests.playtests import duel, note, playtest
from witless import load_rules
from witless.cli.playtests import read_folder
from witless.jobs import finish
from witless.playtests.summary import summarize

SIZES = 100, 1_000
# Reading is all that grows, so it has a target of its own, with room for the noise of a shared machine.
MOST_FOR_READING = 13


def fill(folder: Path, games: int) -> None:
    """Write a file for each reader of ten games, who also sends one of them as a replay."""
    pairings = cycle(permutations(load_rules().arena.fighters, 2))
    for reader in range(games // 10):
        rules = load_rules().changed({"arena.hand_size": 6}) if reader % 5 == 0 else None
        duels = [duel(10 * reader + n, fighters=next(pairings), rules=rules) for n in range(10)]
        notes = [note(f"Note {n}", paragraph=str(n)) for n in range(5)]
        (folder / f"{reader}.json").write_bytes(playtest(str(reader), duels, notes=notes))
        (folder / f"{reader}-replay.json").write_text(duels[0].to_text(), encoding="utf-8")


def measure(games: int) -> tuple[float, float, int]:
    """Return the CPU seconds of reading and of the whole job, and the peak bytes of the whole job."""
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch), games)
        began = time.process_time()
        inbox = read_folder(Path(scratch))
        reading = time.process_time() - began
        assert finish(summarize(inbox)).games == games
        whole = time.process_time() - began
        tracemalloc.start()
        finish(summarize(read_folder(Path(scratch))))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return reading, whole, peak


def main() -> int:
    few, many = figures = [measure(games) for games in SIZES]
    for games, (reading, whole, peak) in zip(SIZES, figures, strict=True):
        print(f"{games:,} games: {whole:.1f} s of CPU, of which reading {reading:.2f} s; {peak / 1e6:.1f} MB")
    reading, whole, memory = (large / small for small, large in zip(few, many, strict=True))
    print(f"Ten times the games: {whole:.1f} times the time and {memory:.1f} times the memory (targets: 10)")
    print(f"Reading alone: {reading:.1f} times the time (target: {MOST_FOR_READING})")
    return int(max(whole, memory) > 10 or reading > MOST_FOR_READING)


if __name__ == "__main__":
    sys.exit(main())
