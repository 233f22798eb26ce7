"""The duel's own screens: the choice of fighters, what can be looked up during play, and the result."""

from collections.abc import Sequence

from witless.arena import Match
from witless.arena.bots import BOTS
from witless.arena.commentary import outcome
from witless.words import listed
from witless_widgets.arena.table import board, latest_play
from witless_widgets.arena.table.scores import Scores
from witless_widgets.arena.table.screens import discard_piles, fighter_cards, fighter_tiles, result_box
from witless_widgets.arena.table.seats import player_name
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, Html, button, fold, hint, stack, tag


def _score_text(scores: Scores) -> str:
    def tally(counts: Sequence[int]) -> str:
        return ", ".join(f"{word} {n}" for word, n in zip(("won", "lost", "drawn"), counts, strict=True) if n)

    return " ".join(f"Against the {player_name(bot)}: {tally(counts)}." for bot, counts in scores.items())


def lobby(match: Match, players: Sequence[str], scores: Scores, controls: Child) -> Child:
    arena = match.arena
    bots = [player for player in dict.fromkeys(players) if player in BOTS]
    introductions = [
        *((kit.name, kit.fighter.style) for kit in {kit.id: kit for kit in match.kits}.values()),
        *((player_name(bot), BOTS[bot].about) for bot in bots),
        (match.board.name, arena.maps[match.map_id].about),
    ]
    return (
        fighter_tiles(match),
        controls,
        tag(
            "div",
            board.opening(match),
            stack(
                button("Deal the cards", "deal", primary=True, data_focus=True),
                (hint(tag("b", name), f" · {about}") for name, about in introductions if about),
                board.square_notes(match.board),
                hint(_score_text(scores)) if scores else None,
            ),
            class_="a-lobby",
        ),
    )


def reference(shared: SharedScreen, options: Child) -> Html:
    """Draw what anyone at the table may look up."""
    match = shared.match
    return tag(
        "div",
        fold("Discard piles", discard_piles(shared), key="discards"),
        fold("The fighters' cards", fighter_cards(match), key="cards"),
        fold("The duel so far", latest_play.whole_story(match, shared.seen), key="story"),
        fold("Options", options, key="options"),
        class_="a-reference",
    )


def result(shared: SharedScreen, scores: Scores) -> Html:
    duel = shared.duel
    headline = "A draw"
    if duel.winners and len(shared.people) == 1:
        headline = "Victory!" if shared.people[0] in duel.winners else "Defeat"
    elif duel.winners:
        headline = f"Victory for {listed([duel.match.names[seat] for seat in duel.winners])}!"
    story = tag("p", outcome(duel.winners, duel.round, duel.match))
    return result_box(shared, headline, story, _score_text(scores))
