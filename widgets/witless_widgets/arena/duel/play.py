"""A duel to play: against bots, or between people who pass one screen."""

import json
from collections.abc import Sequence
from typing import Any

from witless.arena.bots import BOTS
from witless.arena.commentary import outcome
from witless.words import listed
from witless_widgets.arena.duel.game import DUEL, wounds_chart
from witless_widgets.arena.duel.learning import Learning
from witless_widgets.arena.duel.lineup import lineup
from witless_widgets.arena.table import board, screens
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.played_game import PlayedGame
from witless_widgets.arena.table.scores import read_scores
from witless_widgets.arena.table.seats import player_name
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, action, button, hint, row, stack, tag


class PlayDuel(PlayedGame[SharedScreen]):
    """Plays a duel. A `seed` fills in the first deal number. Without one, every deal is a secret."""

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
        # The last review is cached, so that going back to it costs nothing.
        self._last_learning: Learning | None = None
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
            if not (
                self._last_learning
                and (self._last_learning.game, self._last_learning.seat) == (self.game, seat)
            ):
                self._last_learning = Learning(self.game, seat)
            self.learning, self.reviewing, self.playing = self._last_learning, False, False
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

    def lobby(self) -> Child:
        match, players = lineup(self.rules, self.values)
        bots = [player for player in dict.fromkeys(players) if player in BOTS]
        introductions = [
            *((kit.name, kit.fighter.style) for kit in {kit.id: kit for kit in match.kits}.values()),
            *((player_name(bot), BOTS[bot].about) for bot in bots),
            (match.board.name, match.arena.maps[match.map_id].about),
        ]
        words = stack(
            button("Deal the cards", "deal", primary=True, data_focus=True),
            (hint(tag("b", name), f" · {about}") for name, about in introductions if about),
            board.square_notes(match.board),
            hint(self._score_text()) if self.scores else None,
        )
        map_and_words = tag("div", board.position(match), words, class_="a-lobby")
        return screens.fighter_tiles(match), self.first_controls(), map_and_words

    def _score_text(self) -> str:
        def tally(counts: Sequence[int]) -> str:
            return ", ".join(
                f"{word} {n}" for word, n in zip(("won", "lost", "drawn"), counts, strict=True) if n
            )

        return " ".join(
            f"Against the {player_name(bot)}: {tally(counts)}." for bot, counts in self.scores.items()
        )

    def _result(self, game: SharedScreen) -> Child:
        duel, headline = game.duel, "A draw"
        if duel.winners and len(game.people) == 1:
            headline = "Victory!" if game.people[0] in duel.winners else "Defeat"
        elif duel.winners:
            headline = f"Victory for {listed([duel.match.names[seat] for seat in duel.winners])}!"
        story = tag("p", outcome(duel.winners, duel.round, duel.match))
        return screens.result_box(game, headline, story, self._score_text())

    def game_view(self, game: SharedScreen) -> Child:
        if self.learning:
            return self.learning.view(self.progress(), show_odds=self.values["odds"])
        if self.replay:
            ending = self._result(game), self._offers_to_learn(game), self._end_buttons()
            return screens.game("over", screens.table(game), ending), wounds_chart(self.replay)
        side = screens.own_side(game, show_odds=self.values["odds"])
        # Between two people, each clash brings the table back into view.
        clashes = sum(event.kind == "clash" for event in game.seen) * game.is_private
        table = screens.game(clashes, screens.table(game), side, private=game.is_private)
        sections: dict[str, Child] = {
            "Discard piles": screens.discard_piles(game),
            "The fighters' cards": screens.fighter_cards(game.match),
        }
        return table, self._reference(game, sections)
