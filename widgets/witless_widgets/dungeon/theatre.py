"""Bots go into a dungeon, and the reader sees every card and hears every reason."""

from collections.abc import Sequence
from typing import Any

from witless.arena import Bot, Duel
from witless.arena.dungeon import Delve, DelveReplay, make_bot
from witless.arena.replay import Replay
from witless_widgets.arena.duel.lineup import SEATS
from witless_widgets.arena.duel.theatre import DuelTheatre
from witless_widgets.dungeon.lineup import lineup, lineup_controls
from witless_widgets.dungeon.playback import DelvePlayback
from witless_widgets.dungeon.table import player_name
from witless_widgets.kit import Control


class DungeonTheatre(DelvePlayback, DuelTheatre):
    """A game between bots, open at `step` or else at its first hit. It also opens saved replays."""

    title = "Watch a dungeon"
    first = ("dungeon", "number", "party")
    more_label = "Fighters, bots and pace"

    def lineup_controls(self) -> list[Control]:
        return lineup_controls(self.rules, self.values, people=False)

    def cast(self) -> tuple[Duel, Sequence[str], Sequence[Bot]]:
        match, players = lineup(self.rules, self.values)
        bots = [make_bot(player, self.seed, seat) for seat, player in enumerate(players)]
        return Delve(match, self.seed), players, bots

    def share_done(self, duel: Duel) -> float:
        assert isinstance(duel, Delve)
        return 1 - max(0, duel.view(0).table.torch) / duel.match.dungeon.torch

    def lineup_of(self, replay: Replay) -> dict[str, tuple[Any, str]]:
        assert isinstance(replay, DelveReplay)
        match, party = replay.match, len(replay.players)
        named: dict[str, tuple[Any, str]] = {
            "dungeon": (match.dungeon_id, match.dungeon.name),
            "party": (party, str(party)),
        }
        for seat, kit, player in zip(SEATS, match.kits, replay.players, strict=False):
            named |= {seat: (kit.id, kit.name), f"{seat}_player": (player, player_name(player))}
        return named
