"""People and bots in one dungeon, at one screen."""

from collections.abc import Sequence

from witless.arena import Move
from witless.arena.dungeon import Delve, DelveEvent, DungeonMatch, make_bot
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.dungeon.draft import DelveDraft


class DelveScreen(SharedScreen):
    """One move may set off every monster's turn, so the news is shown in parts.

    The part in view is `seen[cuts[0]:cuts[1]]`. The screen is `behind` while others are still to come.
    """

    match: DungeonMatch
    duel: Delve
    draft: DelveDraft | None
    seen: list[DelveEvent]  # type: ignore[assignment]
    make_bot = staticmethod(make_bot)
    draft_kind = DelveDraft

    def __init__(self, duel: Delve, players: Sequence[str]) -> None:
        super().__init__(duel, players)
        self.cuts = [0, len(self.seen)]
        # Where in `seen` a person last played.
        self._last_played = 0

    def play(self, move: Move, reason: str = "") -> None:
        start = len(self.seen)
        if self.duel.waiting in self.people:
            self._last_played = start
        super().play(move, reason)
        monsters = [at for at in range(start + 1, len(self.seen)) if self.seen[at].kind == "monster"]
        self.cuts = [start, *monsters, len(self.seen)]

    @property
    def behind(self) -> bool:
        return len(self.cuts) > 2

    def events_shown(self) -> list[DelveEvent]:
        *beat, last = self.seen[self.cuts[0] : self.cuts[1]]
        return [*beat, last if self.behind else self._as_of_now(last)]

    def events_to_tell(self) -> Sequence[DelveEvent]:
        """List the part in view or, once a person must choose, all that has followed the last choice.

        These events still hold their secrets.
        """
        is_awaited = self.duel.waiting in self.people and not self.behind
        return self.duel.events[self._last_played if is_awaited else self.cuts[0] : self.cuts[1]]

    def show_next(self) -> None:
        del self.cuts[0]

    def show_all(self) -> None:
        del self.cuts[1:-1]
