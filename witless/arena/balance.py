"""Many duels between bots, counted.

Each duel's seed comes from its pairing and its number alone, so no result depends on how the duels
were shared out among batches, workers or browser frames.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from statistics import median
from typing import TYPE_CHECKING
from zlib import crc32

from witless.arena.bots import DEFAULT_BOT, make_bot
from witless.arena.combos import COMBOS
from witless.arena.duel import Duel
from witless.arena.match import Match
from witless.errors import check_range
from witless.rules import Rules
from witless.runs import run_batches
from witless.stats import wilson

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_DUELS = 1_000_000
MAX_SEED = 2**64 - 1

Pairing = tuple[str, str]


@dataclass(frozen=True)
class Tally:
    """What happened in some duels between side 0 (`a`) and side 1 (`b`). Tallies add with `+`.

    `lengths` counts duels by their rounds, and `abilities` those in which a side showed a combo.
    """

    a_wins: int = 0
    b_wins: int = 0
    draws: int = 0
    first_player_wins: int = 0
    turns: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    abilities: Counter[tuple[int, str]] = field(default_factory=Counter)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.a_wins + other.a_wins,
            self.b_wins + other.b_wins,
            self.draws + other.draws,
            self.first_player_wins + other.first_player_wins,
            self.turns + other.turns,
            self.lengths + other.lengths,
            self.abilities + other.abilities,
        )

    @property
    def duels(self) -> int:
        return self.a_wins + self.b_wins + self.draws

    @property
    def rate(self) -> float:
        """The share of the duels that `a` won, with a draw as half a win. One half if there are none."""
        return (self.a_wins + self.draws / 2) / self.duels if self.duels else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `rate`."""
        return wilson(self.a_wins + self.draws / 2, self.duels)

    @property
    def first_player_rate(self) -> float:
        """The share of the duels won by whoever won the initiative, with a draw as half a win."""
        return (self.first_player_wins + self.draws / 2) / self.duels if self.duels else 0.5

    @property
    def first_player_interval(self) -> tuple[float, float]:
        return wilson(self.first_player_wins + self.draws / 2, self.duels)

    @property
    def median_rounds(self) -> float:
        return float(median(self.lengths.elements())) if self.duels else 0.0


@dataclass(frozen=True)
class Batch:
    """Duels numbered `start` to `stop - 1` of one pairing. `bots` play `a` and `b`."""

    rules: Rules
    a: str
    b: str
    seed: int
    start: int
    stop: int
    bots: tuple[str, str] = (DEFAULT_BOT, DEFAULT_BOT)
    map_id: str | None = None


@lru_cache(maxsize=32)
def _match(rules: Rules, a: str, b: str, map_id: str | None) -> Match:
    """Bots remember what they have worked out about a match, so batches share it."""
    return Match(rules, (a, b), map_id=map_id)


def play_batch(batch: Batch) -> Tally:
    """Play one batch. Every second duel has the two starting squares exchanged."""
    match = _match(batch.rules, batch.a, batch.b, batch.map_id)
    stream = (check_range("The seed", batch.seed, 0, MAX_SEED) << 32) + crc32(
        " ".join(match.fighters).encode()
    )
    wins, first_player_wins, turns = [0, 0], 0, 0
    lengths: list[int] = []
    abilities: list[tuple[int, str]] = []
    first, second = map(make_bot, batch.bots)
    players = first.choose, second.choose
    for number in range(batch.start, batch.stop):
        seed = (stream << 32) + number
        duel = Duel(match, seed, events=False, swap_starts=number % 2 == 1)
        first.reseed(seed, 0)
        second.reseed(seed, 1)
        duel.play_out(players, trusted=True)
        for winner in duel.winners:
            wins[winner] += 1
            first_player_wins += winner == duel.order[0]
        turns += duel.turns_taken
        lengths.append(duel.round)
        abilities += dict.fromkeys(duel.abilities_used)
    draws = len(lengths) - sum(wins)
    return Tally(wins[0], wins[1], draws, first_player_wins, turns, Counter(lengths), Counter(abilities))


def pairings(rules: Rules, fighters: Iterable[str] | None = None) -> list[Pairing]:
    """Each fighter against each other one, once."""
    return list(combinations(rules.arena.fighters if fighters is None else fighters, 2))


def batches(
    rules: Rules,
    pairs: Iterable[Pairing],
    duels: int,
    seed: int = 0,
    *,
    bots: tuple[str, str] = (DEFAULT_BOT, DEFAULT_BOT),
    map_id: str | None = None,
    size: int | None = None,
) -> list[Batch]:
    """Split `duels` of each pairing into batches of `size`: by default, well under a second's work."""
    check_range("The number of duels", duels, 1, MAX_DUELS)
    check_range("The seed", seed, 0, MAX_SEED)
    natural = min(make_bot(name).batch_size for name in bots)
    size = natural if size is None else check_range("The size of a batch", size, 1, MAX_DUELS)
    work = []
    for pair in pairs:
        a, b = _match(rules, *pair, map_id).fighters
        for start in range(0, duels, size):
            work.append(Batch(rules, a, b, seed, start, min(start + size, duels), bots, map_id))
    return work


def running_tallies(
    work: list[Batch], executor: Executor | None = None, workers: int | None = None
) -> Generator[dict[Pairing, Tally], None, None]:
    """After each batch, yield every pairing's tally so far. Closing it cancels the rest."""
    tallies: dict[Pairing, Tally] = {}
    results = run_batches(play_batch, work, executor, workers)
    try:
        for batch, tally in zip(work, results, strict=True):
            pair = batch.a, batch.b
            tallies = {**tallies, pair: tallies.get(pair, Tally()) + tally}
            yield tallies
    finally:
        results.close()


def balance(
    rules: Rules,
    duels: int,
    seed: int = 0,
    *,
    pairs: Iterable[Pairing] | None = None,
    bots: tuple[str, str] = (DEFAULT_BOT, DEFAULT_BOT),
    map_id: str | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
) -> dict[Pairing, Tally]:
    """Play `duels` of every pairing, on any executor: by default, a local process for each core."""
    work = batches(rules, pairings(rules) if pairs is None else pairs, duels, seed, bots=bots, map_id=map_id)
    tallies: dict[Pairing, Tally] = {}
    for so_far in running_tallies(work, executor, workers):
        tallies = so_far
    return tallies


def ability_use(tallies: Mapping[Pairing, Tally]) -> dict[str, dict[str, float]]:
    """By fighter and combo, the share of that fighter's duels in which it used the ability."""
    duels: Counter[str] = Counter()
    used: Counter[tuple[str, str]] = Counter()
    for pair, tally in tallies.items():
        for side, fighter in enumerate(pair):
            duels[fighter] += tally.duels
            for combo in COMBOS:
                used[fighter, combo] += tally.abilities[side, combo]
    return {name: {combo: used[name, combo] / n for combo in COMBOS} for name, n in duels.items() if n}
