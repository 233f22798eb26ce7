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


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join items as a sentence would.

    >>> listed(["red", "black", "wild"], "or")
    'red, black or wild'
    """
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
