"""The roller, the tracker, the GM sheet and the cards under invented rules."""

import re

import pytest

from tests.minion.invented.helpers import HERE, RULES, TEN, invented, only
from tests.widgets.fights.test_tracker_panel import press_main, running
from tests.widgets.helpers import markup, text_of
from tests.widgets.tabs import Browser
from witless.minion import attack_odds, roll_pool
from witless.minion.dice import roll_dice
from witless.minion.fights import from_cast
from witless.minion.invented.facts import facts_for
from witless.minion.invented.in_play import fields_read
from witless_widgets.fights import PlayersScreen, cast_cards, character_sheet
from witless_widgets.minion import ArmorComparison, AttackRoller, GMSheet, PoolRoller, WoundTrack
from witless_widgets.minion.dice import drawn_dice

ALL_TEN = invented(**TEN)


def with_ten_rules():
    return Browser({"rules": (HERE / "ten-rules.toml").read_text("utf-8")})


def test_rerolled_added_and_cancelling_dice_are_drawn_as_what_they_are():
    rules = invented(dice={"all": {"reroll": [2], "explode": [10], "cancel": [1]}})
    roll = roll_dice("test", 3, roll_pool(0, rules, faces=[]).die, None, ((1,), (2, 7), (10, 4)))
    assert [(die.face, die.look, die.note) for die in drawn_dice(roll)] == [
        (10, "critical", ""),
        (4, "fail", "added"),
        (2, "dropped", ""),
        (7, "success", "rolled again"),
        (1, "bad", "cancels a success"),
    ]


@pytest.mark.parametrize(
    "panel", [AttackRoller, lambda **given: AttackRoller(show=["dice"], **given), PoolRoller]
)
def test_a_roller_says_why_it_has_more_dice(panel):
    rules = invented(dice={"all": {"name": "Fireworks", "explode": [6, 7, 8, 9, 10]}})
    page = markup(panel(rules=rules, dice=6))
    assert ("(added)" in page or ", added)" in page, "added (Fireworks)" in text_of(page)) == (True, True)


@pytest.mark.parametrize("panel", [AttackRoller, ArmorComparison])
def test_every_fact_that_a_rule_can_read_has_a_control(panel):
    for name, fact in facts_for("attack", RULES.minion).items():
        when = name if fact.kind == "switch" else f"{name} == {fact.values()[1]}"
        rules = invented(modifiers={"x": {"name": "X", "when": [when], "change": "attack_dice", "by": 1}})
        (field,) = fields_read(rules)
        assert field in (*panel(rules=rules).values, *panel.varies)


def test_the_rollers_new_controls_are_in_sight_and_move_the_odds():
    assert not {"round", "circumstances", "attacker_wounds_left"} & set(AttackRoller().values)
    tab = with_ten_rules().open(AttackRoller)
    in_sight = tab.html.partition("m-in-play")[0]
    assert all(f'name="{name}"' in in_sight for name in ("round", "circumstances", "attacker_wounds_left"))
    for name, value, rule, in_play in [
        ("round", 2, "First Rush.", False),
        ("attacker_wounds_left", 3, "Desperate.", True),
        ("circumstances", "on-fire", "On fire.", True),
    ]:
        before = attack_odds(tab.panel.attack(), ALL_TEN).hit
        assert (rule in tab.text, rule in tab.enter(name, value).text) == (not in_play, in_play)
        assert (attack_odds(tab.panel.attack(), ALL_TEN).hit > before) == in_play
    assert Browser().open(AttackRoller, link=tab.link()).panel.attack() == tab.panel.attack()


def test_the_roller_tells_of_the_triggers_that_its_roll_sets_off():
    for seed in range(12):
        roller = AttackRoller(rules=only("body-blow"), seed=seed, dice=9)
        assert ("Body Blow: the target becomes Winded." in markup(roller)) == (roller.result().wounds >= 5)


def test_a_wound_tracks_exploded_roll_outlasts_a_reload():
    rules = "[minion.dice.test]\nexplode = [3, 4, 5, 6, 7, 8, 9, 10]"
    tab = Browser({"rules": rules}).open(lambda: WoundTrack(damage=9, physique=6)).press("Time and care")
    dice = tab.html.count("w-die ")
    assert tab.reload().html.count("w-die ") == dice > 6


def test_the_tracker_offers_circumstances_and_asks_for_added_dice():
    browser = with_ten_rules()
    tab = press_main(running(browser).enter("ticked.on-fire", True))
    assert tab.panel.tracker.roll.attack.circumstances == ("on-fire",)
    tab.do("give", {"faces": "10 2 2 2 2 2 2"})
    assert "Rifleman 1, attack: roll 1 die, added by the 10 (Exploding 10s)" in tab.reload().text
    tab.press("3").do("give", {"faces": "9 9 9 9 9 9 9"})
    assert "3 (added)" in browser.open(PlayersScreen).html


def test_the_gm_sheet_gives_every_invented_rule_in_words():
    sheet = text_of(markup(GMSheet(rules=ALL_TEN)))
    assert [f"{each.name}. {each.sentence}" in sheet for each in ALL_TEN.invented_rules("minion")] == [
        True
    ] * 10


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"rank": 2}, set()),
        ({"rank": 1}, {"First Rush"}),
        ({"rank": 2, "armor": "full-heavy"}, {"Glancing Shot"}),
        ({"rank": 2, "abilities": ["marksman"]}, set()),
        (
            {"rank": 2, "abilities": ["marksman"], "other_weapons": ["light-ranged"]},
            {"Steady Aim", "Glancing Shot"},
        ),
    ],
)
def test_a_sheet_names_the_rules_that_single_its_character_out(changes, named):
    sheet = character_sheet(from_cast("rifleman", weapon="unarmed", **changes), ALL_TEN)
    assert {each.name for each in ALL_TEN.invented_rules("minion") if each.name in sheet} == named


def test_the_casts_cards_name_them_too():
    assert "First Rush" in cast_cards(ALL_TEN, "rifleman")
    assert "First Rush" not in cast_cards(ALL_TEN, "vigilante")


def test_a_condition_that_two_abilities_inflict_is_named_once():
    rules = RULES.changed({"minion.abilities.snare.inflicts": "blinded"})
    roller = AttackRoller(rules=rules, dice=20, defense=1, abilities=["dazzle", "snare"])
    assert re.findall(r"Hit, for \d+ wounds?\.((?: Blinded\.)*)", text_of(markup(roller)))[0] == " Blinded."
