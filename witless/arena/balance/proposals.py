"""Picks the numbers to play next: those most likely to be even, for the size of their change."""

from collections.abc import Sequence
from functools import partial
from math import erfc, exp, hypot, log, sqrt
from random import Random
from statistics import fmean

from witless.arena.balance.dials import Dial
from witless.arena.balance.forecast import Forecast, Numbers
from witless.arena.balance.pace import ODDS_PER_PACE
from witless.jobs import Job

# In log-odds: how far from even a pairing can lie and still be confirmed, and the luck in confirming it.
_NEAR, _LUCK = 0.21, 0.05
# The most doubt that can count for numbers that look uneven, and what all doubt counts against them.
_MOST_HOPE, _WILDNESS = 0.2, 3.0
# More doubt than this makes numbers no more worth a bold try.
_NOVEL = 0.15
# Besides its steps, each number that is touched counts this much, and each copy of shared gear.
_TOUCH_SIZE, _COPY_SIZE = 0.7, 1.0
_STEPS, _HOTTEST = 1800, 0.8


def size_of(dials: Sequence[Dial], numbers: Numbers) -> float:
    moved = [(dial, abs(n - dial.start)) for dial, n in zip(dials, numbers, strict=True) if n != dial.start]
    copies = {(dial.table, dial.entry) for dial, _ in moved if dial.shared}
    return sum(_TOUCH_SIZE + dial.size * by / dial.step for dial, by in moved) + _COPY_SIZE * len(copies)


def unlikeliness(forecast: Forecast, numbers: Numbers) -> float:
    """Minus the logarithm of the chance that every pairing is even.

    Doubt counts against numbers that look even, and for those that do not, so a stuck search explores.
    Past a point it only counts against them, or the search would try anything that is wild enough.
    """
    odds, common, each = forecast.outlook(numbers)
    # An error against all foes alike is soon mended, if Wounds may change.
    doubt = hypot(_LUCK, each, common if forecast.wounds_place is None else common / 4)
    return _WILDNESS * doubt - sum(_log_chance_near(abs(lead), min(doubt, _MOST_HOPE)) for lead in odds)


def _log_chance_near(lead: float, doubt: float) -> float:
    near, far = (lead - _NEAR) / doubt / sqrt(2), (lead + _NEAR) / doubt / sqrt(2)
    # Far out, the chance is too small for a float, and its logarithm is all but a parabola.
    return log((erfc(near) - erfc(far)) / 2) if near < 20 else -near * near - 5


def proposing(
    forecast: Forecast, start: Numbers, thrift: float, boldness: float, rng: Random
) -> Job[Numbers]:
    """By simulated annealing. `thrift` is what one unit of size costs in `unlikeliness`.

    With `boldness`, numbers that are little known count for more.
    """
    dials = forecast.guess.dials

    def cost(numbers: Numbers) -> float:
        novelty = log(min(_NOVEL, forecast.outlook(numbers).each) + _LUCK)
        return unlikeliness(forecast, numbers) + thrift * size_of(dials, numbers) - boldness * novelty

    best = now = start
    least = present = cost(start)
    for step in range(_STEPS):
        heat = _HOTTEST * (1 - step / _STEPS) ** 2
        other = _neighbour(forecast, now, rng)
        if (its := cost(other)) < present + heat * rng.expovariate(1):
            now, present = other, its
            if present < least:
                best, least = now, present
        yield step / _STEPS
    # Annealing can leave a change behind that earns nothing.
    for place in range(len(dials)):
        back = _taken_back(dials, best, place)
        best = min(best, back, levelled(forecast, back), key=cost)
    return best


def trimmed(forecast: Forecast, numbers: Numbers) -> dict[int, Numbers]:
    """By the place of each change, the best numbers without it. The likeliest to be even come first."""
    dials, chance = forecast.guess.dials, partial(unlikeliness, forecast)
    found = {}
    for place in range(len(dials)):
        if (back := _taken_back(dials, numbers, place)) != numbers:
            found[place] = (
                back if place == forecast.wounds_place else min(back, levelled(forecast, back), key=chance)
            )
    return dict(sorted(found.items(), key=lambda item: chance(item[1])))


def _taken_back(dials: Sequence[Dial], numbers: Numbers, place: int) -> Numbers:
    return *numbers[:place], within(dials[place], dials[place].start), *numbers[place + 1 :]


def levelled(forecast: Forecast, numbers: Numbers) -> Numbers:
    """With the Wounds that suit the other numbers."""
    return _with_wounds_for(forecast, numbers, fmean(forecast.outlook(numbers).odds))


def _with_wounds_for(forecast: Forecast, numbers: Numbers, lead: float) -> Numbers:
    if (place := forecast.wounds_place) is None:
        return numbers
    wounds = within(forecast.guess.dials[place], round(numbers[place] * exp(-lead / ODDS_PER_PACE)))
    return *numbers[:place], wounds, *numbers[place + 1 :]


def _neighbour(forecast: Forecast, numbers: Numbers, rng: Random) -> Numbers:
    """Turn or turn back a dial or two. Wounds move every pairing alike, so they often make up for it."""
    dials, changed = forecast.guess.dials, list(numbers)
    for _ in range(rng.choice((1, 1, 2))):
        moved = [place for place, dial in enumerate(dials) if changed[place] != dial.start]
        (place,) = rng.choices(range(len(dials)), cum_weights=forecast.sway)
        if moved and rng.random() < 0.3:
            place = rng.choice(moved)
        dial = dials[place]
        if place in moved and rng.random() < 0.3:
            changed[place] = within(dial, dial.start)
        else:
            step = rng.randint(1, dial.step) if dial.name == "wounds" else dial.step
            changed[place] = within(dial, changed[place] + rng.choice((-step, step)))
    wounds = forecast.wounds_place
    if wounds is not None and changed[wounds] == numbers[wounds] and rng.random() < 0.8:
        gain = forecast.guess.gain
        lead = fmean(forecast.outlook(numbers).odds) + fmean(gain(tuple(changed))) - fmean(gain(numbers))
        return _with_wounds_for(forecast, tuple(changed), lead)
    return tuple(changed)


def within(dial: Dial, number: int) -> int:
    return min(dial.high, max(dial.low, number))
