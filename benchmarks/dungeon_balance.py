"""Whether the ready dungeons are fair, and whether the choices in them matter. Bots play every game.

For each dungeon and party size there are three sets of games, each on seeds of its own:

equal   Every seat has the same fighter, and the six take equal shares of the games.
mixed   Every party of different fighters takes an equal share. Seats need no rotating, since
        initiative alone settles the entrances and the order of play.
simple  With equal fighters, one looter, hunter or leaver plays among default bots.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from witless import load_rules
from witless.arena.dungeon import DungeonMatch, Tally, delve_games
from witless.jobs import finish, run_batches

RULES = load_rules()
FIGHTERS = tuple(RULES.arena.fighters)
# No number was tuned on seeds this high.
FIRST_SEED = 10**9
SEAT_GAP, ENTRANCE_GAP, FIGHTER_GAP = 5, 10, 8
ROUNDS, ALONE, SOMETIMES = (10, 30), (35, 65), 5


class Batch(NamedTuple):
    dungeon: str
    party: tuple[str, ...]
    bots: list[str]
    seed: int
    games: int


def play(batch: Batch) -> Tally:
    match = DungeonMatch(RULES, batch.party, batch.dungeon)
    return finish(delve_games(match, batch.games, batch.seed, batch.bots))


def measure(
    dungeon: str, parties: list[tuple[str, ...]], first: str, games: int, workers: int | None
) -> tuple[Tally, dict[str, float]]:
    """The games' tally, and the percentage of its seats that each fighter won."""
    size, each = len(parties[0]), -(-games // len(parties))
    kinds = len(set(parties[0])) > 1, first != "default"
    seed = FIRST_SEED + 10**6 * (4 * size + 2 * kinds[0] + kinds[1])
    bots = [first] + ["default"] * (size - 1)
    batches = [
        Batch(dungeon, party, bots, seed + number * each, each) for number, party in enumerate(parties)
    ]
    whole, wins, seats = Tally.empty(size), Counter[str](), Counter[str]()
    for party, tally in zip(parties, run_batches(play, batches, workers=workers), strict=True):
        whole.add(tally)
        for fighter, won in zip(party, tally.wins_by_seat, strict=True):
            wins[fighter] += won
            seats[fighter] += tally.games
    return whole, {fighter: 100 * wins[fighter] / seats[fighter] for fighter in FIGHTERS}


def shares(wins: list[int], tally: Tally) -> list[float]:
    return [round(100 * won / tally.games, 1) for won in wins]


def results(dungeon: str, size: int, options: argparse.Namespace) -> Iterator[tuple[str, bool]]:
    """Each measure in words, and whether it meets its target."""
    fair, equal = 100 / size, [(fighter,) * size for fighter in FIGHTERS]
    games = options.alone if size == 1 else options.games
    tally, by_fighter = measure(dungeon, equal, "default", games, options.workers)
    seats = shares(tally.wins_by_seat, tally)
    yield f"median rounds {tally.median_rounds:g}", ROUNDS[0] <= tally.median_rounds <= ROUNDS[1]
    if size == 1:
        each = ", ".join(f"{fighter} {won:.1f}" for fighter, won in by_fighter.items())
        met = all(ALONE[0] <= won <= ALONE[1] for won in by_fighter.values())
        yield f"alone, wins {seats[0]}% ({each})", met
        return
    entrances = shares(tally.wins_by_order, tally)
    yield f"equal, by seat {seats}", all(abs(won - fair) <= SEAT_GAP for won in seats)
    yield f"equal, by entrance {entrances}", all(abs(won - fair) <= ENTRANCE_GAP for won in entrances)
    yield f"equal, fights in {tally.fought / tally.games:.0%} of games", tally.fought > tally.games / 2

    tally, by_fighter = measure(
        dungeon, list(combinations(FIGHTERS, size)), "default", options.mixed, options.workers
    )
    each = ", ".join(f"{fighter} {won:.1f}" for fighter, won in by_fighter.items())
    yield f"mixed, by fighter: {each}", all(abs(won - fair) <= FIGHTER_GAP for won in by_fighter.values())
    yield (
        f"mixed, median rounds {tally.median_rounds:g}; fights in {tally.fought / tally.games:.0%}; "
        f"{tally.knockouts / tally.games:.1f} knock-outs a game; "
        f"{tally.caught_inside / tally.games / size:.0%} caught inside; "
        f"no winner in {tally.no_winner / tally.games:.1%}",
        ROUNDS[0] <= tally.median_rounds <= ROUNDS[1] and tally.fought > tally.games / 2,
    )

    for bot in ("looter", "hunter", "leaver") if options.simple else ():
        tally, _ = measure(dungeon, equal, bot, options.simple, options.workers)
        its, *others = shares(tally.wins_by_seat, tally)
        default = sum(others) / len(others)
        yield (
            f"{bot} wins {its}%, a default bot {default:.1f}%",
            its < default and (bot == "leaver" or its >= SOMETIMES),
        )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=2000, help="games of equal fighters")
    parser.add_argument("--alone", type=int, default=9000, help="games of one adventurer")
    parser.add_argument("--mixed", type=int, default=6000, help="games of mixed parties")
    parser.add_argument("--simple", type=int, default=1200, help="games of each simple bot")
    parser.add_argument("--dungeons", nargs="+", default=list(RULES.arena.dungeon.dungeons))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1, 2, 3, 4])
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    missed = 0
    for dungeon in options.dungeons:
        for size in options.sizes:
            for words, met in results(dungeon, size, options):
                print(f"{dungeon}, {size}: {words}{'' if met else '  MISSED'}", flush=True)
                missed += not met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
