"""The page's storage scripts: the journal, a full storage, and whose keys are whose."""

import json

import pytest

from tests.widgets.kit.test_keeping import HARDER, Example, Notes, link_to
from tests.widgets.tabs import Browser
from witless.rules.books import CONFIG_FILE
from witless_widgets.kit import Backup
from witless_widgets.kit.book import book_id


def slowly(tab):
    tab.slow = True
    return tab


def test_unanswered_edits_are_replayed_in_order_and_only_once():
    tab = slowly(Browser().open(Notes).do("write", "old")).press("Clear").do("write", "new").enter("dice", 7)
    assert tab.panel.notes == ("old",)
    assert (tab.reload().reload().panel.notes, tab.panel.values["dice"]) == (("new",), 7)
    assert tab.browser.others.keys() <= {"witless-book-at:/book/"}


def test_an_unanswered_edit_outlives_its_tab_where_any_page_finds_it():
    browser = Browser()
    other = browser.open(Example)
    typing = slowly(browser.open(Notes)).do("write", "plans")
    assert (other.run("pagesLeft"), browser.open(Notes).panel.notes) == ([], ())
    typing.close()
    assert other.run("pagesLeft") == ["/book/page.html"]
    assert (browser.open(Notes).panel.notes, other.run("pagesLeft")) == (("plans",), [])


def test_an_unanswered_press_is_not_replayed_on_work_that_has_changed_since():
    browser = Browser()
    other = browser.open(Notes).do("write", "old")
    tab = slowly(browser.open(Notes)).press("Clear")
    other.do("write", "newer")
    assert (tab.reload().panel.notes, tab.lost_a_step) == (("old", "newer"), True)


def test_an_edit_made_under_a_link_is_replayed_only_under_that_link():
    browser = Browser()
    tab = browser.open(Notes).do("write", "mine").follow(link := link_to("theirs"))
    slowly(tab).do("write", "edited").close()
    assert browser.open(Notes).panel.notes == ("mine",)
    assert browser.open(Notes, link=link).panel.notes == ("theirs", "edited")


def with_history(room):
    """A tab whose last three notes, of 1,000 letters each, can be brought back."""
    tab = Browser(room=room).open(Notes)
    for letter in "abc":
        tab.do("write", letter * 1000).do("clear")
    return tab


def test_old_history_gives_way_to_new_work_oldest_first():
    tab = with_history(8_000).do("write", "x" * 3000)
    assert "x" * 3000 in tab.browser.storage["notes"] and not tab.warns_of_unsaved_work
    assert [each["said"][8] for each in json.loads(tab.browser.storage["notes.earlier"])] == ["c", "b"]


def test_work_that_cannot_fit_costs_no_history_outlasts_a_reload_and_warns_until_it_is_stored():
    tab = with_history(8_000)
    stored = dict(tab.browser.storage)
    tab.do("write", "x" * 9000).reload()
    assert (tab.browser.storage, tab.warns_of_unsaved_work, tab.panel.notes) == (stored, True, ("x" * 9000,))
    assert "x" * 9000 in tab.run("backupFile")["text"]
    tab.browser.room = None
    assert not tab.reload().warns_of_unsaved_work
    assert tab.browser.open(Notes).panel.notes == ("x" * 9000,)


def test_deleting_frees_room_even_when_the_undo_step_does_not_fit():
    tab = Browser(room=3_000).open(Notes).do("write", "x" * 2000).do("clear")
    assert "xxx" not in str(tab.browser.storage) and not tab.warns_of_unsaved_work
    assert tab.reload().undo().panel.notes == ("x" * 2000,)


def test_unsaved_work_that_is_stored_at_last_keeps_another_tabs_for_undo():
    browser = Browser(room=2_000)
    tab = browser.open(Notes).do("write", "x" * 3000)
    browser.open(Notes).do("write", "other").close()
    browser.room = None
    assert tab.reload().panel.notes == ("x" * 3000,)
    assert tab.press("Bring back").panel.notes == ("other",)


def test_earlier_versions_that_the_release_stored_come_back():
    version = {
        "number": 5,
        "said": "Removed your house rules.",
        "by": "banner",
        "text": HARDER,
        "offered": True,
    }
    browser = Browser({"rules.earlier": json.dumps([version])})
    assert browser.open(Backup).press("Bring back").browser.storage["rules"] == HARDER


READ, VOILA = {"root": "/", "port": "8000"}, {"root": "", "port": "8866"}


@pytest.mark.parametrize("where", [READ, VOILA, {"root": "/book/"}])
def test_two_books_at_one_address_share_nothing(where):
    browser = Browser()
    browser.open(Notes, book="first", **where).do("write", "plans").do("edit", 8)
    second = browser.open(Notes, book="second", **where).panel
    assert (second.notes, second.rules.minion.success_on) == ((), 6)


def test_work_follows_its_book_to_a_new_path():
    browser = Browser()
    browser.open(Notes, root="/old/").do("write", "plans")
    assert browser.open(Notes, root="/new/").panel.notes == ("plans",)


def test_work_stored_by_path_is_moved_to_the_book_and_replaces_nothing_for_good():
    browser = Browser({"rules": "minion.wounds = 12"})
    browser.others = {"witless:/book/:rules": HARDER, "witless:/other/:rules": "theirs"}
    assert "dice on 8" in browser.open(Example).text
    assert (
        "witless:/book/:rules" not in browser.others and browser.others["witless:/other/:rules"] == "theirs"
    )
    assert browser.open(Backup).press("Bring back").browser.storage["rules"] == "minion.wounds = 12"


@pytest.mark.parametrize("where", [READ, VOILA])
def test_work_that_books_used_to_share_is_copied_to_each_of_them_once(where):
    browser = Browser()
    browser.others = {f"witless:{where['root']}:rules": HARDER}
    first = browser.open(Example, book="first", **where)
    assert "dice on 8" in first.text
    assert "dice on 6" in first.press("Reset").reload().text
    assert "dice on 8" in browser.open(Example, book="second", **where).text


@pytest.mark.parametrize(("port", "notes"), [("", ("plans",)), ("8000", ())])
def test_a_published_book_without_an_id_keeps_its_work_when_built_in_another_folder(port, notes):
    browser = Browser()
    browser.open(Notes, book="folder-1", port=port).do("write", "plans")
    assert browser.open(Notes, book="folder-2", port=port).panel.notes == notes


def test_books_that_declare_no_id_differ_by_their_folders(tmp_path):
    for name, more in ("a", ""), ("b", ""), ("c", "book_id: My Game"):
        (tmp_path / name).mkdir()
        (tmp_path / name / CONFIG_FILE).write_text(f"title: Witless\n{more}", "utf-8")
    assert book_id(tmp_path / "a") != book_id(tmp_path / "b")
    assert book_id(tmp_path / "c") == "my-game"
