import pytest

from tests.arena.dungeon.helpers import RULES, Scene
from witless.arena import IllegalMoveError
from witless.arena.dungeon import SHOVE, DungeonMatch


def test_everyone_has_the_dungeons_pace_and_a_share_of_their_wounds():
    odd = RULES.changed({"arena.fighters.plain.wounds": 41})
    assert [(kit.move, kit.wounds) for kit in DungeonMatch(odd, ["plain"]).kits[:1]] == [(4, 21)]
    assert DungeonMatch(RULES.changed({"arena.dungeon.pace": "none"}), ["plain"]).kits[0].move == 6


@pytest.mark.parametrize("mark", "+^*")
def test_a_door_a_trap_or_hazardous_ground_ends_a_move(mark):
    assert Scene(f"a.{mark}...").reachable() == {"a1", "b1", "c1"}
    assert Scene(f"a.{mark}...", "......").reachable() >= {"d1", "e1"}


def test_a_door_blocks_sight_except_for_whoever_stands_in_it():
    sight = Scene("a.+..").match.board.sight
    assert (sight(0, 3), sight(0, 2), sight(2, 4)) == ("blocked", "clear", "clear")


def test_nothing_can_be_attacked_beyond_the_torchlight():
    Scene("a...b").hit(1, "2♠", weapon=1)
    with pytest.raises(IllegalMoveError, match="out of sight"):
        Scene("a....b").hit(1, "2♠", weapon=1)


def test_hazardous_ground_costs_wounds_at_the_end_of_each_turn_on_it():
    scene = Scene("a*.", ground_wounds=3)
    scene.move("b1")
    scene.wait()
    scene.move("c1")
    assert scene.figures[0].wounds == 20 - 3 - 3


@pytest.mark.parametrize(
    ("card", "pull", "wounds", "statuses"),
    [
        ("7♠", "8♠", 20 - 9, []),
        ("7♠", "9♠", 20, []),
        ("5♣", "2♠", 20 - 2, ["pinned"]),
        ("A♣", "2♠", 20, ["pinned"]),
    ],
)
def test_a_traps_suit_names_it_and_its_value_is_how_hard_it_strikes(card, pull, wounds, statuses):
    rules = RULES.changed({"arena.dungeon.traps.darts.damage": 2, "arena.dungeon.traps.snare.damage": -3})
    scene = Scene("a^...b", rules=rules)
    scene.stack(None, card)
    scene.stack(0, "3♣", pull)
    scene.move("b1")
    figure = scene.figures[0]
    assert (figure.wounds, [held.status for held in figure.statuses]) == (wounds, statuses)


def shoved(*rows, pulls=("K♠",)):
    scene = Scene(*rows)
    scene.give(1, "coins")
    scene.stack(0, "K♠")
    scene.stack(1, "2♠", *pulls)
    scene.stack(None, "2♠")
    scene.play(SHOVE, target=1)
    return scene


def test_a_shove_pushes_until_something_stops_it():
    assert [shoved(row).where(1) for row in ("ab...", "ab.#.", "ab+..", "ab")] == ["d1", "c1", "c1", "b1"]
    assert "springs a trap" in shoved("ab^.").told()


def test_whoever_is_pushed_at_a_pit_hangs_on_or_falls_and_a_fall_spills():
    held, fell = shoved("ab~", pulls=["9♠"]), shoved("ab~", pulls=["8♠"])
    assert (held.figures[1].wounds, held.state.packs[:2]) == (20, [[], ["coins"]])
    assert (fell.figures[1].wounds, fell.where(1), fell.state.packs[:2]) == (8, "b1", [["coins"], []])


@pytest.mark.parametrize("row", ["ab..~", "ab+~"])
def test_a_push_that_has_ended_sends_nobody_into_a_pit(row):
    assert "pit" not in shoved(row, pulls=["2♠"]).told()


def test_an_ability_pushes_a_monster_into_a_pit_for_its_bounty():
    scene = Scene("a.B.~")
    scene.stack(None, "2♠")
    scene.state.hands[0][:2] = cards = 20, 21
    scene.play("ability", combo="pair", cards=cards, target=1)
    assert (scene.figures[1].wounds <= 0, scene.table.purses[0].bounty) == (True, 2)
