"""Evens out one fighter, by a small change to its own numbers.

The search is Bayesian optimization: fit a model to every duel so far, propose the numbers most likely to be
even, and play them. A small change can switch a bot's tactics, so no prediction is trusted. It ends only
when a proposal proves even on fresh seeds.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from math import inf, sqrt
from random import Random
from statistics import fmean, pvariance
from typing import Any, Unpack

from witless.arena.balance.batches import MAX_SEED, run_trials, trial
from witless.arena.balance.estimate import ActionCounts, play_and_count
from witless.arena.balance.model import Model, Numbers, Observation, Prediction, Prior, log_odds
from witless.arena.balance.parameters import Change, Copy, Parameter, TunedRules, parameters, with_numbers
from witless.arena.balance.proposals import (
    anneal,
    clamp,
    negative_log_chance,
    with_even_wounds,
    without_each_change,
)
from witless.arena.balance.tally import Tally
from witless.arena.engine.figures import Kit
from witless.arena.names import fighter_id
from witless.errors import WitlessError, check_range
from witless.jobs import Batching, Job, finish, local_pool, reporting
from witless.rules import Rules

# A fighter is even when every pairing's whole 95% interval lies this near to one half.
LEEWAY = 0.07
# Duels against each foe: at least, for a first look, and at each stage of confirming one.
_FEWEST_DUELS, _FIRST_DUELS, _STAGES = 100, 200, (400, 800, 1400, 2400, 4000, 6000, 9000)
# Confirming looks several times, so it stops early only on more standard errors than a 95% interval has.
_SURE = 2.4
# The search gives up after so many duels against each foe.
_MOST_DUELS = 18_000
# This share of them may go on making a change smaller, once it is even.
_TRIMMING_SHARE = 0.1
# It holds out for pairings this near to one half at first, and settles for the second when it has spent
# that share of its duels. The farther from one half, the more duels it takes to confirm.
_AIMS, _PATIENCE = (0.045, 0.057), 0.35
# In log-odds. A proposal is not worth confirming while its uncertainty could take a pairing past this.
_PROMISING = 0.28
# With less uncertainty than this, another try would teach little.
_WELL_KNOWN = 0.075
# What the size of a change counts against its chance of being even. It fades as the duels run out.
_SIZE_PENALTY = 0.4
# A proposal is reported when it is nearer to even than the last by this much.
_REPORTED_GAIN = 0.01

# Numbers, and the duels that confirm them.
Even = tuple[Numbers, dict[str, Tally]]


@dataclass(frozen=True)
class Tuning:
    """The best rules found. `before` and `after` are by foe, and `after` is from seeds new to the search."""

    fighter: str
    rules: Rules
    changes: tuple[Change, ...]
    copies: tuple[Copy, ...]
    before: Mapping[str, Tally]
    after: Mapping[str, Tally]

    @property
    def uneven(self) -> list[str]:
        """The foes against whom it cannot be called even."""
        return [foe for foe, tally in self.after.items() if not _is_even(tally)]


def _is_even(tally: Tally) -> bool:
    return all(abs(end - 0.5) <= LEEWAY for end in tally.interval)


def _gap(tally: Tally, errors: float) -> float:
    """Return how far a pairing is from even, with so many standard errors added."""
    return abs(tally.rate - 0.5) + errors * 0.5 / sqrt(tally.duels)


def _could_be_even(tallies: Mapping[str, Tally]) -> bool:
    return all(_gap(tally, -1.7) < _AIMS[0] for tally in tallies.values())


def _is_settled(tally: Tally) -> bool:
    """Say whether more duels are needless: it is surely even, or surely not, or has had them all."""
    return tally.duels >= _STAGES[-1] or (
        tally.duels > 0 and not _gap(tally, -_SURE) < LEEWAY < _gap(tally, _SURE)
    )


class _Search:
    def __init__(
        self,
        rules: Rules,
        fighter: str,
        tunable: Sequence[Parameter],
        seed: int,
        map_id: str | None,
        how: Batching,
        report: Callable[[Tuning], object] | None,
    ) -> None:
        self.rules, self.fighter, self.parameters = rules, fighter, tunable
        self.map_id, self.how = map_id, how
        self.foes = [foe for foe in rules.arena.fighters if foe != fighter]
        self.rng = Random(f"tune {seed}")
        self.played: dict[Numbers, Observation] = {}
        # The duels of each proposal since it was put up for confirming.
        self.fresh: dict[Numbers, dict[str, Tally]] = {}
        self.duels = 0
        self._prior: Prior | None = None
        self._report, self._nearest = report, inf

    @property
    def spent(self) -> float:
        """The share of the allowed duels that have been played."""
        return self.duels / (_MOST_DUELS * len(self.foes))

    @property
    def aim(self) -> float:
        return _AIMS[0] + (_AIMS[1] - _AIMS[0]) * min(1, self.spent / _PATIENCE)

    def is_promising(self, prediction: Prediction) -> bool:
        worst = max(map(abs, prediction.odds))
        # Near one half, log-odds move four times as fast as a rate.
        return worst < 4 * self.aim and worst + prediction.uncertainty < _PROMISING

    def with_numbers(self, numbers: Numbers) -> TunedRules:
        return with_numbers(self.rules, self.fighter, dict(zip(self.parameters, numbers, strict=True)))

    def play(self, numbers: Numbers, foes: Iterable[str], duels: int) -> Job[dict[str, Tally]]:
        """Play each foe on seeds that have not been used, and remember how it went."""
        rules, seed = self.with_numbers(numbers).rules, self.rng.getrandbits(60)
        tallies = dict.fromkeys(foes, Tally())
        trials = [
            (foe, trial(rules, (self.fighter, foe), duels, seed, map_id=self.map_id)) for foe in tallies
        ]
        fresh = Observation(
            numbers, dict.fromkeys(self.foes, Tally()), {foe: ActionCounts() for foe in self.foes}
        )
        record = self.played.setdefault(numbers, fresh)
        with closing(run_trials(play_and_count, trials, **self.how)) as run:
            for foe, (tally, counts), _ in run:
                tallies[foe] += tally
                record.tallies[foe] += tally
                record.counts[foe].add(counts)
                self.duels += tally.duels
                yield 0
        self._report_if_nearer(record)
        return tallies

    def _report_if_nearer(self, played: Observation) -> None:
        gap = max(_gap(tally, 1) for tally in played.tallies.values())
        if self._report and gap < self._nearest - _REPORTED_GAIN:
            self._nearest, first = gap, next(iter(self.played.values()))
            tuned = self.with_numbers(played.numbers)
            self._report(Tuning(self.fighter, *tuned, dict(first.tallies), dict(played.tallies)))

    def confirm(self, numbers: Numbers, *, to_the_end: bool = False) -> Job[dict[str, Tally]]:
        """Play each foe afresh until it is surely even. Stop as soon as one is unlikely to be.

        A second call for the same numbers goes on from the first, so luck gets no second chance.
        """
        tallies = self.fresh.setdefault(numbers, dict.fromkeys(self.foes, Tally()))
        while doubtful := [foe for foe, t in tallies.items() if not _is_settled(t)]:
            played = min(tallies[foe].duels for foe in doubtful)
            behind = [foe for foe in doubtful if tallies[foe].duels == played]
            more = yield from self.play(numbers, behind, next(n for n in _STAGES if n > played) - played)
            tallies |= {foe: tallies[foe] + tally for foe, tally in more.items()}
            if not to_the_end and any(_gap(tally, -1) > self.aim for tally in tallies.values()):
                break
        return tallies

    def fit_model(self) -> Job[Model]:
        """Fit the model, anchored on the observation whose pairings were the most alike and even."""

        def lopsidedness(played: Observation) -> float:
            odds = [log_odds(tally) for tally in played.tallies.values()]
            return pvariance(odds) + 0.3 * fmean(odds) ** 2

        anchor = min(self.played.values(), key=lopsidedness)
        if self._prior is None or self._prior.anchor is not anchor:
            self._prior = Prior(self.rules, self.fighter, self.parameters, anchor)
        for place in range(len(self.parameters)):
            self._prior.error(place)
            yield 0
        return Model(self._prior, list(self.played.values()))

    def propose(self) -> Job[tuple[Numbers, Prediction] | None]:
        """Find numbers that are worth confirming or learning more about. Return None if there are none."""
        model = yield from self.fit_model()
        size_penalty = _SIZE_PENALTY * max(0.2, 1 - 2.5 * self.spent)
        for exploration in 0, 4, 12:
            numbers = yield from anneal(model, self._best(model), size_penalty, exploration, self.rng)
            prediction = model.predict(numbers)
            if self.is_promising(prediction) or prediction.uncertainty > _WELL_KNOWN:
                return numbers, prediction
            size_penalty /= 2
        return None

    def confirmed(self, numbers: Numbers) -> Job[Even | None]:
        after = yield from self.confirm(numbers)
        return (numbers, after) if all(_is_settled(t) and _is_even(t) for t in after.values()) else None

    def search(self) -> Job[Even | None]:
        while self.spent < 1 and (proposal := (yield from self.propose())):
            numbers, prediction = proposal
            duels = self.duels
            if self.is_promising(prediction) and (even := (yield from self.confirmed(numbers))):
                return even
            if self.duels == duels:
                # The less is known of some numbers, the fewer duels it takes to learn something.
                tries = 10 * round(3 / max(prediction.uncertainty, _WELL_KNOWN))
                yield from self.play(numbers, self.foes, max(_FEWEST_DUELS, tries))
        return None

    def trim(self, even: Even) -> Job[Even]:
        """Try taking back each change. A model cannot tell which of two made together did the work."""
        stop, tried = self.spent + _TRIMMING_SHARE, set()
        while self.spent < stop:
            options = without_each_change((yield from self.fit_model()), even[0])
            if (place := next((each for each in options if each not in tried), None)) is None:
                break
            tried.add(place)
            if _could_be_even((yield from self.play(options[place], self.foes, _FIRST_DUELS))):
                even = (yield from self.confirmed(options[place])) or even
        return even

    def run(self) -> Job[Tuning]:
        start, even = tuple(parameter.start for parameter in self.parameters), None
        before = yield from self.play(start, self.foes, _FIRST_DUELS)
        if start == self._allowed(start) and _could_be_even(before):
            even = yield from self.confirmed(start)
        if even := even or (yield from self.search()):
            numbers, after = yield from self.trim(even)
        else:
            numbers = self._best((yield from self.fit_model()))
            after = yield from self.confirm(numbers, to_the_end=True)
        return Tuning(self.fighter, *self.with_numbers(numbers), before, after)

    def _allowed(self, numbers: Numbers) -> Numbers:
        return tuple(map(clamp, self.parameters, numbers))

    def _best(self, model: Model) -> Numbers:
        known = [self._allowed(numbers) for numbers in self.played]
        known += [with_even_wounds(model, numbers) for numbers in known]
        return min(known, key=lambda numbers: negative_log_chance(model, numbers))


def tuning(
    rules: Rules,
    fighter: str,
    seed: int = 0,
    *,
    locked: Iterable[str] = (),
    copies: bool = True,
    map_id: str | None = None,
    report: Callable[[Tuning], object] | None = None,
    **how: Unpack[Batching],
) -> Job[Tuning]:
    """Run `tune` as a job. `report` gets the fighter as it stands, and then each nearer, unconfirmed try."""
    check_range("The seed", seed, 0, MAX_SEED)
    fighter = Kit(rules.arena, fighter_id(rules, fighter)).id
    tunable = [
        parameter for parameter in parameters(rules, fighter, locked) if copies or not parameter.shared
    ]
    if len(rules.arena.fighters) < 2:
        raise WitlessError("These rules have no other fighter to tune against.")
    if not tunable:
        raise WitlessError("Every number of that fighter's own is locked, so there is nothing to tune.")

    def searching() -> Job[Tuning]:
        # One pool serves the whole search.
        executor, foes = how.get("executor"), len(rules.arena.fighters) - 1
        with nullcontext(executor) if executor else local_pool(how.get("workers"), foes) as pool:
            search = _Search(
                rules, fighter, tunable, seed, map_id, {**how, "executor": pool, "workers": 1}, report
            )
            # Most searches end long before their duels run out, so the bar runs fastest at first.
            return (yield from reporting(search.run(), lambda _: 1 - (1 - min(1, search.spent / 1.15)) ** 2))

    return searching()


def tune(rules: Rules, fighter: str, seed: int = 0, **how: Any) -> Tuning:
    """Even out a fighter against all the others. `how` is as for `tuning`."""
    return finish(tuning(rules, fighter, seed, **how))
