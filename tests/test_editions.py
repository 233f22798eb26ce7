"""Recording editions, what changed between them, and renamed rules."""

import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from tests.books import cell, small_book
from tests.commands import refusal, witless
from witless import WitlessError, load_rules
from witless.arena.engine.match import free_id
from witless.editions.changes import as_house_rules, edition_changes
from witless.editions.records import edition_toml, next_edition, read_edition, read_editions
from witless.minion.gear import weapon_id
from witless.rules import parse_rules, parse_valid_rules, rules_from_data, rules_of_book, rules_toml
from witless.rules.house import toml_value
from witless.rules.renaming import former_keys
from witless.rules.schema import plain

SAMPLE = Path(__file__).parent / "edition-format-1.toml"


def chase(escape="escape_on", value=7, high=12, horse="horse", section="chase", more=""):
    return f"""
games = []
[{section}.{escape}]
title = "Roll to escape"
value = {value}
low = 2
high = {high}
mark = "written"
reason = "Two dice."
[{section}.mounts]
mark = "addition"
reason = "Not all go on foot."
columns.speed = {{ low = 0, high = 5 }}
rows.{horse} = {{ speed = 2 }}
{more}"""


def book(text):
    return parse_rules(text, load_rules(), "house-rules.toml", redeclare=True)


def recorded(rules, tmp_path):
    (tmp_path / "record.toml").write_text(edition_toml(next_edition([], "1", "", rules)), encoding="utf-8")
    return read_edition(tmp_path / "record.toml")


def renaming_entry(table, old, new, like, also=""):
    entry = toml_value(plain(load_rules().value(f"{table}.{like}")))
    return book(f'{table}.{new} = {entry}\n{also}\n[renamed]\n{table}.{old} = "{table}.{new}"\n')


RENAMED_THRICE = chase(
    "getaway_on",
    horse="steed",
    section="pursuit",
    more="""[renamed]
"chase.escape_on" = "chase.getaway_on"
chase = "pursuit"
pursuit.mounts.horse = "pursuit.mounts.steed"
""",
)


def test_house_rules_follow_renames_of_a_rule_its_section_and_a_row():
    mine, problems = parse_valid_rules(
        "[chase]\nEscape-On = 9\nmounts.horse.speed = 4\nluck = 1", book(RENAMED_THRICE)
    )
    assert (mine.pursuit.getaway_on, mine.pursuit.mounts["steed"].speed) == (9, 4)
    assert len(problems) == 1 and "luck" in problems[0]
    assert former_keys("pursuit.getaway_on", mine.renamed) == ["chase.getaway_on", "chase.escape_on"]


def test_the_new_key_wins_where_a_file_gives_both():
    mine = parse_rules("chase.escape_on = 9\npursuit.getaway_on = 4", book(RENAMED_THRICE))
    assert mine.pursuit.getaway_on == 4


def test_renames_survive_a_save_and_the_trip_to_the_browser():
    rules = book(RENAMED_THRICE)
    assert rules_from_data(rules.to_data()) == parse_rules(rules_toml(rules)) == rules


def test_a_renamed_entry_is_followed_by_whatever_names_it():
    armor = renaming_entry("arena.armor", "pelts", "furs", "hide")
    assert parse_rules('arena.fighters.rogue.armor = "pelts"', armor).arena.fighters["rogue"].armor == "furs"
    assert weapon_id("Gun", renaming_entry("minion.weapons", "gun", "musket", "heavy-ranged")) == "musket"

    fighters = renaming_entry(
        "arena.fighters", "knight", "paladin", "knight", 'arena.fighters.knight = "none"'
    )
    assert parse_rules("arena.fighters.knight.wounds = 33", fighters).arena.fighters["paladin"].wounds == 33
    assert free_id("Knight", fighters) != "knight"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"chase.flee_on" = "chase.escap_on"', "Did you mean 'chase.escape_on'"),
        ('"chase.mounts" = "chase.escape_on"', "is still a rule"),
        ('"chase.flee_on" = 3', "must give the rule's new key, not 3"),
        ('a = "b"\nb = "a"', "which is not a rule"),
        ("\n".join(f'a{n} = "chase"' for n in range(501)), "at most 500"),
    ],
)
def test_a_rename_that_cannot_be_followed_is_refused(line, message):
    with pytest.raises(WitlessError, match=message):
        book(chase(more=f"[renamed]\n{line}"))


def test_a_record_gives_back_all_of_the_rules(tmp_path):
    rules = book(chase().replace("games = []", 'minion.wounds = 14\narena.fighters.knight = "none"'))
    assert recorded(rules, tmp_path).load({}) == rules


def test_a_record_lacks_an_entry_that_the_defaults_gained_later(tmp_path):
    edition = recorded(load_rules(), tmp_path)
    del edition.rules["arena"]["fighters"]["knight"]
    (change,) = edition_changes(edition.load({}), load_rules())
    assert (change.title, change.before) == ("Knight", "")
    assert "wounds" in change.after


def test_a_record_lacks_an_optional_key_that_the_defaults_gained_later(tmp_path):
    edition = recorded(load_rules(), tmp_path)
    del edition.rules["arena"]["weapons"]["longsword"]["pierce"]
    (change,) = edition_changes(edition.load({}), load_rules())
    assert (change.key, change.before) == ("arena.weapons.longsword.pierce", "0")


def test_a_record_follows_the_rename_of_a_default_entry(tmp_path):
    now = renaming_entry("arena.fighters", "knight", "paladin", "knight", 'arena.fighters.knight = "none"')
    assert recorded(load_rules(), tmp_path).load(now.renamed) == now


def test_changes_are_in_words_and_a_rename_is_not_one(tmp_path):
    first = recorded(book(chase()), tmp_path)
    renamed = book(RENAMED_THRICE)
    assert edition_changes(first.load(renamed.renamed), renamed) == []
    later = book(chase(value=8, more='[chase.calm]\nmark = "ruling"\nreason = "Nobody runs indoors."'))
    assert [change[1:] for change in edition_changes(first.load({}), later)] == [
        ("Calm", "", "Nobody runs indoors."),
        ("Roll to escape", "7", "8"),
    ]
    switched = load_rules().changed({"minion.heavy_armor_loses_ties": False})
    assert [change[2:] for change in edition_changes(load_rules(), switched)] == [("on", "off")]


def test_an_earlier_edition_becomes_house_rules_as_far_as_it_can():
    earlier, now = book(chase(value=12).replace("speed = 2", "speed = 3")), book(chase(high=10))
    text, left = as_house_rules(earlier, now)
    assert tomllib.loads(text) == {"format": 1, "chase": {"mounts": {"horse": {"speed": 3}}}}
    assert [change.key for change in left] == ["chase.escape_on"]
    earlier = load_rules().changed({"minion.wounds": 14, "arena.fighters.knight": "none"})
    text, left = as_house_rules(earlier, replace(load_rules(), playtests=True))
    assert (parse_rules(text), left) == (earlier, [])


def test_the_stored_sample_opens():
    edition = read_edition(SAMPLE)
    rules = edition.load({})
    assert (edition.title, rules.minion.wounds, rules.chase.getaway_on) == ("Edition 2", 12, 8)
    assert edition.why["minion.wounds"] == "Fights ended too soon."
    assert edition.effects[1].rows


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "newer Witless"),
        ("wounds = 12", 'wounds = "many"', r"line \d+: rules.minion.wounds: must be a whole number"),
        ("number = 2", "", "needs number"),
        ("witless-edition", "other", "not the record of an edition"),
        ("[why]", "#" * 1_000_000, "limit"),
    ],
    ids=range(5),
)
def test_a_damaged_record_is_named(tmp_path, old, new, message):
    (tmp_path / "x.toml").write_text(SAMPLE.read_text("utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(WitlessError, match=f"x.toml.*{message}"):
        read_edition(tmp_path / "x.toml")


def test_the_command_records_changes_with_their_odds(tmp_path):
    code = "from witless_widgets import book_rules\nneed = book_rules().chase.escape_on"
    prose = "\nRun! You *escape* {eval}`f'{(13 - need) / 12:.0%}'` of the time. Or hide.\n"
    small_book(tmp_path, {"index": "# Chases\n" + cell(code) + prose})
    rules = tmp_path / "house-rules.toml"
    rules.write_text(chase().replace("[]", '["minion"]'))
    assert "Recorded Edition 1 in editions/001-1.toml" in witless("edition", "1", cwd=tmp_path).stdout
    assert "recorded already" in refusal("edition", " 1", cwd=tmp_path)
    assert "1 to 60 characters" in refusal("edition", " ", cwd=tmp_path)

    rules.write_text(chase(value=10).replace("[]", '["minion"]\nminion.wounds = 12'))
    assert witless("edition", "../Spring draft", "--note", "Harder.", cwd=tmp_path / "book").returncode == 0
    first, second = read_editions(tmp_path)
    assert (second.number, second.note, second.file_name) == (2, "Harder.", "002-spring-draft.toml")
    assert set(second.why) == {"minion.wounds", "chase.escape_on"}
    assert second.load({}) == rules_of_book(tmp_path) != first.load({})
    assert any("→" in row[1] for table in second.effects for row in table.rows)
    assert second.effects[-1].rows == (("You escape 50% of the time.", "You escape 25% of the time."),)
    assert "the record of edition 1" in witless("check", "editions/001-1.toml", cwd=tmp_path).stdout

    small_book(tmp_path, {"index": "# Chases\n"})
    rules.write_text(chase("getaway_on", 10).replace("[]", '["minion"]\nminion.wounds = 12'))
    assert '"chase.escape_on" = "chase.getaway_on"' in refusal("edition", "3", cwd=tmp_path)
    assert len(read_editions(tmp_path)) == 2
    assert "Recorded Edition 3" in witless("edition", "3", "--allow-removals", cwd=tmp_path).stdout
    shutil.copy(tmp_path / "editions" / "001-1.toml", tmp_path / "editions" / "copy.toml")
    assert "both have number = 1" in refusal("edition", "4", cwd=tmp_path)


def test_the_command_needs_a_book(tmp_path):
    assert "not part of a book" in refusal("edition", "1", cwd=tmp_path)
