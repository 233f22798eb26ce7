"""Arranges the odds of totals for a table or a chart, in the terminal and in the book alike."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, count

from witless.dice.distribution import Odds
from witless.words import number_text

# The names of the expressions that can be compared at once.
LETTERS = "ABCD"
# When there are too many totals to list, this share at each end goes into one row.
_TAIL = 0.00005
_FEW = 12


def bands(all_odds: Sequence[Odds], most: int = 250) -> dict[str, range]:
    """Return labelled rows that cover every total: one for each, or about `most` wider ones.

    In a long table, the very rare totals at each end share a row.
    """
    totals = sorted({total for each in all_odds for total in each.weights})
    low, high = totals[0], totals[-1]
    scattered = len(totals) <= most <= high - low
    if len(totals) <= _FEW or scattered:
        listed = range(low, high + 1) if high - low < most else totals
        return {number_text(total): range(total, total + 1) for total in listed}
    first = min(each.quantile(_TAIL) for each in all_odds)
    last = max(each.quantile(1 - _TAIL) for each in all_odds)
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(each for each in round_widths if each * most > last - first)
    first -= (first - 1) % width
    middle = [range(start, start + width) for start in range(first, last + 1, width)]
    rows = [range(low, first), *middle, range(middle[-1].stop, high + 1)]
    return {_label(row): row for row in rows if row}


def _label(row: range) -> str:
    return number_text(row[0]) + (f" to {number_text(row[-1])}" if len(row) > 1 else "")


def _share(ways: int, total: int) -> float:
    """Divide, but never round a chance to 0 or 1 that is not."""
    return min(max(ways / total, 5e-324), 1 - 2**-53) if 0 < ways < total else ways / total


def chances(odds: Odds, rows: Sequence[range]) -> tuple[list[float], list[float]]:
    """Return for each row the chance of a total in it, and the chance of at least its first total."""
    totals, below = list(odds.weights), [0, *accumulate(odds.weights.values())]
    ends = [(below[bisect_left(totals, row.start)], below[bisect_left(totals, row.stop)]) for row in rows]
    return (
        [_share(stop - start, odds.total) for start, stop in ends],
        [_share(odds.total - start, odds.total) for start, _ in ends],
    )


def contest(a: Odds, b: Odds) -> tuple[float, ...]:
    """Return the chances that `a` rolls higher, that they tie, and that `b` rolls higher."""
    wins, losses = a.beats(b), b.beats(a)
    return tuple(_share(*each.as_integer_ratio()) for each in (wins, 1 - wins - losses, losses))


def decimal_text(number: float) -> str:
    """Write an average to at most two decimal places."""
    return number_text(f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip("."))


def average_text(odds: Odds) -> str:
    """Sum up the odds of a total in a sentence."""
    spread = f"{decimal_text(float(odds.mean))}, standard deviation {decimal_text(odds.deviation)}"
    if not odds.exact:
        return f"Average about {spread}."
    return f"Average {spread}, from {number_text(min(odds.weights))} to {number_text(max(odds.weights))}."
