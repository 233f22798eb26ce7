from dataclasses import replace

import pytest

from tests.arena.helpers import RULES
from witless import WitlessError
from witless.arena.names import check_names, fighter_id, fighter_names

KNIGHT = RULES.arena.fighters["knight"]
TWINS = RULES.changed(
    {
        "arena.fighters.a": replace(KNIGHT, name="KNIGHT "),
        "arena.fighters.b": replace(KNIGHT, name="Knight 2"),
    }
)


def test_twins_are_told_apart_or_refused():
    assert list(fighter_names(TWINS).values())[-2:] == ["KNIGHT 3", "Knight 2"]
    check_names(TWINS, ["a", "a", "b", "rogue"])
    with pytest.raises(WitlessError, match=r"\[arena.fighters.a\] or \[arena.fighters.knight\]"):
        check_names(TWINS)


def test_a_fighter_can_be_typed_by_the_name_that_is_shown():
    assert [fighter_id(TWINS, typed) for typed in ("Knight", "knight 2", "B")] == ["knight", "b", "b"]
