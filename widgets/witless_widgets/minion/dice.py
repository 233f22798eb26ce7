"""Drawn ten-sided dice. A success is solid, a failure is hollow, and a ten wears a star."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from witless.minion import Roll, words
from witless.minion.dice import SIDES
from witless_widgets.kit import Html, tag

__all__ = ["dice_html"]

Look = Literal["plain", "fail", "success", "ten"]

# The die seen square on: its outline, the kite that faces us, and the edges between the other faces.
_OUTLINE = "M50 3 96 42 94 64 50 97 6 64 4 42Z"
_KITE = "M50 3 82 61 50 79 18 61Z"
_EDGES = "M82 61 94 64M18 61 6 64M50 79V97"
_STAR = "m84 1 4.4 9.6 10.4 1.2-7.7 7.1 2.1 10.3-9.2-5.2-9.2 5.2 2.1-10.3-7.7-7.1 10.4-1.2z"


@cache
def die_html(face: int, look: Look = "plain") -> Html:
    """One die. It has no label of its own: what holds it says what it shows."""
    return tag(
        "svg",
        tag("path", d=_OUTLINE, class_="m-body"),
        tag("path", d=_KITE, class_="m-kite"),
        tag("path", d=_EDGES, class_="m-edges"),
        tag("text", face, x=50, y=63),
        tag("path", d=_STAR, class_="m-star") if look == "ten" else None,
        viewBox="0 0 100 100",
        class_=f"m-die m-{look}",
        aria_hidden=True,
    )


class DrawnDie(NamedTuple):
    face: int
    look: Look


def drawn_dice(roll: Roll, *, scored: bool = True) -> list[DrawnDie]:
    """Return a roll's dice as they are drawn, highest first. Unless `scored`, none shows what it scores."""

    def look(face: int) -> Look:
        return (
            "plain" if not scored else "ten" if face == SIDES else "success" if roll.score(face) else "fail"
        )

    return [DrawnDie(face, look(face)) for face in sorted(roll.faces, reverse=True)]


def tray_html(dice: Sequence[DrawnDie], successes: int | None, key: object = None) -> Html:
    """Draw dice in a row, with a label that lists them and any count of `successes`."""
    if not dice:
        return tag("span", "No dice", class_="m-dice w-hint")
    label = ", ".join(str(die.face) for die in dice)
    label += "" if successes is None else f": {words.successes(successes)}"
    drawn = (die_html(*die) for die in dice)
    return tag("span", drawn, class_="m-dice", role="img", aria_label=label, data_key=key)


def dice_html(roll: Roll, key: object = None) -> Html:
    """Draw a roll, highest die first. The dice tumble again whenever `key` changes."""
    return tray_html(drawn_dice(roll), roll.successes, key)
