"""Solves two-player zero-sum matrix games."""

from collections.abc import Sequence
from typing import NamedTuple

_TINY = 1e-10


class Solution(NamedTuple):
    """How often each player should take each choice, and the `value` that the row player then gets."""

    value: float
    rows: list[float]
    columns: list[float]


def solve(payoffs: Sequence[Sequence[float]]) -> Solution:
    """Solve a matrix of the row player's payoffs by the simplex method.

    >>> round(solve([[3, -1], [-1, 1]]).value, 3)
    0.333
    """
    height, width = len(payoffs), len(payoffs[0])
    # With every payoff positive, the columns' shares divided by the value are a linear program's answer.
    lift = 1 - min(map(min, payoffs))
    table = [[payoff + lift for payoff in row] + [1.0] for row in payoffs] + [[-1.0] * width + [0.0]]
    # A column is named by its number, and a row by the width plus its number. Each pivot swaps two names.
    across, down = list(range(width)), list(range(width, width + height))
    while gains := [j for j in range(width) if table[-1][j] < -_TINY]:
        # Taking the lowest name in a tie, which is Bland's rule, never goes round in circles.
        j = min(gains, key=across.__getitem__)
        *_, i = min((row[-1] / row[j], down[i], i) for i, row in enumerate(table[:-1]) if row[j] > _TINY)
        _pivot(table, i, j)
        across[j], down[i] = down[i], across[j]
    total = table[-1][-1]
    amounts = dict(zip(across, table[-1], strict=False)), {name: table[i][-1] for i, name in enumerate(down)}
    return Solution(
        1 / total - lift,
        [max(0.0, amounts[0].get(width + i, 0.0)) / total for i in range(height)],
        [max(0.0, amounts[1].get(j, 0.0)) / total for j in range(width)],
    )


def _pivot(table: list[list[float]], i: int, j: int) -> None:
    size = table[i][j]
    table[i][j] = 1.0
    pivot_row = table[i] = [cell / size for cell in table[i]]
    for number, row in enumerate(table):
        if number != i:
            factor, row[j] = row[j], 0.0
            table[number] = [cell - factor * other for cell, other in zip(row, pivot_row, strict=True)]
