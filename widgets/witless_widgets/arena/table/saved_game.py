"""A played game as text for the browser to keep: its rules, its seed and the moves so far.

The text is packed as a link is, so that a glance at the browser's storage shows no card.
"""

from typing import Any

from witless import WitlessError
from witless.arena import Move
from witless.files.records import reading, typed
from witless_widgets.arena.table.playable import Playable
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import links


def _position(game: SharedScreen) -> list[list[int]]:
    return [[figure.square, figure.wounds] for figure in game.duel.view(0).figures]


def pack(game: SharedScreen, kind: Playable[Any, Any, Any]) -> str:
    progress = {"players": game.players, "seed": game.duel.seed, "moves": game.moves}
    match = kind.replay.of(game.duel, game.players).match_data()
    return links.pack({**match, **progress, "position": _position(game)})


def unpack(text: str, kind: Playable[Any, Any, Any]) -> Any:
    """Play a packed game again to where it stood. Between two people, nobody is looking yet."""
    with reading(f"The {kind.noun} kept in this browser", kind.noun):
        data = links.unpack(typed(text, str))
        game = kind.shared_screen(kind.deal(kind.replay.read_match(data), data["seed"]), data["players"])
        for (*fields, cards), reason in data["moves"]:
            game.play(Move._make([*fields, tuple(cards)]), typed(reason, str))
        if _position(game) != data["position"]:
            raise WitlessError("Its moves no longer lead to the same position.")
    return game
