"""Stepping through a recorded duel, with every hand face up."""

from collections.abc import Sequence

from witless import WitlessError
from witless.arena.commentary import Beat, beats, reason, tell
from witless.arena.engine.events import Event
from witless.arena.replay import Replay
from witless.words import count
from witless_widgets.arena.table import board, latest_play
from witless_widgets.arena.table.seats import seats
from witless_widgets.kit import Child, Html, Panel, Slider, action, button, chart, fold, line, tag

# Milliseconds for which a step stays in view.
PACES = {"slow": 2600, "steady": 1400, "quick": 500}
_ICONS = {
    "First step": "M5 5h2v14H5zM19 5v14L8 12z",
    "Step back": "M16 5v14L6 12z",
    "Step forward": "M8 5v14l10-7z",
    "Last step": "M17 5h2v14h-2zM5 5v14l11-7z",
}


class Playback(Panel):
    """A panel that can show a replay. It needs a control named `pace`."""

    noun = "duel"
    replay_kind: type[Replay] = Replay
    tell = staticmethod(tell)
    replay: Replay | None = None
    steps: tuple[Beat, ...] = ()
    step = 0
    playing = False

    def screen(self, replay: Replay | None) -> None:
        """Put a replay in view, at the step last asked for if it has so many."""
        self.replay, self.playing = replay, False
        self.steps = tuple(beats(replay.events)) if replay else ()
        self.step = min(self.step, len(self.steps) - 1) if replay else 0

    def _scrubber(self) -> Slider:
        return Slider("step", "Step", 0, 0, max(0, len(self.steps) - 1))

    @action
    def go(self, step: object) -> None:
        self.step, self.playing = self._scrubber().accept(step), False

    @action
    def nudge(self, by: int) -> None:
        self.go(max(0, min(self.step + by, len(self.steps) - 1)))

    @action
    def toggle_play(self) -> None:
        if not self.playing and self.step == len(self.steps) - 1:
            self.step, self.playing = 0, True
        elif self.steps:
            self.playing = not self.playing
            if self.playing:
                self.wake()

    @action
    def save(self) -> None:
        replay = self.replay
        if replay is None or replay.events[-1].kind != "end":
            raise WitlessError(f"A replay can be saved once its {self.noun} has ended.")
        self.download(f"{'-'.join(replay.match.fighters)}-{replay.seed}.json", replay.to_text())

    def wake_after(self) -> int | None:
        return PACES[self.values["pace"]] if self.playing else None

    def wake(self) -> None:
        self.step = min(self.step + 1, len(self.steps) - 1)
        self.playing = self.step < len(self.steps) - 1

    def summary(self) -> str:
        if self.replay is None:
            return ""
        return " ".join(self.tell(event, self.replay.match) for event in self.steps[self.step])

    def playback(self, replay: Replay) -> Child:
        match, beat = replay.match, self.steps[self.step]
        earlier = [event for each in self.steps[: self.step] for event in each]
        seat, why = reason(beat) or (None, "")
        quote = None if seat is None else (tag("b", match.names[seat]), f" “{why}”")
        return (
            self.table(replay, earlier, beat, f"{replay.seed} {self.step}"),
            self._transport(),
            tag("p", quote, class_=f"a-reason a-seat-{seat or 0}"),
        )

    def table(self, replay: Replay, earlier: Sequence[Event], beat: Beat, key: str) -> Html:
        match = replay.match
        return latest_play.table_top(
            seats(match, replay.players, beat[-1]),
            board.scene(match, beat, key),
            beat[-1].round,
            latest_play.shown_cards(match, beat, key),
            latest_play.commentary(match, earlier, beat),
        )

    def retrospect(self, replay: Replay) -> Child:
        """The whole duel at once: as a chart, and in words."""
        story = latest_play.whole_story(replay.match, replay.events)
        return wounds_chart(replay, self.steps[self.step][-1].round), fold("The whole duel in words", story)

    def _transport(self) -> Html:
        last = len(self.steps) - 1

        def key(label: str, call: str, to: int, idle: bool) -> Html:
            icon = tag("svg", tag("path", d=_ICONS[label]), viewBox="0 0 24 24", aria_hidden=True)
            return button(
                icon, call, to, repeats=call == "nudge", aria_label=label, title=label, aria_disabled=idle
            )

        keys = (
            key("First step", "go", 0, self.step == 0),
            key("Step back", "nudge", -1, self.step == 0),
            button("Pause" if self.playing else "Play", "toggle_play", primary=True),
            key("Step forward", "nudge", 1, self.step == last),
            key("Last step", "go", last, self.step == last),
        )
        scrubber = self._scrubber().bound(self.step, "go")
        return tag("div", tag("div", keys, class_="a-keys"), scrubber, class_="a-transport")


def wounds_chart(replay: Replay, now: int | None = None) -> Html:
    """Each fighter's Wounds at the end of each round, with a line at round `now`."""
    match = replay.match
    scenes = {event.round: event.scene for event in replay.events}
    traces = [
        line(name, scenes, [max(0, scene[seat].wounds) for scene in scenes.values()], cliponaxis=False)
        for seat, name in enumerate(match.names)
    ]
    marker = {"type": "line", "x0": now, "x1": now, "y0": 0, "y1": 1, "yref": "paper"}
    style = {"line": {"color": "var(--w-edge)", "width": 1.5, "dash": "dot"}}
    title = "Nobody has been hurt"
    if blows := [event for event in replay.events if event.kind == "damage" and event.amount]:
        worst = max(blows, key=lambda event: event.amount)
        victim = match.names[worst.seat or 0]
        title = f"In round {worst.round}, the heaviest blow takes {count(worst.amount, 'Wound')} off {victim}"
    return chart(
        title,
        *traces,
        x="Round",
        y="Wounds left",
        layout={"shapes": [marker | style] if now else [], "yaxis": {"rangemode": "tozero"}},
        height=240,
    )
