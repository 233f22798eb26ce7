"""The odds of a roster: exact where the solver applies, and simulated elsewhere."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from witless.jobs import Job, finish
from witless.minion.fights.engine import Fight, as_fight
from witless.minion.fights.odds.exact.solve import obstacles, solve
from witless.minion.fights.odds.results import EncounterOdds
from witless.minion.fights.odds.sampled.trials import TRIALS, check_sampling, simulate
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.tactics import Plan, are_standard
from witless.rules import Rules
from witless.rules.in_force import book_rules

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor


@dataclass(frozen=True, kw_only=True)
class Method:
    """How to find odds: the tactics, and the settings for a simulation if one is needed."""

    tactics: Plan = None
    trials: int = TRIALS
    seed: int = 0
    always_simulate: bool = False
    executor: Executor | None = None
    workers: int | None = None

    def why_simulated(self, roster: Roster | Fight, rules: Rules) -> str:
        """Return why this roster or fight must be simulated, or "" if its odds can be exact."""
        fight = as_fight(roster, rules)
        standard = are_standard(fight, self.tactics)
        if not fight.ending:
            if not standard:
                return "the tactics are not the standard ones"
            if obstacle := next(obstacles(fight), ""):
                return obstacle
        return "simulation was asked for" if self.always_simulate else ""

    def odds(
        self,
        roster: Roster | Fight,
        rules: Rules,
        *,
        rounds: bool = True,
        so_far: Callable[[EncounterOdds], object] | None = None,
    ) -> Job[EncounterOdds]:
        """Find the odds in small steps. A simulation tells `so_far` its result after each batch."""
        check_sampling(self.trials, self.seed)
        fight = as_fight(roster, rules).copy()
        why = self.why_simulated(fight, fight.rules)
        if not why:
            return (yield from solve(fight, rounds=rounds))
        batches = simulate(
            fight,
            fight.rules,
            self.tactics,
            trials=self.trials,
            seed=self.seed,
            executor=self.executor,
            workers=self.workers,
        )
        with closing(batches):
            for sampled in batches:
                odds = replace(sampled, why_simulated=why)
                if so_far:
                    so_far(odds)
                yield odds.trials / self.trials
        return odds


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
        tactics=tactics,
        trials=trials,
        seed=seed,
        always_simulate=simulate,
        executor=executor,
        workers=workers,
    )
    return finish(method.odds(roster, rules or book_rules(), rounds=rounds))
