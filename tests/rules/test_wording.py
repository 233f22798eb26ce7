"""A changed rule reads the same wherever it is shown."""

import pytest

from witless import load_rules
from witless.rules import merge, parse_rules
from witless.rules.wording import rule_changes
from witless_widgets.kit.keeping.questions import about_conflicts

BOOK = parse_rules(
    """
[chase.ground]
value = "mud"
choices = { mud = "Deep mud", road = "Paved road" }
mark = "addition"
reason = "It varies."
"""
)
RUSH = {"name": "Rush", "change": "attack_dice", "by": 2}


@pytest.mark.parametrize(
    ("key", "value", "sentence"),
    [
        ("minion.success_on", 8, "Face that succeeds: 8, not 6."),
        ("arena.fighters.knight.armor", "robes", "Knight, armor: Robes, not Plate."),
        ("arena.fighters.knight", "none", "Knight: removed."),
        ("chase.ground", "road", "Ground: Paved road, not Deep mud."),
        ("arena.attack_ties", "black", f"{BOOK.note('arena.attack_ties').title}: black, not red."),
        ("show_marks", False, "Show marks: off, not on."),
    ],
)
def test_a_change_has_a_title_and_names_in_place_of_ids(key, value, sentence):
    assert [each.sentence for each in rule_changes(BOOK, BOOK.changed({key: value}))] == [sentence]


def test_an_invented_rule_is_one_change_and_reads_as_its_sentence():
    before = load_rules().changed({"minion.modifiers.rush": RUSH})
    after = before.changed({"minion.modifiers.rush": {"change": "damage_dice", "by": 3}})
    ((old,), (new,)) = (
        [rule.sentence for rule in rules.invented_rules() if rule.name == "Rush"] for rules in (before, after)
    )
    (change,) = rule_changes(before, after)
    assert (change.before, change.sentence) == (old, f"Rush: {new}")


def test_the_question_about_conflicts_names_rules_by_their_titles():
    mine = BOOK.changed({"chase.ground": "road", "arena.fighters.knight.skill": 0, "minion.success_on": 8})
    new = BOOK.changed({"arena.fighters.knight": "none", "minion.success_on": 5})
    assert about_conflicts(merge(BOOK, mine, new, BOOK)).details == [
        ("Face that succeeds", "yours 8, new 5"),
        ("Knight", "yours is different"),
    ]
