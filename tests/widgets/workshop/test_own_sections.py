"""A book's own section in the panels and the table of rulings."""

import pytest

from tests.books import ROOT
from tests.widgets.helpers import text_of
from tests.widgets.tabs import Browser
from witless.rules import differences, parse_rules
from witless.rules.in_force import RULES_VARIABLE
from witless_widgets import book_rules, explore, mark, rule
from witless_widgets.reference import own_rulings, rule_table
from witless_widgets.workshop import HouseRules, RulesComparison

CHASE = (ROOT / "tests" / "rules" / "chase.toml").read_text("utf-8")


@pytest.fixture(autouse=True)
def rules_file(tmp_path, monkeypatch):
    (path := tmp_path / "house-rules.toml").write_text(f"games = []\n{CHASE}", "utf-8")
    monkeypatch.setenv(RULES_VARIABLE, str(path))
    return path


def test_prose_quotes_a_rule_and_its_mark_leads_to_its_row():
    assert [rule(f"chase.{key}") for key in ("escape_on", "doubles_stumble", "mounts.horse")] == [
        "8",
        "on",
        "Señor’s horse",
    ]
    rulings = own_rulings(book_rules())
    assert (
        'data-rule="rule-chase-mounts"' in mark("chase.mounts.horse") and 'id="rule-chase-mounts"' in rulings
    )
    reason = "Two dice reach 8 a little under half the time. escape_on = 8 (2 to 12)"
    assert f"Roll to gain ground written C-PC3HC {reason}" in text_of(rulings)
    assert "Name Speed Swims On foot 0 yes" in text_of(rule_table(book_rules(), "chase.mounts"))


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("chase.escape_on", "9", 9),
        ("chase.doubles_stumble", "False", False),
        ("chase.ties", "hunter", "hunter"),
        ("chase.edge", "1", 1),
        ("chase.pace", "1.6", 1.6),
        ("chase.mounts.on_foot.speed", "1", 1),
        ("chase.hazards.12", "3", 3),
    ],
)
def test_the_panel_changes_it_for_every_widget_and_a_link_carries_it(key, typed, value):
    def echo():
        return explore(lambda rules: rules.value(key))

    browser = Browser()
    other, panel = browser.open(echo), browser.open(HouseRules).enter(key, typed)
    assert other.panel.rules == book_rules().changed({key: value})
    assert Browser().open(echo, link=other.link()).panel.rules == other.panel.rules
    panel.press(f"Remove {key}")
    assert "rules" not in browser.storage


def test_nothing_of_our_games_is_in_sight(rules_file):
    shown = Browser().open(HouseRules).text + Browser().open(RulesComparison).text
    assert not any(word in shown.lower() for word in ("minion", "arena", "weapon", "duel"))
    rules_file.write_text("games = []")
    assert "no rules to change here yet" in Browser().open(HouseRules).text


def test_beside_our_games_it_is_one_more_section(rules_file):
    rules_file.write_text(CHASE, "utf-8")
    tab = Browser().open(HouseRules)
    assert "Witless Minion Arena duel Dungeon The chase" in tab.text
    assert "Roll to gain ground" in tab.enter("game", "chase").text


def test_a_stored_rule_that_the_book_has_since_dropped_is_named_and_the_rest_stay_in_force():
    tab = Browser({"rules": "chase.gone = 3\nchase.escape_on = 9"}).open(HouseRules)
    assert "chase.gone" in tab.text and tab.panel.rules.chase.escape_on == 9


def test_the_comparison_offers_every_rule_and_shows_the_designers_figures():
    panel = RulesComparison(measure=lambda rules: {"Needs": rules.chase.escape_on, "Pace": rules.chase.pace})
    tab = Browser().open(lambda: panel)
    assert "1 rule differs." in tab.text and "Needs 8 9 Pace 1.5 same" in tab.text
    for setting in book_rules().settings():
        tab.enter("rule", setting.key)
        assert [each.key for each in panel.report.differences] == [setting.key]
    tab.press("Keep as a house rule")
    kept = parse_rules(tab.browser.storage["rules"], book_rules())
    assert [each.key for each in differences(book_rules(), kept)] == [setting.key]
