"""Dungeon games a second between default bots, and how the cost of a round grows with the map.

Processor time is measured, with no log. The first game in a dungeon also fills its tables of routes and
sight, so it is timed apart from the rest. Larger generated dungeons hold more monsters and last more rounds.
"""

import sys
import time

from witless import load_rules
from witless.arena.dungeon import Dungeon, DungeonMatch, generate, play_delve

RULES = load_rules()
PARTY = "knight", "ranger", "rogue", "wizard"
SIDES = 13, 20, 35, 50
# A round may cost no more than in proportion to the map's area.
TARGET = 1.0


def timed(dungeon: str | Dungeon, size: int, games: int) -> tuple[float, float, float]:
    """The seconds of the first game and of a later one, and the rounds in a later one."""
    match = DungeonMatch(RULES, PARTY[:size], dungeon)
    start = time.process_time()
    play_delve(match, 0, events=False)
    warm = time.process_time()
    rounds = sum(play_delve(match, seed, events=False).round for seed in range(1, games + 1))
    return warm - start, (time.process_time() - warm) / games, rounds / games


def main() -> int:
    for key in RULES.arena.dungeon.dungeons:
        rates = ", ".join(f"{size}: {1 / timed(key, size, 100)[1]:.0f}" for size in range(1, len(PARTY) + 1))
        print(f"{key}, games a second by party size: {rates}", flush=True)
    costs = []
    for side in SIDES:
        dungeon = generate(RULES, 1, side, side)
        first, later, rounds = timed(dungeon, len(PARTY), 20)
        costs.append(later / rounds)
        monsters = sum(mark.isupper() for row in dungeon.rows for mark in row)
        print(
            f"{side} by {side}, {monsters} monsters, {rounds:.0f} rounds: "
            f"the first game {first:.2f} s, a later one {later:.3f} s; "
            f"a round {1000 * costs[-1]:.1f} ms, {costs[-1] / costs[0]:.1f} times the smallest's",
            flush=True,
        )
    growth = costs[-1] / costs[0] / (SIDES[-1] / SIDES[0]) ** 2
    print(f"A round's cost grows {growth:.2f} times as much as the area. The target is at most {TARGET}.")
    return 0 if growth <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
