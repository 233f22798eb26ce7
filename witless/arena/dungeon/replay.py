"""Replays of dungeon games. Each holds its dungeon, so one that was edited or generated opens anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from witless.arena.cards import NAME
from witless.arena.dungeon.commentary import OF_NOBODY, TELLERS, secret, tell
from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.maps import read_dungeon
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.view import DOWN, INSIDE, LEFT
from witless.arena.engine.events import Event
from witless.arena.replay import Replay, fits, with_changes_applied
from witless.errors import WitlessError
from witless.files.records import has_type, typed
from witless.rules import Rules
from witless.rules.schema import plain

KIND = "witless-dungeon-replay"
# A line holds these only when they have changed.
_CARRIED = "torch", "omen", "floor", "prize", "purses", "order", "packs"


@dataclass(frozen=True)
class DelveReplay(Replay):
    """A recorded dungeon game."""

    match: DungeonMatch
    events: tuple[DelveEvent, ...]

    KIND: ClassVar[str] = KIND
    NOUN: ClassVar[str] = "game"
    _SUBJECT: ClassVar[str] = "a dungeon game"

    def line_up(self) -> dict[str, Any]:
        match = self.match
        return {"fighters": match.fighters, "dungeon": match.dungeon_id, "map": plain(match.dungeon)}

    @staticmethod
    def match_under(rules: Rules, line_up: dict[str, Any]) -> DungeonMatch:
        fighters = [typed(each, str) for each in typed(line_up["fighters"], list)]
        match = DungeonMatch(rules, fighters, read_dungeon(rules, **typed(line_up["map"], dict)))
        match.dungeon_id = match.map_id = typed(line_up["dungeon"], str)
        return match

    @staticmethod
    def rules_data(rules: Rules) -> dict[str, Any]:
        duel, dungeon = Replay.rules_data(rules)["arena"], plain(rules.arena.dungeon)
        own = {key: value for key, value in dungeon.items() if not key.endswith(("dungeon", "dungeons"))}
        arena = {key: value for key, value in duel.items() if key not in ("maps", "default_map")}
        return {"arena": arena | {"dungeon": own}}

    def _lines(self) -> Iterator[dict[str, Any]]:
        known: dict[str, Any] = {}
        for line in super()._lines():
            private = line.pop("private")
            line["packs"] = private.pop("packs")
            now = {key: line.pop(key) for key in _CARRIED}
            changes = {key: value for key, value in now.items() if key not in known or known[key] != value}
            known = now
            yield line | changes | ({"private": private} if private else {})

    def _read_events(self, lines: list[dict[str, Any]]) -> Iterator[Event | None]:
        known: dict[str, Any] = {}
        for data in with_changes_applied(lines, self.match):
            known |= {key: data[key] for key in _CARRIED if key in data}
            whole = data | known
            whole["private"]["packs"] = whole.pop("packs")
            event = DelveEvent.from_data(whole)
            yield event if has_type(event, DelveEvent) and _fits(event, self.match) else None


def _fits(event: DelveEvent, match: DungeonMatch) -> bool:
    """Say whether all that an event names exists in this match."""
    if event.private is None:
        raise WitlessError("An event has lost its private part.")
    board, purses, packs = match.board, event.purses, event.private.packs
    squares = [square for square, _ in event.floor] + ([event.prize] if event.prize else [])
    tokens = [token for held in (*packs, *(purse.haul + purse.worn for purse in purses)) for token in held]
    counts = [number for _, number in event.floor] + [purse.tokens for purse in purses]
    return (
        fits(event, match)
        and event.kind in TELLERS
        and (event.seat is not None or event.kind in OF_NOBODY)
        and len(purses) == len(packs) == len(match.party)
        and sorted(event.order) in ([], list(match.party))
        and all(seat in match.party for seat in event.winners)
        and event.omen in NAME
        and 0 <= event.torch <= match.dungeon.torch
        and all(0 <= x < board.width and 0 <= y < board.height for x, y in squares)
        and all(0 <= number <= board.size for number in counts)
        and all(purse.place in (INSIDE, DOWN, LEFT) for purse in purses)
        and all(token in match.dungeon_rules.treasures for token in tokens)
        and bool(tell(event, match) + "".join(secret(event, match, seat) for seat in match.party))
    )
