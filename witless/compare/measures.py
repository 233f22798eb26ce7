"""Two sets of rules, measured on the same attacks, fights and duels."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from witless.arena.balance.batches import (
    MAX_DUELS,
    MAX_SEED,
    Batch,
    conditions,
    pairings,
    play_batch,
    split,
    trial,
)
from witless.arena.balance.tally import Pairing, Tally
from witless.errors import check_range
from witless.files import FORMAT
from witless.jobs import reporting, run_batches
from witless.minion import Attack, attack_odds
from witless.minion.attack import RIFLE_SHOT
from witless.minion.fights import scenes
from witless.minion.fights.odds.encounter import Method
from witless.minion.ranks import RANKS
from witless.rules import Difference, Rules, differences

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["Change", "Comparison", "compare", "comparing"]

DUELS = 2_000
# The chance that luck alone gets anything in one section called a change.
FALSE_ALARM = 0.05
# Exact odds that pass through floats differ by less than this when nothing has changed.
ROUNDING = 1e-9

Verdict = Literal["same", "changed", "noise", "unpaired"]
Measure = Literal["hit", "wounds", "wins", "rounds"]
Section = dict[str, dict[Measure, "Change"]]


@dataclass(frozen=True)
class Change:
    """One figure under both sets of rules; `None` where one set lacks the gear or fighter.

    Luck alone could move a sampled figure by `noise`. It is 0 for an exact one.
    """

    before: float | None
    after: float | None
    noise: float = 0.0

    @property
    def verdict(self) -> Verdict:
        if self.before is None or self.after is None:
            return "unpaired"
        moved = abs(self.after - self.before)
        if self.noise:
            return "changed" if moved > self.noise else "noise"
        return "changed" if moved > ROUNDING else "same"


@dataclass(frozen=True)
class Comparison:
    """Each section maps a case's name to its figures. A game whose rules are equal has no cases."""

    differences: Sequence[Difference]
    duels: int
    seed: int
    attacks: Section
    encounters: Section
    fighters: Section
    matchups: Section
    done: float

    @property
    def sections(self) -> dict[str, Section]:
        return {name: getattr(self, name) for name in ("attacks", "encounters", "fighters", "matchups")}

    def to_data(self) -> dict[str, Any]:
        def case(name: str, figures: Mapping[Measure, Change]) -> dict[str, Any]:
            return {"name": name} | {m: asdict(c) | {"verdict": c.verdict} for m, c in figures.items()}

        return {
            "format": FORMAT,
            "finished": self.done == 1,
            "duels": self.duels,
            "seed": self.seed,
            "differences": [asdict(difference) for difference in self.differences],
        } | {name: [case(*each) for each in section.items()] for name, section in self.sections.items()}


class _Estimate(NamedTuple):
    value: float
    variance: float = 0.0


def compare(
    before: Rules,
    after: Rules,
    *,
    duels: int = DUELS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Comparison:
    """Compare two sets of rules. Duels run on `executor`, or else in a local process for each core."""
    for so_far in comparing(before, after, duels=duels, seed=seed, executor=executor, workers=workers):
        report = so_far
    return report


def comparing(
    before: Rules,
    after: Rules,
    *,
    duels: int = DUELS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
    batch_size: int | None = None,
) -> Generator[Comparison, None, None]:
    """`compare` in small steps, each yielding the cases that are finished. Closing it cancels the rest."""
    check_range("The number of duels", duels, 1, MAX_DUELS)
    check_range("The seed", seed, 0, MAX_SEED // 2)
    report = Comparison(differences(before, after), duels, seed, {}, {}, {}, {}, 0.0)
    yield report
    if before.minion != after.minion:
        report = replace(report, attacks=_attacks(before, after))
        method = Method(seed=seed, executor=executor, workers=workers)
        for encounters in _encounters(before, after, method):
            yield (report := replace(report, encounters=encounters))
    if before.arena != after.arena:
        with closing(_duels(report, (before, after), executor, workers, batch_size)) as steps:
            for report in steps:
                yield report
    yield replace(report, done=1.0)


def _change(before: _Estimate | None, after: _Estimate | None, among: int = 1) -> Change:
    """The more sampled figures a change is `among`, the wider its noise (Bonferroni's correction)."""
    if before is None or after is None:
        return Change(before.value if before else None, after.value if after else None)
    spread = NormalDist().inv_cdf(1 - FALSE_ALARM / 2 / among)
    return Change(before.value, after.value, spread * sqrt(before.variance + after.variance))


def _rate(rate: float, trials: int) -> _Estimate:
    """A win and a loss are added to the variance (Agresti and Caffo), so a clean sweep has noise too."""
    if not trials:
        return _Estimate(rate)
    padded = (rate * trials + 1) / (trials + 2)
    return _Estimate(rate, padded * (1 - padded) / (trials + 2))


def _rounds(tally: Tally) -> _Estimate:
    duels, total = tally.duels, sum(rounds * times for rounds, times in tally.lengths.items())
    squares = sum(rounds**2 * times for rounds, times in tally.lengths.items())
    # A few duels say little about their own spread, so one that is as far off as it is long is added.
    deviations = squares - total**2 / duels + (total / duels) ** 2
    return _Estimate(total / duels, deviations / duels**2)


def _sample_attacks(rules: Rules) -> dict[str, Attack]:
    """A rifle shot, then that shot with one thing altered, so that every rule of an attack shows in one."""
    shot, gear = RIFLE_SHOT, rules.minion
    return {
        "The plain shot": shot,
        **{f"Weapon: {key}": replace(shot, weapon=key) for key in gear.weapons if key != shot.weapon},
        **{f"Armor: {key}": replace(shot, armor=key) for key in gear.armor if key != shot.armor},
        **{f"Target of rank {rank}": replace(shot, target_rank=rank) for rank in RANKS[1:]},
        "Top rank, after every gambit": replace(shot, target_rank=RANKS[-1], target_gambits=len(RANKS)),
        "Unaware target": replace(shot, defense=None),
        "Target on the last wound": replace(shot, target_on_last_wound=True),
        "Third attack, by an equal": replace(shot, earlier_defenses=2),
        "Third attack, by a higher rank": replace(shot, earlier_defenses=2, attacker_rank=3),
        "One die each, heavy armor": replace(shot, dice=1, defense=1, armor="half-heavy"),
    }


def _attacks(before: Rules, after: Rules) -> Section:
    old, new = (
        {name: attack_odds(attack, rules) for name, attack in _sample_attacks(rules).items()}
        for rules in (before, after)
    )
    section: Section = {}
    for name in new | old:
        both = old.get(name), new.get(name)
        hit = [float(odds.hit) if odds else None for odds in both]
        wounds = [float(odds.wounds.mean) if odds else None for odds in both]
        section[name] = {"hit": Change(hit[0], hit[1]), "wounds": Change(wounds[0], wounds[1])}
    return section


def _encounters(before: Rules, after: Rules, method: Method) -> Iterator[Section]:
    """The first side's chance in each ready scene."""
    section: Section = {}

    def so_far(_: float) -> Section:
        return section

    for scene in scenes().values():
        chances = []
        for rules in before, after:
            odds = yield from reporting(method.odds(scene.roster, rules, rounds=False), so_far)
            chances.append(_rate(odds.wins[scene.roster.sides[0]], odds.trials))
        section = {**section, scene.title: {"wins": _change(chances[0], chances[1], len(scenes()))}}
    yield section


def _duels(
    report: Comparison,
    both: tuple[Rules, Rules],
    executor: Executor | None,
    workers: int | None,
    batch_size: int | None,
) -> Generator[Comparison, None, None]:
    """Play pairing by pairing, and judge none until it is complete: peeking would raise false alarms."""
    pairs = _all_pairings(*both)
    untouched = [pair for pair in pairs if _plays_the_same(pair, *both)]
    work: list[tuple[Pairing, int, Batch]] = [
        (pair, side, batch)
        for pair in pairs
        for side, rules in enumerate(both[:1] if pair in untouched else both)
        if all(fighter in rules.arena.fighters for fighter in pair)
        for batch in split(trial(rules, pair, report.duels, report.seed), batch_size)
    ]
    tallies: dict[Pairing, dict[int, Tally]] = {}
    with closing(run_batches(play_batch, [batch for *_, batch in work], executor, workers)) as results:
        for pair, its_batches in groupby(enumerate(work), key=lambda each: each[1][0]):
            sides = tallies[pair] = {}
            for number, (_, side, _) in its_batches:
                yield (report := replace(report, done=number / len(work)))
                sides[side] = sides.get(side, Tally()) + next(results)
            figures = _matchup(sides, among=2 * max(1, len(pairs) - len(untouched)))
            if pair in untouched:
                sides[1] = sides[0]
            # Both sets play the same seeds, so a rule that never comes into play leaves equal tallies.
            if sides.get(0) == sides.get(1):
                figures = {measure: Change(each.before, each.before) for measure, each in figures.items()}
            report = replace(report, matchups={**report.matchups, " v ".join(pair): figures})
    yield replace(report, fighters=_fighters(tallies))


def _all_pairings(before: Rules, after: Rules) -> list[Pairing]:
    pairs = pairings(before)
    return pairs + [(a, b) for a, b in pairings(after) if (a, b) not in pairs and (b, a) not in pairs]


def _plays_the_same(pair: Pairing, before: Rules, after: Rules) -> bool:
    """Say whether both sets have this pairing, and agree on every rule that can affect its duels."""
    in_both = all(fighter in rules.arena.fighters for rules in (before, after) for fighter in pair)
    return in_both and conditions(before, pair) == conditions(after, pair)


def _matchup(sides: Mapping[int, Tally], among: int) -> dict[Measure, Change]:
    wins = {side: _rate(tally.rate, tally.duels) for side, tally in sides.items()}
    rounds = {side: _rounds(tally) for side, tally in sides.items()}
    return {
        "wins": _change(wins.get(0), wins.get(1), among),
        "rounds": _change(rounds.get(0), rounds.get(1), among),
    }


def _fighters(tallies: Mapping[Pairing, Mapping[int, Tally]]) -> Section:
    """Each fighter's win rate over all of its pairings, which shows a smaller change than any one can."""
    scores: dict[str, dict[int, list[float]]] = {}
    for (a, b), sides in tallies.items():
        for side, tally in sides.items():
            for fighter, rate in (a, tally.rate), (b, 1 - tally.rate):
                score = scores.setdefault(fighter, {}).setdefault(side, [0, 0])
                score[0] += rate * tally.duels
                score[1] += tally.duels
    section: Section = {}
    for fighter, by_side in scores.items():
        rates = {side: _rate(wins / duels, int(duels)) for side, (wins, duels) in by_side.items()}
        change = _change(rates.get(0), rates.get(1), len(scores))
        same = all(sides.get(0) == sides.get(1) for pair, sides in tallies.items() if fighter in pair)
        section[fighter] = {"wins": replace(change, noise=0.0) if same else change}
    return section
