"""How both games write a number."""

__all__ = ["count"]


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun: ``1 die``, ``3 dice``."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: float) -> str:
    """A bonus or a penalty: ``+2``, ``+0``, ``−1``."""
    return f"{number:+g}".replace("-", "−")
