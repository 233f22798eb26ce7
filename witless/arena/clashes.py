"""One attack card against one defense card, outside any duel."""

from dataclasses import dataclass

from witless.arena.cards import ACE, Card, card_values
from witless.errors import WitlessError, check_range
from witless.rules import Rules
from witless.rules.in_force import book_rules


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
    """Reveal an attack card and a defense card together.

    >>> clash(Card.parse("9H"), Card.parse("7S")).reason
    '9 beats 7, so the attack hits.'
    """
    if not (isinstance(attack, Card) and isinstance(defense, Card)):
        raise WitlessError('A clash takes two cards, such as Card.parse("AH").')
    check_range("attack_bonus", attack_bonus, -999, 999)
    check_range("defense_bonus", defense_bonus, -999, 999)
    arena = (rules or book_rules()).arena
    values = card_values(arena)
    attack_value = values.against[attack.code][defense.code]
    defense_value = values.against[defense.code][attack.code]
    attack_total, defense_total = attack_value + attack_bonus, defense_value + defense_bonus
    margin = attack_total - defense_total
    hit = values.hits(margin, attack.code)
    if margin:
        reason = f"{attack_total} {'beats' if hit else 'falls short of'} {defense_total}"
    elif attack.red == defense.red:
        reason = f"A tie at {attack_total} with both cards {'red' if attack.red else 'black'}"
    else:
        owner = "attacker" if hit else "defender"
        reason = f"A tie at {attack_total} goes to the {owner}'s {arena.attack_ties} card"
    reason += f", so the attack {'hits' if hit else 'misses'}."
    for card, other, value in ((attack, defense, attack_value), (defense, attack, defense_value)):
        if card.rank == ACE and other.face:
            reason = f"The Ace counts {value} against a Face card. {reason}"
    return Clash(hit, margin, attack_value, defense_value, attack_total, defense_total, reason)
