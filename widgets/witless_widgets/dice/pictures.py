"""Draws what was rolled or dealt, with the kit's pieces."""

from collections.abc import Iterator, Mapping
from typing import Any

from witless.dice.rolling import Roll, RolledPool
from witless.dice.sources import Cards, Drawn, Faces
from witless_widgets.kit import Die, Html, dice_html, hand_html, join
from witless_widgets.kit.pieces.dice import Look

Looks = Mapping[Any, Look]


def _pool_dice(rolled: RolledPool, looks: Looks | None) -> Iterator[Die]:
    pool = rolled.pool
    for die in rolled.dice:
        usual: Look = "plain" if not pool.success else "success" if pool.score(die.value) else "fail"
        for throw in die.throws:
            look = "plain" if looks is None else looks.get(throw.face, usual) if die.kept else "dropped"
            notes = {
                "!": throw.exploded and "explodes",
                "↻": throw.first is not None and f"was {throw.first}",
                "+": throw.extra and "extra die",
                "−": pool.sign < 0 and "subtracted",
            }
            badge = next((sign for sign, note in notes.items() if note), "")
            yield Die(throw.face, pool.sides, look, badge, ", ".join(note for note in notes.values() if note))


def roll_html(roll: Roll, looks: Looks | None, key: object = None) -> Html:
    """Draw each pool of a roll. The dice tumble when `key` changes.

    `looks` picks out some faces. With None, no die shows whether it succeeded or was kept.
    """
    return join(dice_html(_pool_dice(pool, looks), key=key) for pool in roll.pools)


def _highest_first(roll: Roll) -> Roll:
    pools = (pool._replace(dice=tuple(sorted(pool.dice, key=lambda die: -die.value))) for pool in roll.pools)
    return roll._replace(pools=tuple(pools))


def drawn_html(drawn: Drawn, looks: Looks | None, key: object = None) -> Html:
    """Draw what one of a mechanic's sources gave. The other arguments are as for `roll_html`."""
    if drawn.roll:
        as_read = isinstance(drawn.source, Faces) and looks is not None
        return roll_html(_highest_first(drawn.roll) if as_read else drawn.roll, looks, key)
    if isinstance(drawn.source, Cards):
        return join(map(hand_html, drawn.arguments))
    (faces,) = drawn.arguments
    return dice_html((Die(str(face), None, (looks or {}).get(face, "plain")) for face in faces), key=key)
