"""The "Your turn" widget that ends a rule chapter: a small case to settle, checked by the engine."""

from witless_widgets.exercises.your_turn import YourTurn

__all__ = ["YourTurn"]
