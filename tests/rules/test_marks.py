"""A changed rule never goes on claiming to be the author's."""

import pickle
import re
from pathlib import Path

import pytest

from witless import WitlessError, load_rules
from witless.rules import parse_rules, rules_from_data, rules_toml
from witless_widgets import mark, rule
from witless_widgets.minion import GMSheet
from witless_widgets.reference import rulings_table

RULES = load_rules()
FOURTEEN = RULES.changed({"minion.wounds": 14})


def changed_notes(rules):
    return [note.key for note in rules.notes() if note.mark == "changed"]


def test_only_the_changed_rule_is_marked_changed():
    note = FOURTEEN.note("minion.wounds")
    assert (note.mark, note.origin) == ("changed", "written")
    assert note.reason.startswith(f"Changed from {RULES.minion.wounds} to 14.")
    assert changed_notes(FOURTEEN) == ["minion.wounds"]
    assert changed_notes(FOURTEEN.changed({"minion.wounds": RULES.minion.wounds})) == []


@pytest.mark.parametrize(
    "setting", [each for each in RULES.settings() if each.kind == "switch"], ids=lambda each: each.key
)
def test_every_switch_is_marked_once_it_is_flipped(setting):
    assert RULES.changed({setting.key: not setting.value}).note(setting.key).mark == "changed"


def test_a_changed_cell_marks_its_table_and_not_its_neighbours():
    rules = RULES.changed({"minion.armor.jacket.reduction": 3})
    assert rules.note("minion.armor.jacket.reduction").mark == "changed"
    assert rules.note("minion.armor.jacket.wound_on").mark == RULES.note("minion.armor.jacket.wound_on").mark
    assert changed_notes(rules) == [rules.note("minion.armor.jacket.reduction").key]


def test_a_reader_changes_a_rule_that_the_book_declared():
    book = load_rules(Path(__file__).with_name("chase.toml"))
    assert changed_notes(book) == []
    assert changed_notes(parse_rules("chase.escape_on = 9\nchase.mounts.horse.speed = 3", book)) == [
        "chase.escape_on",
        "chase.mounts",
    ]


def test_the_text_the_rulings_and_the_gm_sheet_show_the_mark():
    assert re.search(r'data-rule="rule-minion-wounds">changed<', mark("minion.wounds", FOURTEEN))
    row = re.search(r'id="rule-minion-wounds">.*?</tr>', rulings_table(FOURTEEN, "minion", "written"))
    assert ">changed<" in row[0]
    assert "to 14." in str(GMSheet(rules=FOURTEEN).view())
    assert "Changed from" not in str(GMSheet(rules=RULES).view())


@pytest.mark.parametrize(
    "setting",
    [each for each in RULES.settings() if each.key.startswith("minion.")],
    ids=lambda each: each.key,
)
def test_no_line_of_the_gm_sheet_changes_without_its_mark(setting):
    def lines(rules):
        return set(re.findall("<li>.*?</li>", str(GMSheet(rules=rules).view())))

    values = setting.choices or (
        (True, False) if setting.kind == "switch" else (setting.low, setting.low + 1)
    )
    other = next(value for value in values if value != setting.value)
    assert [
        line for line in lines(RULES.changed({setting.key: other})) - lines(RULES) if ">C<" not in line
    ] == []


AUTHOR = """
show_marks = false
minion.success_on = 7

[[note]]
key = "Minion.Success-On"
mark = "written"
reason = "Our draft says seven."

[[note]]
key = "minion.parry"
reason = "Blades only, at our table."

[heist.no_guns]
mark = "written"
reason = "It is a gentleman's trade."

[heist.critical]
value = "two-sixes"
choices = { two-sixes = "Two sixes", any-pair = "Any pair" }
mark = "ruling"
reason = "The draft is unclear."

[heist.heat]
value = 1
choices = { 1 = "Warm", 2 = "Hot" }
mark = "addition"
reason = "To end the night."
"""


def copies(rules):
    return (
        rules,
        parse_rules(rules_toml(rules)),
        rules_from_data(rules.to_data()),
        pickle.loads(pickle.dumps(rules)),
    )


@pytest.mark.parametrize("book", copies(parse_rules(AUTHOR)), ids=["read", "toml", "data", "pickle"])
def test_an_author_has_notes_prose_rules_and_named_choices(book):
    assert book == parse_rules(AUTHOR)
    note = book.note("minion.success_on")
    assert (note.mark, note.reason) == ("written", "Our draft says seven.")
    assert (book.note("minion.parry").mark, book.note("minion.parry").reason) == (
        "ruling",
        "Blades only, at our table.",
    )
    assert changed_notes(book) == []
    assert "gentleman" in rulings_table(book, "heist")
    assert (book.heist.critical, rule("heist.critical", book)) == ("two-sixes", "Two sixes")
    assert (book.heist.heat + 1, rule("heist.heat", book)) == (2, "Warm")
    assert mark("minion.parry", book) == ""
    assert "<abbr" not in str(GMSheet(rules=book).view())

    house = parse_rules('minion.success_on = 8\nheist.critical = "Any pair"', book)
    assert house.note("minion.success_on").reason.startswith("Changed from 7 to 8.")
    assert house.note("heist.critical").reason.startswith("Changed from Two sixes to Any pair.")
    assert {each.note("minion.success_on").mark for each in copies(house)} == {"changed"}


def test_a_note_on_no_rule_is_named_by_its_line():
    with pytest.raises(WitlessError, match=r"line 3: note.1.key: Unknown rule .* 'minion.success_on'"):
        parse_rules('\n[[note]]\nkey = "minion.sucess_on"\nmark = "written"')
