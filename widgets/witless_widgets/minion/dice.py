"""Draws a roll of Witless Minion with the kit's dice. A success is solid, and a ten wears a star."""

from collections.abc import Sequence
from itertools import chain

from witless.minion import Roll, words
from witless.minion.dice import SIDES, RolledDie
from witless_widgets import kit
from witless_widgets.kit import Html
from witless_widgets.kit.pieces.dice import Look

__all__ = ["dice_html"]

_REROLLED, _ADDED = ("↻", "rolled again"), ("+", "added")


def d10_html(face: int, look: Look = "plain") -> Html:
    return kit.die_html(face, SIDES, look)


def drawn_dice(roll: Roll, *, scored: bool = True) -> list[kit.Die]:
    """Return a roll's dice as they are drawn, highest first. Unless `scored`, none shows if it succeeds.

    An added die follows the one that led to it, and a rerolled one follows the face that it replaced.
    """
    runs: list[list[RolledDie]] = []
    for each in roll.dice:
        if not each.added:
            runs.append([])
        runs[-1].append(each)
    drawn = []
    for face, added, replaced in chain.from_iterable(sorted(runs, key=lambda run: -run[0].face)):
        origin = _ADDED if added else ("", "")
        if replaced:
            drawn.append(kit.Die(replaced, SIDES, "dropped", *origin))
        score, (badge, note) = roll.score(face), _REROLLED if replaced else origin
        look: Look = "critical" if face == SIDES else "success" if score else "fail"
        if score < 0:
            look, note = "bad", ", ".join(filter(None, (note, "cancels a success")))
        drawn.append(kit.Die(face, SIDES, look if scored or score < 0 else "plain", badge, note))
    return drawn


def tray_html(dice: Sequence[kit.Die], successes: int | None, key: object = None) -> Html:
    """Draw dice in a row, with a label that lists them and any count of `successes`."""
    result = "" if successes is None else words.successes(successes)
    return kit.dice_html(dice, result=result, key=key)


def dice_html(roll: Roll, key: object = None) -> Html:
    """Draw a roll, highest die first. The dice tumble again whenever `key` changes."""
    return tray_html(drawn_dice(roll), roll.successes, key)
