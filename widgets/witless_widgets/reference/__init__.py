"""Lists of the rules in force: the rulings, a book's own tables, and invented rules."""

from witless_widgets.reference.invented import invented_rules
from witless_widgets.reference.rulings import count_marked, own_rulings, rule_table, rulings_table

__all__ = ["count_marked", "invented_rules", "own_rulings", "rule_table", "rulings_table"]
