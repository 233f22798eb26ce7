"""No other fault of a rules file hides a bad `when`, and no fault brings on a false one."""

import pytest

from witless import load_rules
from witless.errors import FileError
from witless.rules import parse_rules, parse_valid_rules

MOON = {
    "minion": 'minion.modifiers.moon = { name = "Moon", change = "attack_dice", by = 1, when = ["moon"] }',
    "arena": 'arena.modifiers.moon = { name = "Moon", change = "attack", by = 1, when = ["moon"] }',
}
FLAMING = 'minion.modifiers.b = { name = "B", change = "successes", by = 1, when = ["weapon == flamer"] }'


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ('minion.modifiers.b = { name = "B", change = "luck", by = 1 }', ["modifiers.b.change"]),
        (
            'minion.modifiers.b = { change = "successes", when = ["sun"] }',
            ["modifiers.b", "modifiers.b.when"],
        ),
        (
            'minion.modifiers.b = { name = "B", change = "successes", by = "x", when = ["sun", "a b c"] }',
            ["modifiers.b.by", "modifiers.b.when", "modifiers.b.when.2"],
        ),
        (
            'minion.dice.b = { rolls = ["attack"], reroll = [11], when = ["sun"] }',
            ["dice.b.reroll.1", "dice.b.when"],
        ),
        (f'minion.weapons.flamer.name = "Flamer"\n{FLAMING}', ["weapons.flamer"]),
        (
            'arena.triggers.b = { name = "B", on = "hit", heal = "x", when = ["sun"] }',
            ["triggers.b.heal", "triggers.b.when"],
        ),
        (
            'arena.fighters.knight = { constant = "x", two_pair = "x" }',
            ["fighters.knight.constant", "fighters.knight.two_pair"],
        ),
    ],
)
def test_a_bad_condition_is_listed_with_the_other_faults(text, keys):
    game = text.partition(".")[0]
    with pytest.raises(FileError) as refusal:
        parse_rules(f"{text}\n{MOON[game]}")
    listed = [fault.split(": ")[1].removeprefix(f"{game}.") for fault in refusal.value.faults]
    assert sorted(listed) == sorted([*keys, "modifiers.moon.when"])


def test_a_stored_rule_with_a_fault_is_left_out_whole():
    text = 'minion.wounds = 14\nminion.triggers.b = { name = "B", on = "hit", heal = 500, when = [] }'
    rules, problems = parse_valid_rules(text)
    assert (rules, len(problems)) == (load_rules().changed({"minion.wounds": 14}), 1)
