"""The steps in which a point-buy price list sells a characteristic."""

__all__ = ["BONUSES"]

BONUSES = (1, 2, 3)
