"""Opposed tests: two pools, and the one who tries must roll more successes."""

from fractions import Fraction

from witless.minion.odds import pool_odds
from witless.rules import Rules


def successes_to_beat(opposing: int) -> int:
    """Return the fewest successes that win. As in an attack, a tie goes to the one who resists."""
    return opposing + 1


def opposed_chance(dice: int, opposing_dice: int, rules: Rules) -> Fraction:
    """Return the exact chance that `dice` win an opposed test.

    >>> opposed_chance(1, 1, rules)
    Fraction(1, 4)
    """
    mine, theirs = pool_odds(dice, rules), pool_odds(opposing_dice, rules)
    return sum((chance * mine.at_least(successes_to_beat(n)) for n, chance in theirs.items()), Fraction())
