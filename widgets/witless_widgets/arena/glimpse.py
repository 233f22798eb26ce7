"""The arena at a glance, for the front page."""

from math import dist

from witless import Rules
from witless.arena.engine.match import Match
from witless_widgets.arena.table import board
from witless_widgets.kit import Html, card_html, hand_html, tag

_HAND = "4♣", "7♦", "7♠", "10♥", "K♣", "2♦", "9♠"


def duel_glimpse(rules: Rules) -> Html:
    """Draw the board with two fighters on it, beside a hand and the two cards of a clash."""
    keys = list(rules.arena.fighters)
    match = Match(rules, [keys[0], keys[1 % len(keys)]])
    ground = match.board
    squares = [ground.xy[ground.starts[mark]] for mark in "12"]
    # They have met as near to the middle as the map allows.
    floor = {
        ground.xy[at] for at in range(ground.size) if ground.terrain[at] == ground.terrain[ground.starts["1"]]
    }
    pairs = [[(x, y), (x + 1, y)] for x, y in sorted(floor) if (x + 1, y) in floor]
    middle = ground.width / 2 - 1, ground.height / 2 - 1
    squares = min(pairs, key=lambda pair: dist(pair[0], middle), default=squares)
    played = (
        tag("div", card_html(card), tag("span", f"{match.names[seat]} {deed}"))
        for seat, card, deed in ((1, "Q♥", "attacks"), (0, "A♠", "defends"))
    )
    hand = tag(
        "div",
        hand_html(_HAND[: rules.arena.hand_size]),
        tag("span", "A hand to choose from"),
        class_="a-in-hand",
    )
    return tag(
        "div",
        board.picture(
            ground, board.tokens(match, squares, active=1), about=board.places_text(match, squares)
        ),
        tag("div", played, hand, class_="a-laid"),
        class_="a-glimpse",
    )
