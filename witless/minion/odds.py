"""Exact odds of an attack, counted from the same terms that the roller plays by.

A die is a polynomial: the coefficient of x^n counts the faces that score n. Multiplying dice
pools them. Putting a large power of two for x packs a whole polynomial into one integer, a
slot for each coefficient, so Python's own arithmetic does the inner loops.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, gcd
from typing import NamedTuple

from witless.errors import check_range
from witless.limits import MAX_DICE
from witless.minion.attack import Attack, Terms, attack_terms
from witless.minion.dice import SIDES, ten_on_tests
from witless.minion.distribution import Distribution
from witless.rules import Rules


class AttackOdds(NamedTuple):
    """The chance to hit, and the chance of each number of wounds; a miss counts as 0."""

    hit: Fraction
    wounds: Distribution


def attack_odds(attack: Attack, rules: Rules) -> AttackOdds:
    """Return the exact odds of one attack.

    >>> attack_odds(Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light"), rules).hit
    Fraction(1, 2)
    """
    return _odds(attack_terms(attack, rules))


def wound_chances(attack: Attack, rules: Rules) -> tuple[float, ...]:
    """Return the chances of 0, 1, 2... wounds as floats. The answer is cached."""
    return _wound_chances(attack_terms(attack, rules))


def pool_odds(dice: int, rules: Rules) -> Distribution:
    """Return the exact chance of each number of successes on a plain test.

    >>> pool_odds(2, rules).at_least(1)
    Fraction(3, 4)
    """
    check_range("dice", dice, 0, MAX_DICE)
    return Distribution(*_pool(dice, rules.minion.success_on, ten_on_tests(rules)))


@lru_cache(maxsize=4096)
def _wound_chances(terms: Terms) -> tuple[float, ...]:
    return _odds(terms).wounds.floats()


def _pack(weights: list[int], slot: int) -> int:
    packed = 0
    for weight in reversed(weights):
        packed = (packed << slot) + weight
    return packed


def _unpack(packed: int, slot: int) -> list[int]:
    mask, weights = (1 << slot) - 1, []
    while packed:
        weights.append(packed & mask)
        packed >>= slot
    return weights


def _pool(dice: int, success_on: int, ten_scores: int) -> tuple[list[int], int]:
    """The ways to score 0, 1, 2... successes, and the ways in all."""
    fail, plain = success_on - 1, SIDES - success_on
    if ten_scores == 1:
        # Cancelling here (five faces in ten are one in two) keeps every later number short.
        common = gcd(fail, SIDES)
        fail, sides = fail // common, SIDES // common
        rolls: int = sides**dice
        slot = rolls.bit_length()
        return _unpack((fail + (sides - fail << slot)) ** dice, slot), rolls
    rolls = SIDES**dice
    slot = rolls.bit_length()
    return _unpack((fail + (plain << slot) + (1 << slot * ten_scores)) ** dice, slot), rolls


def _defenses_beaten(terms: Terms) -> tuple[list[int], int]:
    """How many defense rolls lose to 0, 1, 2... attack successes, and how many there are."""
    most = terms.attack_dice * terms.ten_on_tests
    first_beaten = [0] * (most + 1)
    if terms.defense_dice is None:
        needed = terms.successes_needed(None)
        return [int(successes >= needed) for successes in range(most + 1)], 1
    defenses, rolls = _pool(terms.defense_dice, terms.defense_on, terms.ten_on_tests)
    for successes, ways in enumerate(defenses):
        needed = terms.successes_needed(successes)
        if needed <= most:
            first_beaten[needed] += ways
    return list(accumulate(first_beaten)), rolls


def _hits_by_tens(terms: Terms) -> tuple[list[int], int]:
    """The ways to hit with 0, 1, 2... tens in the attack roll, and the ways to roll both pools."""
    dice, fail, plain = terms.attack_dice, terms.attack_on - 1, SIDES - terms.attack_on
    beaten, rolls = _defenses_beaten(terms)
    rolls *= SIDES**dice
    slot = rolls.bit_length()
    mask, ten = (1 << slot) - 1, slot * terms.ten_on_tests
    # Slot n holds the ways to hit from n successes in hand. Each pass rolls one more die that is no ten.
    ways, hits = _pack(beaten, slot), [0] * (dice + 1)
    for tens in range(dice, -1, -1):
        hits[tens] = comb(dice, tens) * (ways >> tens * ten & mask)
        ways = ways * fail + (ways >> slot) * plain
    return hits, rolls


def _odds(terms: Terms) -> AttackOdds:
    hits, rolls = _hits_by_tens(terms)
    fail, plain = terms.wound_on - 1, SIDES - terms.wound_on
    pool = terms.damage_pool(terms.attack_dice)
    total = rolls * SIDES**pool
    slot = total.bit_length()
    ten = slot * terms.ten_on_damage
    # Horner's rule: hits with the most tens go in first, and so meet the most damage dice.
    damage, unrolled = 0, 1
    for tens in range(terms.attack_dice, -1, -1):
        damage += hits[tens] * unrolled
        smaller = terms.damage_pool(tens - 1) if tens else 0
        while pool > smaller:
            damage = damage * fail + (damage * plain << slot) + (damage << ten)
            unrolled *= SIDES
            pool -= 1
    # A miss, and a hit that armor stops, both leave no wounds.
    wounding = _unpack(damage, slot)[terms.reduction + 1 :]
    return AttackOdds(Fraction(sum(hits), rolls), Distribution([total - sum(wounding), *wounding], total))
