"""The widget that sums up playtests, and what other widgets draw in a book that collects them."""

from witless.lazy import lazy_exports

__all__, __getattr__ = lazy_exports(__name__, {"panel": "Playtests"})
