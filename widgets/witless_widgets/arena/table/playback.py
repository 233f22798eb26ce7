"""Stepping through a recorded game, with every hand face up."""

from dataclasses import replace
from typing import Any, ClassVar

from witless import WitlessError
from witless.arena.commentary import Beat, reason
from witless.arena.replay import Replay
from witless_widgets.arena.table.latest_play import whole_story
from witless_widgets.arena.table.playable import Playable
from witless_widgets.kit import Child, Html, Panel, Slider, action, button, fold, tag

# Milliseconds for which a step stays in view.
PACES = {"slow": 2600, "steady": 1400, "quick": 500}
_ICONS = {
    "First step": "M5 5h2v14H5zM19 5v14L8 12z",
    "Step back": "M16 5v14L6 12z",
    "Step forward": "M8 5v14l10-7z",
    "Last step": "M17 5h2v14h-2zM5 5v14l11-7z",
}


class Playback(Panel):
    """A panel that can show a replay of its `kind` of game. It needs a control named `pace`."""

    kind: ClassVar[Playable[Any, Any, Any]]
    replay: Replay | None = None
    steps: tuple[Beat, ...] = ()
    step = 0
    playing = False
    whole_map = False

    def show_replay(self, replay: Replay | None) -> None:
        """Put a replay in view, at the current step if it has that many."""
        self.replay, self.playing = replay, False
        self.steps = tuple(self.kind.steps(replay.events)) if replay else ()
        self.step = min(self.step, len(self.steps) - 1) if replay else 0

    @action
    def zoom(self) -> None:
        self.whole_map = not self.whole_map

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
            raise WitlessError(f"A replay can be saved once its {self.kind.noun} has ended.")
        self.download(f"{'-'.join(replay.match.fighters)}-{replay.seed}.json", replay.to_text())

    def wake_after(self) -> int | None:
        return PACES[self.values["pace"]] if self.playing else None

    def wake(self) -> None:
        self.step = min(self.step + 1, len(self.steps) - 1)
        self.playing = self.step < len(self.steps) - 1

    def summary(self) -> str:
        if self.replay is None:
            return ""
        return " ".join(self.kind.tell(event, self.replay.match) for event in self.steps[self.step])

    @property
    def _events_shown(self) -> slice:
        start = sum(map(len, self.steps[: self.step]))
        return slice(start, start + len(self.steps[self.step]))

    def playback(self, replay: Replay) -> Child:
        """Draw the table at this step, the buttons that move through the replay, and the bot's reason."""
        seat, why = reason(self.steps[self.step]) or (None, "")
        quote = None if seat is None else (tag("b", replay.match.names[seat]), f" “{why}”")
        return (
            self.kind.draw_step(replay, self._events_shown, self.whole_map),
            self._transport(),
            tag("p", quote, class_=f"a-reason a-seat-{seat or 0}"),
        )

    def overview(self, replay: Replay) -> Child:
        """Draw the game up to this step, as a chart and in words. Its ending is not given away."""
        so_far = replace(replay, events=replay.events[: self._events_shown.stop])
        story = whole_story(replay.match, so_far.events, self.kind.tell)
        return self.kind.draw_overview(so_far), fold(f"The {self.kind.noun} so far, in words", story)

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
