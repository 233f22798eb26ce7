from fractions import Fraction

import pytest

from witless import WitlessError, load_rules
from witless.minion import roll_pool
from witless.minion.ranks import on_last_wound
from witless.minion.wounds import (
    Check,
    Health,
    awake_chance,
    can_stay_awake,
    check_chance,
    check_needs,
)

RULES = load_rules()


def test_the_last_wound_is_one_left_or_fewer():
    assert [on_last_wound(left) for left in (2, 1, 0, -3)] == [False, True, True, True]


def test_staying_awake_needs_one_more_success_for_each_wound_past_zero():
    assert [awake_chance(4, left, RULES) for left in (1, 0, -1, -3, -4)] == [1, 15 / 16, 11 / 16, 1 / 16, 0]
    assert (
        Check(
            "stay-awake", roll_pool(4, RULES, faces=[6, 5, 1, 1]), check_needs("stay-awake", -1, RULES)
        ).reason
        == "1 success, needing 2: passes out."
    )
    assert Check(
        "stay-awake", roll_pool(4, RULES, faces=[6, 6, 1, 1]), check_needs("stay-awake", -1, RULES)
    ).passed


def test_doubled_tens_keep_the_test_possible_for_longer():
    doubled = RULES.changed({"minion.tens_double_on_tests": True})
    assert [can_stay_awake(4, left, RULES) for left in (-3, -4)] == [True, False]
    assert [can_stay_awake(4, left, doubled) for left in (-7, -8)] == [True, False]
    assert check_chance("stay-awake", 4, -7, doubled) == Fraction(1, 10_000)


def test_the_checks_that_the_gm_asks_for():
    assert [check_needs("death", left, RULES) for left in (0, -4, -5, -10)] == [1, 1, 2, 3]
    assert check_needs("wake", -2, RULES) == 3
    assert check_needs("strain", 1, RULES) == 1
    assert (
        Check("death", roll_pool(2, RULES, faces=[9, 1]), check_needs("death", -5, RULES)).outcome == "dies"
    )


def test_a_gambit_moves_the_maximum_and_keeps_the_damage():
    assert Health(rank=3, damage=11).left(RULES) == 3
    assert Health(rank=3, gambits=2, damage=11).left(RULES) == -1


def test_only_the_first_wounds_heal_with_rest():
    rested = Health().hurt(8).after_rest(RULES)
    assert rested.damage == 3
    assert rested.after_rest(RULES) == rested
    assert rested.after_care(roll_pool(4, RULES, faces=[6, 9, 2, 1])).damage == 1


def test_a_character_healed_in_full_can_rest_again():
    whole = Health(damage=7).after_rest(RULES).after_drama_point(RULES)
    assert whole == Health()
    assert whole.hurt(5).after_rest(RULES).damage == 0


def test_negative_wounds_are_refused():
    with pytest.raises(WitlessError, match="0 or more"):
        Health(damage=3).hurt(-1)
