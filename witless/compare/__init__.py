"""What did my change do? Two sets of rules, measured side by side."""

from witless.compare.measures import compare

__all__ = ["compare"]
