"""Exact odds of attacks and tests, counted from the same terms that the roller plays by.

A die is a polynomial: the coefficient of x^n counts the faces that score n. Multiplying dice
pools them. Putting a large power of two for x packs a whole polynomial into one integer, a
slot for each coefficient, so Python's own arithmetic does the inner loops.

A die that can cancel has negative scores. Its polynomial is shifted up by its `debt`, the most that it can
take away, and the debts are taken off again at the end.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, fsum, gcd, inf
from operator import mul
from typing import NamedTuple

from witless.errors import check_range
from witless.limits import MAX_DICE
from witless.minion.attack import Attack, Terms, attack_terms
from witless.minion.dice import SIDES, Die, die_for_tests
from witless.minion.distribution import Distribution
from witless.minion.invented.faces import FaceRules
from witless.minion.ranks import rank_benefits
from witless.rules import Rules

# Past this many bits a slot, it is quicker to multiply by a die's few terms than by the whole packed die.
_SHORT_SLOT = 150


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
    return float_odds(attack_terms(attack, rules))[1]


def pool_odds(dice: int, rules: Rules) -> Distribution:
    """Return the exact chance of each number of successes on a plain test.

    >>> pool_odds(2, rules).at_least(1)
    Fraction(3, 4)
    """
    die = die_for_tests(rules.minion)
    die.check_pool("test", check_range("dice", dice, 0, MAX_DICE))
    return Distribution(*_pool(dice, _weights(*die)))


def shots_to_drop(attack: Attack, rules: Rules) -> float:
    """Return the average number of these attacks that takes a fresh target to 0 wounds or below.

    The target defends worse on the last wound. It is infinite if the attack cannot wound.
    """
    wounds = rank_benefits(attack.target_rank, attack.target_gambits, rules).wounds
    shots = [0.0]
    for left in range(1, wounds + 1):
        chances = wound_chances(replace(attack, target_on_last_wound=False, target_wounds_left=left), rules)
        wounding = fsum(chances[1:])
        later = fsum(
            chance * shots[left - dealt] for dealt, chance in enumerate(chances[:left]) if dealt and chance
        )
        shots.append((1 + later) / wounding if wounding else inf)
    return shots[wounds]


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


@lru_cache(maxsize=4096)
def float_odds(terms: Terms) -> tuple[float, tuple[float, ...]]:
    """Return the chance to hit and the chances of 0, 1, 2... wounds, as floats. The answer is cached."""
    hit, wounds = _odds(terms)
    return float(hit), wounds.floats()


def best_score(die: Die) -> int:
    """Return the most successes that one die can score, with any that it adds."""
    weights = _weights(*die)
    return max(0, weights.scores[-1][0] - weights.debt)


class _Weights(NamedTuple):
    """The ways that one die can end, out of `total`. Every score is raised by `debt`, so none is negative.

    `outcomes` holds (tens, score, ways), and `scores` holds (score, ways) in rising order.
    """

    outcomes: list[tuple[int, int, int]]
    total: int
    debt: int
    scores: list[tuple[int, int]]
    scores_total: int


@lru_cache(maxsize=1024)
def _weights(success_on: int, ten_scores: int, rules: FaceRules) -> _Weights:
    die, faces = Die(success_on, ten_scores, rules), range(1, SIDES + 1)
    # The ways to end on each face, over a throw and its possible reroll.
    ways = {face: len(rules.reroll) + SIDES * (face not in rules.reroll) for face in faces}
    # Work back from the last die that an explosion can add.
    later, total = Counter({(0, 0): 1}), 1
    for _ in range(die.most_dice):
        now: Counter[tuple[int, int]] = Counter()
        for face in faces:
            for (tens, score), count in later.items() if face in rules.explode else [((0, 0), total)]:
                now[tens + (face == SIDES), score + die.score(face)] += ways[face] * count
        # Cancelling common factors keeps every later number short.
        common = gcd(*now.values())
        later = Counter({outcome: count // common for outcome, count in now.items()})
        total = later.total()
    debt = max(0, -min(score for _, score in later))
    by_score: Counter[int] = Counter()
    for (_, score), count in later.items():
        by_score[score + debt] += count
    common = gcd(*by_score.values())
    outcomes = sorted((tens, score + debt, count) for (tens, score), count in later.items())
    scores = sorted((score, count // common) for score, count in by_score.items())
    return _Weights(outcomes, total, debt, scores, total // common)


def _pack(weights: list[int], slot: int) -> int:
    packed = 0
    for weight in reversed(weights):
        packed = (packed << slot) + weight
    return packed


def _unpack(packed: int, slot: int) -> list[int]:
    if packed.bit_length() > 32 * slot:  # every shift copies the number, so halve a long one first
        half = packed.bit_length() // slot // 2
        low = _unpack(packed & (1 << half * slot) - 1, slot)
        return low + [0] * (half - len(low)) + _unpack(packed >> half * slot, slot)
    mask, weights = (1 << slot) - 1, []
    while packed:
        weights.append(packed & mask)
        packed >>= slot
    return weights


def _pool(dice: int, die: _Weights) -> tuple[list[int], int]:
    """Count the ways to score 0, 1, 2... successes, and the ways in all."""
    _, _, debt, scores, total = die
    rolls: int = total**dice
    slot, packed = rolls.bit_length(), 0
    for score, count in scores:
        packed += count << score * slot
    ways = _unpack(packed**dice, slot)
    if debt:
        ways[: dice * debt + 1] = [sum(ways[: dice * debt + 1])]
    return ways, rolls


def _defenses_beaten(terms: Terms, most: int) -> tuple[list[int], int]:
    """Count the defense rolls that lose to 0, 1, 2... `most` attack successes, and all defense rolls."""
    if terms.defense_dice is None:
        needed = terms.successes_needed(None)
        return [int(successes >= needed) for successes in range(most + 1)], 1
    first_beaten, needs = [0] * (most + 1), terms.successes_needed
    die = _weights(terms.defense_on, terms.ten_on_tests, terms.defense_faces)
    defenses, rolls = _pool(terms.defense_dice, die)
    for successes, ways in enumerate(defenses):
        if (needed := needs(successes)) <= most:
            first_beaten[needed] += ways
    return list(accumulate(first_beaten)), rolls


def _hits_by_tens(terms: Terms) -> tuple[list[int], int]:
    """Count the ways to hit with 0, 1, 2... tens in the attack roll, and the ways to roll both pools."""
    dice = terms.attack_dice
    outcomes, total, debt, scores, _ = _weights(terms.attack_on, terms.ten_on_tests, terms.attack_faces)
    beaten, defense_rolls = _defenses_beaten(terms, dice * max(0, scores[-1][0] - debt))
    if debt:
        beaten[:0] = beaten[:1] * (dice * debt)
    rolls = defense_rolls * total**dice
    if terms.attack_faces.explode:
        return [sum(map(mul, row, beaten)) for row in _by_tens_and_score(dice, outcomes, total)], rolls

    # Each die is a single ten or none, so the binomial theorem counts the tens.
    others = [0, 0, 0]
    for _, score, count in outcomes[:-1]:
        others[score] = count
    low, middle, high = others
    _, ten_score, ten_ways = outcomes[-1]
    slot = rolls.bit_length()
    mask, ten = (1 << slot) - 1, slot * ten_score
    # Slot n holds the ways to hit from n successes in hand. Each pass rolls one more die that is no ten.
    ways, hits = _pack(beaten, slot), [0] * (dice + 1)
    for tens in range(dice, -1, -1):
        hits[tens] = comb(dice, tens) * ten_ways**tens * (ways >> tens * ten & mask)
        ahead = ways >> slot
        ways = ways * low + ahead * middle
        if high:
            ways += (ahead >> slot) * high
    return hits, rolls


def _by_tens_and_score(dice: int, outcomes: list[tuple[int, int, int]], total: int) -> list[list[int]]:
    """Count the ways for a pool to end with each number of tens, and then each score."""
    slot, rows = (total**dice).bit_length(), [1]
    for _ in range(dice):
        before, rows = rows, [0] * (len(rows) + outcomes[-1][0])
        for tens, score, count in outcomes:
            for more, row in enumerate(before, tens):
                rows[more] += row * count << score * slot
    return [_unpack(row, slot) for row in rows]


def _times_die(packed: int, scores: list[tuple[int, int]], slot: int) -> int:
    """Multiply a packed polynomial by a die's, one term at a time from the highest."""
    above, count = scores[-1]
    product = packed if count == 1 else packed * count
    for score, count in scores[-2::-1]:
        product = (product << (above - score) * slot) + packed * count
        above = score
    return product << above * slot if above else product


def _odds(terms: Terms) -> AttackOdds:
    hits, rolls = _hits_by_tens(terms)
    _, _, debt, scores, sides = _weights(terms.wound_on, terms.ten_on_damage, terms.damage_faces)
    most = pool = terms.damage_pool(len(hits) - 1)
    total = rolls * sides**pool
    slot = total.bit_length()
    die = 0
    for score, count in scores:
        die += count << score * slot
    # Horner's rule: hits with the most tens go in first, and so meet the most damage dice.
    damage, unrolled, base, per_ten = 0, 1, terms.damage_dice, terms.tens_add_damage
    for tens in range(len(hits) - 1, -1, -1):
        damage += hits[tens] * unrolled << (most - pool) * debt * slot if debt else hits[tens] * unrolled
        smaller = base + (tens - 1) * per_ten if tens else 0
        more = pool - smaller if smaller > 0 else pool
        if slot <= _SHORT_SLOT:
            damage *= die**more
        else:
            for _ in range(more):
                damage = _times_die(damage, scores, slot)
        unrolled *= sides**more
        pool -= more
    # A miss, and a hit that armor stops, both leave no wounds.
    wounding = _unpack(damage >> (most * debt + terms.reduction + 1) * slot, slot)
    return AttackOdds(Fraction(sum(hits), rolls), Distribution([total - sum(wounding), *wounding], total))
