"""A duel to play: against bots, or between people who pass one screen."""

import json

from witless import WitlessError
from witless.arena import make_bot
from witless.arena.engine.view import View
from witless.files import FORMAT, parse_json
from witless_widgets.arena.duel import player_controls, screens
from witless_widgets.arena.duel.playback import wounds_chart
from witless_widgets.arena.duel.played_game import PlayedGame
from witless_widgets.arena.duel.scores import Scores
from witless_widgets.arena.duel.shared_screen import SharedScreen
from witless_widgets.arena.lineup import lineup, lineup_controls
from witless_widgets.kit import Child, Control, button, row
from witless_widgets.kit.storage import UNREADABLE

_SCORES = "arena-scores"
_ADVISER = "counter"


class PlayDuel(PlayedGame[SharedScreen]):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    title = "Play a duel"
    first = ("b", "b_player", "map")
    more_label = "More fighters, teams and pace"
    kept_as = "arena-duel"
    # The score has a key of its own, so that bringing an old duel back leaves it alone.
    shared_keys = (_SCORES,)

    def controls(self) -> list[Control]:
        return [*lineup_controls(self.rules, self.values, people=True), *self.options()]

    @property
    def scores(self) -> Scores:
        text = self.shared.get(_SCORES)
        try:
            return Scores.from_text(text) if text else Scores()
        except WitlessError:
            self.shared[_SCORES + UNREADABLE] = text
            return Scores()

    def saved(self) -> str | None:
        duel, against = self.packed_game(), self.scores.against
        return json.dumps({"format": FORMAT, "values": self.values, "duel": duel, "against": against})

    def restore(self, text: str) -> None:
        data, scores = parse_json(text, "The duel kept in this browser"), Scores.from_text(text)
        self.resume(data, SharedScreen)
        self.shared[_SCORES] = self.shared.get(_SCORES) or scores.to_text()

    def new_game(self, seed: int) -> SharedScreen:
        return SharedScreen(*lineup(self.rules, self.values), seed)

    def advice(self, view: View, seed: int) -> str:
        move, why = make_bot(_ADVISER, seed).decide(view)
        return f"{player_controls.move_text(view, move)} “{why}”"

    def record(self, game: SharedScreen) -> None:
        if len(game.people) == len(game.bots) == 1:
            (seat,), winners, scores = game.bots, game.duel.winners, self.scores
            scores.add(game.players[seat], seat not in winners if winners else None)
            self.shared[_SCORES] = scores.to_text()

    def view(self) -> Child:
        game, replay = self.game, self.replay
        if game is None:
            return screens.lobby(*lineup(self.rules, self.values), self.scores, self.first_controls())
        if replay and self.reviewing:
            return self.playback(replay), self._afterwards(), self.retrospect(replay)
        if replay:
            result = screens.result(game, self.scores)
            return screens.game("over", screens.table(game), result, self._afterwards()), wounds_chart(replay)
        options = self.control("pace", "odds"), row(button("Abandon this duel", "leave"))
        side = screens.own_side(game, show_odds=self.values["odds"])
        return screens.game("duel", screens.table(game), side), screens.reference(game, options)
