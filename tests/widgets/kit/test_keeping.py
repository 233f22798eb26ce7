"""Undo, reloads, links and second tabs, as every panel has them from the kit."""

import json
from functools import partial

import pytest

from tests.widgets.tabs import Browser
from witless import load_rules
from witless.files import parse_json
from witless.rules import parse_rules
from witless_widgets.kit import Backup, Panel, Slider, action, button, tag

BOOK = load_rules()
HARDER = "[minion]\nsuccess_on = 8\n"


class Example(Panel):
    """It does nothing to keep its own state."""

    def controls(self):
        return [Slider("dice", "Dice", 3, 0, 9)]

    def view(self):
        return tag("p", f"{self.values['dice']} dice on {self.rules.minion.success_on}, seed {self.seed}")

    @action
    def roll(self):
        self.reseed()

    @action
    def add(self, text):
        self.amend(parse_rules(text, self.reader_rules), over=self.reader_rules)

    @action
    def edit(self, value):
        self.amend(self.rules.changed({"minion.success_on": value}))


class Notes(Example):
    storage_key = "notes"
    notes = ()

    def link_state(self):
        return self.notes

    def restore_link(self, state):
        self.notes = tuple(state)

    @action
    def write(self, note):
        self.notes += (note,)

    @action
    def clear(self):
        self.undoable(f"Removed {' '.join(self.notes)}.")
        self.notes = ()

    def view(self):
        return super().view(), button("Clear", "clear")


def rules_in(browser):
    return parse_rules(browser.storage.get("rules", ""))


def link_to(note, rules=None):
    return Browser({"rules": rules} if rules else {}).open(Notes).do("write", note).link()


def test_an_example_is_as_it_was_left_after_a_reload_but_not_in_a_new_tab():
    browser = Browser()
    tab = browser.open(Example).enter("dice", 7).do("roll")
    seed = tab.panel.seed
    assert f"7 dice on 6, seed {seed}" in tab.reload().text
    assert "3 dice" in browser.open(Example).text
    assert "3 dice on 6, seed 1" in tab.press("Start over").text
    assert "Start over" not in tab.reload().text
    assert "7 dice" in tab.undo().text
    assert browser.storage == {}


def test_what_is_deleted_is_named_and_comes_back_after_a_reload():
    tab = Browser().open(Notes).do("write", "plans").press("Clear")
    assert tab.reply["say"] == "Removed plans."
    assert "Removed plans." in tab.reload().text
    assert tab.undo().reload().panel.notes == ("plans",)
    assert tab.undo().panel.notes == ()


def test_an_earlier_version_outlasts_later_work_and_bringing_it_back_keeps_that_work():
    tab = Browser().open(Notes).do("write", "first").press("Clear").do("write", "second")
    assert "w-undo" not in tab.html
    assert tab.press("Bring back: Before “Removed first”").panel.notes == ("first",)
    assert tab.undo().panel.notes == ("second",)


def test_the_oldest_versions_make_room_but_the_latest_is_kept_whatever_its_size():
    tab = Browser().open(Notes)
    for number in range(22):
        tab.do("write", f"n{number}").press("Clear")
    assert "Earlier versions (20)" in tab.text
    tab.do("write", "x" * 600_001).do("clear")
    assert "Earlier versions (1)" in tab.text
    assert tab.undo().panel.notes[0][0] == "x"


def test_the_reset_chip_can_be_undone_after_a_reload():
    browser = Browser({"rules": HARDER})
    tab = browser.open(Example).press("Reset")
    assert "rules" not in browser.storage
    assert "Removed your 1 house rule." in tab.reload().text
    assert "dice on 8" in tab.undo().text
    assert browser.storage["rules"] == HARDER


def test_adding_rules_merges_without_a_question():
    browser = Browser({"rules": HARDER})
    browser.open(Example).do("add", "minion.wounds = 12").do("add", "")
    assert rules_in(browser) == BOOK.changed({"minion.success_on": 8, "minion.wounds": 12})


@pytest.mark.parametrize(
    ("answer", "face", "wounds"), [("Replace mine", 5, 12), ("Keep mine", 8, 12), ("Cancel", 8, None)]
)
def test_a_conflict_changes_nothing_until_it_is_answered(answer, face, wounds):
    browser = Browser({"rules": HARDER})
    tab = browser.open(Example).do("add", "minion.wounds = 12\nminion.success_on = 5")
    assert f"{load_rules().note('minion.success_on').title} : yours 8, new 5" in tab.text
    assert (browser.storage["rules"], tab.panel.rules) == (HARDER, rules_in(browser))
    tab.press(answer)
    wanted = BOOK.changed({"minion.success_on": face, "minion.wounds": wounds or BOOK.minion.wounds})
    assert tab.panel.rules == rules_in(browser) == wanted
    if face == 5:
        assert tab.undo().browser.storage["rules"] == HARDER


def test_keep_mine_says_what_it_did_and_leaves_the_link_open():
    browser = Browser({"rules": HARDER})
    tab = browser.open(Notes).do("write", "mine").follow(link_to("theirs", "minion.success_on = 4"))
    mine = dict(browser.storage)
    tab.do("edit", 5).press("Keep mine")
    assert "Kept your 1 house rule, and left out the new. Nothing was added." in tab.text
    assert (browser.storage, tab.reload().panel.notes) == (mine, ("theirs",))


def test_what_keep_mine_adds_is_counted_and_can_be_undone():
    browser = Browser({"rules": HARDER})
    tab = browser.open(Example).do("add", "minion.wounds = 12\nminion.success_on = 5").press("Keep mine")
    assert "Added the 1 other." in tab.text
    assert tab.undo().browser.storage["rules"] == HARDER


def test_work_replaced_by_an_action_that_also_asks_a_question_can_be_brought_back():
    class Loading(Notes):
        @action
        def load(self):
            self.clear()
            self.add("minion.success_on = 5")

    tab = Browser({"rules": HARDER}).open(Loading).do("write", "plans").do("load").press("Keep mine")
    assert tab.press("Bring back: Before “Removed plans”").panel.notes == ("plans",)


NET = HARDER + '[minion.weapons.net]\nname = "Net"\ndice = 1'


@pytest.mark.parametrize(
    ("answer", "face", "kept"), [("Keep what I made", 6, True), ("Delete all", 6, False), ("Cancel", 8, True)]
)
def test_reset_names_what_the_reader_has_made_and_asks_first(answer, face, kept):
    tab = Browser({"rules": NET}).open(Example).press("Reset")
    assert "what you made: Net. You can keep what you made, and reset only your 1 other change." in tab.text
    assert "<code" not in tab.html and tab.browser.storage["rules"] == NET
    rules = tab.press(answer).reload().panel.rules.minion
    assert (rules.success_on, "net" in rules.weapons) == (face, kept)


def test_stored_choices_that_the_rules_withdrew_can_be_brought_back_after_the_next_edit():
    class Armoury(Notes):
        def changed(self, name):
            self.notes = tuple(note for note in self.notes if note in self.rules.minion.weapons)

    browser = Browser({"rules": NET})
    tab = browser.open(Armoury).do("write", "net")
    del browser.storage["rules"]
    assert "Left out earlier choices" in tab.reload().do("write", "unarmed").text
    assert '"net"' in tab.undo().browser.storage["notes"]


def test_an_unknown_key_is_named_and_switches_off_no_other_house_rule():
    text = HARDER + "luck = 2\n"
    tab = Browser({"rules": text}).open(Example)
    assert "dice on 8" in tab.text and "line 3: minion.luck" in tab.text
    assert tab.browser.storage == {"rules": text}
    assert "minion.luck" not in tab.press("Remove it").reload().text
    assert rules_in(tab.browser) == parse_rules(HARDER)
    assert tab.undo().browser.storage["rules"] == text


def test_a_change_that_drops_an_unknown_key_says_so():
    tab = Browser({"rules": HARDER + "luck = 2\n"}).open(Example).do("edit", 7)
    assert "Removed 1 house rule not in force." in tab.text


def test_a_link_to_another_panel_lends_its_rules_until_it_is_left():
    tab = Browser().open(Example).send({"type": "lent", "text": HARDER})
    assert "dice on 8" in tab.text and "data-link-rules" not in tab.html
    assert "dice on 6" in tab.send({"type": "lent", "text": None}).text
    assert tab.browser.storage == {}


def test_contents_that_could_not_be_opened_again_are_never_stored():
    class Limited(Notes):
        def restore(self, text):
            parse_json(text, "The notes")
            super().restore(text)

    tab = Browser().open(Limited).do("write", "plans").do("write", "я" * 1_000_001)
    assert "could not be opened again" in tab.error
    assert tab.panel.notes == tab.reload().panel.notes == ("plans",)


def test_house_rules_that_could_not_be_opened_again_are_never_stored():
    class Bloating(Example):
        @action
        def bloat(self):
            weapons = {f"minion.weapons.w{n}-{'x' * 30_000}": {"name": "W", "dice": 1} for n in range(40)}
            self.amend(self.rules.changed(weapons))

    tab = Browser({"rules": HARDER}).open(Bloating).do("bloat")
    assert tab.error and (tab.browser.storage["rules"], tab.panel.rules) == (HARDER, parse_rules(HARDER))


def test_a_change_under_a_link_asks_before_it_alters_a_hidden_house_rule():
    browser = Browser({"rules": HARDER})
    tab = browser.open(Notes, link=link_to("theirs", "minion.success_on = 4")).do("edit", 5)
    assert "Replace mine" in tab.text
    assert browser.storage["rules"] == HARDER


def test_a_panel_given_its_own_rules_adds_to_the_readers():
    browser = Browser({"rules": "minion.wounds = 12"})
    browser.open(partial(Example, rules=BOOK.changed({"minion.drama_dice": 9}))).do("edit", 7)
    assert rules_in(browser) == BOOK.changed({"minion.wounds": 12, "minion.success_on": 7})


def test_a_link_is_only_borrowed_until_it_is_edited():
    browser = Browser()
    tab = browser.open(Notes).do("write", "mine")
    mine = browser.storage["notes"]
    assert tab.follow(link_to("theirs")).reload().panel.notes == ("theirs",)
    assert browser.storage["notes"] == mine
    tab.do("write", "edited")
    assert tab.address is None
    assert tab.reload().panel.notes == ("theirs", "edited")
    assert tab.undo().panel.notes == ("mine",)


@pytest.mark.parametrize(("answer", "note"), [("Keep it", "theirs"), ("Back to mine", "mine")])
def test_a_reload_shows_what_was_chosen_between_a_link_and_the_readers_own(answer, note):
    tab = Browser().open(Notes).do("write", "mine").follow(link_to("theirs")).press(answer)
    assert tab.panel.notes == tab.reload().panel.notes == (note,)
    assert "From a link" not in tab.text


def test_a_link_is_kept_at_once_by_a_reader_who_has_nothing():
    browser = Browser()
    browser.open(Notes, link=link_to("theirs"))
    assert browser.open(Notes).panel.notes == ("theirs",)


def test_an_edit_under_a_links_rules_is_under_them_after_a_reload_until_they_are_left():
    tab = Browser().open(Notes, link=link_to("theirs", HARDER)).do("write", "edited").reload()
    assert ("on 8" in tab.text, tab.panel.notes) == (True, ("theirs", "edited"))
    assert "on 6" in tab.press("Use mine").reload().text


def test_taking_a_links_rules_clears_the_address():
    link = Browser({"rules": HARDER}).open(Example).link()
    assert Browser().open(Example, link=link).do("add", HARDER).address is None


def test_a_second_tab_follows_the_first_and_a_stale_one_writes_nothing():
    browser = Browser()
    first, second = browser.open(Notes), browser.open(Notes)
    first.do("write", "one")
    assert second.panel.notes == ("one",)
    second.asleep = True
    first.do("write", "two")
    second.press("Clear")
    assert first.reload().panel.notes == second.panel.notes == ("one", "two")


def test_a_list_of_earlier_versions_that_cannot_be_read_harms_nothing():
    tab = Browser({"notes.earlier": '[{"number": "x"}]'}).open(Notes)
    assert not tab.do("write", "plans").press("Clear").undo().error
    assert tab.panel.notes == ("plans",)


def test_one_file_takes_everything_to_another_browser_and_restoring_can_be_undone():
    here = Browser({"rules": HARDER, "notes.unreadable": "?"})
    here.open(Notes).do("write", "plans")
    file = here.open(Backup).press("Save a backup").downloaded

    there = Browser({"rules": "minion.wounds = 12", "fight": "kept"})
    before, notes = dict(there.storage), there.open(Notes)
    backup = there.open(Backup).upload("Restore a backup", "b.json", file)
    assert (notes.panel.notes, notes.panel.rules) == (("plans",), parse_rules(HARDER))
    assert there.storage.items() >= (here.storage | {"fight": "kept"}).items()
    backup.reload().undo()
    assert {key: text for key, text in there.storage.items() if ".earlier" not in key} == before
    assert notes.panel.notes == ()


GOOD = {"format": 1, "kind": "witless-backup", "stored": {"rules": HARDER}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_opens_however_an_editor_saved_it(encoding):
    browser = Browser()
    browser.open(Backup).upload("Restore a backup", "b.json", json.dumps(GOOD).encode(encoding))
    assert browser.storage["rules"] == HARDER


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a backup"),
        (json.dumps(GOOD)[:-5], "cut short"),
        (json.dumps(GOOD | {"kind": "witless-replay"}), "not a backup"),
        (json.dumps(GOOD | {"format": 2}), "newer"),
        (json.dumps(GOOD | {"stored": {"rules": 5}}), "damaged"),
    ],
)
def test_a_file_that_is_no_backup_changes_nothing(text, words):
    browser = Browser()
    assert words in browser.open(Backup).upload("Restore a backup", "b.json", text).error
    assert browser.storage == {}
