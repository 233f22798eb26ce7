"""Playing cards and their values.

The engine holds a card as its code, `rank * 4 + suit`, so that tables can be indexed by it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from witless.errors import WitlessError, check_range

if TYPE_CHECKING:
    from witless.arena.schema import ArenaRules

__all__ = ["DECK"]

ACE, JACK, KING = 1, 11, 13
RANKS = range(ACE, KING + 1)
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "♠♣♥♦"
SUIT_LETTERS = "SCHD"
SUIT_NAMES = "spades", "clubs", "hearts", "diamonds"
NO_CARD = 0
DECK = tuple(range(ACE * 4, KING * 4 + 4))
CODES = range(DECK[-1] + 1)

RANK = tuple(code // 4 for code in CODES)
IS_RED = tuple(code % 4 >= 2 for code in CODES)
IS_ACE = tuple(rank == ACE for rank in RANK)
IS_FACE = tuple(rank >= JACK for rank in RANK)
NAME = tuple(RANK_NAMES[code // 4] + SUITS[code % 4] if code in DECK else "" for code in CODES)
# By code, whether a card is of each kind that a rule can ask for.
IS_KIND = {
    "any": tuple(code in DECK for code in CODES),
    "red": IS_RED,
    "black": tuple(not red for red in IS_RED),
    "face": IS_FACE,
    "ace": IS_ACE,
    **{name: tuple(code % 4 == suit for code in CODES) for suit, name in enumerate(SUIT_NAMES)},
}

# Phones follow a suit symbol with a variation selector, which is not a leftover.
_CARD = re.compile(r"(10|[1-9ATJQK])[ \t\xa0]*([SCHD♠♣♥♦♤♧♡♢])[\ufe0e\ufe0f]?", re.IGNORECASE | re.ASCII)
_RANK_BY_TEXT = {RANK_NAMES[rank]: rank for rank in RANKS} | {"1": ACE, "T": 10}
_SUIT_BY_TEXT = dict(zip(SUIT_LETTERS + SUITS + "♤♧♡♢", SUIT_LETTERS * 3, strict=True))


@dataclass(frozen=True, order=True)
class Card:
    """A rank from 1 (Ace) to 13 (King), and a suit: "S", "C", "H" or "D"."""

    rank: int
    suit: str

    def __post_init__(self) -> None:
        check_range("A card's rank", self.rank, ACE, KING)
        if self.suit not in tuple(SUIT_LETTERS):
            raise WitlessError(f"A card's suit is S, C, H or D, not {self.suit!r}.")

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a rank and then a suit, such as `10h`, `Th`, `T♥` or ` 10 H `.

        >>> Card.parse("qs")
        Card(rank=12, suit='S')
        """
        found = _CARD.fullmatch(text.strip()) if isinstance(text, str) else None
        if not found:
            raise WitlessError(
                f"{text!r} is not a card. Give a rank (A, 2 to 10, J, Q, K) "
                "and then a suit (S, C, H, D), such as 10H or Q♠."
            )
        return cls(_RANK_BY_TEXT[found[1].upper()], _SUIT_BY_TEXT[found[2].upper()])

    @classmethod
    def of(cls, code: int) -> "Card":
        """Convert one of the engine's card codes to a `Card`.

        >>> print(Card.of(4))
        A♠
        """
        return cls(code // 4, SUIT_LETTERS[code % 4])

    @property
    def code(self) -> int:
        return self.rank * 4 + SUIT_LETTERS.index(self.suit)

    @property
    def red(self) -> bool:
        return IS_RED[self.code]

    @property
    def face(self) -> bool:
        return IS_FACE[self.code]

    def __str__(self) -> str:
        return NAME[self.code]


def card_kind_text(kind: str) -> str:
    """Name one of the kinds of card in `IS_KIND`.

    >>> card_kind_text("black"), card_kind_text("clubs")
    ('a black card', 'a Club')
    """
    if kind in SUIT_NAMES:
        return f"a {kind[:-1].capitalize()}"
    return {"any": "any card", "face": "a Face card", "ace": "an Ace"}.get(kind, f"a {kind} card")


class Cards(list[int]):
    """Cards as codes, which print by name."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"[{' '.join(NAME[card] for card in self)}]"


class Values:
    """What cards are worth: `alone[card]` in a pull, `against[card][other]` in an attack."""

    def __init__(self, ace: int, face: int, ace_against_face: int, tie_colour: str) -> None:
        self.wins_ties = IS_KIND[tie_colour]
        self.alone = tuple(ace if IS_ACE[code] else face if IS_FACE[code] else RANK[code] for code in CODES)
        self.against = tuple(
            tuple(
                ace_against_face if IS_ACE[code] and IS_FACE[other] else self.alone[code] for other in CODES
            )
            for code in CODES
        )

    def margin(self, attack: int, defense: int, edge: int) -> int:
        """Return the attack total less the defense total. `edge` is the attacker's lead in bonuses."""
        return self.against[attack][defense] - self.against[defense][attack] + edge

    def hits(self, margin: int, attack: int) -> bool:
        """Tell whether an attack hits. A tie comes down to the colour of the attacker's card.

        >>> values = Values(ace=1, face=11, ace_against_face=13, tie_colour="red")
        >>> values.hits(0, Card.parse("7H").code), values.hits(0, Card.parse("7S").code)
        (True, False)
        """
        return margin > 0 or (margin == 0 and self.wins_ties[attack])


_values = lru_cache(maxsize=16)(Values)


def card_values(rules: "ArenaRules") -> Values:
    """Return the cached table of card values under these rules."""
    return _values(rules.ace_value, rules.face_value, rules.ace_against_face, rules.attack_ties)
