"""Logistic regression, small enough to need no numerical library."""

from collections.abc import Hashable, Mapping, Sequence
from math import fsum, tanh
from typing import TypeVar

from witless.arena.balance.cholesky import Cholesky

Term = TypeVar("Term", bound=Hashable)

# A slight pull towards zero settles the terms that the cases cannot tell apart.
_RIDGE = 0.01
_MOST_STEPS, _SETTLED = 30, 1e-4


def logistic_fit(cases: Sequence[tuple[Mapping[Term, float], float]]) -> dict[Term, float]:
    """Fit a logistic regression by Newton's method. Return what a unit of each term adds to the log-odds."""
    places = {term: n for n, term in enumerate(dict.fromkeys(term for terms, _ in cases for term in terms))}
    rows = [([(places[term], amount) for term, amount in terms.items()], rate) for terms, rate in cases]
    weights = [0.0] * len(places)
    for _ in range(_MOST_STEPS):
        gradient = [-_RIDGE * weight for weight in weights]
        hessian = [[_RIDGE * (i == j) for j in places.values()] for i in places.values()]
        for terms, rate in rows:
            expected = (1 + tanh(fsum(weights[i] * amount for i, amount in terms) / 2)) / 2
            for i, amount in terms:
                gradient[i] += amount * (rate - expected)
                for j, other in terms:
                    hessian[i][j] += amount * other * expected * (1 - expected)
        step = Cholesky(hessian).solve(gradient)
        weights = [weight + change for weight, change in zip(weights, step, strict=True)]
        if max(map(abs, step)) < _SETTLED:
            break
    return dict(zip(places, weights, strict=True))
