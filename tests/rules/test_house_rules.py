import dataclasses
import pickle

import pytest

from witless import WitlessError, load_rules
from witless.errors import FileError
from witless.rules import differences, parse_rules, parse_valid_rules, rules_from_data, rules_toml

RULES = load_rules()
PLAIN = """[minion]
success_on = 7
tens_double_on_tests = true
gang_up_from = "same-or-higher"
[arena]
focus_limit = "none"
"""


def faults(text):
    with pytest.raises(FileError) as caught:
        parse_rules(text, name="house.toml")
    return caught.value.faults


def test_a_file_changes_only_what_it_lists():
    rules = parse_rules("[minion.weapons.unarmed]\ndice = 3")
    assert [dataclasses.astuple(each) for each in differences(RULES, rules)] == [
        ("minion.weapons.unarmed.dice", 5, 3)
    ]
    assert RULES.minion.weapons["unarmed"].dice == 5


def test_rules_are_frozen_and_can_cross_to_another_process():
    with pytest.raises(dataclasses.FrozenInstanceError):
        RULES.minion.success_on = 7
    with pytest.raises(TypeError):
        RULES.minion.weapons["unarmed"] = None
    assert {RULES: 1}[pickle.loads(pickle.dumps(RULES))] == 1


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-be"),
        ("# Zoë’s rules\n" + PLAIN).encode("cp1252"),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.upper().encode(),
        PLAIN.replace("_", "-").encode(),
        PLAIN.replace("7", '"7"').encode(),
        PLAIN.replace("7", '"7+"').encode(),
        PLAIN.replace("7", "7+  # harder").encode(),
        PLAIN.replace("7", "7.0").encode(),
        PLAIN.replace("true", "True").replace('"none"', "none").encode(),
        PLAIN.replace('"same-or-higher"', "“Same or higher”").encode(),
        ("format = 1\n" + PLAIN).encode(),
        f"```toml\n{PLAIN}```\n".encode(),
        PLAIN.replace("7", "7+").replace(" ", "\xa0").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed_or_saved(tmp_path, data):
    (tmp_path / "house.toml").write_bytes(data)
    changes = {"success_on": 7, "tens_double_on_tests": True, "gang_up_from": "same-or-higher"}
    assert load_rules(tmp_path / "house.toml") == RULES.changed(
        {"minion": changes, "arena.focus_limit": None}
    )


def test_mending_leaves_text_in_quotes_alone():
    rules = parse_rules('[minion.weapons.unarmed]\nname = "x = 7+, y = True"')
    assert rules.minion.weapons["unarmed"].name == "x = 7+, y = True"


def test_every_fault_is_listed_with_its_line_and_a_suggestion():
    found = faults(
        '[minion]\nsucess_on = 7\nrank_bonuses = "sumed"\nwounds = -1\n\n'
        "[minion.weapons.heavy-rangd]\ndice = 9\n"
        '[arena.fighters.knight]\narmor = "plat"\n'
    )
    assert [fault.split(": ")[:2] for fault in found] == [
        ["house.toml, line 2", "minion.sucess_on"],
        ["house.toml, line 3", "minion.rank_bonuses"],
        ["house.toml, line 4", "minion.wounds"],
        ["house.toml, line 6", "minion.weapons.heavy-rangd"],
        ["house.toml, line 9", "arena.fighters.knight.armor"],
    ]
    advice = ["'success_on'?", "'summed'?", "from 1 to", "'heavy-ranged'?", "'plate'?"]
    assert all(words in fault for words, fault in zip(advice, found, strict=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("success_on = 7", "Put it under [minion]"),
        ("[minon]\nsuccess_on = 7", "Did you mean 'minion'?"),
        ("[minion]\nsuccess_on = 7\nSuccess-On = 8", "given twice"),
        ("[minion]\nsuccess_on = true", "whole number"),
        ("[minion]\nsuccess_on = 6.5", "whole number"),
        ("[minion]\nsuccess_on = nan", "whole number"),
        ("[minion]\nsuccess_on = \"__import__('os').getpid()\"", "whole number"),
        ("minion = 3", "must be a table"),
        ('[minion.weapons.net]\nname = "Net"', "needs dice"),
    ],
)
def test_a_slip_is_never_ignored(text, words):
    (fault,) = faults(text)
    assert words in fault


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"format = 2", "newer Witless"),
        (b"[minion\n", "line 1"),
        (b"#" * 1_000_001, "limit of 1 MB"),
        (b"\x89PNG\x00\x00\x01" * 3 + b"\x81", "not a text file"),
        (b"a = " + b"[" * 9000, "not valid TOML"),
        (b'a = "' + b'\\"' * 200_000, "not valid TOML"),
        ("=“".encode() * 200_000, "not valid TOML"),
    ],
    ids=["newer", "broken", "huge", "binary", "deep", "unclosed", "curly"],
)
def test_an_unusable_file_is_refused_by_name(tmp_path, data, words):
    (tmp_path / "house.toml").write_bytes(data)
    with pytest.raises(WitlessError, match=words) as caught:
        load_rules(tmp_path / "house.toml")
    assert "house.toml" in str(caught.value)


def test_changes_survive_being_written_out():
    fighter = RULES.to_data()["arena"]["fighters"]["knight"] | {"name": 'Zoë "the" \\ <b>\n\x7f🙂'}
    rules = RULES.changed(
        {"arena.fighters.zoë": fighter, "arena.focus_limit": None, "minion.armor.jacket.name": "Coat"}
    )
    assert parse_rules(rules_toml(rules)) == rules == rules_from_data(rules.to_data())
    assert rules_toml(RULES) == "format = 1\n"


def leaves(data, key):
    if isinstance(data, dict):
        return [leaf for name, value in data.items() for leaf in leaves(value, f"{key}.{name}")]
    return [key]


def test_every_value_carries_a_mark_and_a_reason():
    notes = {RULES.note(key) for game, data in RULES.to_data().items() for key in leaves(data, game)}
    assert {note.mark for note in notes} == {"written", "ruling", "addition"}
    assert all(note.title and note.reason for note in notes)
    assert all(setting.note.key == setting.key for setting in RULES.settings())


def test_what_a_house_rule_adds_is_an_addition():
    rules = parse_rules('[minion.weapons.net]\nname = "Net"\ndice = 2')
    assert (rules.note("minion.weapons.net.dice").mark, rules.note("minion.weapons.unarmed").mark) == (
        "addition",
        "written",
    )


@pytest.mark.parametrize(
    ("stale", "named"),
    [
        ("minion.luck = 2", ["minion.luck"]),
        ("minion.success_on = 70", ["minion.success_on"]),
        ("heist.alarm = 3", ["heist"]),
        ('minion.weapons.net = { name = "Net", dice = 1, snares = true }', ["minion.weapons.net.snares"]),
        ("minion.abilities.marksman.rolls = []", ["minion.abilities.marksman.dice"]),
        (
            'arena.weapons.flail = { name = "Flail", kind = "chain" }\n'
            'arena.fighters.knight.weapons = ["flail"]',
            ["arena.weapons.flail.kind", "arena.fighters.knight.weapons.1"],
        ),
    ],
)
def test_a_stale_rule_is_named_and_the_others_still_hold(stale, named):
    rules, problems = parse_valid_rules(f"minion.wounds = 14\n{stale}\narena.hand_size = 6")
    assert rules == RULES.changed({"minion.wounds": 14, "arena.hand_size": 6})
    assert [problem.split(": ")[1] for problem in problems] == named


def test_a_file_can_put_a_books_change_back():
    book = RULES.changed({"minion.wounds": 14})
    tuned = RULES.changed({"arena.hand_size": 6})
    assert (
        parse_rules(rules_toml(tuned, over=book), book) == tuned == parse_rules(rules_toml(tuned, over=book))
    )


def test_a_stale_rule_is_named_without_a_list_of_every_key():
    assert parse_valid_rules("minion.luck = 2", name="Yours")[1] == [
        "Yours, line 1: minion.luck: is not a known key."
    ]
