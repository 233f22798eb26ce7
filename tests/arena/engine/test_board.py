from itertools import product

import pytest

from tests.arena.helpers import RULES, Bout
from witless import WitlessError
from witless.arena import IllegalMoveError, Match
from witless.arena.engine.board import BLOCKED, CLEAR, COVERED, board_of
from witless.arena.schema import FLOOR, Map


def board(*rows):
    return board_of(Map(name="Test", rows=rows))


def sight(*rows):
    plan = board(*rows)
    return plan.sight(plan.starts["1"], plan.starts["2"])


def test_a_wall_blocks_sight_but_a_pit_or_a_grazed_corner_does_not():
    assert sight("1.#.2") == BLOCKED
    assert sight("1.~.2") == CLEAR
    assert sight("1#.", "#..", "..2") == CLEAR
    assert sight("1#.", "..2") == BLOCKED
    assert sight("1.2#") == CLEAR


def test_low_cover_protects_only_the_fighter_just_behind_it():
    assert sight("1..o2") == COVERED
    assert sight("1o..2") == CLEAR
    assert sight("1...2o") == CLEAR


@pytest.mark.parametrize("map_id", RULES.arena.maps)
def test_a_map_is_fair_connected_and_walls_block_both_ways(map_id):
    plan = board_of(RULES.arena.maps[map_id])
    floor = [square for square, kind in enumerate(plan.terrain) if kind == FLOOR]
    assert plan.terrain == plan.terrain[::-1]
    assert sorted(plan.walks(plan.starts["1"])) == floor
    for a, b in product(floor[::3], floor):
        assert (plan.sight(a, b) == BLOCKED) == (plan.sight(b, a) == BLOCKED)


def test_cover_adds_to_defense_and_a_wall_forbids_the_shot():
    covered = Bout(at=((0, 0), (3, 0)), rows=["1.o2"])
    covered.attack("9H", "5S", weapon=1)
    assert covered.last("clash").against == 5 + RULES.arena.cover_bonus
    with pytest.raises(IllegalMoveError, match="out of sight"):
        Bout(at=((0, 0), (3, 0)), rows=["1.#2"]).attack("9H", "5S", weapon=1)


@pytest.mark.parametrize("obstacle", "#o~")
def test_no_obstacle_can_be_crossed(obstacle):
    with pytest.raises(IllegalMoveError, match="cannot reach"):
        Bout(at=((0, 0), (6, 0)), rows=[f"1{obstacle}....2"]).play("move", "2S", (2, 0))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1.", "..2"], "same length"),
        ([], "at least one row"),
        (["1x2"], "not a kind of square"),
        (["1.."], "exactly one starting square"),
        (["12" + "." * 49], "at most 50 by 50"),
    ],
)
def test_a_faulty_map_is_refused(rows, message):
    with pytest.raises(WitlessError, match=message):
        RULES.changed({"arena.maps.open.rows": rows})


def test_a_map_without_starts_for_three_says_so():
    with pytest.raises(WitlessError, match="no room for 3"):
        Match(RULES.changed({"arena.maps.open.rows": ["1.2"]}), ["knight"] * 3)
