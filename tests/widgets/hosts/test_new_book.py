import errno
import re
from pathlib import Path

import pytest

from tests.books import ROOT
from tests.commands import refusal, witless
from witless import WitlessError, load_rules
from witless.rules import parse_rules
from witless_widgets.hosts import new
from witless_widgets.kit.book import book_id
from witless_widgets.site.source.project import Project


def test_a_blank_book_has_nothing_of_our_games_and_its_examples_are_sound(tmp_path):
    new.new_book(book := tmp_path / "star-thieves", blank=True)
    texts = [
        path.read_text("utf-8") for path in book.rglob("*.*") if path.is_file() and path.suffix != ".whl"
    ]
    assert not re.search(r"(?i)minion|arena|Lowell", "".join(texts))
    assert Project.find(start=book).title == "Star thieves"
    assert load_rules(book / "house-rules.toml").settings() == ()
    examples = parse_rules(re.sub(r"(?m)^# ", "", (book / "house-rules.toml").read_text("utf-8")))
    assert {setting.kind for setting in examples.settings()} == {"number", "switch", "choice"}
    assert examples.stealth.light["night"].bonus == 2


@pytest.mark.parametrize("step", ["_write_wheel", "rename"])
@pytest.mark.parametrize(
    ("cause", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), WitlessError)],
)
def test_an_interrupted_run_leaves_nothing(tmp_path, monkeypatch, step, cause, raised):
    rename = Path.rename

    def fail(path, *target):
        if path.match(".witless-new/vendor"):
            raise cause
        return rename(path, *target)

    monkeypatch.setattr(new, "_write_wheel", Path.mkdir)
    monkeypatch.setattr(Path if step == "rename" else new, step, fail)
    (tmp_path / "cloned" / ".git").mkdir(parents=True)
    for folder in "books/mine", "cloned":
        with pytest.raises(raised):
            new.new_book(tmp_path / folder, blank=True)
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == ["cloned", ".git"]


def test_what_a_killed_run_leaves_does_not_block_the_next(tmp_path):
    (tmp_path / ".witless-new" / "book").mkdir(parents=True)
    (tmp_path / ".witless-new" / "book" / "half.md").touch()
    new.new_book(tmp_path, blank=True)
    assert (tmp_path / "book" / "index.md").is_file()
    assert [*tmp_path.rglob("half.md"), *tmp_path.glob(".witless-new")] == []


@pytest.mark.parametrize(("game", "other"), [("minion", "arena"), ("arena", "minion")])
def test_a_book_of_one_game_has_no_chapter_or_code_of_the_other(tmp_path, game, other):
    assert witless("new", "one", "--game", game, cwd=tmp_path).returncode == 0
    project = Project.find(start=tmp_path / "one")
    assert load_rules(project.rules_file).games == (game,)
    assert project.unlisted == []
    # The credits say whose licence the whole text follows.
    chapters = [text for name, text in project.chapters.items() if name != "reference/credits"]
    text = "\n".join([*chapters, project.rules_file.read_text("utf-8")])
    assert re.findall(rf"(?im)^.*(?:\b{other}\b|<!-- (?:only with|end)).*", text) == []


def test_each_new_book_has_an_id_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(new, "_write_wheel", Path.mkdir)
    new.new_book(tmp_path / "copy")
    new.new_book(tmp_path / "blank", blank=True)
    assert len({book_id(tmp_path / "copy"), book_id(tmp_path / "blank"), book_id(ROOT)}) == 3


def test_a_game_that_is_unknown_or_comes_with_blank_is_refused(tmp_path):
    assert refusal("new", tmp_path, "--game", "arina") == "Unknown game 'arina'. Did you mean 'arena'?"
    assert "not both" in refusal("new", tmp_path, "--game", "arena", "--blank")


def test_a_blank_book_has_no_page_for_its_author_to_read_playtests(tmp_path):
    new.new_book(tmp_path / "tide", blank=True)
    project = Project.find(start=tmp_path / "tide")
    assert "workshop/playtests" not in project.chapters and project.left_out == {}
