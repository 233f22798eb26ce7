"""Scenes, running away, tests and real dice, at the tracker."""

import pytest

from tests.minion.fights.helpers import fighter, table, type_in
from witless import WitlessError
from witless.minion.fights import AttackOptions, Tracker, evenings, from_cast
from witless.minion.fights.tracker.public import public_roll


def names(fighters):
    return [each.name for each in fighters]


def after_a_victory():
    tracker = table(fighter("minions", "Ann"), fighter("minions", "Ben"), fighter("guards", "Guard", count=2))
    tracker.wound("Ann", 3)
    for name in "Ben", "Guard 1", "Guard 2":
        tracker.wound(name, 14)
    assert tracker.winner == "minions"
    return tracker


def test_the_next_scene_drops_the_beaten_rests_the_crew_and_seats_its_foes_for_round_one():
    tracker = after_a_victory()
    tracker.change_scene([from_cast("sidekick")], rest=True, by="fighter", initiative=[2, 3, 9])
    fight = tracker.fight
    assert (tracker.scene, fight.round, fight.ending) == (2, 1, None)
    assert [(each.name, each.left, each.status) for each in fight.order] == [
        ("Kid Semaphore", 12, "in"),
        ("Ben", 1, "in"),
        ("Ann", 10, "in"),
    ]
    assert fight.current.name == "Kid Semaphore"
    assert "Ben rests and heals 5 wounds and comes round" in tracker.log_text()
    tracker.undo()
    assert (tracker.scene, tracker.winner) == (1, "minions")


def test_someone_carried_along_unconscious_needs_no_initiative_die():
    tracker = after_a_victory()
    with pytest.raises(WitlessError, match="2 dice, for Ann, Vigilante"):
        tracker.change_scene([from_cast("vigilante")], by="fighter", initiative=[1])
    tracker.change_scene([from_cast("vigilante")], by="fighter", initiative=[1, 9])
    assert (tracker.fight.named("Ben").status, tracker.log[-1].text) == (
        "out",
        "Initiative: Vigilante 9, Ann 1.",
    )


def test_a_scene_with_no_foes_is_refused():
    with pytest.raises(WitlessError, match="Bring in some foes"):
        after_a_victory().change_scene()


def test_a_minion_who_sits_a_scene_out_keeps_their_wounds_and_name():
    tracker = after_a_victory()
    tracker.change_scene([fighter("guards", "Ann")], staying=["Ben"], rest=True)
    assert names(tracker.fight.fighters) == ["Ben", "Ann 2"]
    tracker.change_scene([from_cast("guard")], staying=["Ann", "Ben"])
    assert tracker.fight.named("Ann").damage == 3


def test_an_evening_brings_in_each_scenes_foes():
    tracker = Tracker(evenings()["lamp"], seed=1)
    for foes in ["The Usher", "Night guard"], ["Lighthouse"]:
        for foe in tracker.fight.foes("minions"):
            tracker.take_out(foe.name)
        tracker.change_scene()
        assert names(tracker.fight.foes("minions")) == foes
    assert tracker.planned_next is None


def test_a_foe_who_joins_before_anyone_acts_does_not_miss_round_one():
    tracker = table(fighter("a", "Ann"), fighter("b"))
    tracker.join(fighter("b", "Quick", abilities="Fast"), initiative=10)
    assert (tracker.fight.round, tracker.fight.current.name) == (1, "Quick")
    tracker.act()
    tracker.join(fighter("b", "Late", fast=5), initiative=10)
    assert tracker.fight.current.name == "Quick"


def test_an_escape_is_an_opposed_agility_test_against_the_best_chaser():
    tracker = table(
        fighter("minions", "Ann", abilities="slippery", rank=2, wounds_taken=11),
        fighter("b", "Slow", agility=2),
        fighter("b", "Swift", agility=3),
    )
    tracker.escape(typed=True)
    tracker.give("9 9 1 1 1")
    tracker.give("9 9 1")
    assert tracker.log[-1].text == "Ann runs from Swift, and is cut off (2 successes against 2)."
    tracker.escape("Slow", typed=True)
    type_in(tracker, 9, 9)
    assert tracker.log[-1].text == "The fight is over: escape for minions. Ann got away."
    assert (tracker.winner, tracker.fight.named("Ann").status) == (None, "escaped")


def test_a_runaway_is_beyond_harm_until_they_come_back():
    tracker = table(fighter("minions", "Ann"), fighter("minions", "Ben"), fighter("b"))
    tracker.escape(chased=False)
    tracker.next_turn()
    for step in (
        lambda: tracker.check("death", "Ann"),
        lambda: tracker.attack("Ann"),
        lambda: tracker.wound("Ann", 1),
    ):
        with pytest.raises(WitlessError, match="Ann has escaped"):
            step()
    tracker.bring_back("Ann")
    assert names(tracker.fight.members("minions")) == ["Ann", "Ben"]


def test_a_crew_that_runs_leaves_its_fallen_behind():
    tracker = table(fighter("minions", "Ann"), fighter("minions", "Ben"), fighter("b", "Hero"))
    tracker.wound("Ben", 20)
    tracker.escape(chased=False)
    tracker.change_scene([from_cast("guard")])
    assert (names(tracker.fight.fighters), names(tracker.fight.offstage)) == (["Ann", "Night guard"], ["Ben"])


def test_any_characteristic_can_be_tested_plain_or_opposed():
    tracker = table(from_cast("lark"), fighter("b", "Bob", willpower=2, drama=1))
    tracker.test("Lark", "smarts", needs=2, what="the alarm", typed=True)
    tracker.give("9 1 1 1")
    assert tracker.log[-1].text == "Lark tests Smarts (the alarm), and fails (1 success, needing 2)."
    tracker.test("Lark", "social", opponent="Bob", opposed_by="willpower", typed=True)
    tracker.give("9 9 1 1 1 1 1 1")
    tracker.give("9 1")
    assert "against Bob's Willpower, and succeeds" in tracker.log[-1].text
    tracker.spend_drama("opposing roll", "add-dice")
    tracker.give("9 1")
    assert tracker.log[-1].text.endswith("fails (2 successes against 2).")
    assert tracker.fight.actions_left == 1
    with pytest.raises(WitlessError, match="gives no Social"):
        tracker.test("Bob", "social")
    tracker.test("Bob", "social", dice=3, opposing_dice=4)
    assert [len(faces) for faces in tracker.roll.faces.values()] == [3, 4]


def test_a_drama_point_can_buy_whatever_the_gm_names():
    tracker = table(from_cast("lark"), fighter("b"))
    tracker.spend_drama_on("Lark", "the door was never locked")
    assert tracker.log[-1].text == "Lark spends a drama point: the door was never locked."
    assert tracker.fight.named("Lark").drama == 1


@pytest.mark.parametrize("given", [None, "1 1", "9 9 9 1 1"])
def test_two_more_real_dice_join_those_on_the_table(given):
    tracker = table(fighter("a", "Ann", combat=3, drama=1), fighter("b", "Bob"))
    tracker.attack("Bob", typed=True)
    for faces in "9 9 9", "1 1 1 1 1", "9 9 9 9 1 1 1 1":
        tracker.give(faces)
    tracker.spend_drama("attack", "add-dice")
    assert (tracker.waiting.name, tracker.waiting.dice) == ("attack", 2)
    tracker.give(given)
    while tracker.waiting:
        tracker.give(None)
    assert tracker.roll.faces["attack"][:3] == (9, 9, 9)
    assert tracker.fight.named("Bob").damage >= 4


def test_a_new_ten_asks_for_just_one_more_damage_die():
    tracker = table(fighter("a", "Ann", combat=1, drama=1), fighter("b", "Bob"))
    tracker.attack("Bob", typed=True)
    type_in(tracker, 9, 1, 5)
    tracker.spend_drama("attack", "add-dice")
    tracker.give("10 1")
    assert (tracker.waiting.name, tracker.waiting.dice) == ("damage", 1)


def test_the_players_are_told_their_own_dice_and_wounds_and_none_of_the_foes():
    tracker = table(fighter("minions", "Ann", combat=1), fighter("b", "Bob", combat=1))
    assert public_roll(tracker) is None
    tracker.attack("Bob", AttackOptions(), typed=True)
    type_in(tracker, 9, 1, 5)
    tracker.next_turn()
    told = public_roll(tracker)
    assert (told.text, [label for label, *_ in told.pools]) == (
        "Ann attacks Bob: a hit.",
        ["Ann, attack", "Ann, damage"],
    )
    tracker.attack("Ann", typed=True)
    assert public_roll(tracker) == told
    type_in(tracker, 9, 1, 5)
    told = public_roll(tracker)
    assert (told.text, [label for label, *_ in told.pools]) == (
        "Bob attacks Ann: a hit for 8 wounds.",
        ["Ann, defense"],
    )
