"""How numbers and lists are written in sentences."""

from collections.abc import Sequence

__all__ = ["count"]


def count(number: int, one: str, many: str = "") -> str:
    """Write a number with its noun: ``1 die``, ``3 dice``."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def capitalized(text: str) -> str:
    """Capitalize the first letter. Unlike `str.capitalize`, it leaves the others alone."""
    return text[:1].upper() + text[1:]


def number_text(number: float | str) -> str:
    """Write a number with a real minus sign."""
    return str(number).replace("-", "−")


def signed(number: float) -> str:
    """Write a bonus or a penalty: ``+2``, ``+0``, ``−1``."""
    return number_text(f"{number:+g}")


def listed(items: Sequence[str], conjunction: str = "and", *, most: int | None = None) -> str:
    """Join items as a sentence would. If there are more than `most`, the last ones are only counted.

    >>> listed(["red", "black", "wild"], "or")
    'red, black or wild'
    >>> listed("ABCDE", most=3)
    'A, B and 3 more'
    """
    if most and len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
