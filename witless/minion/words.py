"""Small pieces of English that the explanations share."""

from collections.abc import Sequence

from witless.words import count as count


def dice(number: int) -> str:
    return count(number, "die", "dice")


def successes(number: int) -> str:
    return count(number, "success", "successes")


def listed(items: Sequence[str]) -> str:
    """Join items as a sentence would.

    >>> listed(["A", "B", "C"])
    'A, B and C'
    """
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
