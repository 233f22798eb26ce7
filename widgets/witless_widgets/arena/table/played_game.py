"""A game that people play at one screen, against bots or one another: a duel, or a dungeon.

Until the game ends, the page is drawn from public events and from the view of the person who is looking.
The seed would give every card away, so there is no link, and what the browser keeps is packed.
"""

from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

from witless.arena.engine.view import View
from witless_widgets.arena.table import saved_game, screens
from witless_widgets.arena.table.playback import PACES, Playback
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, Choice, Control, Html, Number, Text, Toggle, action, button, row
from witless_widgets.kit.state import MAX_SEED, key_for

Game = TypeVar("Game", bound=SharedScreen)

_DEAL = Number("deal", "The deal number", 0, 0, MAX_SEED)
# How long a bot lets the last move sink in, as a share of the pace.
_PAUSES = {"commit": 0.3, "clash": 1.6}


class PlayedGame(Playback, Generic[Game]):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    can_link = False
    # The browser keeps the game under this key.
    kept_as: ClassVar[str]
    change_label = "Change fighters"

    def __init__(self, **scenario: Any) -> None:
        self.game: Game | None = None
        self.storage_key = key_for(self.kept_as, scenario)
        self.reviewing = False
        self._packed: tuple[object, str] = None, ""
        if "seed" in scenario:
            scenario["deal"] = str(scenario["seed"])
        super().__init__(**scenario)

    def new_game(self, seed: int) -> Game:
        """The game that the controls describe."""
        raise NotImplementedError

    def record(self, game: Game) -> None:
        """Add a game that has just ended to the reader's score."""

    def advice(self, view: View, seed: int) -> str:
        """What a bot would do in the place of the person who is choosing, and why."""
        raise NotImplementedError

    def options(self) -> list[Control]:
        """The controls that follow the line-up's."""
        paces = {pace: pace.capitalize() for pace in PACES} | {"instant": "No pauses"}
        return [
            Choice("pace", "Pace", "steady", paces),
            Text("deal", "Deal number", "", placeholder="Secret", keyboard="numeric"),
            Toggle("odds", "Show each card's odds", True),
        ]

    def packed_game(self) -> str | None:
        game = self.game
        if game and self._packed[0] != (point := (game, game.serial)):
            self._packed = point, saved_game.packed(game)
        return self._packed[1] if game else None

    def resume(self, kept: dict[str, Any], kind: type[Game]) -> None:
        """Take up the `packed_game` that was kept as `duel`, and the controls' `values`."""
        game = saved_game.unpacked(kept["duel"], kind, self.noun) if kept.get("duel") else None
        if isinstance(kept.get("values"), dict):
            self.values = self.values | kept["values"]
            self.assign({})
        self._sit_down_to(game)

    def _sit_down_to(self, game: Game | None) -> None:
        self.game, self.job, self.reviewing = game, None, False
        self.screen(None)
        if game and game.duel.over:
            self.screen(self.replay_kind.of(game.duel, game.players))

    @action
    def choose_fighter(self, fighter: str) -> None:
        self.set(a=fighter)

    @action
    def deal(self) -> None:
        self.reseed()
        game = self.new_game(_DEAL.accept(self.values["deal"]) if self.values["deal"].strip() else self.seed)
        if self.game:
            self.undoable(f"Dealt a new {self.noun} in place of the last.")
        self.values["deal"] = ""
        self._sit_down_to(game)

    @action
    def leave(self) -> None:
        if self.game:
            self.undoable(
                f"{'Put away the finished' if self.game.duel.over else 'Abandoned the'} {self.noun}."
            )
        self._sit_down_to(None)

    @action
    def review(self) -> None:
        self.reviewing, self.playing = self.replay is not None and not self.reviewing, False

    def _at(self, serial: int) -> Game | None:
        return self.game if self.game and self.game.serial == serial else None

    @action
    def reveal(self, serial: int) -> None:
        if game := self._at(serial):
            game.reveal()

    @action
    def hide(self) -> None:
        if self.game:
            self.game.hide()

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
            game.advice = self.advice(game.draft.view, serial)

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
            self.screen(self.replay_kind.of(game.duel, game.players))
            self.record(game)

    def summary(self) -> str:
        game = self.game
        if game is None or self.reviewing:
            return super().summary()
        news = [self.tell(event, game.match) for event in game.news]
        return " ".join([*news, screens.prompt(game), game.advice]).strip()

    def body(self) -> Child:
        return self.view(), None if self.game else self.more_controls()

    def _afterwards(self) -> Html:
        return row(
            button("Play again", "deal", primary=not self.reviewing, data_focus=True),
            button(self.change_label, "leave"),
            button("Back to the result" if self.reviewing else "Review with all cards up", "review"),
            button("Save replay", "save"),
        )
