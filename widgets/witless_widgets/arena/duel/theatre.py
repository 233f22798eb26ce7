"""Bots fight, and the reader sees every card and hears every reason."""

from collections.abc import Iterator, Sequence
from typing import Any

from witless import WitlessError
from witless.arena import Bot, Duel
from witless.arena.bots import seat_bots
from witless.arena.replay import Replay
from witless.errors import check_range
from witless.jobs import part
from witless_widgets.arena.duel.playback import PACES, Playback
from witless_widgets.arena.lineup import lineup, lineup_controls
from witless_widgets.kit import Child, Choice, Control, Number, action, button, notice, row, upload
from witless_widgets.kit.state import MAX_SEED

_LAST_STEP = 99_999
_SEED = Number("seed", "Seed", 1, 0, MAX_SEED)


class DuelTheatre(Playback):
    """A duel between bots, open at `step` or else at its first hit. It also opens saved replays."""

    title = "Duel theatre"
    first = ("a", "b", "map")
    more_label = "Bots, more fighters and pace"

    def __init__(self, *, step: int | None = None, **scenario: Any) -> None:
        self._opening = None if step is None else check_range("The step", step, 0, _LAST_STEP)
        self.loaded = False
        super().__init__(**scenario)

    def controls(self) -> list[Control]:
        pace = Choice("pace", "Pace", "steady", {pace: pace.capitalize() for pace in PACES})
        return [*lineup_controls(self.rules, self.values, people=False), pace]

    def changed(self, name: str | None) -> None:
        if name is None and self.loaded:
            self.job = None
        elif name != "pace":
            self._stage(0 if name else self._opening)

    def _stage(self, step: int | None) -> None:
        match, players = lineup(self.rules, self.values)
        duel = Duel(match, self.seed)
        self.loaded, self.step, self._under_way = False, 0, (duel, players)
        self.screen(Replay.of(duel, players))
        self.start(self._fight(duel, players, step), "The bots are fighting")

    def _fight(self, duel: Duel, players: Sequence[str], step: int | None) -> Iterator[float]:
        bots = seat_bots(duel.match, players, duel.seed)
        while not duel.over:
            view = duel.view(duel.waiting)
            worst_hurt = min(1.0, max(1 - figure.wounds / figure.kit.wounds for figure in view.figures))
            bot = bots[duel.waiting]
            duel.play(*(yield from part(bot.think(view), worst_hurt, worst_hurt)))
            # A bot that takes its time is watched as it plays.
            if type(bot).think is not Bot.think:
                following = self.step == len(self.steps) - 1
                self.screen(Replay.of(duel, players))
                self.step = len(self.steps) - 1 if following else self.step
        self.screen(Replay.of(duel, players))
        if step is None:
            hits = (
                n for n, beat in enumerate(self.steps) if any(e.kind == "clash" and e.success for e in beat)
            )
            step = next(hits, 0)
        if step or not self.step:
            self.step = min(step, len(self.steps) - 1)

    @action
    def cancel(self) -> None:
        """Stop the bots, and show as much of the duel as they have fought."""
        if self.job:
            self.screen(Replay.of(*self._under_way))
        self.job = None

    @action
    def new_duel(self) -> None:
        self.reseed()
        self._stage(0)

    @action
    def set_seed(self, text: object) -> None:
        self.seed = _SEED.accept(text)
        self._stage(0)

    @action
    def load(self, name: str, text: str) -> None:
        replay = Replay.from_text(text, name)
        self.job, self.loaded, self.step = None, True, 0
        self.screen(replay)

    def link_state(self) -> Any:
        return {"step": self.step, "replay": self.replay.to_text() if self.loaded and self.replay else ""}

    def restore_link(self, state: Any) -> None:
        if not isinstance(state, dict) or not isinstance(state.get("replay"), str):
            raise WitlessError("The link is damaged.")
        self.step = self._opening = check_range("The link's step", state.get("step"), 0, _LAST_STEP)
        self.loaded = bool(state["replay"])
        if self.loaded:
            self.screen(Replay.from_text(state["replay"], "The link's replay"))

    def view(self) -> Child:
        replay = self.replay
        assert replay is not None
        return (
            notice("A saved replay, under the rules that it was played with.") if self.loaded else None,
            self.playback(replay),
            self.progress(),
            row(
                button("New duel", "new_duel"),
                button("Save replay", "save"),
                upload("Load replay", "load", ".json"),
                None if self.loaded else _SEED.bound(self.seed, "set_seed"),
            ),
            self.retrospect(replay),
        )
