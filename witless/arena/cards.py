"""Playing cards, their values, and the clash of an attack card with a defense card.

The engine holds a card as its code, `rank * 4 + suit`, so that tables can be indexed by it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from witless.errors import WitlessError, check_range
from witless.rules import Rules, load_rules
from witless.rules.arena import ArenaRules

__all__ = ["DECK"]

ACE, JACK, KING = 1, 11, 13
RANKS = range(ACE, KING + 1)
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "♠♣♥♦"
SUIT_LETTERS = "SCHD"
NO_CARD = 0
DECK = tuple(range(ACE * 4, KING * 4 + 4))
CODES = range(DECK[-1] + 1)

RANK = tuple(code // 4 for code in CODES)
IS_RED = tuple(code % 4 >= 2 for code in CODES)
IS_ACE = tuple(rank == ACE for rank in RANK)
IS_FACE = tuple(rank >= JACK for rank in RANK)
NAME = tuple(RANK_NAMES[code // 4] + SUITS[code % 4] if code in DECK else "" for code in CODES)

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
        """Read a rank and then a suit, such as `10h`, `Th`, `T♥` or ` 10 H `."""
        found = _CARD.fullmatch(text.strip()) if isinstance(text, str) else None
        if not found:
            raise WitlessError(
                f"{text!r} is not a card. Give a rank (A, 2 to 10, J, Q, K) "
                "and then a suit (S, C, H, D), such as 10H or Q♠."
            )
        return cls(_RANK_BY_TEXT[found[1].upper()], _SUIT_BY_TEXT[found[2].upper()])

    @classmethod
    def of(cls, code: int) -> "Card":
        """The card that the engine holds as this code."""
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


class Values:
    """What cards are worth: `alone[card]` in a pull, `against[card][other]` in an attack."""

    def __init__(self, ace: int, face: int, ace_against_face: int) -> None:
        self.alone = tuple(ace if IS_ACE[code] else face if IS_FACE[code] else RANK[code] for code in CODES)
        self.against = tuple(
            tuple(
                ace_against_face if IS_ACE[code] and IS_FACE[other] else self.alone[code] for other in CODES
            )
            for code in CODES
        )

    def margin(self, attack: int, defense: int, edge: int) -> int:
        """Attack total less defense total, where `edge` is the difference of the bonuses."""
        return self.against[attack][defense] - self.against[defense][attack] + edge


_values = lru_cache(maxsize=16)(Values)


def card_values(rules: ArenaRules) -> Values:
    return _values(rules.ace_value, rules.face_value, rules.ace_against_face)


def hits(margin: int, attack: int) -> bool:
    """Red trumps in a tie, which comes down to the colour of the attacker's card."""
    return margin > 0 or (margin == 0 and IS_RED[attack])


def wins_contest(total: int, card: int, other_total: int, other_card: int) -> bool:
    """Black trumps red in a tie; a tie in one colour is a win for neither."""
    if total != other_total:
        return total > other_total
    return IS_RED[other_card] and not IS_RED[card]


@dataclass(frozen=True)
class Clash:
    """How one attack card fared against one defense card, and why."""

    hit: bool
    margin: int
    attack_value: int
    defense_value: int
    attack_total: int
    defense_total: int
    reason: str


def clash(
    attack: Card,
    defense: Card,
    *,
    attack_bonus: int = 0,
    defense_bonus: int = 0,
    rules: Rules | None = None,
) -> Clash:
    """Reveal an attack card and a defense card together."""
    if not (isinstance(attack, Card) and isinstance(defense, Card)):
        raise WitlessError('A clash takes two cards, such as Card.parse("AH").')
    check_range("attack_bonus", attack_bonus, -999, 999)
    check_range("defense_bonus", defense_bonus, -999, 999)
    values = card_values((rules or load_rules()).arena)
    attack_value = values.against[attack.code][defense.code]
    defense_value = values.against[defense.code][attack.code]
    attack_total, defense_total = attack_value + attack_bonus, defense_value + defense_bonus
    margin = attack_total - defense_total
    hit = hits(margin, attack.code)
    if margin:
        reason = f"{attack_total} {'beats' if hit else 'falls short of'} {defense_total}"
    elif attack.red == defense.red:
        reason = f"A tie at {attack_total} with both cards {'red' if hit else 'black'}"
    else:
        owner = "attacker" if hit else "defender"
        reason = f"A tie at {attack_total} goes to the {owner}'s red card"
    reason += f", so the attack {'hits' if hit else 'misses'}."
    for card, other, value in ((attack, defense, attack_value), (defense, attack, defense_value)):
        if card.rank == ACE and other.face:
            reason = f"The Ace counts {value} against a Face card. {reason}"
    return Clash(hit, margin, attack_value, defense_value, attack_total, defense_total, reason)
