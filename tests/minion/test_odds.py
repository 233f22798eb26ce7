import json
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from pathlib import Path
from random import Random

import icepool
import pytest

from witless import load_rules
from witless.minion import Attack, attack_odds, pool_odds, roll_attack
from witless.minion.attack import attack_terms
from witless.minion.dice import MissingRollError
from witless.minion.odds import wound_chances

RULES = load_rules()
CASES = json.loads(Path(__file__).with_name("attacks.json").read_text())


def house(**changes):
    return RULES.changed({f"minion.{key}": value for key, value in changes.items()})


def random_case(seed, most_dice, damage_shift):
    rng = Random(seed)
    switches = "tens_double_on_tests hit_needs_a_success attack_tens_add_damage tens_double_on_damage"
    rules = house(
        success_on=rng.randint(3, 8),
        hit_difficulty=rng.choice(["successes", "die-number"]),
        **{switch: rng.random() < 0.6 for switch in switches.split()},
    )
    attack = Attack(
        dice=rng.randint(1, most_dice),
        defense=rng.choice([None, *range(most_dice)]),
        weapon="unarmed",
        armor=rng.choice(list(RULES.minion.armor)),
        target_rank=rng.choice([1, 1, 2, 3]),
        successes_shift=rng.choice([-2, -1, 0, 0, 1]),
        attack_number_shift=rng.choice([-9, 0, 0, 9]),
        defense_number_shift=rng.randint(-2, 2),
        damage_dice_shift=rng.choice(damage_shift),
        wound_number_shift=rng.choice([-9, 0, 0, 9]),
    )
    return attack, rules


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_odds_equal_the_cases_worked_out_apart(case):
    odds = attack_odds(Attack(**case["attack"]), house(**case["rulings"]))
    assert odds.hit == Fraction(case["hit"])
    assert odds.wounds == {int(wounds): Fraction(chance) for wounds, chance in case["wounds"].items()}


@pytest.mark.parametrize("seed", range(20))
def test_odds_agree_with_icepool(seed):
    attack, rules = random_case(seed, 6, [-7, 0, 2])
    terms = attack_terms(attack, rules)

    def die(number, ten):
        return icepool.d10.map(lambda face: ten if face == 10 else int(face >= number))

    def wounds(attacking, defended):
        successes, tens = attacking
        margin = successes - terms.extra_successes - defended
        beats_unaware = successes >= max(1, 1 + terms.extra_successes)
        wins = margin > 0 or (margin == 0 and terms.ties_hit)
        if attack.defense is None:
            wins = beats_unaware
        if not wins or (terms.needs_a_success and not beats_unaware):
            return 0
        pool = max(0, terms.damage_dice + (tens if terms.tens_add_damage else 0))
        return (pool @ die(terms.wound_on, terms.ten_on_damage)).map(lambda n: max(0, n - terms.reduction))

    attack_die = icepool.d10.map(
        lambda face: icepool.Vector(
            (terms.ten_on_tests, 1) if face == 10 else (int(face >= terms.attack_on), 0)
        )
    )
    defense = (attack.defense or 0) @ die(terms.defense_on, terms.ten_on_tests)
    expected = icepool.map(wounds, attack.dice @ attack_die, defense, star=False)
    assert attack_odds(attack, rules).wounds == dict(zip(expected, expected.probabilities(), strict=True))


def every_result(attack, rules, faces, chance):
    try:
        yield roll_attack(attack, rules, faces=faces), chance
    except MissingRollError as missing:
        for thrown in combinations_with_replacement(range(1, 11), missing.dice):
            orders = factorial(missing.dice) // prod(map(factorial, Counter(thrown).values()))
            share = chance * Fraction(orders, 10**missing.dice)
            yield from every_result(attack, rules, faces | {missing.name: thrown}, share)


@pytest.mark.parametrize("seed", range(16))
def test_odds_agree_with_every_way_that_the_roller_can_fall(seed):
    attack, rules = random_case(seed, 2, [-6, -5, -4])
    hit, wounds = 0, Counter()
    for result, chance in every_result(attack, rules, {}, Fraction(1)):
        hit += chance * result.hit
        wounds[result.wounds] += chance
    assert attack_odds(attack, rules) == (hit, dict(wounds))


def test_the_largest_pools_still_sum_to_one():
    odds = attack_odds(Attack(dice=200, defense=200, weapon="heavy-ranged", armor="jacket"), RULES)
    ties = Fraction(factorial(400), factorial(200) ** 2 * 2**400)
    assert odds.hit == (1 - ties) / 2
    assert sum(odds.wounds.values()) == 1
    assert odds.wounds[2 * 208] == (1 - Fraction(1, 2**200)) / 10**408


def test_a_distribution_is_a_mapping_of_what_can_happen():
    two_dice = pool_odds(2, house(success_on=10, tens_double_on_tests=True))
    assert dict(two_dice) == {0: Fraction(81, 100), 2: Fraction(18, 100), 4: Fraction(1, 100)}
    assert (len(two_dice), two_dice.mean, two_dice.at_least(1)) == (3, Fraction(2, 5), Fraction(19, 100))
    assert [two_dice.get(key) for key in (-1, 1, 5, "0")] == [None] * 4


def test_float_chances_are_the_fractions_rounded():
    attack = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-heavy")
    assert wound_chances(attack, RULES) == tuple(map(float, attack_odds(attack, RULES).wounds.values()))


def test_heavy_half_armor_is_no_better_than_a_jacket():
    def average(armor):
        attack = Attack(dice=6, defense=5, weapon="heavy-ranged", armor=armor)
        return round(float(attack_odds(attack, RULES).wounds.mean), 2)

    assert [average(armor) for armor in ("jacket", "half-light", "half-heavy")] == [3.06, 2.62, 3.06]
