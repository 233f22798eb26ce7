"""The odds of a chain of scenes, which one crew fights with its wounds carried from each to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from witless.errors import WitlessError
from witless.files import FORMAT
from witless.jobs import Job, finish, run_batches
from witless.minion.fights.combatant import Combatant, recover
from witless.minion.fights.engine import Fight, as_fight
from witless.minion.fights.evenings import Evening, PlannedScene
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.sampled.play import Player
from witless.minion.fights.odds.sampled.trials import TRIALS, batches_of, check_sampling, trial_rng
from witless.minion.fights.roster.model import Fighter, side_named
from witless.minion.fights.tactics import Plan, Tactics, tactics_by_side
from witless.rules import Rules
from witless.rules.in_force import book_rules
from witless.stats import wilson

if TYPE_CHECKING:
    from concurrent.futures import Executor

# What is counted, by the scene's index and the name of the count.
_Counts = Counter[tuple[int, str]]


class SceneOdds(NamedTuple):
    """One scene of a chain. The chances are shares of all evenings, from the start of the first scene.

    The crew `won` if it held the field. `standing` and `wounds` are how many of it start the scene, and
    the wounds that they have lost between them, on average over the evenings that reach it.
    """

    title: str
    reached: float
    won: float
    escaped: float
    standing: float
    wounds: float

    @property
    def through(self) -> float:
        """The chance to get through this scene and all before it."""
        return min(self.reached, self.won + self.escaped)

    @property
    def ends_here(self) -> float:
        return round(self.reached - self.through, 12)

    @property
    def risk(self) -> float | None:
        """The chance to fail this scene once there; None if it is never reached."""
        return self.ends_here / self.reached if self.reached else None


@dataclass(frozen=True, kw_only=True)
class ChainOdds:
    """How a chain of scenes goes for the `crew`'s side, over `trials` simulated evenings."""

    crew: str
    scenes: tuple[SceneOdds, ...]
    trials: int
    seed: int

    @property
    def through(self) -> float:
        return self.scenes[-1].through

    @property
    def killer(self) -> int | None:
        """The index of the scene that ends the most evenings; None if none ends any."""
        worst = max(range(len(self.scenes)), key=lambda index: self.scenes[index].ends_here)
        return worst if self.scenes[worst].ends_here else None

    def interval(self, index: int = -1) -> tuple[float, float]:
        """Return the 95% interval of the chance to get through the scene at `index`."""
        return wilson(round(self.scenes[index].through * self.trials), self.trials)

    def to_data(self) -> dict[str, Any]:
        scenes = [
            scene._asdict() | {"through": scene.through, "risk": scene.risk, "interval": self.interval(index)}
            for index, scene in enumerate(self.scenes)
        ]
        return {
            "format": FORMAT,
            "method": "simulated",
            "crew": self.crew,
            "through": self.through,
            "killer": None if self.killer is None else self.killer + 1,
            "scenes": scenes,
            "trials": self.trials,
            "seed": self.seed,
        }


class _Stage(NamedTuple):
    """One scene's arrivals as combatants, and each side's tactics in it."""

    arrivals: list[Combatant]
    plan: Mapping[str, Tactics]
    rest: bool


def _stages(evening: Evening, rules: Rules, plan: Plan) -> list[_Stage]:
    tactics = tactics_by_side(evening.sides, plan)
    side, size = evening.sides[0], sum(row.count for row in evening.crew)
    stages = []
    for index, scene in enumerate(evening.scenes):
        try:
            fight = as_fight(evening.roster(index), rules)
        except WitlessError as error:
            raise WitlessError(f"{scene.title}: {error}") from None
        playing = {each: tactics[side_named(each, evening.sides)] for each in fight.sides}
        playing[side] = replace(tactics[side], escape=scene.escape or tactics[side].escape)
        stages.append(_Stage(fight.fighters[size if index else 0 :], playing, scene.rest))
    return stages


def _play_evening(player: Player, stages: list[_Stage], rng: Random, counts: _Counts) -> None:
    rules, side = player.rules, stages[0].arrivals[0].side
    crew: list[Combatant] = []
    for index, stage in enumerate(stages):
        for fighter in crew:
            recover(fighter, rules, rest=stage.rest)
        arrivals = [each.copy() for each in stage.arrivals]
        fight = Fight(rules, [each for each in crew + arrivals if each.status == "in"])
        crew += [each for each in arrivals if each.side == side]
        standing = fight.members(side)
        counts[index, "reached"] += 1
        counts[index, "standing"] += len(standing)
        counts[index, "wounds"] += sum(each.damage for each in standing)

        ending = player.play(fight, stage.plan, rng)
        if ending and ending.holder == side:
            counts[index, "won"] += 1
        elif crew := [each for each in crew if each.status == "escaped"]:
            counts[index, "escaped"] += 1
        else:
            return


def _play_batch(player: Player, stages: list[_Stage], seed: int, numbers: range) -> _Counts:
    counts: _Counts = Counter()
    for number in numbers:
        _play_evening(player, stages, trial_rng(seed, number), counts)
    return counts


def chain_job(
    crew: Iterable[Fighter],
    scenes: Sequence[PlannedScene],
    rules: Rules,
    method: Method,
    so_far: Callable[[ChainOdds], object] | None = None,
) -> Job[ChainOdds]:
    """Find a chain's odds in small steps, and tell `so_far` the result after each batch."""
    check_sampling(method.trials, method.seed)
    stages = _stages(Evening(title="", crew=tuple(crew), scenes=tuple(scenes)), rules, method.tactics)
    in_process = method.executor is None and method.workers == 1
    size = sum(len(stages[0].arrivals) + len(stage.arrivals) for stage in stages)
    batches = batches_of(method.trials, size, in_process=in_process)
    play = partial(_play_batch, Player(rules), stages, method.seed)
    counts: _Counts = Counter()
    with closing(run_batches(play, batches, method.executor, method.workers)) as results:
        for batch in results:
            counts += batch
            trials = counts[0, "reached"]
            each = tuple(_scene_odds(scene.title, index, counts) for index, scene in enumerate(scenes))
            odds = ChainOdds(crew=stages[0].arrivals[0].side, scenes=each, trials=trials, seed=method.seed)
            if so_far:
                so_far(odds)
            yield trials / method.trials
    return odds


def _scene_odds(title: str, index: int, counts: _Counts) -> SceneOdds:
    trials, reached = counts[0, "reached"], counts[index, "reached"]
    return SceneOdds(
        title,
        reached=reached / trials,
        won=counts[index, "won"] / trials,
        escaped=counts[index, "escaped"] / trials,
        standing=counts[index, "standing"] / max(1, reached),
        wounds=counts[index, "wounds"] / max(1, reached),
    )


def chain_odds(
    crew: Iterable[Fighter],
    scenes: Sequence[PlannedScene],
    rules: Rules | None = None,
    *,
    tactics: Plan = None,
    trials: int = TRIALS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = 1,
) -> ChainOdds:
    """Simulate `crew` fighting `scenes` in turn, and return its chance to get through each."""
    method = Method(tactics=tactics, trials=trials, seed=seed, executor=executor, workers=workers)
    return finish(chain_job(crew, scenes, rules or book_rules(), method))
