"""Exact distributions, kept as whole-number weights and read as fractions."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction


class Distribution(Mapping[int, Fraction]):
    """Maps each count that can happen to its chance, from the lowest count up."""

    __slots__ = ("_total", "_weights")

    def __init__(self, weights: Sequence[int], total: int) -> None:
        """`weights[n]` of the `total` equally likely cases give the count n."""
        self._weights, self._total = weights, total

    def __getitem__(self, count: int) -> Fraction:
        if count in range(len(self._weights)) and (weight := self._weights[int(count)]):
            return Fraction(weight, self._total)
        raise KeyError(count)

    def __iter__(self) -> Iterator[int]:
        return iter([count for count, weight in enumerate(self._weights) if weight])

    def __len__(self) -> int:
        return len(self._weights) - self._weights.count(0)

    def __repr__(self) -> str:
        return f"Distribution({dict(self)})"

    @property
    def mean(self) -> Fraction:
        """The average count."""
        weighted = sum(count * weight for count, weight in enumerate(self._weights))
        return Fraction(weighted, self._total)

    def at_least(self, count: int) -> Fraction:
        """Return the chance of this count or more."""
        return Fraction(sum(self._weights[max(0, count) :]), self._total)

    def floats(self) -> tuple[float, ...]:
        """Return the chances of 0, 1, 2 and so on as floats."""
        return tuple(weight / self._total for weight in self._weights)
