import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, fighter, table, type_in
from witless import WitlessError
from witless.minion.attack import attack_terms
from witless.minion.fights import AttackOptions, Tracker


def duel(**changes):
    return table(fighter("a", "Ann", **changes), fighter("b", "Bob", drama=2))


def who(tracker, name):
    return tracker.fight.named(name)


def test_initiative_runs_from_the_highest_and_holds_for_the_scene():
    tracker = Tracker(WAREHOUSE, seed=1, by="fighter", initiative=[1, 2, 3, 4, 9, 5])
    turns = []
    for _ in range(7):
        turns.append((tracker.fight.round, tracker.fight.current.name[-1]))
        tracker.next_turn()
    assert turns == [*((1, last) for last in "5e4321"), (2, "5")]


def test_rank_sets_the_number_of_actions():
    tracker = duel(rank=3)
    for _ in range(3):
        tracker.act("runs")
    with pytest.raises(WitlessError, match="no action left"):
        tracker.attack("Bob")


def test_an_action_can_activate_a_mook_who_keeps_their_own_turn():
    tracker = table(fighter("a", "Boss", rank=2), fighter("a", "Mook", combat=3), fighter("b", "Bob"))
    tracker.attack("Bob", AttackOptions(by="Mook"))
    assert (tracker.roll.attack.dice, tracker.roll.attack.attacker_rank, tracker.fight.actions_left) == (
        3,
        1,
        1,
    )
    tracker.next_turn()
    assert (tracker.fight.current.name, tracker.fight.actions_left) == ("Mook", 1)
    with pytest.raises(WitlessError, match="lower rank"):
        tracker.attack("Bob", AttackOptions(by="Boss"))


def test_a_trap_rolls_its_own_dice_however_hurt_its_owner_is():
    tracker = duel()
    tracker.wound("Ann", 9)
    tracker.attack("Bob", AttackOptions(device="the pit", device_dice=9, weapon="unarmed"), typed=True)
    assert (tracker.waiting.dice, tracker.fight.actions_left) == (9, 0)


def test_ganging_up_costs_a_die_for_each_defense_until_the_round_ends():
    tracker = table(fighter("a", "Mook", count=3, combat=0), fighter("b", "Bob"))
    pools = []
    for _ in range(5):
        if tracker.fight.current.side == "a":
            tracker.attack("Bob")
            pools.append(len(tracker.roll.faces["defense"]))
        tracker.next_turn()
    assert pools == [5, 4, 3, 5]


def test_an_unaware_target_makes_no_defense_to_count():
    tracker = duel()
    tracker.attack("Bob", AttackOptions(unaware=True))
    assert "defense" not in tracker.roll.faces
    assert who(tracker, "Bob").defenses == 0


def test_the_last_wound_takes_dice_off_attack_and_defense():
    tracker = duel()
    tracker.wound("Ann", 9)
    tracker.wound("Bob", 9)
    terms = attack_terms(tracker.planned("Bob"), RULES)
    assert (terms.attack_dice, terms.defense_dice) == (4, 3)


@pytest.mark.parametrize("typed", ["10 7 3", "10,7,3", "0 7 3"])
def test_real_dice_are_asked_for_roll_by_roll(typed):
    tracker = duel(combat=3)
    tracker.attack("Bob", typed=True)
    tracker.give(typed)
    tracker.give("6 1 1 1 1")
    assert (tracker.waiting.name, tracker.waiting.dice) == ("damage", 9)
    tracker.give("0 5 1 1 1 1 1 1 1")
    assert (tracker.waiting, who(tracker, "Bob").left) == (None, 7)
    assert tracker.log[-1].text == "Ann attacks Bob: a hit for 3 wounds. Bob: 7 wounds left."


def test_a_refused_step_changes_nothing():
    tracker = duel()
    tracker.attack("Bob", typed=True)
    before = tracker.save()
    for step in lambda: tracker.give("1 2"), lambda: tracker.give("11"), tracker.next_turn:
        with pytest.raises(WitlessError):
            step()
    assert tracker.save() == before
    assert (tracker.waiting.name, tracker.waiting.dice) == ("attack", 6)


@pytest.mark.parametrize(("face", "status"), [(6, "in"), (5, "out")])
def test_a_turn_at_zero_starts_with_a_test_to_stay_awake(face, status):
    tracker = duel()
    tracker.wound("Bob", 10)
    tracker.next_turn()
    for step in lambda: tracker.attack("Ann"), tracker.next_turn:
        with pytest.raises(WitlessError, match="stay awake"):
            step()
    tracker.check("stay-awake", "Bob", typed=True)
    type_in(tracker, face)
    assert (who(tracker, "Bob").status, tracker.winner) == (status, None if status == "in" else "a")


def test_a_fighter_who_cannot_pass_is_out_until_healed_and_woken():
    tracker = duel()
    tracker.wound("Bob", 14)
    assert tracker.winner == "a"
    with pytest.raises(WitlessError, match="healing first"):
        tracker.check("wake", "Bob", dice=5)
    tracker.heal("Bob", "rest")
    assert (who(tracker, "Bob").left, who(tracker, "Bob").status) == (1, "out")
    tracker.check("wake", "Bob", dice=5, typed=True)
    type_in(tracker, 9)
    assert tracker.winner is None


def test_nobody_dies_until_the_gm_asks_for_a_check():
    tracker = duel()
    tracker.wound("Bob", 99)
    assert who(tracker, "Bob").status == "out"
    tracker.check("death", "Bob")
    with pytest.raises(WitlessError, match="Bob is dead"):
        tracker.heal("Bob", 5)


def test_a_failed_strain_test_knocks_out():
    tracker = duel()
    tracker.wound("Ann", 9)
    tracker.check("strain", "Ann", typed=True)
    type_in(tracker, 1)
    assert tracker.winner == "b"


def test_wounds_past_the_easy_ones_need_care():
    tracker = duel()
    tracker.wound("Bob", 9)
    tracker.heal("Bob", "rest")
    with pytest.raises(WitlessError, match="time and care"):
        tracker.heal("Bob", "rest")
    tracker.check("care", "Bob", typed=True)
    tracker.give("6 7 1 1")
    assert who(tracker, "Bob").damage == 2


def test_gambits_lower_the_maximum_until_the_scene_ends():
    tracker = table()
    tracker.wound("Vigilante", 5)
    tracker.gambit("Vigilante")
    tracker.gambit("Vigilante")
    assert (who(tracker, "Vigilante").benefits.rank, who(tracker, "Vigilante").left) == (1, 5)
    with pytest.raises(WitlessError, match="No further gambit"):
        tracker.gambit("Vigilante")
    tracker.new_scene()
    assert (who(tracker, "Vigilante").benefits.rank, who(tracker, "Vigilante").left) == (3, 9)


def test_a_drama_point_on_the_defense_takes_back_the_hit():
    tracker = duel(combat=1)
    tracker.attack("Bob", AttackOptions(effects=("blinded",), bonuses=1), typed=True)
    type_in(tracker, 9, 1, 10)
    assert (tracker.winner, tracker.drama_choices) == ("a", {"defense": "Bob"})
    tracker.spend_drama("defense", "reroll")
    type_in(tracker, 9)
    bob = who(tracker, "Bob")
    assert (bob.damage, bob.status, bob.effects, bob.drama) == (0, "in", (), 1)
    with pytest.raises(WitlessError, match="No drama point"):
        tracker.spend_drama("defense", "reroll")


def test_a_drama_point_adds_dice_to_those_on_the_table():
    tracker = duel(drama=1)
    tracker.attack("Bob")
    before = tracker.roll.faces
    tracker.spend_drama("attack", "add-dice")
    after = tracker.roll.faces
    assert (after["attack"][:-2], after["defense"]) == (before["attack"], before["defense"])


def test_healing_above_zero_spares_the_test():
    tracker = duel()
    tracker.wound("Bob", 11)
    tracker.next_turn()
    tracker.heal("Bob", "drama")
    assert (who(tracker, "Bob").left, tracker.fight.test_due) == (2, False)


def test_each_trick_effect_costs_a_penalty_and_sticks_on_a_hit():
    tracker = duel()
    tracker.attack("Bob", AttackOptions(effects=("blinded", "prone"), lever="damage-dice"), typed=True)
    type_in(tracker, 9, 1)
    assert tracker.waiting.dice == 6
    type_in(tracker, 1)
    tracker.end_effect("Bob", "prone")
    assert who(tracker, "Bob").effects == ("blinded",)


def test_a_latecomer_takes_a_place_without_moving_the_turn():
    tracker = duel()
    tracker.next_turn()
    tracker.join(fighter("B", "Bob"), initiative=7)
    assert [each.name for each in tracker.fight.order] == ["Ann", "Bob 2", "Bob"]
    assert (tracker.fight.current.name, tracker.fight.sides_in) == ("Bob", ["a", "b"])


def test_undo_and_redo_carry_the_log_with_them():
    tracker = duel()
    tracker.wound("Bob", 3)
    tracker.undo()
    assert (who(tracker, "Bob").damage, len(tracker.log)) == (0, 1)
    with pytest.raises(WitlessError, match="nothing to undo"):
        tracker.undo()
    tracker.redo()
    assert (who(tracker, "Bob").damage, len(tracker.log)) == (3, 2)
    tracker.undo()
    tracker.act()
    with pytest.raises(WitlessError, match="nothing to redo"):
        tracker.redo()
