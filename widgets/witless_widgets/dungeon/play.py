"""A dungeon to play: alone, against bots, or between people who pass one screen."""

from collections.abc import Iterator

from witless_widgets.arena.table import screens as shared_parts
from witless_widgets.arena.table.playback import PACES
from witless_widgets.arena.table.played_game import PlayedGame
from witless_widgets.dungeon import screens, table
from witless_widgets.dungeon.game import DUNGEON
from witless_widgets.dungeon.lineup import dungeon_id, lineup
from witless_widgets.dungeon.records import Records
from witless_widgets.dungeon.shared_screen import DelveScreen
from witless_widgets.kit import Child, action, button, read_shared, row

_RECORDS = "dungeon-records"


class PlayDungeon(PlayedGame[DelveScreen]):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    kind = DUNGEON
    title = "Enter a dungeon"
    first = ("dungeon", "number", "party", "people")
    more_label = "Rivals and pace"
    change_label = "Choose another dungeon"
    kept_as = "dungeon-game"
    # The records have a key of their own, so that bringing an old game back leaves them alone.
    shared_keys = (_RECORDS,)

    @property
    def records(self) -> Records:
        return read_shared(self.shared, _RECORDS, Records.from_text) or Records()

    def restore(self, text: str) -> None:
        super().restore(text)
        if self.game:
            self.game.show_all()

    def record(self, game: DelveScreen) -> None:
        if len(game.people) == 1:
            (you,), records = game.people, self.records
            records.add(game.match.dungeon_id, you in game.duel.winners, game.duel.scores[you])
            self.shared[_RECORDS] = records.to_text()

    def _after_a_move(self, game: DelveScreen) -> None:
        if self.values["pace"] not in PACES:
            game.show_all()
        super()._after_a_move(game)

    @action
    def finish(self) -> None:
        """Let the bots play on with no pauses, once every person has left."""

        def rest(game: DelveScreen) -> Iterator[float]:
            while game.bot_is_next:
                yield from self._bot_turn(game)
                yield DUNGEON.share_done(game.duel)
            game.show_all()

        if self.game:
            self.start(rest(self.game), "The others play on", can_cancel=False)

    def wake_after(self) -> int | None:
        if self.game and self.game.behind:
            return PACES.get(self.values["pace"], 0)
        return super().wake_after()

    def wake(self) -> None:
        if self.game and self.game.behind:
            self.game.show_next()
        else:
            super().wake()

    def view(self) -> Child:
        game, replay = self.game, self.replay
        if game is None:
            match, _ = lineup(self.rules, self.values)
            return screens.lobby(match, self.records.text(dungeon_id(self.values)), self.first_controls())
        if replay and self.reviewing:
            return self._review(replay)
        plans = screens.next_moves(game)
        top = screens.table_top(game, plans, whole=self.whole_map)
        if replay and not game.behind:
            result = screens.result(game, self.records.text(game.match.dungeon_id))
            return shared_parts.game("over", top, result), self._end_buttons()
        side = screens.own_side(game, show_odds=self.values["odds"])
        options = self.control("pace", "odds"), row(button("Abandon this game", "leave"))
        return (
            shared_parts.game(
                "dungeon",
                top,
                side,
                table.plan_list(game.match, plans, screens.turn_shown(game)),
                private=game.is_private,
            ),
            screens.reference(game, options),
        )
