"""Playing cards, drawn. A suit shows by its shape, and a red card also has a ruled border."""

from collections.abc import Iterable
from functools import cache

from witless.arena import Card
from witless.arena.cards import NAME, RANK_NAMES
from witless_widgets.kit import Child, Html, classes, tag

_SUIT_WORDS = {"S": "spades", "C": "clubs", "H": "hearts", "D": "diamonds"}
_RANK_WORDS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
# Each pip is drawn in a square of side 20.
_PIPS = {
    "S": "M10 0C7 5 1 8 1 12.5c0 4 5 5.5 8 2-.3 2.5-1.2 4.3-3 5.5h8c-1.8-1.2-2.7-3-3-5.5 "
    "3 3.5 8 2 8-2C19 8 13 5 10 0z",
    "C": "M10 .5a4.4 4.4 0 0 0-3.4 7.2A4.5 4.5 0 1 0 9 14c-.2 2.8-1.2 4.8-3 6h8c-1.8-1.2"
    "-2.8-3.2-3-6a4.5 4.5 0 1 0 2.4-6.3A4.4 4.4 0 0 0 10 .5z",
    "H": "M10 19.5C7 14.5 .5 11 .5 6 .5 0 8.5-.5 10 5c1.5-5.5 9.5-5 9.5 1 0 5-6.5 8.5-9.5 13.5z",
    "D": "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
}
_CROWN = "M17 39l-2-11 7 5 7-8 7 8 7-5-2 11z"


def spoken(name: str) -> str:
    card = Card.parse(name)
    rank = RANK_NAMES[card.rank]
    return f"{_RANK_WORDS.get(rank, rank)} of {_SUIT_WORDS[card.suit]}"


def _card(*children: Child, style: str, label: str, key: str | None = None) -> Html:
    blank = tag("rect", x=0.5, y=0.5, width=49, height=69, rx=5, class_="a-stock")
    return tag(
        "svg", blank, children, viewBox="0 0 50 70", class_=style, role="img", aria_label=label, data_key=key
    )


@cache
def face(name: str) -> Html:
    """Draw a card face up, such as "Q♠". No name gives an empty place."""
    if not name:
        return _card(style="a-card a-vacant", label="No card")
    card = Card.parse(name)
    place = "translate(18.5 41) scale(1.05)" if card.face else "translate(14 32) scale(1.5)"
    return _card(
        tag("rect", x=3, y=3, width=44, height=64, rx=3, class_="a-rule") if card.red else None,
        tag("text", RANK_NAMES[card.rank], x=6, y=23),
        tag("path", d=_CROWN, class_="a-crown") if card.face else None,
        tag("path", d=_PIPS[card.suit], transform=place),
        style=classes("a-card", card.red and "a-red"),
        label=spoken(name),
        key=name,
    )


@cache
def back() -> Html:
    return _card(
        tag("rect", x=4, y=4, width=42, height=62, rx=3, class_="a-felt"),
        tag("path", d="M25 12l15 23-15 23-15-23zM25 24l7 11-7 11-7-11z", class_="a-lattice"),
        style="a-card a-back",
        label="Face-down card",
    )


def in_order(names: Iterable[str]) -> list[str]:
    """Sort cards as a player would."""
    return sorted(names, key=NAME.index)


def spread(names: Iterable[str]) -> Html:
    """Draw cards face up, side by side."""
    return tag("span", map(face, names), class_="a-spread")
