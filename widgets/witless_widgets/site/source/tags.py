"""Groups the cell tags by their effect."""

HIDING = frozenset({"remove-cell", "remove-output"})
CODE_HIDING = frozenset({"remove-cell", "remove-input"})
# A page goes live without these cells. Those that are `text-only` run for a reader with house rules.
SKIPPING = frozenset({"build-only", "text-only"})
