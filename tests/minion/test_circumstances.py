import pytest

from witless import WitlessError, load_rules
from witless.minion import Attack
from witless.minion.circumstances import lever_costs, net_penalties, pull_lever

RULES = load_rules()
RIFLE = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")


def test_a_bonus_cancels_a_penalty_and_each_extra_effect_is_one():
    assert net_penalties(penalties=1, bonuses=1) == 0
    assert net_penalties(penalties=1, bonuses=1, extra_effects=2) == 2
    assert net_penalties(bonuses=2, extra_effects=1) == -1


def test_the_equal_penalties_are_not_equal():
    costs = {lever: round(100 * each.cost) for lever, each in lever_costs(RIFLE, RULES).items()}
    assert (
        costs.items() >= {"damage-dice": 11, "wound-number": 17, "attack-number": 28, "successes": 45}.items()
    )


def test_every_lever_hurts_as_a_penalty_and_helps_as_a_bonus():
    assert all(each.cost > 0 for each in lever_costs(RIFLE, RULES, 1).values())
    assert all(each.cost < 0 for each in lever_costs(RIFLE, RULES, -1).values())
    assert pull_lever(pull_lever(RIFLE, "damage-dice", 2), "damage-dice", -2) == RIFLE


def test_an_attack_that_cannot_wound_has_no_share_to_lose():
    hopeless = Attack(dice=0, defense=5, weapon="unarmed", armor="jacket")
    assert {each.cost for each in lever_costs(hopeless, RULES).values()} == {None}


def test_an_unknown_lever_is_refused():
    with pytest.raises(WitlessError, match="Did you mean 'successes'"):
        pull_lever(RIFLE, "sucesses")
