"""Draws what was rolled or dealt, with the kit's pieces."""

from collections.abc import Iterator, Mapping
from typing import Any

from witless.dice.rolling import Roll, RolledPool
from witless.dice.sources import Cards, Drawn
from witless_widgets.kit import Die, Html, dice_html, hand_html, join
from witless_widgets.kit.pieces.dice import Look

Looks = Mapping[Any, Look]


def _pool_dice(rolled: RolledPool, looks: Looks) -> Iterator[Die]:
    pool = rolled.pool
    for die in rolled.dice:
        usual: Look = "plain" if not pool.success else "success" if pool.score(die.value) else "fail"
        for throw in die.throws:
            look = looks.get(throw.face, usual) if die.kept else "dropped"
            notes = {
                "!": throw.exploded and "explodes",
                "↻": throw.first is not None and f"was {throw.first}",
                "+": throw.extra and "extra die",
                "−": pool.sign < 0 and "subtracted",
            }
            badge = next((sign for sign, note in notes.items() if note), "")
            yield Die(throw.face, pool.sides, look, badge, ", ".join(note for note in notes.values() if note))


def roll_html(roll: Roll, looks: Looks | None = None, key: object = None) -> Html:
    """Draw each pool of a roll. `looks` picks out some faces, and the dice tumble when `key` changes."""
    return join(dice_html(_pool_dice(pool, looks or {}), key=key) for pool in roll.pools)


def drawn_html(drawn: Drawn, looks: Looks, key: object = None) -> Html:
    """Draw what one of a mechanic's sources gave."""
    if drawn.roll:
        return roll_html(drawn.roll, looks, key)
    if isinstance(drawn.source, Cards):
        return join(map(hand_html, drawn.arguments))
    (faces,) = drawn.arguments
    return dice_html((Die(str(face), None, looks.get(face, "plain")) for face in faces), key=key)
