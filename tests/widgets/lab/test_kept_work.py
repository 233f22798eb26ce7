"""What the balance lab and the point-buy builder keep through reloads, links and slips."""

from functools import partial

import pytest

from tests.widgets.tabs import Browser
from witless import load_rules
from witless.rules import parse_rules
from witless.rules.in_force import RULES_VARIABLE
from witless_widgets.lab import BalanceLab, FighterBuilder

SKILL, WILL = "arena.fighters.knight.skill", "arena.fighters.knight.will"
FLAIL = '[arena.weapons.flail]\nname = "Flail"\nkind = "melee"\n'


def opened(make, browser=None, **options):
    return (browser or Browser()).open(make, work=False, **options)


def zoe(browser=None):
    return opened(FighterBuilder, browser).enter("name", "Zoë").enter("will", 3).enter("abilities", "cleric")


def test_the_labs_edits_last_between_visits_and_each_example_keeps_its_own():
    browser = Browser()
    opened(BalanceLab, browser).enter(SKILL, 0).close()
    assert opened(BalanceLab, browser).panel.edits == {SKILL: 0}
    assert opened(partial(BalanceLab, edits={WILL: 5}), browser).panel.edits == {WILL: 5}


def test_taking_all_edits_back_can_be_undone():
    tab = opened(BalanceLab).enter(SKILL, 0).enter(WILL, 5).press("Take all back").reload()
    assert tab.panel.edits == {}
    assert tab.undo().panel.edits == {SKILL: 0, WILL: 5}


def test_keeping_edits_adds_to_the_house_rules_and_can_be_undone():
    browser = Browser({"rules": "minion.wounds = 12"})
    tab = opened(BalanceLab, browser).enter(SKILL, 0).press("Keep as my house rules")
    assert parse_rules(browser.storage["rules"]) == load_rules().changed({"minion.wounds": 12, SKILL: 0})
    assert (tab.undo().panel.edits, browser.storage["rules"]) == ({SKILL: 0}, "minion.wounds = 12")


def test_an_edit_to_house_gear_returns_when_a_reset_is_undone():
    tab = opened(BalanceLab, Browser({"rules": FLAIL})).do("edit", "arena.weapons.flail.damage", "7")
    assert tab.press("Reset").press("Delete all").panel.edits == {}
    assert tab.undo().panel.edits == {"arena.weapons.flail.damage": 7}


def test_a_friends_link_leaves_the_labs_own_edits_to_go_back_to():
    link = opened(BalanceLab).enter(WILL, 5).link()
    tab = opened(BalanceLab).enter(SKILL, 0).follow(link)
    assert tab.panel.edits == {WILL: 5}
    assert tab.press("Back to mine").reload().panel.edits == {SKILL: 0}


def test_a_build_lasts_and_a_surprise_can_be_undone():
    tab = zoe()
    build = tab.panel.build
    assert tab.reload().panel.build == build
    assert tab.press("Surprise me").reload().undo().panel.build == build


def test_a_saved_fighter_opens_again_with_the_gear_that_it_carries():
    tab = zoe(Browser({"rules": FLAIL})).enter("weapon", "flail")
    file, browser = tab.press("Save as TOML").downloaded, Browser({"rules": "minion.wounds = 12"})
    other = opened(FighterBuilder, browser).upload("Open a saved fighter", "zoë (1).toml", file)
    assert (other.panel.name, other.panel.build) == ("Zoë", tab.panel.build)
    assert parse_rules(browser.storage["rules"]) == parse_rules("minion.wounds = 12\n" + FLAIL)
    assert (other.undo().panel.name, browser.storage["rules"]) == ("Duellist", "minion.wounds = 12")


def test_a_saved_file_opens_its_own_fighter_under_any_name():
    tab = zoe().press("Add to my house rules").enter("name", "Max").press("Add to my house rules")
    file = tab.enter("kept", "zoë").press("Save as TOML").downloaded
    for name in "zoë.toml", "max.toml", "renamed.toml":
        assert opened(FighterBuilder).upload("Open a saved fighter", name, file).panel.name == "Zoë"


def test_a_file_with_several_fighters_opens_the_one_that_it_is_named_for_or_else_asks():
    tab = zoe().press("Add to my house rules").enter("name", "Max").press("Add to my house rules")
    file = tab.browser.storage["rules"]
    assert opened(FighterBuilder).upload("Open a saved fighter", "Zoë (2).toml", file).panel.name == "Zoë"
    asked = opened(FighterBuilder).upload("Open a saved fighter", "renamed.toml", file)
    assert (asked.panel.name, "Which one?" in asked.text) == ("Duellist", True)
    assert asked.press("Zoë").panel.build == tab.panel.build


@pytest.mark.parametrize("change", ["cleric.move = 9", "cleric.pair = 'feint'"])
def test_a_bought_fighter_stays_in_the_menu_when_its_lender_changes(change):
    tab = zoe().press("Add to my house rules")
    rules = f"{tab.browser.storage['rules']}\n[arena.fighters]\n{change}"
    later = opened(FighterBuilder, Browser({"rules": rules})).enter("kept", "zoë")
    assert later.panel.build == tab.panel.build
    assert f"differs in {change[7:11]}" in later.text


@pytest.mark.parametrize("text", ["", FLAIL])
def test_a_file_without_a_built_fighter_changes_nothing(text):
    tab = zoe().upload("Open a saved fighter", "a.toml", text)
    assert ("no fighter that was built from points" in tab.error, tab.panel.name) == (True, "Zoë")


def test_a_fighter_in_the_house_rules_opens_again_and_replacing_it_can_be_undone():
    tab = zoe().press("Add to my house rules")
    build, rules = tab.panel.build, tab.browser.storage["rules"]
    tab.enter("will", 1).press("Replace in my house rules").undo()
    assert tab.browser.storage["rules"] == rules
    assert tab.enter("kept", "zoë").panel.build == build


def test_a_fighters_file_works_outside_the_book_whose_gear_it_uses(tmp_path, monkeypatch):
    (tmp_path / "house-rules.toml").write_text(FLAIL)
    monkeypatch.setenv(RULES_VARIABLE, str(tmp_path / "house-rules.toml"))
    file = zoe().enter("weapon", "flail").press("Save as TOML").downloaded
    assert parse_rules(file).arena.fighters["zoë"].weapons[0] == "flail"
    assert (
        opened(FighterBuilder).upload("Open a saved fighter", "zoë.toml", file).panel.build.weapon == "flail"
    )


def test_a_friends_fighter_is_added_with_its_gear_and_leaves_the_other_house_rules():
    link = zoe(Browser({"rules": "minion.wounds = 5\n" + FLAIL})).enter("weapon", "flail").link()
    browser = Browser({"rules": "minion.wounds = 12"})
    opened(FighterBuilder, browser, link=link).press("Add to my house rules")
    rules = parse_rules(browser.storage["rules"])
    assert (rules.minion.wounds, rules.arena.fighters["zoë"].weapons[0]) == (12, "flail")


def test_a_builds_duel_outlasts_a_reload_and_going_back_and_stays_out_of_its_link():
    tab = zoe().press("Play a duel").press("Deal the cards")
    seed = tab.panel.guest.game.duel.seed
    assert tab.reload().panel.guest.game.duel.seed == seed
    assert opened(FighterBuilder, link=tab.link()).panel.guest is None
    assert tab.press("Back to the builder").undo().panel.guest.game.duel.seed == seed
