from fractions import Fraction
from random import Random

import pytest

from witless import WitlessError, load_rules
from witless.minion import roll_initiative
from witless.minion.initiative import first_chance, join_initiative

RULES = load_rules()


def names(order):
    return [place.name for place in order]


def test_the_highest_total_goes_first():
    order = roll_initiative({"guards": 0, "hero": 2}, RULES, Random(0), faces={"guards": 7, "hero": 6})
    assert [(place.name, place.totals) for place in order] == [("hero", (8,)), ("guards", (7,))]


@pytest.mark.parametrize("seed", range(20))
def test_only_those_tied_roll_again_and_they_keep_their_bonuses(seed):
    entrants, faces = {"a": 0, "b": 2, "top": 0, "last": 0}, {"a": 5, "b": 3, "top": 6, "last": 4}
    top, first, second, last = roll_initiative(entrants, RULES, Random(seed), faces=faces)
    assert (top.faces, last.faces) == ((6,), (4,))
    assert first.totals[:-1] == second.totals[:-1]
    assert first.faces[-1] + entrants[first.name] > second.faces[-1] + entrants[second.name]


def test_a_latecomer_leaves_the_others_in_order():
    rng = Random(1)
    order = roll_initiative({f"mook {n}": n % 2 for n in range(30)}, RULES, rng)
    joined = join_initiative(order, "boss", 0, RULES, rng)
    assert [name for name in names(joined) if name != "boss"] == names(order)
    with pytest.raises(WitlessError, match="already"):
        join_initiative(joined, "boss", 0, RULES, rng)


def test_the_exact_chance_to_go_first_agrees_with_rolling():
    assert first_chance(0, 0, RULES) == Fraction(1, 2)
    assert first_chance(1, 0, RULES) == Fraction(55, 91)
    rng = Random(2)
    wins = sum(roll_initiative({"quick": 2, "slow": 0}, RULES, rng)[0].name == "quick" for _ in range(4000))
    assert wins / 4000 == pytest.approx(float(first_chance(2, 0, RULES)), abs=0.025)
