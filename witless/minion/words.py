"""Small pieces of English that the explanations share."""


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun: ``1 die``, ``3 dice``."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return count(number, "die", "dice")


def successes(number: int) -> str:
    return count(number, "success", "successes")
