"""Inside a book, the commands use its rules."""

import json
import shutil
from pathlib import Path

import pytest

from tests.books import small_book
from tests.commands import witless
from witless.rules import rules_of_book

HERE = Path(__file__).parent
SHOT = "--dice 6 --defense 5 --weapon heavy-ranged --armor half-light"
USING = "Using the book's rules (house-rules.toml)"


@pytest.fixture
def book(tmp_path):
    small_book(tmp_path, {"index": "# Home\n"})
    (tmp_path / "house-rules.toml").write_text("minion.success_on = 7\narena.hand_size = 6\n")
    (tmp_path / "variant.toml").write_text("[minion]\nwounds = 14\n")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        f"odds {SHOT}",
        f"roll {SHOT} --seed 1",
        "duel knight ranger --seed 1 --bot plain",
        "delve knight --seed 1",
        "combos",
        "balance knight ranger --duels 40 --bot plain --workers 1",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_game_command_uses_the_books_rules_and_says_so(command, book, tmp_path_factory):
    outside, words = tmp_path_factory.mktemp("outside"), [*command.split(), "--json"]
    shutil.copy(book / "house-rules.toml", outside / "same.toml")
    inside = witless(*words, cwd=book)
    assert inside.stderr == f"{USING}.\n"
    assert inside.stdout == witless(*words, "--rules", "same.toml", cwd=outside).stdout
    assert inside.stdout != witless(*words, cwd=outside).stdout


def test_rules_lie_on_top_of_the_books(book):
    result = witless("odds", *SHOT.split(), "--rules", "variant.toml", cwd=book)
    assert (result.stdout[:10], result.stderr) == ("Hits 47.5%", f"{USING}, with variant.toml on top.\n")
    rules = rules_of_book(book, book / "variant.toml").minion
    assert (rules.success_on, rules.wounds) == (7, 14)


def test_a_variant_may_add_or_declare_again_one_rule_of_the_books_section(book):
    shutil.copy(HERE / "heist-2.toml", book / "house-rules.toml")
    rule = 'value = 7\nlow = 0\nhigh = 9\nmark = "addition"\nreason = "A trial."\n'
    (book / "variant.toml").write_text(f"[action.push_cost]\n{rule}\n[action.heat]\n{rule}")
    action = rules_of_book(book, book / "variant.toml").action
    assert (action.push_cost, action.heat, action.devils_bargain) == (7, 7, True)


def differences(*names, cwd):
    report = json.loads(witless("compare", *names, "--json", cwd=cwd).stdout)
    return {each["key"]: (each["before"], each["after"]) for each in report["differences"]}


def test_compare_finds_the_rule_that_an_earlier_version_lacks(book):
    shutil.copy(HERE / "heist-2.toml", book / "house-rules.toml")
    for name in "heist-1.toml", "heist-2.toml":
        shutil.copy(HERE / name, book)
    for later in "book", "house-rules.toml", "heist-2.toml":
        assert differences("heist-1.toml", later, cwd=book) == {"action.devils_bargain": (None, True)}
    assert differences("heist-1.toml", cwd=book) == {"action.devils_bargain": (True, None)}


def test_compare_sets_a_variant_against_the_book_and_the_books_file_against_the_defaults(book):
    (book / "house-rules.toml").write_text((HERE / "heist-1.toml").read_text())
    (book / "variant.toml").write_text("action.push_cost = 3\n")
    assert differences("variant.toml", cwd=book) == {"action.push_cost": (2, 3)}
    for names in ["house-rules.toml"], ["book", "house-rules.toml"], ["default", "book"]:
        assert differences(*names, cwd=book).keys() == {"games", "action"}
