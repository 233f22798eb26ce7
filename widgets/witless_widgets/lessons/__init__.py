"""Guided lessons, in which the reader makes each move. docs/lessons.md describes their files."""

from witless_widgets.lessons.guided_attack import GuidedAttack
from witless_widgets.lessons.guided_duel import GuidedDuel

__all__ = ["GuidedAttack", "GuidedDuel"]
