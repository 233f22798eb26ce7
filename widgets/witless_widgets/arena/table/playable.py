"""The description of a game that can be played and watched at the table: the duel, or the dungeon."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from witless import Rules
from witless.arena import Bot, Duel, Match
from witless.arena.commentary import Beat
from witless.arena.engine.events import Event
from witless.arena.replay import Replay
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, Control, Html

AnyMatch = TypeVar("AnyMatch", bound=Match)
AnyDuel = TypeVar("AnyDuel", bound=Duel)
AnyReplay = TypeVar("AnyReplay", bound=Replay)
Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Playable(Generic[AnyMatch, AnyDuel, AnyReplay]):
    """All that `PlayedGame` and `Theatre` need to know about one game."""

    # What one game is called in messages.
    noun: str

    # The controls that choose the line-up, given whether people may play; and the match and players that
    # their values describe.
    controls: Callable[[Rules, Values, bool], list[Control]]
    lineup: Callable[[Rules, Values], tuple[AnyMatch, tuple[str, ...]]]
    # For each of those controls, the value and the label that describe a saved replay.
    lineup_of: Callable[[AnyReplay], dict[str, tuple[Any, str]]]

    # A game from its seed, and the screen at which some players share it.
    deal: Callable[[AnyMatch, int], AnyDuel]
    shared_screen: Callable[[AnyDuel, Sequence[str]], SharedScreen]
    # A bot from its name, the seed and its seat; and the name of the one that gives advice.
    make_bot: Callable[[str, int, int], Bot]
    adviser: str
    # Roughly how near a game is to its end, from 0 to 1.
    share_done: Callable[[AnyDuel], float]

    # The class of its replays, which also serializes its matches.
    replay: type[AnyReplay]
    # The function that sums up a replay for a playtest, as "module:name". Few books need it.
    playtest_result: str

    # An event in words, and a game's events in the groups that are shown together.
    tell: Callable[[Event, Match], str]
    steps: Callable[[Sequence[Event]], list[Beat]]
    # The table at a slice of a replay's events, given whether to show the whole map.
    draw_step: Callable[[AnyReplay, slice, bool], Html]
    # What goes below the table, given the replay as far as it has been shown.
    draw_overview: Callable[[AnyReplay], Child]
