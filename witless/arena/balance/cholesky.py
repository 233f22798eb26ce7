"""Linear equations whose matrix is symmetric and positive definite."""

from collections.abc import Sequence
from math import fsum, log, sqrt
from operator import mul


class Cholesky:
    """The Cholesky factorization of a matrix A: `lower` is the triangular L for which A = L Lᵀ."""

    def __init__(self, matrix: Sequence[Sequence[float]]) -> None:
        self.lower: list[list[float]] = []
        for cells in matrix:
            row = self.forward_substitute(cells)
            self.lower.append([*row, sqrt(cells[len(row)] - fsum(map(mul, row, row)))])

    def forward_substitute(self, values: Sequence[float]) -> list[float]:
        """Solve L y = b for y, where L is the Cholesky factor and b is `values`."""
        answer: list[float] = []
        for value, row in zip(values, self.lower, strict=False):
            answer.append((value - fsum(map(mul, answer, row))) / row[-1])
        return answer

    def negative_log_likelihood(self, values: Sequence[float]) -> float:
        """Return minus the log-likelihood, up to a constant, of values that have this covariance matrix."""
        return fsum(
            each**2 / 2 + log(row[-1])
            for each, row in zip(self.forward_substitute(values), self.lower, strict=True)
        )

    def solve(self, values: Sequence[float]) -> list[float]:
        forward, answer = self.forward_substitute(values), [0.0] * len(values)
        for n in reversed(range(len(values))):
            known = fsum([self.lower[later][n] * answer[later] for later in range(n + 1, len(values))])
            answer[n] = (forward[n] - known) / self.lower[n][n]
        return answer
