"""A dungeon to play: alone, against bots, or between people who pass one screen."""

import json
from collections.abc import Iterator

from witless.arena.dungeon import DEFAULT_BOT, DelveView, make_bot
from witless.arena.engine.view import View
from witless.files import FORMAT, parse_json
from witless_widgets.arena.table import screens as duel_screens
from witless_widgets.arena.table.playback import PACES
from witless_widgets.arena.table.played_game import PlayedGame
from witless_widgets.dungeon import screens, table
from witless_widgets.dungeon.draft import move_text
from witless_widgets.dungeon.lineup import dungeon_id, lineup, lineup_controls
from witless_widgets.dungeon.playback import DelvePlayback
from witless_widgets.dungeon.records import Records
from witless_widgets.dungeon.shared_screen import DelveScreen
from witless_widgets.kit import Child, Control, action, button, read_shared, row

_RECORDS = "dungeon-records"


class PlayDungeon(DelvePlayback, PlayedGame[DelveScreen]):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    title = "Enter a dungeon"
    first = ("dungeon", "number", "party", "people")
    more_label = "Rivals and pace"
    change_label = "Choose another dungeon"
    kept_as = "dungeon-game"
    # The records have a key of their own, so that bringing an old game back leaves them alone.
    shared_keys = (_RECORDS,)

    def controls(self) -> list[Control]:
        return [*lineup_controls(self.rules, self.values, people=True), *self.options()]

    @property
    def records(self) -> Records:
        return read_shared(self.shared, _RECORDS, Records.from_text) or Records()

    def saved(self) -> str | None:
        return json.dumps({"format": FORMAT, "values": self.values, "duel": self.packed_game()})

    def restore(self, text: str) -> None:
        self.resume(parse_json(text, "The game kept in this browser"), DelveScreen)
        if self.game:
            self.game.show_all()

    def new_game(self, seed: int) -> DelveScreen:
        return DelveScreen(*lineup(self.rules, self.values), seed)

    def advice(self, view: View, seed: int) -> str:
        assert isinstance(view, DelveView)
        move, why = make_bot(DEFAULT_BOT, seed, view.seat).decide(view)
        return f"{move_text(view, move)} “{why}”"

    def record(self, game: DelveScreen) -> None:
        if len(game.people) == 1:
            (you,), records = game.people, self.records
            purse = game.seen[-1].purses[you]
            records.add(game.match.dungeon_id, you in game.duel.winners, purse.gold * (purse.place == "left"))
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
                yield 1 - max(0, game.seen[-1].torch) / game.match.dungeon.torch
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
            return self.playback(replay), self._afterwards(), self.retrospect(replay)
        plans = screens.next_moves(game)
        top = screens.table_top(game, plans, whole=self.whole_map)
        if replay and not game.behind:
            result = screens.result(game, self.records.text(game.match.dungeon_id))
            return duel_screens.game("over", top, result), self._afterwards()
        side = screens.own_side(game, show_odds=self.values["odds"])
        options = self.control("pace", "odds"), row(button("Abandon this game", "leave"))
        return (
            duel_screens.game(
                "dungeon", top, side, table.plan_list(game.match, plans), private=game.is_private
            ),
            screens.reference(game, options),
        )
