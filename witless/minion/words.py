"""Small pieces of English that the explanations share."""

from witless.words import count as count
from witless.words import listed as listed


def dice(number: int) -> str:
    return count(number, "die", "dice")


def successes(number: int) -> str:
    return count(number, "success", "successes")
