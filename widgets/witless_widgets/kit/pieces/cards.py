"""Draws cards. A suit shows by its shape, and a red card also has a ruled border."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from witless_widgets.kit.html import Child, Html, classes, tag
from witless_widgets.kit.pieces.lettering import fitted_text

_PLAYING_CARD = re.compile(r"(10|[2-9AJQK])([♠♣♥♦SCHD])\ufe0f?")
_SUIT_WORDS = dict(zip("♠♣♥♦SCHD", ("spades", "clubs", "hearts", "diamonds") * 2, strict=True))
_RANK_WORDS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
# Each pip is drawn in a square of side 20.
_PIPS = {
    "spades": "M10 0C7 5 1 8 1 12.5c0 4 5 5.5 8 2-.3 2.5-1.2 4.3-3 5.5h8c-1.8-1.2-2.7-3-3-5.5 "
    "3 3.5 8 2 8-2C19 8 13 5 10 0z",
    "clubs": "M10 .5a4.4 4.4 0 0 0-3.4 7.2A4.5 4.5 0 1 0 9 14c-.2 2.8-1.2 4.8-3 6h8c-1.8-1.2"
    "-2.8-3.2-3-6a4.5 4.5 0 1 0 2.4-6.3A4.4 4.4 0 0 0 10 .5z",
    "hearts": "M10 19.5C7 14.5 .5 11 .5 6 .5 0 8.5-.5 10 5c1.5-5.5 9.5-5 9.5 1 0 5-6.5 8.5-9.5 13.5z",
    "diamonds": "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
}
_CROWN = "M17 39l-2-11 7 5 7-8 7 8 7-5-2 11z"


def card_words(name: str) -> str:
    """Say a card's name for a screen reader: "Q♠" is "Queen of spades"."""
    found = _PLAYING_CARD.fullmatch(name)
    return f"{_RANK_WORDS.get(found[1], found[1])} of {_SUIT_WORDS[found[2]]}" if found else name


def _card(*children: Child, style: str, label: str, key: str | None = None) -> Html:
    blank = tag("rect", x=0.5, y=0.5, width=49, height=69, rx=5, class_="w-stock")
    return tag(
        "svg", blank, children, viewBox="0 0 50 70", class_=style, role="img", aria_label=label, data_key=key
    )


@lru_cache(maxsize=256, typed=True)
def card_html(name: object) -> Html:
    """Draw a card face up: a playing card such as "Q♠" or "QS", or any other words. "" is an empty place."""
    name = str(name)
    if not name:
        return _card(style="w-card w-vacant", label="No card")
    found = _PLAYING_CARD.fullmatch(name)
    if not found:
        return _card(fitted_text(name, 25, 35, 35, 56, 24), style="w-card w-worded", label=name, key=name)
    rank, suit = found[1], _SUIT_WORDS[found[2]]
    court, red = rank in "JQK", suit in ("hearts", "diamonds")
    place = "translate(18.5 41) scale(1.05)" if court else "translate(14 32) scale(1.5)"
    return _card(
        tag("rect", x=3, y=3, width=44, height=64, rx=3, class_="w-border") if red else None,
        tag("text", rank, x=6, y=23),
        tag("path", d=_CROWN, class_="w-crown") if court else None,
        tag("path", d=_PIPS[suit], transform=place),
        style=classes("w-card", red and "w-red"),
        label=card_words(name),
        key=name,
    )


@cache
def card_back_html() -> Html:
    """Draw a card face down."""
    return _card(
        tag("rect", x=4, y=4, width=42, height=62, rx=3, class_="w-felt"),
        tag("path", d="M25 12l15 23-15 23-15-23zM25 24l7 11-7 11-7-11z", class_="w-lattice"),
        style="w-card w-back",
        label="Face-down card",
    )


def hand_html(names: Iterable[object]) -> Html:
    """Draw cards side by side, from a list or from text such as "Q♠ 10♥". `None` is a card face down."""
    names = names.split() if isinstance(names, str) else names
    return tag(
        "span", (card_back_html() if name is None else card_html(name) for name in names), class_="w-hand"
    )
