"""The chances of blind pulls from a full deck."""

from fractions import Fraction
from functools import lru_cache

from witless.arena.cards import DECK, Values
from witless.arena.engine.figures import Kit
from witless.arena.engine.formulas import passes, wins_contest
from witless.arena.engine.match import Match


@lru_cache(maxsize=256)
def pass_chance(values: Values, bonus: int, number: int) -> Fraction:
    """Return the chance that a pulled card plus `bonus` reaches `number`."""
    return Fraction(sum(passes(values.alone[card] + bonus, number) for card in DECK), len(DECK))


@lru_cache(maxsize=256)
def contest_chance(values: Values, lead: int) -> Fraction:
    """Return the chance that one pull beats another, with this lead in bonuses."""
    cards, worth = DECK[::2], values.alone  # A black and a red card of each rank.
    wins = sum(
        wins_contest(worth[card] + lead, card, worth[other], other) for card in cards for other in cards
    )
    return Fraction(wins, len(cards) ** 2)


def status_chance(match: Match, kit: Kit, foe: Kit, status_id: str, beside: bool) -> Fraction:
    """Return the chance that a foe fails to resist a status."""
    status = match.statuses[status_id]
    if status.test == "check":
        return 1 - pass_chance(match.values, foe.stat(status.stat), match.arena.check_number)
    if status.test == "contest":
        return beside * contest_chance(match.values, kit.stat(status.stat) - foe.stat(status.stat))
    return Fraction(1)
