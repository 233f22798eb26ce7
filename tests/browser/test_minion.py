import json
import re
from dataclasses import replace
from random import Random

import pytest

from tests.browser.reader import Widget, at_rest, fix_seeds, store
from witless import load_rules
from witless.minion import (
    Attack,
    attack_odds,
    pool_odds,
    roll_attack,
    roll_initiative,
    roll_pool,
    shots_to_drop,
    spend_drama,
)
from witless.minion.circumstances import lever_costs
from witless.minion.wounds import check_chance, roll_check
from witless_widgets import percent

RULES = load_rules()
RIFLE = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")


def dice_of(widget):
    return [int(face) for face in widget.root.locator(".w-die text").all_text_contents()]


def luck_of(widget):
    return Random(widget.link()[1]["seed"])


def test_the_pool_roller(regular):
    pool = Widget(regular.open("minion/dice"), "PoolRoller")
    pool.set("dice", 9)
    pool.press("Roll")
    roll = roll_pool(9, RULES, luck_of(pool))
    assert dice_of(pool) == sorted(roll.faces, reverse=True)
    assert pool.root.locator(".w-die-success, .w-die-critical").count() == roll.successes
    assert percent(pool_odds(9, RULES).at_least(3)) in pool.text


def test_the_initiative_roller(regular):
    scene = Widget(regular.open("minion/turns", width=360), "InitiativeRoller")
    scene.root.get_by_text("Change who is in the scene").click()
    scene.root.get_by_label("Fighter or group").fill("<b>Zoë</b>")
    scene.press("Add")
    scene.press("Remove The foreman")
    scene.press("Roll")
    link = scene.link()[1]
    order = roll_initiative(dict(link["state"]), RULES, Random(link["seed"]))
    names = scene.root.locator(".m-order > li > b").all_inner_texts()
    assert names == [place.name for place in order]
    assert ("<b>Zoë</b>" in names, "The foreman" in names) == (True, False)
    assert dice_of(scene) == [face for place in order for face in place.faces]


def test_the_attack_roller(regular):
    roller = Widget(regular.open("minion/attack"), "AttackRoller")
    changes = {"dice": 9, "armor": "half-heavy", "target_rank": 3, "target_on_last_wound": True}
    fix_seeds(roller.page)
    for name, value in changes.items():
        roller.set(name, value)
    roller.press("Roll")
    roller.root.get_by_text("Spend a drama point").click()
    roller.press("Add 2 dice: attack")
    attack, luck = replace(RIFLE, **changes), luck_of(roller)
    result = spend_drama(roll_attack(attack, RULES, luck), "attack", "add-dice", luck)
    assert dice_of(roller) == [face for roll in result.faces.values() for face in sorted(roll, reverse=True)]
    assert roller.root.locator(".m-steps p").all_inner_texts() == [step.reason for step in result.steps]
    odds = attack_odds(attack, RULES)
    assert f"Chance to hit {percent(odds.hit)}" in roller.text
    assert roller.figure()["data"][0]["y"][:8] == list(odds.wounds.floats()[:8])


@pytest.mark.parametrize("house_rules", ["", "minion.wounds = 12"])
def test_a_sliders_move_restyles_nothing_that_it_leaves_unchanged(regular, browser, house_rules):
    """One `:has()` that is tried on a panel, in any style sheet, restyles most of it at every change."""
    store(regular.open("reference/glossary"), "rules", house_rules)
    page = regular.open("minion/attack")
    assert page.is_visible("#book-house-rules") == bool(house_rules)
    roller = Widget(page, "AttackRoller")
    roller.set("dice", 9)
    at_rest(page)
    frame = page.context.new_cdp_session(page).send("Page.getFrameTree")["frameTree"]["frame"]["id"]
    browser.start_tracing(categories=["disabled-by-default-devtools.timeline.invalidationTracking"])
    for dice in 14, 10, 15, 11:
        roller.set("dice", dice)
        at_rest(page)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    nodes = [e["args"]["data"] for e in events if e["name"] == "StyleRecalcInvalidationTracking"]
    # A trace covers every page that the browser has open.
    reasons = {
        name: node["reason"]
        for node in nodes
        if node["frame"] == frame
        for name in re.findall(r"w-[\w-]+", node["nodeName"])
    }
    assert "w-die" in reasons
    unchanged = {"w-panel", "w-header", "w-body", "w-choice", "w-columns", "w-stat"}
    assert {name: reasons[name] for name in unchanged & reasons.keys()} == {}


def test_the_armor_comparison(regular):
    armors = Widget(regular.open("minion/damage"), "ArmorComparison")
    armors.set("weapon", "unarmed")
    armors.set("at_least", 3)
    punches = [replace(RIFLE, weapon="unarmed", armor=armor) for armor in RULES.minion.armor]
    wounds = [attack_odds(punch, RULES).wounds for punch in punches]
    assert armors.figure(0)["data"][0]["x"] == [float(each.mean) for each in wounds]
    assert armors.figure(1)["data"][0]["x"] == [float(each.at_least(3)) for each in wounds]
    armors.root.get_by_text("Show as a table").first.click()
    assert f"{float(wounds[0].mean):.2f} {percent(wounds[0].at_least(3))}" in armors.text


def test_the_wound_track(regular):
    track = Widget(regular.open("minion/wounds", width=360), "WoundTrack")
    track.root.locator(".w-track").get_by_text("−1").click()
    track.idle()
    assert percent(check_chance("stay-awake", 4, -1, RULES)) in track.text
    track.press("Stay awake")
    assert roll_check("stay-awake", 4, -1, RULES, luck_of(track)).reason in track.text
    track.press("Rest")
    assert "4 of 10 wounds left" in track.text


def test_the_penalty_picker(regular):
    picker = Widget(regular.open("minion/complications"), "PenaltyPicker")
    picker.set("extra_effects", 2)
    costs = sorted(float(lever.cost) for lever in lever_costs(RIFLE, RULES, 2).values())
    assert picker.figure()["data"][0]["x"] == costs


def test_the_rank_ladder(regular):
    ladder = Widget(regular.open("minion/ranks"), "RankLadder")
    ladder.set("target_rank", 4)
    ladder.set("reading", "named-rank")
    by_name = RULES.changed({"minion.rank_bonuses": "named-rank"})
    shots = [shots_to_drop(replace(RIFLE, target_rank=rank), by_name) for rank in (5, 4, 3, 2, 1)]
    assert re.findall(r"([\d.]+) attacks", ladder.text) == [f"{each:.1f}" for each in shots]
    assert "backfires" in ladder.text


def test_the_gm_sheet_prints_on_one_page(regular):
    page = regular.open("reference/gm-sheet")
    assert "Each 6+ is a success" in Widget(page, "GMSheet").text
    at_rest(page)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
