"""Bots fight, and the reader sees every card and hears every reason."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from witless import Rules, WitlessError
from witless.arena import Bot, Duel
from witless.errors import check_range
from witless.files import decode
from witless.jobs import part
from witless.limits import MAX_REPLAY_BYTES
from witless_widgets.arena.table.playback import PACES, Playback
from witless_widgets.kit import Child, Choice, Control, Number, action, button, notice, row, upload
from witless_widgets.kit.state import MAX_SEED

_LAST_STEP = 99_999
# The version of the arena's default rules. Links from the first release, version 1, name none.
_DEFAULTS = 2
_SEED = Number("seed", "Seed", 1, 0, MAX_SEED)


class Theatre(Playback):
    """A game between bots, open at `step` or else at its first hit. It also opens saved replays."""

    def __init__(self, *, step: int | None = None, **scenario: Any) -> None:
        self._opening = None if step is None else check_range("The step", step, 0, _LAST_STEP)
        # The text of the saved replay that is open, if one is.
        self._file = ""
        self._wanted_step: int | None = None
        super().__init__(**scenario)

    @property
    def loaded(self) -> bool:
        return bool(self._file)

    def controls(self) -> list[Control]:
        pace = Choice("pace", "Pace", "steady", {pace: pace.capitalize() for pace in PACES})
        controls = [*self.kind.controls(self.rules, self.values, False), pace]
        # A saved replay may have a fighter, a player or a map that the rules in force lack.
        named = self.kind.lineup_of(self.replay) if self.loaded and self.replay else {}
        return [
            replace(each, options=dict([named[each.name]]) | dict(each.options))
            if isinstance(each, Choice) and each.name in named and named[each.name][0] not in each.options
            else each
            for each in controls
        ]

    def changed(self, name: str | None) -> None:
        if name is None and self.loaded and self.replay:
            menus = {menu: value for menu, (value, _) in self.kind.lineup_of(self.replay).items()}
            self.job, self.values = None, self.values | menus
            self.assign({})
        elif name != "pace":
            self._start_game(0 if name else self._opening)

    def _start_game(self, step: int | None) -> None:
        if self.loaded:
            self.undoable("Closed the saved replay.")
            self._file = ""
            self.assign({})
        match, players = self.kind.lineup(self.rules, self.values)
        duel = self.kind.deal(match, self.seed)
        bots = [self.kind.make_bot(player, self.seed, seat) for seat, player in enumerate(players)]
        self.step, self._wanted_step, self._under_way = 0, step, (duel, players)
        self.show_replay(self.kind.replay.of(duel, players))
        self.start(self._fight(duel, players, bots, step), "The bots are fighting")

    def _fight(
        self, duel: Duel, players: Sequence[str], bots: Sequence[Bot], step: int | None
    ) -> Iterator[float]:
        while not duel.over:
            view = duel.view(duel.waiting)
            done = self.kind.share_done(duel)
            bot = bots[duel.waiting]
            duel.play(*(yield from part(bot.think(view), done, done)))
            # A bot that takes its time is watched as it plays.
            if type(bot).think is not Bot.think:
                following = self.step == len(self.steps) - 1
                self.show_replay(self.kind.replay.of(duel, players))
                self.step = len(self.steps) - 1 if following else self.step
        self.show_replay(self.kind.replay.of(duel, players))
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
            self.show_replay(self.kind.replay.of(*self._under_way))
        self.job = None

    @action
    def new_duel(self) -> None:
        self.reseed()
        self._start_game(0)

    @action
    def set_seed(self, text: object) -> None:
        self.seed = _SEED.accept(text)
        self._start_game(0)

    @action
    def load(self, name: str, text: str | bytes) -> None:
        replay = self.kind.replay.from_text(
            text if isinstance(text, str) else decode(text, name, MAX_REPLAY_BYTES), name
        )
        if self.loaded:
            self.undoable(f"Opened {name} in place of the last replay.")
        self._file, self.step = replay.to_text(), 0
        self.show_replay(replay)
        self.changed(None)

    def link_state(self) -> Any:
        step = self._wanted_step if self.job and not self.step else self.step
        return {"step": step, "replay": self._file, "defaults": _DEFAULTS}

    def _link_base(self, state: Any) -> Rules:
        # A seed gives the same game only under the same rules.
        match state.get("defaults", 1) if isinstance(state, dict) else None:
            case 1:
                from witless.arena.first_release import over_first_release

                return over_first_release(self.book_rules)
            case int(version) if version == _DEFAULTS:
                return self.book_rules
            case int(version) if version > _DEFAULTS:
                raise WitlessError("The link is from a newer Witless. Open it in an up-to-date book.")
        raise WitlessError("The link is damaged.")

    def restore_link(self, state: Any) -> None:
        if not isinstance(state, dict) or not isinstance(state.get("replay"), str):
            raise WitlessError("The link is damaged.")
        step = state.get("step")
        self._opening = None if step is None else check_range("The link's step", step, 0, _LAST_STEP)
        self.step, self._file = self._opening or 0, state["replay"]
        if self.loaded:
            self.show_replay(self.kind.replay.from_text(self._file, "The link's replay"))

    def view(self) -> Child:
        replay = self.replay
        assert replay is not None
        return (
            notice("A saved replay, under the rules that it was played with.") if self.loaded else None,
            self.playback(replay),
            self.progress(),
            row(
                button(f"New {self.kind.noun}", "new_duel"),
                button("Save replay", "save"),
                upload("Load replay", "load", ".json", raw=True),
                None if self.loaded else _SEED.bound(self.seed, "set_seed"),
            ),
            self.overview(replay),
        )
