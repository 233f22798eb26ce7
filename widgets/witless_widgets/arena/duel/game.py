"""The duel, described for the table's panels."""

from witless.arena import Duel, make_bot
from witless.arena.commentary import beats, tell
from witless.arena.replay import Replay
from witless.words import count
from witless_widgets.arena.duel.lineup import lineup, lineup_controls, lineup_of
from witless_widgets.arena.table.playable import Playable
from witless_widgets.arena.table.screens import table_top
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.arena.table.theatre import Theatre
from witless_widgets.kit import Html, chart, line


def _share_done(duel: Duel) -> float:
    return min(1.0, max(1 - figure.wounds / figure.kit.wounds for figure in duel.view(0).figures))


def _draw_step(replay: Replay, shown: slice, whole_map: bool) -> Html:
    return table_top(replay.match, replay.players, replay.events[: shown.start], replay.events[shown])


def wounds_chart(replay: Replay) -> Html:
    """Chart each fighter's Wounds at the end of each round."""
    match = replay.match
    scenes = {event.round: event.scene for event in replay.events}
    traces = [
        line(name, scenes, [max(0, scene[seat].wounds) for scene in scenes.values()], cliponaxis=False)
        for seat, name in enumerate(match.names)
    ]
    title = "Nobody has been hurt"
    if blows := [event for event in replay.events if event.kind == "damage" and event.amount]:
        worst = max(blows, key=lambda event: event.amount)
        victim = match.names[worst.seat or 0]
        title = f"In round {worst.round}, the heaviest blow takes {count(worst.amount, 'Wound')} off {victim}"
    from_zero = {"yaxis": {"rangemode": "tozero"}}
    return chart(title, *traces, x="Round", y="Wounds left", layout=from_zero, height=240)


DUEL = Playable(
    noun="duel",
    controls=lineup_controls,
    lineup=lineup,
    lineup_of=lineup_of,
    deal=Duel,
    shared_screen=SharedScreen,
    make_bot=make_bot,
    adviser="counter",
    share_done=_share_done,
    replay=Replay,
    playtest_result="witless.arena.playtests:duel_result",
    tell=tell,
    steps=beats,
    draw_step=_draw_step,
    draw_overview=wounds_chart,
)


class DuelTheatre(Theatre):
    """A duel between bots, open at `step` or else at its first hit. It also opens saved replays."""

    kind = DUEL
    title = "Duel theatre"
    first = ("a", "b", "map")
    more_label = "Bots, more fighters and pace"
