"""The tables at the back of the book."""

from witless_widgets.reference.rulings import count_marked, own_rulings, rule_table, rulings_table

__all__ = ["count_marked", "own_rulings", "rule_table", "rulings_table"]
