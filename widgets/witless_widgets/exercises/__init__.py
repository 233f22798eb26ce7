"""The "Your turn" widget that ends a rule chapter, and `exercise`, with which a book writes its own cases."""

from witless_widgets.exercises.authoring import exercise
from witless_widgets.exercises.your_turn import YourTurn

__all__ = ["YourTurn", "exercise"]
