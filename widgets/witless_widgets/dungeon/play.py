"""A dungeon to play: alone, against bots, or between people who pass one screen."""

from collections.abc import Iterator

from witless.words import count
from witless_widgets.arena.table import screens as shared_parts
from witless_widgets.arena.table.playback import PACES
from witless_widgets.arena.table.played_game import PlayedGame
from witless_widgets.dungeon import screens
from witless_widgets.dungeon.game import DUNGEON
from witless_widgets.dungeon.lineup import lineup
from witless_widgets.dungeon.shared_screen import DelveScreen
from witless_widgets.kit import Child, action


class PlayDungeon(PlayedGame[DelveScreen]):
    """Plays a dungeon. A `seed` fills in the first deal number. Without one, every deal is a secret."""

    kind = DUNGEON
    title = "Enter a dungeon"
    first = ("dungeon", "number", "party", "people")
    more_label = "Rivals and pace"
    change_label = "Choose another dungeon"
    kept_as = "dungeon-game"
    # For each dungeon: the games played, the games won, and the most gold brought out.
    shared_keys = ("dungeon-records",)
    scores_field = "dungeons"

    def restore(self, text: str) -> None:
        super().restore(text)
        if self.game:
            self.game.show_all()

    def record(self, game: DelveScreen) -> None:
        if len(game.people) == 1:
            (you,), duel, place = game.people, game.duel, game.match.dungeon_id
            games, wins, best = self.scores.get(place, (0, 0, 0))
            self._keep_scores({place: (games + 1, wins + (you in duel.winners), max(best, duel.scores[you]))})

    def _record_text(self, dungeon: str) -> str:
        games, wins, best = self.scores.get(dungeon, (0, 0, 0))
        haul = f" Your best haul is {best} gold." if best else ""
        return f"You have won {wins} of {count(games, 'game')} here.{haul}" if games else ""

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

    def lobby(self) -> Child:
        match, _ = lineup(self.rules, self.values)
        return screens.lobby(match, self._record_text(match.dungeon_id), self.first_controls())

    def game_view(self, game: DelveScreen) -> Child:
        top, plans = screens.table_and_plans(game, whole=self.whole_map)
        if self.replay and not game.behind:
            result = screens.result(game, self._record_text(game.match.dungeon_id))
            return shared_parts.game("over", top, result), self._end_buttons()
        side = screens.own_side(game, show_odds=self.values["odds"])
        table = shared_parts.game("dungeon", top, side, plans, private=game.is_private)
        return table, self._reference(game, screens.reference(game))
