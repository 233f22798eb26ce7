"""Plays many fights by tactics, and counts how they end.

Each fight has a generator of its own, so the result depends on the seed and never on the workers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from witless.errors import check_range
from witless.jobs import run_batches
from witless.minion.fights.engine import Ending, Fight, as_fight
from witless.minion.fights.odds.results import EncounterOdds
from witless.minion.fights.odds.sampled.play import STALEMATE, Player
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.tactics import Plan, Tactics, tactics_by_side
from witless.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

TRIALS = 2_000
MAX_TRIALS = 1_000_000
MAX_SEED = 2**63 - 1


class Outcome(NamedTuple):
    """How one fight ended, if it did, and each side's fighters `lost` and `escaped`."""

    ending: Ending | None
    rounds: int
    lost: tuple[int, ...]
    escaped: tuple[int, ...]


def check_sampling(trials: int, seed: int) -> None:
    """Refuse a number of trials or a seed that is out of range."""
    check_range("The number of fights", trials, 1, MAX_TRIALS)
    check_range("The seed", seed, 0, MAX_SEED)


def trial_rng(seed: int, number: int) -> Random:
    """Return the random generator of one trial."""
    return Random(seed * MAX_TRIALS + number)


def batches_of(trials: int, fighters: int, *, in_process: bool) -> Iterator[range]:
    """Split the trials into batches: short ones to keep a page responsive, or long ones for workers."""
    size = max(1, (300 if in_process else 6_000) // fighters)
    return (range(start, min(start + size, trials)) for start in range(0, trials, size))


def _play_batch(
    player: Player, start: Fight, plan: Mapping[str, Tactics], seed: int, numbers: range
) -> Counter[Outcome]:
    outcomes: Counter[Outcome] = Counter()
    for number in numbers:
        fight = start.copy()
        ending = player.play(fight, plan, trial_rng(seed, number))
        lost = [each.side for each in fight.fighters if each.beaten]
        gone = [each.side for each in fight.fighters if each.status == "escaped"]
        outcomes[
            Outcome(ending, fight.round, tuple(map(lost.count, plan)), tuple(map(gone.count, plan)))
        ] += 1
    return outcomes


def simulate(
    roster: Roster | Fight,
    rules: Rules,
    tactics: Plan = None,
    *,
    trials: int = TRIALS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[EncounterOdds, None, None]:
    """Play `trials` fights, and yield the odds so far after each batch."""
    check_sampling(trials, seed)
    fight = as_fight(roster, rules).copy()
    play = partial(_play_batch, Player(rules), fight, tactics_by_side(fight.sides, tactics), seed)
    batches = batches_of(trials, len(fight.fighters), in_process=executor is None and workers == 1)
    tally = _Tally(fight, seed)
    with closing(run_batches(play, batches, executor, workers)) as results:
        for outcomes in results:
            tally.add(outcomes)
            yield tally.odds()


class _Tally:
    def __init__(self, fight: Fight, seed: int) -> None:
        sizes = Counter(each.side for each in fight.fighters)
        self.seed = seed
        self.endings: Counter[Ending | None] = Counter()
        self.rounds: Counter[int] = Counter()
        self.losses = {side: [0] * (size + 1) for side, size in sizes.items()}
        self.runaways = dict.fromkeys(sizes, 0)

    def add(self, outcomes: Counter[Outcome]) -> None:
        for outcome, times in outcomes.items():
            self.endings[outcome.ending] += times
            if outcome.ending not in (None, STALEMATE):
                self.rounds[outcome.rounds] += times
            for side, lost, escaped in zip(self.losses, outcome.lost, outcome.escaped, strict=True):
                self.losses[side][lost] += times
                self.runaways[side] += times * escaped

    def odds(self) -> EncounterOdds:
        endings, trials = self.endings, self.endings.total()
        runaways = {side: count / trials for side, count in self.runaways.items() if count}
        return EncounterOdds(
            method="simulated",
            wins={side: endings[Ending(side, None)] / trials for side in self.losses},
            stalemate=endings[STALEMATE] / trials,
            unfinished=endings[None] / trials,
            escapes={
                side: sum(n for ending, n in endings.items() if ending and ending.escaped == side) / trials
                for side in runaways
            },
            runaways=runaways,
            losses={side: tuple(n / trials for n in counts) for side, counts in self.losses.items()},
            rounds={number: times / trials for number, times in sorted(self.rounds.items())},
            trials=trials,
            seed=self.seed,
        )
