"""The screen before a duel: pick a fighter and an opponent, and see the ground."""

from collections.abc import Sequence

from witless.arena import Match
from witless.arena.bots import BOTS
from witless.arena.match import Kit
from witless_widgets.arena import board
from witless_widgets.arena.emblems import badge
from witless_widgets.arena.scores import Scores
from witless_widgets.arena.seats import player_name
from witless_widgets.kit import Child, button, heading, hint, stack, tag


def lobby(match: Match, players: Sequence[str], scores: Scores, controls: Child) -> Child:
    arena, mine = match.arena, match.kits[0]
    tiles = (
        button(
            (badge(Kit(arena, key)), tag("span", fighter.name)),
            "choose_fighter",
            key,
            aria_pressed=key == mine.id,
            class_="a-tile",
        )
        for key, fighter in arena.fighters.items()
    )
    squares = [match.board.xy[square] for square in match.starts]
    ground = board.picture(match.board, board.tokens(match, squares), about=board.places_text(match, squares))
    bots = [player for player in dict.fromkeys(players) if player in BOTS]
    introductions = [
        *((kit.name, kit.fighter.style) for kit in {kit.id: kit for kit in match.kits}.values()),
        *((player_name(bot), BOTS[bot].about) for bot in bots),
        (match.board.name, arena.maps[match.map_id].about),
    ]
    return (
        stack(
            heading("Choose your fighter"),
            tag("div", tiles, class_="a-tiles a-seat-0", role="group", aria_label="Your fighter"),
        ),
        controls,
        tag(
            "div",
            ground,
            stack(
                button("Deal the cards", "deal", primary=True, data_focus=True),
                (hint(tag("b", name), f" · {about}") for name, about in introductions if about),
                hint(scores.text()) if scores.against else None,
            ),
            class_="a-lobby",
        ),
    )
