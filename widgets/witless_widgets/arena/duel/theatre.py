"""Bots fight, and the reader sees every card and hears every reason."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from witless import WitlessError
from witless.arena import Bot, Duel
from witless.arena.bots import seat_bots
from witless.arena.replay import Replay
from witless.errors import check_range
from witless.files import decode
from witless.jobs import part
from witless.limits import MAX_REPLAY_BYTES
from witless_widgets.arena.duel.lineup import SEATS, lineup, lineup_controls
from witless_widgets.arena.table.playback import PACES, Playback
from witless_widgets.arena.table.seats import player_name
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
        # The text of the saved replay that is open, if one is.
        self._file = ""
        self._wanted_step: int | None = None
        super().__init__(**scenario)

    @property
    def loaded(self) -> bool:
        return bool(self._file)

    def lineup_controls(self) -> list[Control]:
        return lineup_controls(self.rules, self.values, people=False)

    def cast(self) -> tuple[Duel, Sequence[str], Sequence[Bot]]:
        """The game that the controls describe, with each seat's player and bot."""
        match, players = lineup(self.rules, self.values)
        return Duel(match, self.seed), players, seat_bots(match, players, self.seed)

    def share_done(self, duel: Duel) -> float:
        """Roughly how near the game is to its end."""
        return min(1.0, max(1 - figure.wounds / figure.kit.wounds for figure in duel.view(0).figures))

    def controls(self) -> list[Control]:
        pace = Choice("pace", "Pace", "steady", {pace: pace.capitalize() for pace in PACES})
        controls = [*self.lineup_controls(), pace]
        # A saved replay may have a fighter, a player or a map that the rules in force lack.
        named = self.lineup_of(self.replay) if self.loaded and self.replay else {}
        return [
            replace(each, options=dict([named[each.name]]) | dict(each.options))
            if isinstance(each, Choice) and each.name in named and named[each.name][0] not in each.options
            else each
            for each in controls
        ]

    def lineup_of(self, replay: Replay) -> dict[str, tuple[Any, str]]:
        """For each control, the value and the label that describe a saved replay."""
        match = replay.match
        named: dict[str, tuple[Any, str]] = dict.fromkeys(SEATS, ("", ""))
        named |= {
            "map": (match.map_id, match.board.name),
            "teams": (len(set(match.teams)) < len(match.teams), ""),
        }
        for seat, kit, player in zip(SEATS, match.kits, replay.players, strict=False):
            named |= {seat: (kit.id, kit.name), f"{seat}_player": (player, player_name(player))}
        return named

    def changed(self, name: str | None) -> None:
        if name is None and self.loaded and self.replay:
            menus = {menu: value for menu, (value, _) in self.lineup_of(self.replay).items()}
            self.job, self.values = None, self.values | menus
            self.assign({})
        elif name != "pace":
            self._stage(0 if name else self._opening)

    def _stage(self, step: int | None) -> None:
        if self.loaded:
            self.undoable("Closed the saved replay.")
            self._file = ""
            self.assign({})
        duel, players, bots = self.cast()
        self.step, self._wanted_step, self._under_way = 0, step, (duel, players)
        self.screen(self.replay_kind.of(duel, players))
        self.start(self._fight(duel, players, bots, step), "The bots are fighting")

    def _fight(
        self, duel: Duel, players: Sequence[str], bots: Sequence[Bot], step: int | None
    ) -> Iterator[float]:
        while not duel.over:
            view = duel.view(duel.waiting)
            done = self.share_done(duel)
            bot = bots[duel.waiting]
            duel.play(*(yield from part(bot.think(view), done, done)))
            # A bot that takes its time is watched as it plays.
            if type(bot).think is not Bot.think:
                following = self.step == len(self.steps) - 1
                self.screen(self.replay_kind.of(duel, players))
                self.step = len(self.steps) - 1 if following else self.step
        self.screen(self.replay_kind.of(duel, players))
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
            self.screen(self.replay_kind.of(*self._under_way))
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
    def load(self, name: str, text: str | bytes) -> None:
        replay = self.replay_kind.from_text(
            text if isinstance(text, str) else decode(text, name, MAX_REPLAY_BYTES), name
        )
        if self.loaded:
            self.undoable(f"Opened {name} in place of the last replay.")
        self._file, self.step = replay.to_text(), 0
        self.screen(replay)
        self.changed(None)

    def link_state(self) -> Any:
        return {"step": self._wanted_step if self.job and not self.step else self.step, "replay": self._file}

    def restore_link(self, state: Any) -> None:
        if not isinstance(state, dict) or not isinstance(state.get("replay"), str):
            raise WitlessError("The link is damaged.")
        step = state.get("step")
        self._opening = None if step is None else check_range("The link's step", step, 0, _LAST_STEP)
        self.step, self._file = self._opening or 0, state["replay"]
        if self.loaded:
            self.screen(self.replay_kind.from_text(self._file, "The link's replay"))

    def view(self) -> Child:
        replay = self.replay
        assert replay is not None
        return (
            notice("A saved replay, under the rules that it was played with.") if self.loaded else None,
            self.playback(replay),
            self.progress(),
            row(
                button(f"New {self.noun}", "new_duel"),
                button("Save replay", "save"),
                upload("Load replay", "load", ".json", raw=True),
                None if self.loaded else _SEED.bound(self.seed, "set_seed"),
            ),
            self.retrospect(replay),
        )
