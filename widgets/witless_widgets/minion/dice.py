"""Drawn ten-sided dice. A success is solid, a failure is hollow, and a ten wears a star."""

from functools import cache
from typing import Literal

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


def dice_html(roll: Roll, key: object = None) -> Html:
    """A roll, highest die first. The dice tumble again whenever `key` changes."""
    if not roll.faces:
        return tag("span", "No dice", class_="m-dice w-hint")
    faces = sorted(roll.faces, reverse=True)
    dice = (
        die_html(face, "ten" if face == SIDES else "success" if roll.score(face) else "fail")
        for face in faces
    )
    label = f"{', '.join(map(str, faces))}: {words.successes(roll.successes)}"
    return tag("span", dice, class_="m-dice", role="img", aria_label=label, data_key=key)
