"""The arena at a glance, for the front page."""

from functools import partial
from math import dist

from witless import Rules
from witless.arena.engine.match import Match
from witless.arena.schema import FLOOR
from witless_widgets.arena.table import board
from witless_widgets.kit import Html, card_html, hand_html, tag

_HAND = "4♣", "7♦", "7♠", "10♥", "K♣", "2♦", "9♠"


def duel_glimpse(rules: Rules) -> Html:
    """Draw the board with two fighters on it, beside a hand and the two cards of a clash."""
    keys = list(rules.arena.fighters)
    match = Match(rules, [keys[0], keys[1 % len(keys)]])
    ground = match.board
    # They have met as near to the middle as the map allows.
    floor = sorted(board.squares_marked(ground, ground.terrain, FLOOR))
    lefts = [(x, y) for x, y in floor if (x + 1, y) in floor]
    left = min(lefts, key=partial(dist, (ground.width / 2 - 1, ground.height / 2 - 1)), default=None)
    squares = (ground.square(*left), ground.square(*left) + 1) if left else match.starts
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
    picture = board.position(match, squares=squares, active=1)
    return tag("div", picture, tag("div", played, hand, class_="a-laid"), class_="a-glimpse")
