"""Works out odds: exactly up to a stated size, and past it from a seeded sample."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from math import inf, prod
from numbers import Real
from random import Random
from typing import Any

from witless.dice.distribution import SAMPLES, Odds
from witless.dice.expression import Expression
from witless.dice.notation import parse
from witless.dice.sources import Source, Total, combined
from witless.errors import WitlessError, unknown
from witless.jobs import Job, finish, part

# A function is called once for each different roll or deal, if there are at most this many.
MAX_CASES = 30_000
_BATCH = 100
# An unfinished sample is reported at these sizes.
_REPORTS = (200, 500, 1_000, 2_000, 5_000, 10_000, 15_000)

OnProgress = Callable[[Odds], object]


def _sample(
    sources: Sequence[Source],
    outcome_of: Callable[..., Hashable],
    report: Callable[[Counter[Hashable]], None],
) -> Job[Counter[Hashable]]:
    # One seed serves every sample, so that a quoted figure is the same in every build and browser.
    rng, samplers, counts = Random(0), [source.sampler() for source in sources], Counter[Hashable]()
    for trial in range(SAMPLES):
        counts[outcome_of(*(argument for sample in samplers for argument in sample(rng)))] += 1
        if trial + 1 in _REPORTS:
            report(counts)
        if trial % _BATCH == 0:
            yield trial / SAMPLES
    return counts


def _enumerate(sources: Sequence[Source], outcome_of: Callable[..., Hashable]) -> Job[Counter[Hashable]]:
    parts, counts, share = [], Counter[Hashable](), 0.8 / len(sources)
    for number, source in enumerate(sources):
        parts.append((yield from part(source.cases(), number * share, (number + 1) * share)))
    cases = prod(map(len, parts))
    for done, (arguments, ways) in enumerate(combined(parts), 1):
        counts[outcome_of(*arguments)] += ways
        if done % _BATCH == 0:
            yield 0.8 + 0.2 * done / cases
    return counts


def _as_odds(counts: Counter[Any], outcomes: Sequence[Hashable], exact: bool) -> Odds:
    if not outcomes and all(isinstance(each, bool) for each in counts):
        outcomes = False, True
    if outcomes:
        for each in counts:
            if each not in outcomes:
                cause = unknown("outcome", each, map(str, outcomes))
                raise WitlessError(f"The function returned something that is not in `outcomes`. {cause}")
        return Odds({each: counts[each] for each in outcomes}, exact)
    numeric = all(isinstance(each, Real) for each in counts)
    ordered = sorted(counts) if numeric else sorted(counts, key=str)
    return Odds({each: counts[each] for each in ordered}, exact, numeric)


def outcome_odds(
    sources: Sequence[Source],
    outcome_of: Callable[..., Hashable],
    outcomes: Sequence[Hashable] = (),
    on_progress: OnProgress | None = None,
) -> Job[Odds]:
    """Work out the odds of what `outcome_of` returns, given the arguments that independent `sources` draw.

    `outcomes` lists its results from worst to best. `on_progress` gets the odds of a sample so far.
    """

    def report(counts: Counter[Hashable]) -> None:
        if on_progress:
            on_progress(_as_odds(counts, outcomes, exact=False))

    sizes = [source.size() for source in sources]
    # The size of a single total is already bounded by the work of finding it.
    lone_total = len(sources) == 1 and isinstance(sources[0], Total)
    exact = inf not in sizes and (lone_total or prod(sizes) <= MAX_CASES)
    counts = yield from (_enumerate(sources, outcome_of) if exact else _sample(sources, outcome_of, report))
    return _as_odds(counts, outcomes, exact)


def total_odds(expression: Expression, on_progress: OnProgress | None = None) -> Job[Odds]:
    """Work out the odds of each total of an expression, a step at a time."""
    return outcome_odds([Total(expression)], lambda total: total, on_progress=on_progress)


def odds(expression: str | Expression) -> Odds:
    """Return the odds of each total of an expression.

    >>> odds("2d6").at_least(8), odds("2d20kh1").mean
    (Fraction(5, 12), Fraction(553, 40))
    """
    return finish(total_odds(parse(expression)))
