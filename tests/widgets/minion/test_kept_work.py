"""The roller and the wound track hold what they show, through a reload and a link."""

import pytest

from tests.widgets.tabs import Browser
from witless import WitlessError
from witless_widgets.minion import AttackRoller, InitiativeRoller, WoundTrack


def shown(tab):
    return str(tab.panel.summary()), tab.html.partition('class="w-body"')[2].count("w-die ")


@pytest.mark.parametrize("press", ["Stay awake", "Time and care"])
def test_the_wound_track_keeps_its_roll(press):
    tab = Browser().open(lambda: WoundTrack(damage=11)).press(press)
    rolled = shown(tab)
    assert rolled[1] == 4
    assert shown(Browser().open(WoundTrack, link=tab.link())) == rolled
    assert shown(tab.reload()) == rolled


def test_negative_wounds_are_refused_and_change_nothing():
    tab = Browser().open(lambda: WoundTrack(damage=4)).enter("damage", -3)
    assert ("from 0 to 200" in tab.error, tab.panel.values["damage"]) == (True, 4)


def test_the_roller_keeps_its_attack_its_dice_and_its_drama_points():
    tab = Browser().open(AttackRoller).enter("abilities", "marksman;dazzle").press("Roll")
    result = tab.press("Add 2 dice: attack").panel.result()
    assert len(result.attack_roll.faces) == 6 + 1 + 2
    assert Browser().open(AttackRoller, link=tab.link()).panel.result() == result
    assert tab.reload().panel.result() == result


def test_someone_removed_from_the_initiative_can_be_brought_back():
    tab = Browser().open(InitiativeRoller)
    everyone = tab.panel.entrants
    assert "The driver" not in tab.press("Remove The driver").reload().panel.entrants
    assert tab.undo().panel.entrants == everyone


def test_the_chapters_track_is_two_past_zero_under_any_rules_until_the_reader_moves_it():
    browser = Browser({"rules": "minion.wounds = 6"})
    tab = browser.open(lambda: WoundTrack(past_zero=2))
    assert tab.panel.values["damage"] == 8
    assert tab.enter("damage", 3).reload().panel.values["damage"] == 3
    tab = tab.reload().press("Start over")
    assert tab.panel.values["damage"] == 8
    assert tab.press("Reset").panel.values["damage"] == 12


def test_an_ability_that_the_rules_have_lost_is_named_and_leaves_the_others_in_play():
    browser = Browser({"rules": '[minion.abilities.zap]\nname = "Zap"\ndamage_dice = 3'})
    tab = browser.open(AttackRoller).enter("abilities", "marksman;zap")
    with_both, rules = tab.panel.attack(), browser.storage.pop("rules")
    assert "zap (not in these rules)" in tab.reload().text
    assert tab.panel.attack() == AttackRoller(abilities=["marksman"]).attack() != with_both
    browser.storage["rules"] = rules
    assert tab.reload().panel.attack() == with_both


@pytest.mark.parametrize("damaged", ["", [], -1])
def test_a_link_whose_wounds_past_zero_are_no_count_is_refused(damaged):
    with pytest.raises(WitlessError, match="past zero"):
        WoundTrack().restore_link({"rested": 0, "past_zero": damaged})
