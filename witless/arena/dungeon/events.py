"""The log of a dungeon game: the duel's events, some more kinds, and with each the tabletop as it then lay.

kind        what `seat` did, and the fields that say more
----------  ---------------------------------------------------------------------------------
enter       took the entrance `detail`.
omen        A round began: cards.
monster     followed the procedure against `target`. `detail` is the reason.
trick       used its trick: ability, target.
take        picked up `amount` tokens. `item` is the prize, if that was among them.
spill       lost its top treasure: path (from, to), item (if the prize), target (who caught it).
drop        was knocked out, and dropped `amount` tokens: item (if the prize was among them).
use         used the gear `item`: target.
trap        sprang the trap `item`: cards.
fall        fell into a pit, pushed by `target`.
bounty      earned `amount` gold for `target`.
wake        came round, on the square that the scene shows.
leave       got out with `amount` gold: path.
torch       The round ended, and the torch burnt by `amount`.
shuffle     The dungeon deck ran out, and was shuffled.

A test's `detail` may also be "shove", "trap" or "ledge", and a damage's "trap", "ground" or "fall".
"""

from dataclasses import dataclass
from typing import Any

from witless.arena.dungeon.view import Purse
from witless.arena.engine.events import Event, Private, Square


@dataclass(frozen=True, kw_only=True)
class Secrets(Private):
    """`packs` holds each adventurer's treasure, the top one last."""

    packs: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class DelveEvent(Event):
    """`floor` counts the tokens on each square, and `order` lists the adventurers by initiative."""

    item: str = ""
    torch: int
    omen: str
    floor: tuple[tuple[Square, int], ...]
    prize: Square | None
    purses: tuple[Purse, ...]
    order: tuple[int, ...]
    private: Secrets | None = None

    @classmethod
    def _parts(cls, values: dict[str, Any], secrets: type[Private] = Secrets) -> dict[str, Any]:
        return super()._parts(values, secrets) | {"purses": tuple(Purse(**each) for each in values["purses"])}
