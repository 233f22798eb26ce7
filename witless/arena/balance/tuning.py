"""Evens out one fighter, by a small change to its own numbers.

It first tries many random changes at once, and fits what each number does against each foe. Then it goes
by turns: pick the smallest change that the fit calls even, play it, and correct the fit. Small changes can
have large effects, so nothing is believed until it has been played, and the answer is played again on
fresh seeds.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from math import hypot, log
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from witless.arena.balance.batches import MAX_SEED, tallying, trial
from witless.arena.balance.dials import Dial, dials
from witless.arena.balance.regression import logistic_fit
from witless.arena.balance.tally import Tally
from witless.arena.engine.figures import Kit
from witless.errors import WitlessError, check_range
from witless.files import slug
from witless.jobs import Job, finish, part
from witless.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A fighter is even when every pairing's whole 95% interval lies this near to one half.
LEEWAY = 0.07
# Duels against each foe: for a random change, for a proposal, and to confirm one.
_PROBE_DUELS, _TRY_DUELS, _CONFIRM_DUELS = 80, 400, 1600
# Random changes are tried at the start, and again near the best found by these tries.
_PROBE_AT = 0, 3, 10
_MOST_TRIES, _MOST_CONFIRMATIONS = 20, 5
# A proposal is worth confirming when no pairing seems farther from even than this.
_PROMISING = 0.06
# In log-odds, the lopsidedness that a proposal does not try to remove.
_NEAR_ENOUGH = 0.06
# What a proposal pays for its size, and for going far from what was played, in log-odds.
# The first is about the error of the fit, so that no number is changed on the strength of noise.
_SMALLNESS, _CAUTION = 0.035, 0.01

Numbers = tuple[int, ...]


class Change(NamedTuple):
    key: str
    title: str
    before: int
    after: int


@dataclass(frozen=True)
class Tuning:
    """The best rules found. `before` and `after` are by foe, and `after` is from seeds new to the search."""

    rules: Rules
    changes: tuple[Change, ...]
    before: Mapping[str, Tally]
    after: Mapping[str, Tally]

    @property
    def uneven(self) -> list[str]:
        """The foes against whom it cannot be called even."""
        return _uneven(self.after)


class _Played(NamedTuple):
    numbers: Numbers
    tallies: dict[str, Tally]

    @property
    def worst(self) -> float:
        return max(abs(tally.rate - 0.5) for tally in self.tallies.values())

    @property
    def spread(self) -> float:
        return sum(_log_odds(tally) ** 2 for tally in self.tallies.values())


def _uneven(tallies: Mapping[str, Tally]) -> list[str]:
    return [foe for foe, tally in tallies.items() if max(abs(end - 0.5) for end in tally.interval) > LEEWAY]


def _log_odds(tally: Tally) -> float:
    wins = tally.rate * tally.duels
    return log((wins + 1) / (tally.duels - wins + 1))


class _Search:
    def __init__(
        self, rules: Rules, fighter: str, turnable: Sequence[Dial], seed: int, how: Mapping[str, Any]
    ) -> None:
        self.rules, self.fighter, self.dials, self.how = rules, fighter, turnable, how
        self.foes = [foe for foe in rules.arena.fighters if foe != fighter]
        self.start = tuple(dial.start for dial in turnable)
        self.rng = Random(f"tune {seed}")
        self.played: list[_Played] = []

    def rules_at(self, numbers: Numbers) -> Rules:
        return self.rules.changed(
            {d.key: n for d, n in zip(self.dials, numbers, strict=True) if n != d.start}
        )

    def play(self, candidates: Sequence[Numbers], duels: int) -> Job[list[_Played]]:
        """Play each candidate against each foe, on seeds that have not been used."""
        results = [_Played(numbers, dict.fromkeys(self.foes, Tally())) for numbers in candidates]
        trials = []
        for place, numbers in enumerate(candidates):
            rules, seed = self.rules_at(numbers), self.rng.getrandbits(60)
            trials += [((place, foe), trial(rules, (self.fighter, foe), duels, seed)) for foe in self.foes]
        with closing(tallying(trials, in_passes=False, **self.how)) as run:
            for (place, foe), tally, done in run:
                results[place].tallies[foe] += tally
                yield done
        self.played += results
        return results

    def probes(self, around: Numbers) -> list[Numbers]:
        """Random changes in opposite pairs, so that each number goes both ways equally often."""
        found = []
        for _ in range(len(self.dials) // 2 + 6):
            signs = [self.rng.choice((-1, 1)) for _ in self.dials]
            for way in -1, 1:
                turns = zip(self.dials, around, signs, strict=True)
                found.append(tuple(min(d.high, max(d.low, n + way * sign * d.step)) for d, n, sign in turns))
        return found

    def slopes(self, anchor: Numbers) -> dict[str, list[float]]:
        """By foe, what one step of each number adds to the log-odds. Each fit starts from their average."""

        def steps(played: _Played) -> dict[Any, float]:
            return {n: (played.numbers[n] - anchor[n]) / dial.step for n, dial in enumerate(self.dials)}

        def fit(cases: list[tuple[dict[Any, float], float]], doubt: float) -> dict[Any, float]:
            return logistic_fit(cases, dict.fromkeys(range(len(self.dials)), doubt))

        shared = fit(
            [(steps(p) | {foe: 1.0}, p.tallies[foe].rate) for p in self.played for foe in self.foes], 0.5
        )
        slopes = {}
        for foe in self.foes:
            cases = []
            for played in self.played:
                terms = steps(played)
                usual = sum(shared[n] * amount for n, amount in terms.items())
                # A proposal has many more duels behind it than a random change.
                repeats = 1 if played.tallies[foe].duels == _PROBE_DUELS else 3
                cases += [({**terms, "usual": usual, "level": 1.0}, played.tallies[foe].rate)] * repeats
            own = fit(cases, 2.0)
            slopes[foe] = [own[n] + own["usual"] * shared[n] for n in range(len(self.dials))]
        return slopes

    def propose(self, anchor: _Played) -> Numbers:
        """The smallest change that the fit calls even, going by what `anchor` really did."""
        slopes = self.slopes(anchor.numbers)
        levels = {foe: _log_odds(tally) for foe, tally in anchor.tallies.items()}

        def badness(numbers: Numbers) -> float:
            moved = [(n, (numbers[n] - anchor.numbers[n]) / d.step) for n, d in enumerate(self.dials)]
            moved = [(n, steps) for n, steps in moved if steps]
            odds = (
                level + sum(slopes[foe][n] * steps for n, steps in moved) for foe, level in levels.items()
            )
            size = sum(
                d.size * abs(n - d.start) / d.step + 1
                for d, n in zip(self.dials, numbers, strict=True)
                if n != d.start
            )
            risk = sum(steps * steps for _, steps in moved)
            uneven = hypot(*(max(0.0, abs(each) - _NEAR_ENOUGH) for each in odds))
            return uneven + _SMALLNESS * size + _CAUTION * risk

        best = anchor.numbers
        while True:
            # Wounds move every pairing alike, so each other change is tried with the Wounds that suit it.
            nearby = [min(self._with_wounds(each), key=badness) for each in (best, *self._neighbours(best))]
            if badness(better := min(nearby, key=badness)) >= badness(best):
                return best
            best = better

    def _neighbours(self, numbers: Numbers) -> Iterable[Numbers]:
        for place, dial in enumerate(self.dials):
            for value in sorted({numbers[place] - dial.step, numbers[place] + dial.step, dial.start}):
                if dial.low <= value <= dial.high and value != numbers[place]:
                    yield *numbers[:place], value, *numbers[place + 1 :]

    def _with_wounds(self, numbers: Numbers) -> Iterable[Numbers]:
        yield numbers
        for place, dial in enumerate(self.dials):
            if dial.key.endswith(".wounds"):
                for change in -13, -8, -5, -3, -2, -1, 1, 2, 3, 5, 8, 13:
                    if dial.low <= (value := numbers[place] + change) <= dial.high:
                        yield *numbers[:place], value, *numbers[place + 1 :]

    def run(self) -> Job[Tuning]:
        (first,) = yield from part(self.play([self.start], _TRY_DUELS), 0, 0.03)
        latest, confirmed = first, []
        for number in count():
            done = 0.03 + 0.97 * number / (_MOST_TRIES + 1)
            if latest.worst <= _PROMISING or number == _MOST_TRIES:
                numbers = latest.numbers if latest.worst <= _PROMISING else self._best().numbers
                (latest,) = yield from part(self.play([numbers], _CONFIRM_DUELS), done, done)
                confirmed.append(latest)
                if (
                    not _uneven(latest.tallies)
                    or number == _MOST_TRIES
                    or len(confirmed) == _MOST_CONFIRMATIONS
                ):
                    break
            if number in _PROBE_AT:
                yield from part(self.play(self.probes(self._best().numbers), _PROBE_DUELS), done, done + 0.03)
            # A proposal that went over a cliff teaches the fit, but is no place to go on from.
            anchor = latest if latest.spread < 3 * self._best().spread + 0.1 else self._best()
            (latest,) = yield from part(
                self.play([self.propose(anchor)], _TRY_DUELS), done + 0.03, done + 0.04
            )
        numbers, after = min(confirmed, key=lambda played: played.worst)
        changes = (Change(d.key, d.title, d.start, n) for d, n in zip(self.dials, numbers, strict=True))
        return Tuning(
            self.rules_at(numbers), tuple(c for c in changes if c.before != c.after), first.tallies, after
        )

    def _best(self) -> _Played:
        tried = (played for played in self.played if played.tallies[self.foes[0]].duels != _PROBE_DUELS)
        return min(tried, key=lambda played: played.spread)


def tuning(
    rules: Rules,
    fighter: str,
    seed: int = 0,
    *,
    locked: Iterable[str] = (),
    executor: Executor | None = None,
    workers: int | None = None,
    batch_size: int | None = None,
) -> Job[Tuning]:
    """`tune` in small steps."""
    check_range("The seed", seed, 0, MAX_SEED)
    fighter = Kit(rules.arena, slug(fighter)).id
    turnable = [dial for dial in dials(rules, fighter, locked) if dial.low < dial.high]
    if len(rules.arena.fighters) < 2:
        raise WitlessError("These rules have no other fighter to tune against.")
    if not turnable:
        raise WitlessError("Every number of that fighter's own is locked, so there is nothing to tune.")
    how = {"executor": executor, "workers": workers, "size": batch_size}
    return _Search(rules, fighter, turnable, seed, how).run()


def tune(rules: Rules, fighter: str, seed: int = 0, **how: Any) -> Tuning:
    """Even out a fighter against all the others. `how` is as for `tuning`."""
    return finish(tuning(rules, fighter, seed, **how))
