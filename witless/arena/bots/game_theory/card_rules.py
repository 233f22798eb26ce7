"""Fixed rules for choosing a card in a clash, of the kind that a player might settle into."""

from collections.abc import Callable
from typing import NamedTuple

from witless.arena.cards import IS_ACE, IS_FACE, Values


class CardRule(NamedTuple):
    """`liking` is larger for the card that the rule would rather play."""

    words: str
    liking: Callable[[Values, int], tuple[int, ...]]

    def key(self, values: Values, attacking: bool) -> Callable[[int], tuple[int, ...]]:
        """Return a sort key for cards. Only an attacker prefers the colour that wins ties."""
        return lambda card: (*self.liking(values, card), values.wins_ties[card] == attacking)


CARD_RULES = {
    "highest": CardRule("Highest card", lambda values, card: (values.alone[card],)),
    "ace-first": CardRule(
        "An Ace, or else the highest", lambda values, card: (IS_ACE[card], values.alone[card])
    ),
    "ace-second": CardRule(
        "A Face card, an Ace, or else the highest",
        lambda values, card: (IS_FACE[card], IS_ACE[card], values.alone[card]),
    ),
    "number-first": CardRule(
        "Highest number card",
        lambda values, card: (not IS_FACE[card] and not IS_ACE[card], values.alone[card]),
    ),
    "lowest": CardRule("Lowest card", lambda values, card: (-values.alone[card],)),
}
