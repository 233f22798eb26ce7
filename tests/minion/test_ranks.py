from math import inf
from random import Random
from statistics import fmean

import pytest

from witless import load_rules
from witless.minion import Attack, rank_benefits, roll_attack, shots_to_drop

RULES = load_rules()


def rifle(**changes):
    return Attack(**{"dice": 6, "defense": 5, "weapon": "heavy-ranged", "armor": "half-light"} | changes)


@pytest.mark.parametrize(
    ("reading", "to_wound", "to_hit"),
    [
        ("carried", [0, 1, 1, 2, 2], [0, 0, 1, 1, 2]),
        ("named-rank", [0, 1, 0, 2, 0], [0, 0, 1, 0, 2]),
        ("summed", [0, 1, 1, 3, 3], [0, 0, 1, 1, 3]),
    ],
)
def test_each_reading_of_the_rank_bonuses(reading, to_wound, to_hit):
    ranks = [rank_benefits(rank, 0, RULES.changed({"minion.rank_bonuses": reading})) for rank in range(1, 6)]
    assert [rank.wound_number for rank in ranks] == to_wound
    assert [rank.hit_difficulty for rank in ranks] == to_hit
    assert [(rank.actions, rank.wounds) for rank in ranks] == [(1, 10), (2, 12), (3, 14), (4, 16), (5, 18)]


def test_two_gambits_count_and_rank_stays_at_least_one():
    assert [rank_benefits(5, gambits, RULES).rank for gambits in range(4)] == [5, 4, 3, 3]
    assert rank_benefits(2, 2, RULES) == rank_benefits(1, 0, RULES)


def test_a_gambit_can_backfire_only_under_named_rank():
    def shots(rules):
        return [shots_to_drop(rifle(target_rank=rank), rules) for rank in range(1, 6)]

    assert shots(RULES) == sorted(shots(RULES))
    by_name = shots(RULES.changed({"minion.rank_bonuses": "named-rank"}))
    assert by_name[3] < by_name[2]


def test_shots_to_drop_agrees_with_rolled_dice():
    rng = Random(3)
    shots = {hurt: rifle(target_rank=2, target_on_last_wound=hurt) for hurt in (False, True)}

    def count():
        left, fired = 12, 0
        while left > 0:
            left -= roll_attack(shots[left <= 1], RULES, rng).wounds
            fired += 1
        return fired

    assert fmean(count() for _ in range(3000)) == pytest.approx(shots_to_drop(shots[False], RULES), abs=0.15)


def test_two_dice_never_drop_the_top_rank():
    assert shots_to_drop(rifle(dice=2, target_rank=5), RULES) == inf
