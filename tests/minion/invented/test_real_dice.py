from random import Random

import pytest

from tests.minion.invented.helpers import invented, shot
from witless import WitlessError
from witless.minion import roll_attack, roll_pool, spend_drama
from witless.minion.dice import MissingRollError, RolledDie, die_for_tests, roll_dice

RULES = invented(dice={"all": {"reroll": [1], "explode": [10], "explode_limit": 2}})


def test_real_dice_are_asked_for_a_handful_at_a_time():
    die, throws, asked = die_for_tests(RULES.minion), (), []
    for faces in [10, 1, 4], [10], [1, 10], [1], [10]:
        with pytest.raises(MissingRollError) as missing:
            roll_dice("test", 3, die, throws=throws)
        asked.append((missing.value.dice, missing.value.why))
        throws = missing.value.with_faces(faces)
    assert asked == [
        (3, ""),
        (1, "to replace the 1 (Rerolled 1s)"),
        (2, "added by the 10s (Exploding 10s)"),
        (1, "to replace the 1 (Rerolled 1s)"),
        (1, "added by the 10 (Exploding 10s)"),
    ]
    roll = roll_dice("test", 3, die, throws=throws)
    assert roll.dice[:3] == (RolledDie(10), RolledDie(1, True, 1), RolledDie(10, False, 1))
    assert (roll.faces, roll.tens) == ((10, 1, 10, 10, 10, 4), 4)
    assert (
        roll
        == roll_pool(3, RULES, faces=[10, 1, 4, 10, 1, 10, 1, 10])
        == roll_pool(3, RULES, faces=roll.thrown)
    )


def test_a_generator_rolls_the_added_dice_that_were_not_typed():
    roll = roll_pool(2, RULES, Random(1), faces=[10, 4])
    assert roll.thrown[:2] == (10, 4) and roll.dice[1].added


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ([10], "needs 2 dice, not 1"),
        ([10, 4, 5, 6], "needs 3 dice, not 4"),
        ([10, 4], "roll 1 die, added by the 10"),
    ],
)
def test_the_wrong_number_of_dice_is_refused(faces, message):
    with pytest.raises(WitlessError, match=message):
        roll_pool(2, RULES, faces=faces)


@pytest.mark.parametrize("seed", range(5))
def test_a_drama_point_leaves_every_other_die_and_its_added_dice_as_they_lie(seed):
    faces = {"attack": [10, 9, 9, 7], "defense": [1, 2, 3], "damage": [10, *[5] * 7, 6]}
    before = roll_attack(shot(), RULES, faces=faces)
    after = spend_drama(before, "attack", "add-dice", Random(seed))
    assert len(after.attack_roll.throws) == 5
    assert all(
        after.rolls[name].throws[: len(roll.throws)] == roll.throws for name, roll in before.rolls.items()
    )
