import pickle

import pytest

from witless import WitlessError
from witless.arena.engine import conditions
from witless.arena.in_force import common_modifiers
from witless.arena.schema.facts import modifier_facts
from witless.rules import parse_rules
from witless.rules.conditions import MAX_CONDITIONS, Condition, Fact, Facts

FACTS = Facts(
    [
        Fact(
            "target.unaware", "switch", "the target is unaware", lambda s: s["unaware"], "the target is aware"
        ),
        Fact("attacker.rank", "number", "the attacker's rank is {}", lambda s: s["rank"], low=1, high=5),
        Fact(
            "armor",
            "id",
            "the armor is {}",
            lambda s: s["armor"],
            choices={"power-armor": "Power armor", "none": "None"},
        ),
    ]
)


def when(*texts):
    return tuple(map(Condition, texts))


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        (" Target.Unaware ", "target.unaware"),
        ("NOT  target.unaware", "not target.unaware"),
        ("target.unaware == false", "not target.unaware"),
        ("target.unaware != false", "target.unaware"),
        ("attacker.wounds-left≤−2", "attacker.wounds_left <= -2"),
        ("attacker.rank = 2", "attacker.rank == 2"),
        ("armour != 'Power Armor'", "armor != power-armor"),
    ],
)
def test_a_condition_is_read_however_it_is_spelt(typed, normal):
    assert Condition(typed) == normal
    assert (
        vars(Condition(typed))
        == vars(Condition(normal))
        == vars(pickle.loads(pickle.dumps(Condition(typed))))
    )


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("", "is not a condition"),
        ("armor == none or target.unaware", "its own item"),
        ("attacker.rank <> 2", "is not a comparison"),
        ("attacker.rank < 2.5", "is not a condition"),
        ("not attacker.rank < 2", "opposite comparison"),
        ("__import__('os')", "is not a condition"),
        ("a" * 10_000, "is not a condition"),
    ],
)
def test_what_is_no_condition_is_refused(typed, told):
    with pytest.raises(WitlessError, match=told):
        Condition(typed)


@pytest.mark.parametrize(
    ("texts", "told"),
    [
        (["target.unawere"], "Did you mean 'target.unaware'?"),
        (["target.unaware > 1"], "is true or false"),
        (["attacker.rank"], "is a number"),
        (["armor < none"], "== or !="),
        (["armor == power-armour"], "Did you mean 'power-armor'?"),
        (["attacker.rank > 5"], "is always from 1 to 5"),
        (["attacker.rank > 2", "attacker.rank < 3"], "cannot hold together"),
        (["target.unaware", "not target.unaware"], "cannot hold together"),
        (["target.unaware"] * (MAX_CONDITIONS + 1), f"the limit is {MAX_CONDITIONS}"),
    ],
)
def test_a_bad_condition_gets_one_message(texts, told):
    (fault,) = FACTS.faults(when(*texts))
    assert told in fault


def test_conditions_are_tested_and_put_into_words():
    conditions = when("not target.unaware", "attacker.rank <= 2", "armor != none")
    assert list(FACTS.faults(conditions)) == []
    situation = {"unaware": False, "rank": 2, "armor": "power-armor"}
    assert FACTS.holds(conditions, situation)
    assert not any(
        FACTS.holds(conditions, situation | other)
        for other in ({"unaware": True}, {"rank": 3}, {"armor": "none"})
    )
    assert (
        FACTS.words(conditions)
        == "the target is aware, the attacker's rank is at most 2 and the armor is not None"
    )


def test_an_id_may_be_all_digits():
    facts = Facts([Fact("weapon", "id", "the weapon is {}", str, choices={"45": ".45", "38": ".38"})])
    assert not list(facts.faults(when("weapon == 45")))
    assert facts.words(when("weapon == 45")) == "the weapon is .45"
    assert [facts.holds(when("weapon == 45"), key) for key in ("45", "38")] == [True, False]
    assert [facts.holds(when("weapon != 45"), key) for key in ("45", "38")] == [False, True]


def test_an_arena_square_whose_id_is_all_digits_gives_its_bonus():
    arena = parse_rules('arena.squares.1 = { name = "Step", symbol = "=", attack = 1 }').arena
    (bonus,) = (each for each in common_modifiers(arena) if each.name == "Step")
    tests = conditions.Tests(arena, modifier_facts(arena), bonus.when)
    assert [tests.allow({"attacker_square": key}) for key in ("1", "floor")] == [True, False]
