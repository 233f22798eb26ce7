"""The dungeon, described for the table's panels."""

from collections.abc import Sequence

from witless.arena.commentary import Beat, beats
from witless.arena.dungeon import Delve, DelveEvent, DelveReplay, make_bot, tell
from witless.arena.dungeon.bots import DEFAULT_BOT
from witless.arena.dungeon.scoring import gold_held
from witless.arena.engine.events import Event
from witless_widgets.arena.table import latest_play
from witless_widgets.arena.table.playable import Playable
from witless_widgets.arena.table.theatre import Theatre
from witless_widgets.dungeon import scene, table
from witless_widgets.dungeon.lineup import lineup, lineup_controls, lineup_of
from witless_widgets.dungeon.shared_screen import DelveScreen
from witless_widgets.kit import Child, Html, chart, heading, hint, line, tag


def _share_done(game: Delve) -> float:
    return 1 - max(0, game.view(0).table.torch) / game.match.dungeon.torch


def _steps(events: Sequence[Event]) -> list[Beat]:
    """Group events as in a duel, except that the torch and the next omen make one step."""
    steps: list[Beat] = []
    for beat in beats(events):
        steps.append(steps.pop() + beat if steps and steps[-1][-1].kind == "torch" else beat)
    return steps


def _packs(event: DelveEvent) -> dict[int, Sequence[str]]:
    return dict(enumerate(event.private.packs)) if event.private else {}


def _draw_step(replay: DelveReplay, shown: slice, whole_map: bool) -> Html:
    match, beat = replay.match, replay.events[shown]
    picture, _ = scene.map_with_plans(match, beat, shown.stop, whole=whole_map)
    commentary = latest_play.commentary(match, replay.events[: shown.start], beat, tell)
    return table.table_top(match, replay.players, beat, picture, commentary, _packs(beat[-1]), shown.stop)


def _draw_overview(so_far: DelveReplay) -> Child:
    """Draw what is carried and planned at the last step, and chart the gold up to it."""
    match, now = so_far.match, so_far.events[-1]
    carried = [
        tag("p", tag("b", match.names[seat]), table.haul(match, pack[::-1]))
        for seat, pack in _packs(now).items()
        if pack
    ]
    return (
        tag("div", heading("In their packs"), carried or hint("Nothing."), class_="d-pack"),
        table.plan_list(match, scene.next_moves(match, now), now.turn),
        _gold_chart(so_far),
    )


def _gold_chart(replay: DelveReplay) -> Html:
    match, rounds = replay.match, {event.round: event for event in replay.events}
    lines = {
        seat: [gold_held(match, event.purses[seat], _packs(event)[seat]) for event in rounds.values()]
        for seat in match.party
    }
    richest = max(lines, key=lambda seat: max(lines[seat]))
    most = max(lines[richest])
    title = (
        f"{match.names[richest]} carries the most gold at one time: {most}"
        if most
        else "Nobody has found gold"
    )
    traces = (line(match.names[seat], rounds, golds, cliponaxis=False) for seat, golds in lines.items())
    return chart(title, *traces, x="Round", y="Gold", layout={"yaxis": {"rangemode": "tozero"}}, height=240)


DUNGEON = Playable(
    noun="game",
    controls=lineup_controls,
    lineup=lineup,
    lineup_of=lineup_of,
    deal=Delve,
    shared_screen=DelveScreen,
    make_bot=make_bot,
    adviser=DEFAULT_BOT,
    share_done=_share_done,
    replay=DelveReplay,
    playtest_result="witless.arena.dungeon.playtests:dungeon_result",
    tell=tell,
    steps=_steps,
    draw_step=_draw_step,
    draw_overview=_draw_overview,
)


class DungeonTheatre(Theatre):
    """A game between bots, open at `step` or else at its first hit. It also opens saved replays."""

    kind = DUNGEON
    title = "Watch a dungeon"
    first = ("dungeon", "number", "party")
    more_label = "Fighters, bots and pace"
