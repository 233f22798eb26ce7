"""Nothing in the house-rules panel or the comparison loses a reader's rules or saved fighters."""

import pytest

from tests.widgets.tabs import Browser
from witless import load_rules
from witless.rules import parse_rules, rules_toml
from witless_widgets.workshop import HouseRules, RulesComparison

BOOK = load_rules()
ZED = BOOK.to_data()["arena"]["fighters"]["knight"] | {"name": "Zed"}
MINE = BOOK.changed({"minion.success_on": 8, "minion.wounds": 12, "arena.fighters.zed": ZED})


@pytest.fixture
def browser():
    return Browser({"rules": rules_toml(MINE)})


def stored(browser):
    return parse_rules(browser.storage.get("rules", ""))


def friends_link(changes, make=HouseRules):
    return Browser({"rules": rules_toml(BOOK.changed(changes))}).open(make).link()


@pytest.mark.parametrize(
    ("press", "said"),
    [
        (lambda tab: tab.press("Reset all"), "Removed your 3 house rules."),
        (lambda tab: tab.press("Back to 6"), "Removed your house rule for"),
        (lambda tab: tab.press("Remove arena.fighters.zed"), "Removed your house rule for “Zed”."),
        (lambda tab: tab.do("edit", {"toml": ""}), "Replaced your house rules with the text."),
    ],
)
def test_whatever_removes_a_rule_says_so_and_is_undone_after_a_reload(browser, press, said):
    tab = press(browser.open(HouseRules))
    assert said in tab.text and stored(browser) != MINE
    tab.reload().undo()
    assert stored(browser) == tab.panel.rules == MINE


def test_removing_one_rule_leaves_the_rest_and_names_what_leans_on_it(browser):
    tab = browser.open(HouseRules).press("Remove arena.fighters.zed")
    assert stored(browser) == BOOK.changed({"minion.success_on": 8, "minion.wounds": 12})
    gear = '[arena.weapons.net]\nname = "Net"\nkind = "melee"\n[arena.fighters.knight]\nweapons = ["net"]'
    tab.upload("Import", "net.toml", gear).press("Remove arena.weapons.net")
    assert "Another house rule needs “Net”" in tab.error
    assert "net" in stored(browser).arena.weapons


@pytest.mark.parametrize(
    ("press", "shown"),
    [
        (lambda tab: tab.press("Reset all"), {}),
        (lambda tab: tab.press("Back to 6"), {"minion.drama_dice": 3}),
        (lambda tab: tab.enter("minion.success_on", 9), {"minion.success_on": 9, "minion.drama_dice": 3}),
        (lambda tab: tab.do("edit", {"toml": "minion.wounds = 5"}), {"minion.wounds": 5}),
    ],
)
def test_on_a_friends_link_a_change_is_to_the_link_alone(browser, press, shown):
    tab = press(browser.open(HouseRules, link=friends_link({"minion.success_on": 7, "minion.drama_dice": 3})))
    assert tab.panel.rules == tab.reload().panel.rules == BOOK.changed(shown)
    assert stored(browser) == tab.press("Use mine").panel.rules == MINE


def test_making_a_links_rules_mine_adds_them_and_a_reload_no_longer_shows_the_link(browser):
    tab = browser.open(HouseRules, link=friends_link({"minion.drama_dice": 3})).press("Make them mine")
    assert stored(browser) == MINE.changed({"minion.drama_dice": 3})
    assert tab.address is None
    tab.enter("minion.drama_dice", 4).reload()
    assert "You have 4 house rules" in tab.text and tab.panel.rules.minion.drama_dice == 4


def test_a_link_that_matches_my_rules_can_still_be_changed_as_mine(browser):
    tab = browser.open(HouseRules, link=browser.open(HouseRules).link()).enter("minion.wounds", 13)
    assert stored(browser) == tab.reload().panel.rules == MINE.changed({"minion.wounds": 13})


def test_importing_one_fighter_adds_it(browser):
    file = rules_toml(BOOK.changed({"arena.fighters.amy": ZED | {"name": "Amy"}}))
    tab = browser.open(HouseRules).upload("Import", "amy.toml", file)
    assert stored(browser) == parse_rules(file, MINE)
    assert "Added 1 house rule from amy.toml." in tab.text


@pytest.mark.parametrize("text", ["", "format = 1\n", "minion.wounds = 12", "games = []"])
def test_a_file_with_nothing_new_changes_nothing_and_says_so(browser, text):
    tab = browser.open(HouseRules).upload("Import", "empty.toml", text)
    assert "empty.toml holds no house rule" in tab.error and stored(browser) == MINE


@pytest.mark.parametrize(
    ("answer", "changes"),
    [
        ("Cancel", {}),
        ("Keep mine", {"minion.drama_dice": 3}),
        ("Replace mine", {"minion.drama_dice": 3, "minion.success_on": 6, "arena.fighters.zed.move": 1}),
    ],
)
def test_an_import_asks_about_a_conflict(browser, answer, changes):
    file = "minion.success_on = 6\nminion.drama_dice = 3\narena.fighters.zed.move = 1"
    tab = browser.open(HouseRules).upload("Import", "theirs.toml", file)
    assert stored(browser) == MINE
    assert tab.press(answer).panel.rules == stored(browser) == MINE.changed(changes)


def trial(rule, value):
    def make():
        return RulesComparison(rule=rule, value=value)

    friend = Browser({"rules": "minion.easy_healing = 1"})
    return make, friend.open(make, work=False).enter("source", "rule").link()


def test_keeping_a_rule_from_a_compare_link_adds_that_rule_alone(browser):
    make, link = trial("minion.drama_dice", 3)
    tab = browser.open(make, link=link, work=False).do("keep")
    assert stored(browser) == MINE.changed({"minion.drama_dice": 3})
    assert tab.reload().panel.values["source"] == "house"
    tab.undo()
    assert stored(browser) == MINE


def test_keeping_a_rule_from_a_compare_link_asks_about_a_conflict(browser):
    make, link = trial("minion.success_on", 7)
    tab = browser.open(make, link=link, work=False).do("keep")
    assert stored(browser) == MINE
    tab.press("Replace mine")
    assert stored(browser) == MINE.changed({"minion.success_on": 7})


def test_a_comparison_keeps_its_place_over_a_reload(browser):
    tab = browser.open(RulesComparison, work=False).enter("source", "files")
    tab.upload("Open a file for after", "b.toml", "minion.success_on = 7").reload()
    assert "b.toml" in tab.text and "minion.success_on 6 7" in tab.text


@pytest.mark.parametrize(
    ("typed", "face", "said"),
    [(8, 9, "kept what you changed"), (5, 5, "in place of your later change to “Face that succeeds”")],
)
def test_apply_keeps_a_switch_that_was_changed_while_the_text_was_being_written(browser, typed, face, said):
    tab, before = browser.open(HouseRules), rules_toml(MINE)
    text = before.replace("wounds = 12\n", "").replace("success_on = 8", f"success_on = {typed}")
    tab.enter("minion.success_on", 9).enter("minion.drama_dice", 3)
    tab.do("edit", {"toml": text, "toml:before": before})
    changes = {"minion.success_on": face, "minion.drama_dice": 3, "arena.fighters.zed": ZED}
    assert said in tab.text and stored(browser) == BOOK.changed(changes)


def test_running_a_comparison_again_can_be_undone(browser):
    tab = browser.open(RulesComparison, work=False)
    seed = tab.panel.seed
    assert tab.do("again").panel.seed != seed
    assert tab.undo().panel.seed == seed


def test_an_authors_note_is_refused_and_not_dropped_in_silence(browser):
    text = 'minion.wounds = 9\n[[note]]\nkey = "minion.wounds"\nmark = "written"'
    tab = browser.open(HouseRules).upload("Import", "noted.toml", text)
    assert "belong in a book's own rules file" in tab.error
    assert stored(browser) == MINE
