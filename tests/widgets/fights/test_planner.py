"""The widgets that prepare an evening: its planner, the builder's escapes and powers, and the sheets."""

from dataclasses import replace

import pytest

from tests.books import ROOT
from tests.minion.fights.helpers import RULES
from tests.widgets.helpers import markup, text_of
from tests.widgets.tabs import Browser
from witless.minion.fights import Roster, Tactics, encounter_odds, from_cast, roster_csv
from witless.minion.fights.evenings import Evening, PlannedScene
from witless.minion.fights.odds.chains import chain_odds
from witless.rules import parse_rules
from witless_widgets import percent
from witless_widgets.fights import (
    CharacterLibrary,
    CharacterSheets,
    EncounterBuilder,
    EveningPlanner,
    character_sheet,
)
from witless_widgets.fights.stored import planned_evening
from witless_widgets.kit import join

CREW = (from_cast("rifleman", count=2),)
DOOR = PlannedScene(title="The <b>door</b>", fighters=(from_cast("guard", wounds_taken=8),))
ROOF = PlannedScene(title="The roof", fighters=(from_cast("sidekick"),))
SHORT = Evening(title="A short one", crew=CREW, scenes=(DOOR, ROOF))


def planner(browser, **options):
    return browser.open(lambda: EveningPlanner(remember=True), work=False, **options)


def titles(tab):
    return [scene.title for scene in tab.panel.plan.scenes]


def test_the_planner_shows_each_scenes_chance_and_names_the_killer():
    panel = EveningPlanner(SHORT, trials=500, minions_escape="last-wound")
    page = markup(panel)
    tactics = {"minions": Tactics(escape="last-wound")}
    odds = chain_odds(CREW, SHORT.scenes, tactics=tactics, trials=500, seed=panel.seed)
    door, roof = (f"{percent(scene.through, 0)} get through" for scene in odds.scenes)
    text = text_of(page.partition('class="f-chain')[2].partition("<ol")[2])
    assert text.index(door) < text.index("2. The roof") < text.index(roof) < text.index("The killer")
    assert f"{percent(odds.scenes[1].escaped, 0)} get through by running away" in text
    assert "<b>door" not in page


def test_an_edited_plan_lasts_travels_in_a_link_and_is_there_for_the_tracker():
    browser = Browser()
    tab = planner(browser).do("edit_part", 0).enter("count", 5).enter("title", "The gate")
    tab.do("add_scene", {"source": "warehouse"}).enter("rest", True).enter("escape", "at-once")
    tab.press("Play it earlier").do("edit_part", -1).do("add", {"character": "guard", "side": "minions"})
    plan = tab.panel.plan
    assert titles(tab) == ["The gate", "The lens room", "The warehouse", "The pier"]
    assert (plan.scenes[0].fighters[0].count, plan.crew[-1]) == (5, from_cast("guard", side="minions"))
    added = PlannedScene(
        title="The warehouse", fighters=(from_cast("vigilante"),), rest=True, escape="at-once"
    )
    assert plan.scenes[2] == added
    assert planner(Browser(), link=tab.link()).panel.plan == plan
    assert tab.reload().panel.plan == planned_evening(browser.storage["evening-plan"], RULES) == plan


@pytest.mark.parametrize(
    ("part", "slip"),
    [
        (0, "Remove the scene"),
        (0, "Remove"),
        (0, "Go back to the ready evening"),
        (-1, "Use the builder's crew"),
    ],
)
def test_whatever_takes_something_out_of_a_plan_can_be_undone(part, slip):
    browser = Browser()
    browser.open(lambda: EncounterBuilder(remember=True), work=False).enter("count", 2)
    tab = planner(browser).do("edit_part", 0).enter("count", 5)
    plan = tab.panel.plan
    assert tab.do("edit_part", part).press(slip).reload().panel.plan != plan
    assert tab.undo().panel.plan == plan


def test_a_scene_with_no_foes_yet_is_named_and_can_still_be_edited():
    tab = Browser().open(lambda: EveningPlanner(replace(SHORT, scenes=(DOOR,)), trials=500))
    assert "Scene 2: A fight needs at least two sides" in tab.do("add_scene", {"source": ""}).text
    assert "get through all 2 scenes" in tab.do("add", {"character": "intern", "side": "heroes"}).text


def test_the_crew_stays_on_one_side():
    tab = planner(Browser()).do("edit_part", -1).enter("side", "The Firm")
    assert tab.panel.plan.sides == ("The Firm", "heroes")
    both = roster_csv([*CREW, from_cast("guard")])
    assert "Left out Night guard" in tab.upload("Load a roster", "both.csv", both).text
    assert tab.panel.plan.crew == (replace(CREW[0], side="The Firm"),)


def test_the_builder_shows_escapes_and_what_a_gambit_on_each_power_buys():
    hero = from_cast("guard", abilities=["force-field"])
    panel = EncounterBuilder(roster=[*CREW, hero])
    disarmed = encounter_odds(Roster([*CREW, replace(hero, abilities=())]), rounds=False)
    assert f"No Force Field {percent(disarmed.wins['minions'])}" in text_of(markup(panel))
    panel.set(minions_escape="half-wounds", trials=500)
    tactics = {"minions": Tactics(escape="half-wounds")}
    odds = encounter_odds(Roster([*CREW, hero]), tactics=tactics, trials=500, seed=panel.seed)
    assert text_of(markup(panel)).count(f"Escape for minions {percent(odds.escapes['minions'])}") == 1


def test_a_sheet_is_printed_from_the_character_and_the_rules():
    rules = RULES.changed({"minion.wounds": 7, "minion.heavy_armor_agility_penalty": 2})
    extras = {"abilities": "fast; Knitting", "other_weapons": "unarmed", "damage_dice": 1, "wounds_taken": 3}
    pru = from_cast("rifleman", name="<i>Pru</i>", armor="full-heavy", smarts=5, fast=1, **extras)
    sheet = character_sheet(pru, rules)
    for line in (
        "<i>Pru</i> Rank 1: Minion",
        "Smarts 5",
        "initiative: a die + 2",
        "Heavy ranged. 9 damage dice. Unarmed. 6 damage dice.",
        "Wounded on 7+, stops 2 wounds, loses ties, 2 dice off a Dodge.",
        "Knitting. A note",
    ):
        assert line in text_of(sheet)
    assert (sheet.count("w-ticked"), "3 wounds taken, of 7" in sheet, "<i>" in sheet) == (3, True, False)


def test_the_sheets_follow_the_library_and_leave_a_rosters_foes_out():
    browser = Browser()
    sheets = browser.open(CharacterSheets)
    browser.open(CharacterLibrary).do("add", {"character": "intern"})
    assert (sheets.html.count('class="f-character"'), "Lair intern" in sheets.text) == (1, True)
    sheets.enter("source", "warehouse").reload()
    assert (sheets.html.count('aria-label="Rifleman"'), "Rank 3" in sheets.text) == (5, False)


def test_the_chapters_examples_of_a_new_power_and_a_new_character_work():
    rules = RULES
    for chapter in "abilities", "characters":
        text = (ROOT / "book" / "minion" / f"{chapter}.md").read_text("utf-8")
        rules = parse_rules(text.partition("```toml\n")[2].partition("```")[0], rules)
    builder = EncounterBuilder(rules=rules)
    builder.do("add", {"character": "janitor"})
    builder.do("edit", 2, "abilities", "freeze-ray")
    sheet = text_of(character_sheet(builder.rows[2], rules))
    assert sheet.startswith("The Janitor")
    assert "Freeze Ray. +1 damage die on ranged attacks." in sheet


@pytest.mark.parametrize(
    ("ruling", "need"), [("successes", "1 more success"), ("die-number", "a face 1 higher")]
)
def test_a_sheet_gives_its_ranks_difficulty_to_hit(ruling, need):
    rules = RULES.changed({"minion.hit_difficulty": ruling})
    assert f"Hard to hit. Attackers need {need}." in text_of(character_sheet(from_cast("vigilante"), rules))
    assert "Hard to hit" not in character_sheet(from_cast("rifleman"), rules)


def test_an_unfinished_or_cancelled_estimate_gives_its_evenings_and_interval_and_no_single_figure():
    panel = EveningPlanner(SHORT, trials=500)
    while not panel.odds:
        panel.work(0)
    low, high = (percent(each, 0) for each in panel.odds.interval())
    for _ in "running", "cancelled":
        text, headline = text_of(join(panel.body())), panel.summary()
        assert f"after {panel.odds.trials} of 500 evenings" in headline and f"is {low} to {high}" in headline
        assert headline in text and f"{low} to {high} get through" in text and "killer" not in text
        panel.do("cancel")
    panel.set(minions_escape="last-wound")
    panel.do("cancel")
    assert "get through" not in text_of(join(panel.body()))
    panel.do("carry_on")
    assert "Unfinished" not in markup(panel) and f"is {percent(panel.odds.through)}." in panel.summary()
