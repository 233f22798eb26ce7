"""A game that people play at one screen, against bots or one another: a duel, or a dungeon.

Until the game ends, the page is drawn from public events and from the view of the person who is looking.
The seed would give every card away, so there is no link, and what the browser keeps is packed.
"""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from witless.files import FORMAT, parse_json
from witless.rules.games import load
from witless_widgets.arena.table import saved_game, screens
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.latest_play import whole_story
from witless_widgets.arena.table.playback import PACES, Playback
from witless_widgets.arena.table.scores import Scores, read_scores, scores_json
from witless_widgets.arena.table.seats import SEATS
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Number,
    Text,
    Toggle,
    action,
    button,
    fold,
    in_view,
    join,
    read_shared,
    row,
    tag,
)
from witless_widgets.kit.kept_rules import KeepsRules
from witless_widgets.kit.state import MAX_SEED, house_base, key_for

Game = TypeVar("Game", bound=SharedScreen)

_DEAL = Number("deal", "The deal number", 0, 0, MAX_SEED)
# How long a bot lets the last move sink in, as a share of the pace.
_PAUSES = {"commit": 0.3, "clash": 1.6}


class PlayedGame(Playback, KeepsRules, Generic[Game]):
    """Deals, saves and runs a game of its `kind`. A subclass draws the `lobby` and the `game_view`."""

    can_link = False
    # The browser keeps the game under this key.
    kept_as: ClassVar[str]
    # The name of the scores in their JSON. They are kept under the first of `shared_keys`, apart from the
    # game, so that bringing an old game back leaves them alone.
    scores_field: ClassVar[str]
    change_label = "Change fighters"
    rules_used = "arena."
    rules_unused: ClassVar[tuple[str, ...]] = ("arena.point_buy.", "arena.tuning.")

    def __init__(self, **scenario: Any) -> None:
        self.game: Game | None = None
        self.storage_key = key_for(self.kept_as, scenario)
        self.reviewing = False
        self._packed: tuple[object, str] = None, ""
        self._marker: tuple[object, Child] = None, None
        if "seed" in scenario:
            scenario["deal"] = str(scenario["seed"])
        super().__init__(**scenario)

    @property
    def scores(self) -> Scores:
        return read_shared(self.shared, self.shared_keys[0], partial(read_scores, self.scores_field)) or {}

    def _keep_scores(self, changes: Scores) -> None:
        self.shared[self.shared_keys[0]] = scores_json(self.scores_field, self.scores | changes)

    def record(self, game: Game) -> None:
        """Add a game that has just ended to the reader's score."""

    def controls(self) -> list[Control]:
        paces = {pace: pace.capitalize() for pace in PACES} | {"instant": "No pauses"}
        return [
            *self.kind.controls(self.rules, self.values, True),
            Choice("pace", "Pace", "steady", paces),
            Text("deal", "Deal number", "", placeholder="Secret", keyboard="numeric"),
            Toggle("odds", "Show each card's odds", True),
        ]

    def saved(self) -> str:
        game = self.game
        if game and self._packed[0] != (point := (game, game.serial)):
            self._packed = point, saved_game.pack(game, self.kind)
        return json.dumps(
            {"format": FORMAT, "values": self.values, "duel": self._packed[1] if game else None}
        )

    def restore(self, text: str) -> None:
        kept = parse_json(text, f"The {self.kind.noun} kept in this browser")
        game = saved_game.unpack(kept["duel"], self.kind) if kept.get("duel") else None
        if isinstance(kept.get("values"), dict):
            self.values = self.values | kept["values"]
            self.assign({})
        self._open_game(game)

    def _open_game(self, game: Any) -> None:
        self.game, self.job, self.reviewing = game, None, False
        self.show_replay(self.kind.replay.of(game.duel, game.players) if game and game.duel.over else None)

    @action
    def choose_fighter(self, fighter: str) -> None:
        """Give the first seat a fighter. Any rival who had it takes the first seat's old one."""
        rivals = {seat: self.values["a"] for seat in SEATS if self.values.get(seat) == fighter}
        self.set(**rivals | {"a": fighter})

    @action
    def deal(self) -> None:
        self.reseed()
        seed = _DEAL.accept(self.values["deal"]) if self.values["deal"].strip() else self.seed
        match, players = self.kind.lineup(self.rules, self.values)
        game = self.kind.shared_screen(self.kind.deal(match, seed), players)
        if self.game:
            self.undoable(f"Dealt a new {self.kind.noun} in place of the last.")
        self.values["deal"] = ""
        self._open_game(game)

    @action
    def leave(self) -> None:
        if self.game:
            self.undoable(
                f"{'Put away the finished' if self.game.duel.over else 'Abandoned the'} {self.kind.noun}."
            )
        self._open_game(None)

    @action
    def review(self) -> None:
        self.reviewing, self.playing = self.replay is not None and not self.reviewing, False

    def _game_at(self, serial: int) -> Game | None:
        """Return the game if it is still at the point where a tap was made."""
        return self.game if self.game and self.game.serial == serial else None

    @action
    def reveal(self, serial: int) -> None:
        if game := self._game_at(serial):
            game.reveal()

    @action
    def hide(self) -> None:
        if self.game:
            self.game.hide()

    @action
    def begin(self, serial: int, kind: str) -> None:
        if (game := self._game_at(serial)) and game.draft:
            game.draft.begin(kind)

    @action
    def pick(self, serial: int, field: str, value: int) -> None:
        if (game := self._game_at(serial)) and game.draft and (move := game.draft.pick(field, value)):
            game.play(move)
            self._after_a_move(game)

    @action
    def advise(self, serial: int) -> None:
        if (game := self._game_at(serial)) and game.draft:
            game.advice = self.advice(game.draft, serial)

    def advice(self, draft: Draft, seed: int) -> str:
        """Say what a bot would do in the place of the person who is choosing, and why."""
        move, why = self.kind.make_bot(self.kind.adviser, seed, draft.view.seat).decide(draft.view)
        return f"{draft.describe(move)} “{why}”"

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

    def _bot_turn(self, game: Game) -> Iterator[float]:
        yield from game.bot_turn()
        self._after_a_move(game)

    def _after_a_move(self, game: Game) -> None:
        if game.duel.over:
            self.show_replay(self.kind.replay.of(game.duel, game.players))
            self.record(game)

    def summary(self) -> str:
        game = self.game
        if game is None or self.reviewing:
            return super().summary()
        news = [self.kind.tell(event, game.match) for event in game.news]
        return " ".join([*news, screens.prompt(game), game.advice]).strip()

    def lobby(self) -> Child:
        """Draw the choice of who plays, and where."""
        raise NotImplementedError

    def game_view(self, game: Game) -> Child:
        """Draw a game that is under way, or its result."""
        raise NotImplementedError

    def body(self) -> Child:
        if self.game is None:
            return self.view(), self.more_controls()
        return None if self.replay else self.rules_notice(self.kind.noun, self.game.match.rules), self.view()

    def view(self) -> Child:
        game, replay = self.game, self.replay
        if game is None:
            return self.lobby()
        if replay and self.reviewing:
            table = tag(
                "div", self.playback(replay), class_="w-stack", data_key="review", **in_view("review")
            )
            return table, self._end_buttons(), self.overview(replay)
        return self.game_view(game)

    def _reference(self, game: Game, sections: dict[str, Child]) -> Html:
        """Draw what anyone may look up during play: `sections` by their titles, the story and the options."""
        noun = self.kind.noun
        sections = sections | {
            f"The {noun} so far": whole_story(game.match, game.seen, self.kind.tell),
            "Options": (self.control("pace", "odds"), row(button(f"Abandon this {noun}", "leave"))),
        }
        return tag(
            "div", (fold(title, part, key=title) for title, part in sections.items()), class_="a-reference"
        )

    def _playtest_buttons(self) -> Child:
        replay = self.replay
        if not (replay and house_base(self).playtests):
            return None
        if self._marker[0] is not replay:
            from witless_widgets.playtests.markers import game_marker

            result = load(self.kind.playtest_result)(replay)
            self._marker = replay, game_marker(self, result, replay.match.rules)
        return self._marker[1]

    def _end_buttons(self) -> Html:
        buttons = row(
            button("Play again", "deal", primary=not self.reviewing, data_focus=True),
            button(self.change_label, "leave"),
            button("Back to the result" if self.reviewing else "Review with all cards up", "review"),
            button("Save replay", "save"),
        )
        return join(buttons, self._playtest_buttons())
