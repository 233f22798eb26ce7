"""A duel to play: against bots, or between people who pass one screen.

Until the duel ends, the page is drawn from public events and from the view of the person who is looking.
The seed would give every card away, so there is no link, and what the browser keeps is packed.
"""

import json
from collections.abc import Iterator
from typing import Any

from witless import WitlessError
from witless.arena import make_bot
from witless.arena.commentary import tell
from witless.arena.replay import Replay
from witless.files import FORMAT, parse_json
from witless_widgets.arena.duel import player_controls, saved_duel, screens
from witless_widgets.arena.duel.playback import PACES, Playback, wounds_chart
from witless_widgets.arena.duel.scores import Scores
from witless_widgets.arena.duel.shared_screen import SharedScreen
from witless_widgets.arena.lineup import lineup, lineup_controls
from witless_widgets.kit import Child, Choice, Control, Html, Number, Text, Toggle, action, button, row
from witless_widgets.kit.state import MAX_SEED, key_for
from witless_widgets.kit.storage import UNREADABLE

_SCORES = "arena-scores"
_ADVISER = "counter"
_DEAL = Number("deal", "The deal number", 0, 0, MAX_SEED)
# How long a bot lets the last move sink in, as a share of the pace.
_PAUSES = {"commit": 0.3, "clash": 1.6}


class PlayDuel(Playback):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    title = "Play a duel"
    first = ("b", "b_player", "map")
    more_label = "More fighters, teams and pace"
    # The score has a key of its own, so that bringing an old duel back leaves it alone.
    shared_keys = (_SCORES,)
    can_link = False

    def __init__(self, **scenario: Any) -> None:
        self.game: SharedScreen | None = None
        self.storage_key = key_for("arena-duel", scenario)
        self.reviewing = False
        self._packed: tuple[object, str] = None, ""
        if "seed" in scenario:
            scenario["deal"] = str(scenario["seed"])
        super().__init__(**scenario)

    def controls(self) -> list[Control]:
        paces = {pace: pace.capitalize() for pace in PACES} | {"instant": "No pauses"}
        return [
            *lineup_controls(self.rules, self.values, people=True),
            Choice("pace", "Pace", "steady", paces),
            Text("deal", "Deal number", "", placeholder="Secret", keyboard="numeric"),
            Toggle("odds", "Show each card's odds", True),
        ]

    @property
    def scores(self) -> Scores:
        text = self.shared.get(_SCORES)
        try:
            return Scores.from_text(text) if text else Scores()
        except WitlessError:
            self.shared[_SCORES + UNREADABLE] = text
            return Scores()

    def saved(self) -> str | None:
        game = self.game
        if game and self._packed[0] != (point := (game, game.serial)):
            self._packed = point, saved_duel.packed(game)
        duel = self._packed[1] if game else None
        return json.dumps(
            {"format": FORMAT, "values": self.values, "duel": duel, "against": self.scores.against}
        )

    def restore(self, text: str) -> None:
        data, scores = parse_json(text, "The duel kept in this browser"), Scores.from_text(text)
        game = saved_duel.unpacked(data["duel"]) if data.get("duel") else None
        if isinstance(data.get("values"), dict):
            self.values = self.values | data["values"]
            self.assign({})
        self.shared[_SCORES] = self.shared.get(_SCORES) or scores.to_text()
        self._sit_down_to(game)

    def _sit_down_to(self, game: SharedScreen | None) -> None:
        self.game, self.job, self.reviewing = game, None, False
        self.screen(None)
        if game and game.duel.over:
            self.screen(Replay.of(game.duel, game.players))

    @action
    def choose_fighter(self, fighter: str) -> None:
        self.set(a=fighter)

    @action
    def deal(self) -> None:
        self.reseed()
        seed = _DEAL.accept(self.values["deal"]) if self.values["deal"].strip() else self.seed
        game = SharedScreen(*lineup(self.rules, self.values), seed)
        if self.game:
            self.undoable("Dealt a new duel in place of the last.")
        self.values["deal"] = ""
        self._sit_down_to(game)

    @action
    def leave(self) -> None:
        if self.game:
            self.undoable("Put away the finished duel." if self.game.duel.over else "Abandoned the duel.")
        self._sit_down_to(None)

    @action
    def review(self) -> None:
        self.reviewing, self.playing = self.replay is not None and not self.reviewing, False

    def _at(self, serial: int) -> SharedScreen | None:
        return self.game if self.game and self.game.serial == serial else None

    @action
    def reveal(self, serial: int) -> None:
        if game := self._at(serial):
            game.reveal()

    @action
    def hide(self, serial: int) -> None:
        if game := self._at(serial):
            game.hide()

    @action
    def begin(self, serial: int, kind: str) -> None:
        if (game := self._at(serial)) and game.draft:
            game.draft.begin(kind)

    @action
    def pick(self, serial: int, field: str, value: int) -> None:
        if (game := self._at(serial)) and game.draft and (move := game.draft.pick(field, value)):
            game.play(move)
            self._after_a_move(game)

    @action
    def advise(self, serial: int) -> None:
        if (game := self._at(serial)) and game.draft:
            move, why = make_bot(_ADVISER, serial).decide(game.draft.view)
            game.advice = f"{player_controls.move_text(game.draft.view, move)} “{why}”"

    def wake_after(self) -> int | None:
        pace = PACES.get(self.values["pace"], 0)
        if self.playing:
            return pace or min(PACES.values())
        if not (self.game and self.game.bot_is_next):
            return None
        return round(pace * next((_PAUSES[e.kind] for e in self.game.news if e.kind in _PAUSES), 1))

    def wake(self) -> None:
        if self.playing:
            super().wake()
        elif self.game and self.game.bot_is_next:
            self.start(self._bot_turn(self.game), "Thinking", can_cancel=False)

    def _bot_turn(self, game: SharedScreen) -> Iterator[float]:
        yield from game.bot_turn()
        self._after_a_move(game)

    def _after_a_move(self, game: SharedScreen) -> None:
        duel = game.duel
        if duel.over:
            self.screen(Replay.of(duel, game.players))
            if len(game.people) == len(game.bots) == 1:
                (seat,) = game.bots
                scores = self.scores
                scores.add(game.players[seat], seat not in duel.winners if duel.winners else None)
                self.shared[_SCORES] = scores.to_text()

    def summary(self) -> str:
        game = self.game
        if game is None or self.reviewing:
            return super().summary()
        news = [tell(event, game.match) for event in game.news]
        return " ".join([*news, screens.prompt(game), game.advice]).strip()

    def body(self) -> Child:
        return self.view(), None if self.game else self.more_controls()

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

    def _afterwards(self) -> Html:
        return row(
            button("Play again", "deal", primary=not self.reviewing, data_focus=True),
            button("Change fighters", "leave"),
            button("Back to the result" if self.reviewing else "Review with all cards up", "review"),
            button("Save replay", "save"),
        )
