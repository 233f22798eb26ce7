"""Draws a roll of Witless Minion with the kit's dice. A success is solid, and a ten wears a star."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from witless.minion import Roll, words
from witless.minion.dice import SIDES
from witless_widgets import kit
from witless_widgets.kit import Html

__all__ = ["dice_html"]

Look = Literal["plain", "fail", "success", "ten"]


class DrawnDie(NamedTuple):
    face: int
    look: Look

    @property
    def piece(self) -> kit.Die:
        return kit.Die(self.face, SIDES, "critical" if self.look == "ten" else self.look)


def d10_html(face: int, look: Look = "plain") -> Html:
    return kit.die_html(*DrawnDie(face, look).piece)


def drawn_dice(roll: Roll, *, scored: bool = True) -> list[DrawnDie]:
    """Return a roll's dice as they are drawn, highest first. Unless `scored`, none shows what it scores."""

    def look(face: int) -> Look:
        return (
            "plain" if not scored else "ten" if face == SIDES else "success" if roll.score(face) else "fail"
        )

    return [DrawnDie(face, look(face)) for face in sorted(roll.faces, reverse=True)]


def tray_html(dice: Sequence[DrawnDie], successes: int | None, key: object = None) -> Html:
    """Draw dice in a row, with a label that lists them and any count of `successes`."""
    result = "" if successes is None else words.successes(successes)
    return kit.dice_html((die.piece for die in dice), result=result, key=key)


def dice_html(roll: Roll, key: object = None) -> Html:
    """Draw a roll, highest die first. The dice tumble again whenever `key` changes."""
    return tray_html(drawn_dice(roll), roll.successes, key)
