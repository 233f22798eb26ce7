"""Stepping through a recorded dungeon game, with every hand and pack face up."""

from collections.abc import Sequence
from typing import cast

from witless.arena.commentary import Beat
from witless.arena.dungeon import DelveEvent, DelveReplay, tell
from witless.arena.engine.events import Event
from witless.arena.replay import Replay
from witless_widgets.arena.table import latest_play
from witless_widgets.arena.table.playback import Playback
from witless_widgets.dungeon import scene, table
from witless_widgets.kit import Child, Html, action, chart, fold, heading, hint, line, tag


class DelvePlayback(Playback):
    noun = "game"
    replay_kind = DelveReplay
    tell = staticmethod(tell)
    whole_map = False

    def screen(self, replay: Replay | None) -> None:
        """The torch and the next omen make one step."""
        step = self.step
        super().screen(replay)
        steps: list[Beat] = []
        for beat in self.steps:
            steps.append(steps.pop() + beat if steps and steps[-1][-1].kind == "torch" else beat)
        self.steps, self.step = tuple(steps), min(step, len(steps) - 1) if steps else 0

    @action
    def zoom(self) -> None:
        self.whole_map = not self.whole_map

    def table(self, replay: Replay, earlier: Sequence[Event], beat: Beat, key: str) -> Html:
        match, events = cast(DelveReplay, replay).match, cast(Sequence[DelveEvent], beat)
        last = events[-1]
        plans = scene.intentions(match, table.next_moves(match, last), [each.square for each in last.scene])
        picture = scene.scene(match, events, plans, key)
        window = scene.window(match, picture, table.centre_of_play(match, events), whole=self.whole_map)
        commentary = latest_play.commentary(match, earlier, beat, tell)
        return table.table_top(match, replay.players, events, window, commentary, _packs(last), key)

    def retrospect(self, replay: Replay) -> Child:
        """What is carried and planned at this step, and then the whole game at once."""
        assert isinstance(replay, DelveReplay)
        match, now = replay.match, cast(DelveEvent, self.steps[self.step][-1])
        carried = [
            tag("p", tag("b", match.names[seat]), table.haul(match, pack[::-1]))
            for seat, pack in _packs(now).items()
            if pack
        ]
        return (
            tag("div", heading("In their packs"), carried or hint("Nothing."), class_="d-pack"),
            table.plan_list(match, table.next_moves(match, now)),
            _gold_chart(replay),
            fold("The whole game in words", latest_play.whole_story(match, replay.events, tell)),
        )


def _packs(event: DelveEvent) -> dict[int, Sequence[str]]:
    return dict(enumerate(event.private.packs)) if event.private else {}


def _gold_chart(replay: DelveReplay) -> Html:
    match, rounds = replay.match, {event.round: event for event in replay.events}

    def gold(event: DelveEvent, seat: int) -> int:
        purse = event.purses[seat]
        return (
            purse.gold if purse.place == "left" else purse.bounty + table.gold_of(match, _packs(event)[seat])
        )

    lines = {seat: [gold(event, seat) for event in rounds.values()] for seat in match.party}
    richest = max(lines, key=lambda seat: max(lines[seat]))
    most = max(lines[richest])
    title = (
        f"{match.names[richest]} carries the most gold at one time: {most}"
        if most
        else "Nobody has found gold"
    )
    traces = (line(match.names[seat], rounds, golds, cliponaxis=False) for seat, golds in lines.items())
    return chart(title, *traces, x="Round", y="Gold", layout={"yaxis": {"rangemode": "tozero"}}, height=240)
