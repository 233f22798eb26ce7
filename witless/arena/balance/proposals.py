"""Picks the numbers to play next: those most likely to be even, for the size of their change."""

from collections.abc import Sequence
from functools import partial
from math import erfc, exp, hypot, log, sqrt
from random import Random
from statistics import fmean

from witless.arena.balance.estimate import ODDS_PER_PACE
from witless.arena.balance.model import Model, Numbers
from witless.arena.balance.parameters import Parameter
from witless.jobs import Job

# In log-odds: how far from even a pairing can lie and still be confirmed, and the luck in confirming it.
_NEAR, _SAMPLING_ERROR = 0.21, 0.05
# The most uncertainty that can count in favour of uneven numbers, and the penalty on all uncertainty.
_MOST_USEFUL_UNCERTAINTY, _UNCERTAINTY_PENALTY = 0.2, 3.0
# More uncertainty than this makes numbers no more worth a bold try.
_NOVEL = 0.15
# Besides its steps, each number that is touched counts this much, and each copy of shared gear.
_TOUCH_SIZE, _COPY_SIZE = 0.7, 1.0
_STEPS, _START_TEMPERATURE = 1800, 0.8


def size_of(parameters: Sequence[Parameter], numbers: Numbers) -> float:
    moved = [
        (parameter, abs(n - parameter.start))
        for parameter, n in zip(parameters, numbers, strict=True)
        if n != parameter.start
    ]
    copies = {(parameter.table, parameter.entry) for parameter, _ in moved if parameter.shared}
    return sum(
        _TOUCH_SIZE + parameter.size * by / parameter.step for parameter, by in moved
    ) + _COPY_SIZE * len(copies)


def negative_log_chance(model: Model, numbers: Numbers) -> float:
    """Return minus the logarithm of the chance that every pairing is even.

    Uncertainty counts against numbers that look even, and for those that do not, so a stuck search explores.
    Past a point it only counts against them, or the search would try anything that is wild enough.
    """
    odds, common, each = model.predict(numbers)
    # An error against all foes alike is soon mended, if Wounds may change.
    uncertainty = hypot(_SAMPLING_ERROR, each, common if model.wounds_place is None else common / 4)
    return _UNCERTAINTY_PENALTY * uncertainty - sum(
        _log_chance_near(abs(lead), min(uncertainty, _MOST_USEFUL_UNCERTAINTY)) for lead in odds
    )


def _log_chance_near(lead: float, uncertainty: float) -> float:
    near, far = (lead - _NEAR) / uncertainty / sqrt(2), (lead + _NEAR) / uncertainty / sqrt(2)
    # Far out, the chance is too small for a float, and its logarithm is all but a parabola.
    return log((erfc(near) - erfc(far)) / 2) if near < 20 else -near * near - 5


def anneal(
    model: Model, start: Numbers, size_penalty: float, exploration: float, rng: Random
) -> Job[Numbers]:
    """Search for the best numbers by simulated annealing. `size_penalty` is the cost of one unit of change.

    With `exploration`, numbers that are little known count for more.
    """
    parameters = model.prior.parameters

    def cost(numbers: Numbers) -> float:
        novelty = log(min(_NOVEL, model.predict(numbers).each) + _SAMPLING_ERROR)
        return (
            negative_log_chance(model, numbers)
            + size_penalty * size_of(parameters, numbers)
            - exploration * novelty
        )

    best = now = start
    least = present = cost(start)
    for step in range(_STEPS):
        temperature = _START_TEMPERATURE * (1 - step / _STEPS) ** 2
        other = _neighbour(model, now, rng)
        if (its := cost(other)) < present + temperature * rng.expovariate(1):
            now, present = other, its
            if present < least:
                best, least = now, present
        yield step / _STEPS
    # Annealing can leave a change behind that earns nothing.
    for place in range(len(parameters)):
        back = _without_change(parameters, best, place)
        best = min(best, back, with_even_wounds(model, back), key=cost)
    return best


def without_each_change(model: Model, numbers: Numbers) -> dict[int, Numbers]:
    """For each changed parameter, find the best numbers without that change.

    The likeliest to be even come first.
    """
    parameters, chance = model.prior.parameters, partial(negative_log_chance, model)
    found = {}
    for place in range(len(parameters)):
        if (back := _without_change(parameters, numbers, place)) != numbers:
            found[place] = (
                back if place == model.wounds_place else min(back, with_even_wounds(model, back), key=chance)
            )
    return dict(sorted(found.items(), key=lambda item: chance(item[1])))


def _without_change(parameters: Sequence[Parameter], numbers: Numbers, place: int) -> Numbers:
    return *numbers[:place], clamp(parameters[place], parameters[place].start), *numbers[place + 1 :]


def with_even_wounds(model: Model, numbers: Numbers) -> Numbers:
    """Adjust Wounds so that the predicted log-odds average zero over all foes."""
    return _with_wounds_for(model, numbers, fmean(model.predict(numbers).odds))


def _with_wounds_for(model: Model, numbers: Numbers, lead: float) -> Numbers:
    if (place := model.wounds_place) is None:
        return numbers
    wounds = clamp(model.prior.parameters[place], round(numbers[place] * exp(-lead / ODDS_PER_PACE)))
    return *numbers[:place], wounds, *numbers[place + 1 :]


def _neighbour(model: Model, numbers: Numbers, rng: Random) -> Numbers:
    """Change or restore a parameter or two, and usually adjust Wounds to make up for it."""
    parameters, changed = model.prior.parameters, list(numbers)
    for _ in range(rng.choice((1, 1, 2))):
        moved = [place for place, parameter in enumerate(parameters) if changed[place] != parameter.start]
        (place,) = rng.choices(range(len(parameters)), cum_weights=model.cumulative_errors)
        if moved and rng.random() < 0.3:
            place = rng.choice(moved)
        parameter = parameters[place]
        if place in moved and rng.random() < 0.3:
            changed[place] = clamp(parameter, parameter.start)
        else:
            step = (
                rng.randint(parameter.multiple, parameter.step)
                if parameter.name == "wounds"
                else parameter.step
            )
            changed[place] = clamp(parameter, changed[place] + rng.choice((-step, step)))
    wounds = model.wounds_place
    if wounds is not None and changed[wounds] == numbers[wounds] and rng.random() < 0.8:
        gain = model.prior.gain
        lead = fmean(model.predict(numbers).odds) + fmean(gain(tuple(changed))) - fmean(gain(numbers))
        return _with_wounds_for(model, tuple(changed), lead)
    return tuple(changed)


def clamp(parameter: Parameter, number: int) -> int:
    return min(parameter.high, max(parameter.low, round(number / parameter.multiple) * parameter.multiple))
