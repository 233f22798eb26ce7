"""Chances: the interval of a sampled one, and how one is written."""

from fractions import Fraction
from math import sqrt

Z_95 = 1.959963984540054


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval of a sampled rate. It stays honest near 0 and 1, and with few trials."""
    if trials == 0:
        return 0.0, 1.0
    rate, pull = successes / trials, Z_95**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = Z_95 * sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return (0.0 if successes == 0 else centre - reach), (1.0 if successes == trials else centre + reach)


def percent(chance: float | Fraction, places: int = 1) -> str:
    """A chance as a percentage that is never rounded to a false certainty."""
    text, least = f"{float(chance):.{places}%}", 10.0 ** -(places + 2)
    if chance > 0 and float(text[:-1]) == 0:
        return f"<{least:.{places}%}"
    if chance < 1 and float(text[:-1]) == 100:
        return f">{1 - least:.{places}%}"
    return text
