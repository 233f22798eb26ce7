"""Intervals for sampled results."""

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
