import dataclasses
import pickle
from pathlib import Path

import pytest

from witless import WitlessError, load_rules
from witless.errors import FileError
from witless.rules import differences, merge, parse_rules, rules_from_data, rules_of_book, rules_toml

TEXT = (Path(__file__).parent / "chase.toml").read_text("utf-8")
BOOK = parse_rules(TEXT)
NOTE = 'mark = "ruling"\nreason = "Why not."\n'


def faults(text, base=None):
    with pytest.raises(FileError) as caught:
        parse_rules(text, base, "house.toml")
    return caught.value.faults


def test_a_declared_section_reads_as_ours_do():
    chase = BOOK.chase
    assert (chase.escape_on, chase.doubles_stumble, chase.ties, chase.pace) == (8, True, "quarry", 1.5)
    assert (chase.mounts["horse"].speed, chase.mounts["on_foot"].swims) == (2, True)
    assert dict(chase.hazards) == {"1-2": 2, "3-11": 0, "12": 1}
    assert BOOK.value("Chase.Mounts.Horse.speed") == 2
    assert BOOK.note("chase.mounts.horse.speed") == BOOK.note("chase.mounts") in BOOK.notes()
    ties = BOOK.note("chase.ties")
    assert (ties.mark, ties.title, ties.reason) == ("ruling", "Ties", "The draft does not say.")
    with pytest.raises(AttributeError, match="Did you mean 'escape_on'"):
        _ = chase.escape
    with pytest.raises(dataclasses.FrozenInstanceError):
        chase.escape_on = 3
    assert {BOOK: 1}[pickle.loads(pickle.dumps(BOOK))] == 1
    assert pickle.loads(pickle.dumps(BOOK)).chase == chase


def test_every_number_switch_and_choice_is_a_setting():
    settings = {each.key: each for each in BOOK.settings() if each.key.startswith("chase.")}
    assert len(settings) == 5 + 4 + 3
    assert settings["chase.mounts.on_foot.speed"].note.title == "Mounts: On foot, speed"
    assert [settings[f"chase.{name}"].accepts for name in ("escape_on", "ties", "edge")] == [
        "2 to 12",
        '"quarry", "hunter"',
        "-1, 0, 1",
    ]


def test_house_rules_change_it_and_are_written_without_the_declarations():
    house = parse_rules(
        "[chase]\nEscape-On = 9+\nedge = 1\nhazards.12 = 3\nmounts.on-foot.speed = 1\n"
        '[chase.mounts.camel]\nname = "Camel"\nspeed = 1\nswims = no',
        BOOK,
    )
    assert [(each.key, each.after) for each in differences(BOOK, house)] == [
        ("chase.escape_on", 9),
        ("chase.edge", 1),
        ("chase.mounts.on_foot.speed", 1),
        ("chase.mounts.camel", {"name": "Camel", "speed": 1, "swims": False}),
        ("chase.hazards.12", 3),
    ]
    assert "reason" not in rules_toml(house, BOOK)
    assert parse_rules(rules_toml(house, BOOK), BOOK) == house
    assert parse_rules(rules_toml(house)) == house == rules_from_data(house.to_data())


@pytest.mark.parametrize("words", ["12", "no", "On", "1.5"])
def test_a_text_that_looks_like_a_number_or_a_switch_is_saved_as_text(words):
    book = parse_rules(
        f'[chase.cry]\nvalue = "Go"\n{NOTE}[chase.pace]\nvalue = 1.5\nlow = 0\nhigh = 3\n{NOTE}', BOOK
    )
    names = {f"chase.mounts.{row}.name": words for row in book.chase.mounts}
    house = book.changed({"chase.cry": words, "chase.pace": 2, **names})
    for reopened in parse_rules(rules_toml(house)), rules_from_data(house.to_data()):
        assert reopened == house
        assert (reopened.chase.cry, reopened.chase.mounts["horse"].name) == (words, words)


def test_a_rule_can_be_declared_as_text():
    assert parse_rules(f'[lock.code]\nvalue = "007"\ntext = true\n{NOTE}').lock.code == "007"
    (fault,) = faults(f'[lock.code]\nvalue = "007"\ntext = true\nlow = 1\n{NOTE}')
    assert "is text, so it takes no low" in str(fault)


def test_a_house_rule_is_held_to_the_declared_bounds():
    found = faults('[chase]\nescape_on = 13\nties = "quary"\nescap_on = 3\nmounts.horse.speed = 9', BOOK)
    advice = ["from 2 to 12", "'quarry'?", "'escape_on'?", "from 0 to 4"]
    assert all(
        fault.startswith(f"house.toml, line {line}:") and words in fault
        for line, (fault, words) in enumerate(zip(found, advice, strict=True), 2)
    )


def test_a_readers_copy_of_the_books_file_gives_values_but_not_bounds():
    assert parse_rules(TEXT, BOOK) == BOOK
    older = TEXT.replace("value = 8", "value = 7").replace("high = 12", "high = 20")
    assert parse_rules(older, BOOK) == BOOK.changed({"chase.escape_on": 7})


def test_a_readers_copy_of_the_books_file_does_not_reword_a_prose_rule():
    book, older = parse_rules(f"[chase.calm]\n{NOTE}"), f"[chase.calm]\n{NOTE}".replace("Why not", "Because")
    assert parse_rules(older, book) == book
    assert parse_rules(older, book, redeclare=True).note("chase.calm").reason == "Because."


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("value = 3\n" + NOTE, "needs its bounds"),
        ("value = 3\nlow = 1\n" + NOTE, "both of its bounds"),
        ("value = 3\nlow = 5\nhigh = 9\n" + NOTE, "from 5 to 9, not 3"),
        ("value = 3\nlow = 9\nhigh = 1\n" + NOTE, "at least low"),
        ("value = 3\nlow = 1\nhigh = inf\n" + NOTE, "lead.high: must be a number"),
        ("value = 3\nlow = 1\nhihg = 5\n" + NOTE, "Did you mean 'high'"),
        ("value = true\n", "needs mark, reason"),
        ('value = true\nmark = "ruleing"\nreason = "x"', "Did you mean 'ruling'"),
        ('value = true\nmark = "ruling"\nreason = " "', "is empty"),
        ("low = 1\nhigh = 5\n" + NOTE, "either a value or"),
        ("value = [1, 2]\n" + NOTE, "use rows"),
        ("value = 2024-01-01\n" + NOTE, "must be text"),
        ('value = "c"\nchoices = ["a", "b"]\n' + NOTE, "Choose from a, b"),
        ('value = "a"\nchoices = "a, b"\n' + NOTE, "must list words"),
        ('value = "a"\nchoices = ["a", "a"]\n' + NOTE, "each of them once"),
        ("rows = []\n" + NOTE, "a line for each row"),
        ('rows."1.5" = true\n' + NOTE, "no dot"),
        ("rows.a = { speed = 1 }\n" + NOTE, "columns.speed: is a number"),
        ("rows.a = { speed = 1 }\nlow = 0\nhigh = 2\n" + NOTE, "bounds by column"),
        ("rows.a = { fast = true }\ncolumns.fats = {}\n" + NOTE, "Did you mean 'fast'"),
        ("rows.a = { fast = true }\nrows.b = {}\n" + NOTE, "rows.b: needs fast"),
        ("rows.a = { fast = true }\nrows.b = 3\n" + NOTE, "must be a table"),
    ],
)
def test_a_faulty_declaration_gets_one_message_with_its_line(body, words):
    (fault,) = faults(f"[chase.lead]\n{body}")
    assert fault.startswith("house.toml, line ") and words in fault


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[chase]\nlead = 3", "give it a table, [chase.NAME]"),
        ('[chase]\ntitle = "Chase"\nlead = 3', "give it a table, [chase.lead]"),
        ("[notes.lead]\nvalue = true\n" + NOTE, "Witless uses itself"),
        ("[2d6.lead]\nvalue = true\n" + NOTE, "starts with a letter"),
        (f"[a.b_c]\nvalue = true\n{NOTE}[a.B-C]\nvalue = true\n{NOTE}", "given twice"),
        (f"[a.b]\nvalue = true\n{NOTE}[A.c]\nvalue = true\n{NOTE}", "given twice"),
    ],
)
def test_a_faulty_section_is_told_what_to_write(text, words):
    (fault,) = faults(text)
    assert words in fault


def test_a_rule_may_have_a_name_that_the_package_uses():
    names = "faults", "self", "items", "name"
    rules = parse_rules("".join(f"[tennis.{name}]\nvalue = false\n{NOTE}" for name in names))
    tennis = rules.changed({"tennis.faults": True}).tennis
    assert [getattr(tennis, name) for name in names] == [True, False, False, False]


def test_a_book_without_our_games_lists_only_its_own():
    rules = parse_rules("games = []\n" + TEXT)
    assert rules.sections() == {"chase": "The chase"}
    assert {each.key.partition(".")[0] for each in (*rules.settings(), *rules.notes())} == {"chase"}
    assert parse_rules(rules_toml(rules)) == rules
    with pytest.raises(WitlessError, match="Choose from chase"):
        rules.value("zzz.yyy")


def test_a_variant_lies_on_top_of_the_books_rules(tmp_path):
    (tmp_path / "house-rules.toml").write_text(f"minion.wounds = 3\n{TEXT}", "utf-8")
    (variant := tmp_path / "variant.toml").write_text("chase.escape_on = 9")
    assert rules_of_book(tmp_path, variant) == BOOK.changed({"chase.escape_on": 9, "minion.wounds": 3})
    variant.write_text(TEXT.replace("high = 12", "high = 20").replace("value = 8", "value = 15"), "utf-8")
    assert rules_of_book(tmp_path, variant).chase.escape_on == 15
    assert rules_of_book(tmp_path, tmp_path / "house-rules.toml").minion.wounds == 3


def test_merging_conflicts_only_where_both_change_the_same_thing():
    book = load_rules()
    net = {"name": "Net", "dice": 2}
    mine = book.changed({"minion.success_on": 7, "minion.wounds": 12, "minion.weapons.net": net})
    assert merge(book, mine, book, book).rules == mine
    new = parse_rules("[minion]\nsuccess_on = 7\nwounds = 8\ndrama_dice = 3\nweapons.net.dice = 4", mine)
    both = merge(book, mine, new, mine)
    assert [each.key for each in both.conflicts] == ["minion.wounds", "minion.weapons.net"]
    assert both.keeping_mine == mine.changed({"minion.drama_dice": 3})
    assert (both.rules.minion.wounds, both.rules.minion.weapons["net"].dice) == (8, 4)
