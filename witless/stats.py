"""Chances: the interval of a sampled one, and how one is written."""

from fractions import Fraction
from math import sqrt

Z_95 = 1.959963984540054


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of a sampled rate. It is sound near 0 and 1, and with few trials."""
    if trials == 0:
        return 0.0, 1.0
    rate, weight = successes / trials, Z_95**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    margin = Z_95 * sqrt(rate * (1 - rate) / trials + weight / (4 * trials)) / (1 + weight)
    return (0.0 if successes == 0 else centre - margin), (1.0 if successes == trials else centre + margin)


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Write a chance as a percentage that is never rounded to a false certainty."""
    text, least = f"{float(chance):.{places}%}", 10.0 ** -(places + 2)
    if float(text[:-1]) == 0 and chance > 0:
        return f"<{least:.{places}%}"
    if float(text[:-1]) == 100 and chance < 1:
        return f">{1 - least:.{places}%}"
    return text
