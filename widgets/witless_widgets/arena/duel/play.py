"""A duel to play: against bots, or between people who pass one screen."""

import json
from typing import Any

from witless_widgets.arena.duel.game import DUEL, wounds_chart
from witless_widgets.arena.duel.learning import Learning
from witless_widgets.arena.duel.lineup import lineup
from witless_widgets.arena.duel.screens import lobby, reference, result
from witless_widgets.arena.table import screens
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.played_game import PlayedGame
from witless_widgets.arena.table.scores import read_scores
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, action, button, row


class PlayDuel(PlayedGame[SharedScreen]):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    kind = DUEL
    title = "Play a duel"
    first = ("b", "b_player", "map")
    more_label = "More fighters, teams and pace"
    kept_as = "arena-duel"
    rules_unused = (*PlayedGame.rules_unused, "arena.dungeon.")
    # For each bot: the duels won, lost and drawn against it.
    shared_keys = ("arena-scores",)
    scores_field = "against"

    def __init__(self, **scenario: Any) -> None:
        self.learning: Learning | None = None
        # The last one made, so that going back to it costs nothing.
        self._learnt: Learning | None = None
        super().__init__(**scenario)

    def saved(self) -> str:
        return json.dumps(json.loads(super().saved()) | {self.scores_field: self.scores})

    def restore(self, text: str) -> None:
        scores = read_scores(self.scores_field, text)
        super().restore(text)
        if not self.scores:
            self._keep_scores(scores)

    def advice(self, draft: Draft, seed: int) -> str:
        return (
            self.learning.better_text(self.learning.finding) if self.learning else super().advice(draft, seed)
        )

    def record(self, game: SharedScreen) -> None:
        if len(game.people) == len(game.bots) == 1:
            (seat,), winners = game.bots, game.duel.winners
            won, lost, drawn = self.scores.get(bot := game.players[seat], (0, 0, 0))
            beaten = bool(winners) and seat not in winners
            self._keep_scores({bot: (won + beaten, lost + (seat in winners), drawn + (not winners))})

    @action
    def learn(self, seat: int) -> None:
        if self.game and self.game.duel.over and seat in self.game.people:
            if not (self._learnt and (self._learnt.game, self._learnt.seat) == (self.game, seat)):
                self._learnt = Learning(self.game, seat)
            self.learning, self.reviewing, self.playing = self._learnt, False, False
            if self.learning.findings is None:
                self.start(self.learning.study(), "Imagining other deals")

    @action
    def try_again(self, place: int | None) -> None:
        """Replay the choice at `place` in the list. With no `place`, go back to the list."""
        if self.learning and self.learning.findings:
            self.job = self.learning.retry = None
            if place is not None and place in range(len(self.learning.findings)):
                self.learning.try_again(place)

    @action
    def stop_learning(self) -> None:
        self.learning = self.job = None

    def cancel(self) -> None:
        if self.learning:
            self.stop_learning()

    def _open_game(self, game: SharedScreen | None) -> None:
        self.learning = None
        super()._open_game(game)

    def _game_at(self, serial: int) -> SharedScreen | None:
        if self.learning:
            retry = self.learning.retry
            return retry if retry and retry.serial == serial else None
        return super()._game_at(serial)

    def _after_a_move(self, game: SharedScreen) -> None:
        if self.learning:
            self.start(self.learning.judge(game), "Weighing that move", can_cancel=False)
        else:
            super()._after_a_move(game)

    def summary(self) -> str:
        return self.learning.summary() if self.learning else super().summary()

    def _offers_to_learn(self, game: SharedScreen) -> Child:
        names = {seat: f"{game.match.names[seat]}'s choices" for seat in game.people}
        return row(
            button(f"Learn from {name if len(names) > 1 else 'this duel'}", "learn", seat)
            for seat, name in names.items()
        )

    def view(self) -> Child:
        game, replay = self.game, self.replay
        if game is None:
            return lobby(*lineup(self.rules, self.values), self.scores, self.first_controls())
        if self.learning:
            return self.learning.view(self.progress(), show_odds=self.values["odds"])
        if replay and self.reviewing:
            return self._review(replay)
        if replay:
            ending = result(game, self.scores), self._offers_to_learn(game), self._end_buttons()
            return screens.game("over", screens.table(game), ending), wounds_chart(replay)
        options = self.control("pace", "odds"), row(button("Abandon this duel", "leave"))
        side = screens.own_side(game, show_odds=self.values["odds"])
        # Between two people, each clash brings the table back into view.
        clashes = sum(event.kind == "clash" for event in game.seen) * (len(game.people) > 1)
        table = screens.game(clashes, screens.table(game), side, private=game.is_private)
        return table, reference(game, options)
