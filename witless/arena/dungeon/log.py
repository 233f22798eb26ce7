"""Writes down what the dungeon's rules did. `events.py` lists the kinds of event."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from witless.arena.cards import NAME, NO_CARD
from witless.arena.dungeon.events import DelveEvent, Secrets
from witless.arena.dungeon.match import GEAR, DungeonMatch
from witless.arena.dungeon.view import DelveView
from witless.arena.engine.events import Standing
from witless.arena.engine.figures import Figure
from witless.arena.engine.log import Log, silent
from witless.arena.engine.view import View


class DelveLog(Log):
    _event = DelveEvent
    _views: Sequence[DelveView]
    _match: DungeonMatch

    def ran_out(self, figure: Figure | None) -> None:
        if figure and figure.seat in self._match.party:
            super().ran_out(figure)
            return
        reason, self._reason = self._reason, (None, "")
        self.add("shuffle", None, detail="empty")
        self._reason = reason

    def gained(self, figure: Figure, source: Figure, status: str) -> None:
        if not status.startswith(GEAR):
            super().gained(figure, source, status)

    def add(self, kind: str, figure: Figure | None, other: Figure | None = None, **details: Any) -> None:
        table, xy = self._views[0].table, self._match.board.xy
        super().add(
            kind,
            figure,
            other,
            torch=table.torch,
            omen=NAME[table.omen],
            floor=tuple((xy[square], tokens) for square, tokens in sorted(table.floor.items())),
            prize=None if table.prize_square is None else xy[table.prize_square],
            purses=tuple(table.purses),
            order=self._turn.order,
            **details,
        )

    def _private(self, committed: int) -> Secrets:
        # A monster's card is the omen, which lies face up.
        private = super()._private(committed if self._turn.seat in self._match.party else NO_CARD)
        return Secrets(**vars(private), packs=tuple(tuple(self._views[s].pack) for s in self._match.party))

    def _standing(self, view: View) -> Standing:
        standing = super()._standing(view)
        if not standing.statuses:
            return standing
        return replace(standing, statuses=tuple(s for s in standing.statuses if not s[0].startswith(GEAR)))


SILENT = silent(DelveLog)
