"""The odds of a roster: exact where the solver applies, and simulated elsewhere."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from witless.errors import check_range
from witless.jobs import Answer, Job, finish, run_batches
from witless.minion.fights.engine import Fight, as_fight
from witless.minion.fights.odds.exact.solve import obstacles, solve
from witless.minion.fights.odds.results import EncounterOdds, Tally, odds_from
from witless.minion.fights.odds.sampler import Sampler
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.tactics import Plan, are_standard, tactics_by_side
from witless.rules import Rules
from witless.rules.in_force import book_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

TRIALS = 2_000
MAX_TRIALS = 1_000_000
MAX_SEED = 2**63 - 1

# Plays one fight or one evening, and adds what happened to the tally.
Trial = Callable[[Random, Tally], None]


def _play_batch(trial: Trial, seed: int, numbers: range) -> Tally:
    """Play the trials that have these numbers. Each has its own generator, so workers change no result."""
    tally = Tally(float)
    for number in numbers:
        trial(Random(seed * MAX_TRIALS + number), tally)
    return tally


@dataclass(frozen=True, kw_only=True)
class Method:
    """How to find odds: the tactics, and the settings for a simulation, which `simulate` forces."""

    tactics: Plan = None
    trials: int = TRIALS
    seed: int = 0
    simulate: bool = False
    executor: Executor | None = None
    workers: int | None = 1

    def __post_init__(self) -> None:
        check_range("The number of fights", self.trials, 1, MAX_TRIALS)
        check_range("The seed", self.seed, 0, MAX_SEED)

    def why_simulated(self, fight: Fight) -> str:
        """Return why this fight must be simulated, or "" if its odds can be exact."""
        standard = are_standard(fight, self.tactics)
        if not fight.ending:
            if not standard:
                return "the tactics are not the standard ones"
            if obstacle := next(obstacles(fight), ""):
                return obstacle
        return "simulation was asked for" if self.simulate else ""

    def odds(
        self,
        roster: Roster | Fight,
        rules: Rules,
        *,
        rounds: bool = True,
        so_far: Callable[[EncounterOdds], object] | None = None,
    ) -> Job[EncounterOdds]:
        """Find the odds in small steps. A simulation tells `so_far` its result after each batch."""
        fight = as_fight(roster, rules).copy()
        if not (why := self.why_simulated(fight)):
            return (yield from solve(fight, rounds=rounds))

        def summarize(tally: Tally, trials: int) -> EncounterOdds:
            return replace(odds_from(tally, fight), trials=trials, seed=self.seed, why_simulated=why)

        trial = partial(Sampler(fight.rules).trial, fight, tactics_by_side(fight.sides, self.tactics))
        return (yield from self.sample(trial, len(fight.fighters), summarize, so_far))

    def sample(
        self,
        trial: Trial,
        fighters: int,
        summarize: Callable[[Tally, int], Answer],
        so_far: Callable[[Answer], object] | None,
    ) -> Job[Answer]:
        """Play the trials in batches. After each, tell `so_far` the result of `summarize(tally, trials)`."""
        # Short batches keep a page responsive, and long ones suit workers.
        size = max(1, (300 if self.executor is None and self.workers == 1 else 6_000) // fighters)
        batches = [range(start, min(start + size, self.trials)) for start in range(0, self.trials, size)]
        play, tally = partial(_play_batch, trial, self.seed), Tally(float)
        with closing(run_batches(play, batches, self.executor, self.workers)) as results:
            for numbers, counted in zip(batches, results, strict=True):
                for key, count in counted.items():
                    tally[key] += count
                answer = summarize(tally, numbers.stop)
                if so_far:
                    so_far(answer)
                yield numbers.stop / self.trials
        return answer


def encounter_odds(
    roster: Roster | Fight,
    rules: Rules | None = None,
    *,
    tactics: Plan = None,
    trials: int = TRIALS,
    seed: int = 0,
    simulate: bool = False,
    rounds: bool = True,
    executor: Executor | None = None,
    workers: int | None = 1,
) -> EncounterOdds:
    """Find the odds of a whole fight. The result's `method` says whether they are exact or simulated.

    Given a tracker's `present()`, they are the odds from there on, under that fight's own rules.
    With `rounds=False` an exact answer leaves out the distribution of rounds, and comes much sooner.
    A simulation runs on `executor`, or else in `workers` processes (None for one on each core).
    """
    method = Method(
        tactics=tactics, trials=trials, seed=seed, simulate=simulate, executor=executor, workers=workers
    )
    return finish(method.odds(roster, rules or book_rules(), rounds=rounds))
