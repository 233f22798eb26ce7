import json
from pathlib import Path

import pytest

from tests.books import small_book
from tests.commands import refusal, witless


@pytest.fixture
def book(tmp_path):
    small_book(tmp_path, {"index": "# Home\n"})
    chase = (Path(__file__).parent / "chase.toml").read_text("utf-8")
    (tmp_path / "house-rules.toml").write_text(f"games = []\n{chase}", "utf-8")
    (tmp_path / "harder.toml").write_text("chase.escape_on = 9\n")
    return tmp_path


def verdict(*arguments, cwd=None):
    return witless("check", *arguments, cwd=cwd).stdout.strip().partition(" is sound: ")[2]


def test_check_reads_a_file_against_the_book_that_it_lies_in(book):
    assert verdict("house-rules.toml", cwd=book) == "7 rules declared in [chase]."
    assert verdict(book / "harder.toml") == "house rules with 1 change."
    (book / "harder.toml").write_text("\nchase.escape_on = 13\n")
    assert "line 2: chase.escape_on: must be a whole number from 2 to 12" in refusal(
        "check", "harder.toml", cwd=book
    )


def test_compare_lists_the_differences_in_a_books_own_section(book):
    report = json.loads(witless("compare", "book", "harder.toml", "--json", cwd=book).stdout)
    assert report["differences"] == [{"key": "chase.escape_on", "before": 8, "after": 9}]
    assert report["attacks"] == report["matchups"] == []


def test_check_knows_rules_that_have_no_heading_and_no_toml_extension(tmp_path):
    (tmp_path / "dotted-rules.txt").write_text("minion.success_on = 7\n")
    assert verdict(tmp_path / "dotted-rules.txt") == "house rules with 1 change."
