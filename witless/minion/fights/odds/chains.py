"""The odds of a chain of scenes, which one crew fights with its wounds carried from each to the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from witless.errors import WitlessError
from witless.files import FORMAT
from witless.jobs import Job, finish
from witless.minion.fights.combatant import Combatant, recover
from witless.minion.fights.engine import Fight, as_fight
from witless.minion.fights.evenings import Evening, PlannedScene
from witless.minion.fights.odds.encounter import TRIALS, Method
from witless.minion.fights.odds.results import Tally
from witless.minion.fights.odds.sampler import Sampler
from witless.minion.fights.roster.model import Fighter, side_named
from witless.minion.fights.tactics import Plan, Tactics, tactics_by_side
from witless.rules import Rules
from witless.rules.in_force import book_rules
from witless.stats import wilson

if TYPE_CHECKING:
    from concurrent.futures import Executor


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


def _play_evening(sampler: Sampler, stages: list[_Stage], rng: Random, tally: Tally) -> None:
    rules, side = sampler.rules, stages[0].arrivals[0].side
    crew: list[Combatant] = []
    for index, stage in enumerate(stages):
        for fighter in crew:
            recover(fighter, rules, rest=stage.rest)
        arrivals = [each.copy() for each in stage.arrivals]
        fight = Fight(rules, [each for each in crew + arrivals if each.status == "in"])
        crew += [each for each in arrivals if each.side == side]
        standing = fight.members(side)
        tally["reached", index] += 1
        tally["standing", index] += len(standing)
        tally["wounds", index] += sum(each.damage for each in standing)

        ending = sampler.play(fight, stage.plan, rng)
        if ending and ending.holder == side:
            tally["won", index] += 1
        elif crew := [each for each in crew if each.status == "escaped"]:
            tally["escaped", index] += 1
        else:
            return


def chain_job(
    crew: Iterable[Fighter],
    scenes: Sequence[PlannedScene],
    rules: Rules,
    method: Method,
    so_far: Callable[[ChainOdds], object] | None = None,
) -> Job[ChainOdds]:
    """Find a chain's odds in small steps, and tell `so_far` the result after each batch."""
    stages = _stages(Evening(title="", crew=tuple(crew), scenes=tuple(scenes)), rules, method.tactics)
    size = sum(len(stages[0].arrivals) + len(stage.arrivals) for stage in stages)

    def summarize(tally: Tally, trials: int) -> ChainOdds:
        each = tuple(_scene_odds(scene.title, index, tally, trials) for index, scene in enumerate(scenes))
        return ChainOdds(crew=stages[0].arrivals[0].side, scenes=each, trials=trials, seed=method.seed)

    return (yield from method.sample(partial(_play_evening, Sampler(rules), stages), size, summarize, so_far))


def _scene_odds(title: str, index: int, tally: Tally, trials: int) -> SceneOdds:
    shares = (tally[kind, index] / trials for kind in ("reached", "won", "escaped"))
    averages = (tally[kind, index] / max(1, tally["reached", index]) for kind in ("standing", "wounds"))
    return SceneOdds(title, *shares, *averages)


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
