import pytest

from tests.arena.dungeon.helpers import RULES, Scene
from witless.arena import IllegalMoveError
from witless.arena.dungeon import LEAVE, USE, next_step, secret


def test_treasure_is_taken_by_stopping_on_it_and_only_its_finder_learns_what_it_is():
    scene = Scene("a$$!..b")
    (token,) = scene.state.loot[2]
    scene.move("c1")
    name, event = RULES.arena.dungeon.treasures[token].name, scene.game.events[-1]
    assert (scene.game.view(0).pack, sorted(scene.table.floor)) == ([token], [1, 3])
    assert name in secret(event, scene.match, 0)
    assert name not in scene.told() + secret(event, scene.match, 1)


def test_the_prize_stays_on_top():
    scene = Scene("a!$")
    scene.move("b1")
    scene.move("c1")
    assert scene.game.view(0).pack[1] == "idol"


@pytest.mark.parametrize(("tokens", "pace"), [(2, 4), (3, 3), (6, 2), (30, 1)])
def test_each_full_load_costs_a_square_and_physique_carries_more(tokens, pace):
    scene = Scene("a......")
    scene.give(0, *["coins"] * tokens)
    assert len(scene.reachable()) == 1 + pace


@pytest.mark.parametrize(
    ("row", "pull", "packs", "floor"),
    [
        ("ab..", "5♠", [[], ["coins", "ruby"]], {}),
        ("ab..", "6♠", [["ruby"], ["coins"]], {}),
        ("a..b", "6♠", [[], ["coins"]], {2: ["ruby"]}),
        ("a.~b", "6♠", [[], ["coins", "ruby"]], {}),
    ],
)
def test_a_hard_blow_spills_the_top_treasure_towards_the_attacker(row, pull, packs, floor):
    scene = Scene(row)
    scene.give(1, "coins", "ruby")
    scene.hit(1, pull, weapon=1)
    assert (scene.state.packs, scene.state.loot) == (packs, floor)


def test_whoever_is_knocked_out_drops_all_but_one_token_and_plays_the_next_turn():
    scene = Scene("a...", "...b")
    scene.give(1, "coins", "ruby", "goblet", "idol")
    scene.figures[1].square, scene.figures[1].wounds = 1, 3
    scene.hit(1, "K♠")
    assert (scene.state.packs[1], scene.state.loot) == (["ruby"], {1: ["coins", "goblet", "idol"]})
    assert (scene.table.prize_square, scene.table.purses[0].bounty) == (1, 3)
    assert (scene.game.waiting, scene.where(1), scene.figures[1].wounds) == (1, "d2", 20)


def test_with_the_entrance_taken_one_wakes_on_the_nearest_free_floor():
    scene = Scene("a.^.", "..*b")
    scene.figures[0].square, scene.figures[1].square, scene.figures[1].wounds = 7, 3, 1
    scene.hit(1, "K♠")
    assert scene.where(1) == "d1"


def test_gear_is_one_quick_action_and_is_then_worth_nothing():
    scene = Scene("a>")
    scene.give(0, "potion", "potion", "coins")
    scene.figures[0].wounds = 5
    with pytest.raises(IllegalMoveError, match="not gear"):
        scene.play(USE, combo="coins")
    scene.game.play(next_step(scene.game.view(0), {"kind": USE}))
    assert (scene.figures[0].wounds, scene.game.round) == (20, 1)
    with pytest.raises(IllegalMoveError, match="only one quick"):
        scene.play(USE, combo="potion")
    scene.play(LEAVE, to="b1")
    treasures = RULES.arena.dungeon.treasures
    assert scene.game.scores == (treasures["potion"].gold + treasures["coins"].gold,)


def test_worn_gear_lasts_until_a_knock_out():
    scene = Scene("a*", ground_wounds=99)
    scene.give(0, "runeblade")
    scene.play(USE, combo="runeblade")
    for _ in range(5):
        scene.wait()
    assert (scene.figures[0].attack, scene.table.purses[0].worn) == (2, ("runeblade",))
    scene.move("b1")
    assert (scene.figures[0].attack, scene.table.purses[0].worn) == (0, ())


def test_the_engaged_leave_only_from_the_exit_or_after_withdrawing():
    scene = Scene(">ab")
    with pytest.raises(IllegalMoveError, match="must withdraw"):
        scene.play(LEAVE, to="a1")
    scene.stack(0, "K♠")
    scene.stack(1, "2♠")
    scene.play("withdraw")
    scene.play(LEAVE, to="a1")
    assert scene.table.left == (0,)


@pytest.mark.parametrize(("omen", "leaves", "burnt"), [("10♥", False, 1), ("J♥", False, 2), ("J♥", True, 3)])
def test_a_face_card_and_a_leaver_burn_the_torch_faster(omen, leaves, burnt):
    scene = Scene(">a..b", omen=omen, torch=9)
    scene.play(LEAVE, to="a1") if leaves else scene.wait()
    scene.wait()
    assert scene.table.torch == 9 - burnt
    assert f"from 9 to {9 - burnt}" in scene.told()
    assert ("1 for a Face omen" in scene.told(), "draught" in scene.told()) == (omen == "J♥", leaves)


def test_only_those_who_get_out_can_win_and_a_tie_goes_to_the_first_out():
    scene = Scene("a.>.b.>.c", torch=1)
    scene.give(0, "idol")
    scene.wait()
    scene.play(LEAVE, to="c1")
    scene.play(LEAVE, to="g1")
    assert (scene.game.winners, scene.game.scores) == ((1,), (0, 0, 0))
    assert scene.told().endswith(
        "goes out on Plain 1. Plain 2 wins with 0 gold, against Plain 3's 0, by leaving first."
    )


@pytest.mark.parametrize(("goal", "winners"), [(5, (0,)), (6, ())])
def test_alone_one_must_bring_out_the_goal(goal, winners):
    scene = Scene("a>", goal=goal)
    scene.give(0, "ruby")
    scene.play(LEAVE, to="b1")
    assert (scene.game.over, scene.game.winners) == (True, winners)
