"""The tables at the back of the book."""

from witless_widgets.reference.rulings import count_marked, rulings_table

__all__ = ["count_marked", "rulings_table"]
