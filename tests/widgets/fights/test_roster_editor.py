"""Editing rosters and characters: nothing is lost at one tap, and the page holds what it shows."""

import json
import re
from dataclasses import replace

import pytest

from tests.minion.fights.helpers import WAREHOUSE
from tests.minion.fights.test_sheets import HEADER, HERO, THUG, workbook
from tests.widgets.tabs import Browser
from witless.minion.fights import from_cast, roster_csv
from witless.minion.fights.roster.files import read_sheet
from witless_widgets.fights import CharacterLibrary, EncounterBuilder, FightTracker
from witless_widgets.workshop import HouseRules


def builder(browser, **options):
    return browser.open(lambda: EncounterBuilder(remember=True), work=False, **options)


@pytest.fixture
def browser():
    return Browser()


@pytest.fixture
def tab(browser):
    """The builder, on a roster of the reader's own with seven riflemen."""
    return builder(browser).enter("count", 7)


def names(tab):
    return [each.name for each in tab.panel.fighters()]


def alter_another_scene(tab):
    tab.enter("scene", "museum").enter("count", 3)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda tab: tab.upload("Load a roster", "r.csv", f"{HEADER}\n{THUG}\n{HERO}"), "Loaded r.csv."),
        (lambda tab: tab.press("Remove"), "Removed Rifleman."),
        (alter_another_scene, "taken the place of your own roster"),
    ],
)
def test_what_replaces_a_roster_says_so_and_can_be_undone_after_a_reload(tab, slip, said):
    mine = tab.panel.link_state()
    slip(tab)
    assert said in tab.reload().text
    assert tab.panel.link_state() != mine
    assert tab.undo().reload().panel.link_state() == mine


def test_the_tracker_takes_the_builders_roster_and_can_have_its_own_back(browser, tab):
    tracker = browser.open(FightTracker).enter("count", 2).press("Use the builder's roster")
    assert tracker.panel.rows == tab.panel.rows
    assert tracker.reload().undo().panel.rows[0].count == 2


@pytest.mark.parametrize("has_own", [False, True])
def test_an_encounter_from_a_link_is_kept_when_edited_and_reaches_the_tracker(tab, has_own):
    friend = Browser()
    if has_own:
        builder(friend).enter("count", 2)
    opened = builder(friend, link=tab.link()).enter("combat", 9).reload()
    assert opened.panel.rows[0] == from_cast("rifleman", count=7, combat=9)
    assert friend.open(FightTracker).press("Use the builder's roster").panel.rows == opened.panel.rows
    if has_own:
        assert opened.undo().panel.rows[0].count == 2


def test_a_released_save_still_gives_back_the_roster_that_it_had_set_aside():
    rows = [{name: each.to_data()[name] for name in HEADER.split(",")} for each in WAREHOUSE]
    saved = {"format": 1, "values": {"scene": "own"}, "rows": rows, "displaced": rows[::-1]}
    tab = builder(Browser({"encounter": json.dumps(saved)})).press("Bring back my earlier roster")
    assert names(tab) == ["Vigilante", "Rifleman"]
    assert names(tab.undo()) == ["Rifleman", "Vigilante"]


def test_a_rows_open_editor_goes_where_the_row_goes(tab):
    def keys():
        return dict(zip(names(tab), re.findall(r'class="f-row"[^>]*data-key="(\d+)"', tab.html), strict=True))

    before = keys()
    tab.press("Move up")
    assert (names(tab), keys()) == (["Vigilante", "Rifleman"], before)
    tab.enter("name", "Grim")
    assert keys()["Grim"] == before["Vigilante"]
    tab.press("Remove")
    assert keys() == {"Rifleman": before["Rifleman"]}


def test_a_workbook_of_one_side_loads_takes_foes_and_is_saved_with_its_own_columns(tab):
    tab.upload("Load a roster", "crew.xlsx", workbook(f"{HEADER},Number,Player", f"{THUG},5,Al"))
    assert "did not read column I 'Player'" in tab.text
    assert "two sides" in tab.text
    tab.do("add", {"character": "guard", "side": ""}).upload("Add from a file", "h.csv", f"{HEADER}\n{HERO}")
    saved = read_sheet(tab.reload().press("Save as CSV").downloaded).fighters
    assert [(each.name, each.count) for each in saved] == [("Thug", 5), ("Night guard", 1), ("Hero", 1)]
    assert saved[0].own_columns == (("Player", "Al"),)


@pytest.mark.parametrize(("name", "told"), [("r.ods", "Save it as .xlsx or CSV"), ("r.csv", "no header row")])
def test_a_file_that_is_refused_changes_nothing(tab, name, told):
    assert told in tab.upload("Load a roster", name, b"").error
    assert tab.panel.rows[0].count == 7


def test_a_whole_character_can_be_edited(tab):
    typed = {
        "abilities": "headshot;force-field",
        "powers_off": "force-field",
        "other_weapons": "light-melee",
        "wounds_taken": 4,
        "damage_dice": 1,
        "drama": 2,
        "smarts": 3,
        "notes": "Owes <b>money</b>.",
    }
    for field, text in typed.items():
        assert not tab.enter(field, text).error
    whole = from_cast("rifleman", count=7, **typed)
    assert tab.reload().panel.rows[0].to_data() == whole.to_data()
    assert "Headshot. +1 damage die on ranged attacks." in tab.text
    assert "<b>money" not in tab.html
    assert "whole number" in tab.enter("smarts", "lots").error
    assert tab.enter("smarts", "").panel.rows[0] == replace(whole, smarts=None)
    assert "Took Headshot off Rifleman." in tab.enter("abilities", "force-field").text
    assert tab.undo().panel.rows[0].abilities == whole.abilities


def test_a_character_kept_from_a_roster_is_offered_beside_the_cast(browser, tab):
    library = browser.open(CharacterLibrary)
    tab.enter("name", "Pru").enter("abilities", "marksman").press("Keep as my character")
    assert library.panel.fighters() == (from_cast("rifleman", name="Pru", abilities="marksman"),)
    tracker = browser.open(FightTracker)
    assert "Pru (yours)" in tracker.text
    assert names(tracker.do("add", {"character": "mine:Pru", "side": ""}))[-1] == "Pru"
    tab.enter("combat", 2).press("Update my character")
    assert library.panel.fighters()[0].combat == 2
    tab.undo()
    assert library.panel.fighters()[0].combat == 6


def test_the_library_keeps_names_apart_and_a_removal_can_be_undone(browser):
    tab = browser.open(CharacterLibrary)
    for _ in range(2):
        tab.do("add", {"character": ":new"})
    assert "already have" in tab.enter("name", "new MINION", nth=1).error
    assert names(tab.press("Remove").reload()) == ["New minion 2"]
    assert names(tab.undo()) == ["New minion", "New minion 2"]


@pytest.mark.parametrize(
    ("answer", "combat"), [("Keep mine", [6, 8]), ("Replace mine", [1, 8]), ("Keep both", [6, 8, 1])]
)
def test_importing_characters_merges_and_asks_only_about_a_namesake(browser, answer, combat):
    tab = browser.open(CharacterLibrary).do("add", {"character": "rifleman"})
    assert "Keep both" not in tab.upload("Import", "r.csv", roster_csv(WAREHOUSE)).text
    tab.upload("Import", "r.csv", roster_csv([from_cast("rifleman", combat=1)])).press(answer)
    assert [each.combat for each in tab.reload().panel.fighters()] == combat
    if answer == "Replace mine":
        assert tab.undo().panel.fighters()[0].combat == 6


def test_a_damaged_library_stops_no_roster_and_is_never_written_over():
    browser = Browser({"characters": '{"characters": 7}'})
    assert "damaged" in builder(browser).press("Keep as my character").error
    library = browser.open(CharacterLibrary).press("Start afresh").undo()
    assert (browser.storage["characters"], "damaged" in library.text) == ('{"characters": 7}', True)


def test_every_load_names_a_guessed_encoding_until_the_next_step():
    roster = f"{HEADER}\n{THUG}\n{HERO}".replace("Thug", "Schütze").encode("cp1252")
    rules = 'minion.weapons.unarmed.name = "Schütze"'.encode("cp1252")
    for panel, label, name, data in [
        (EncounterBuilder, "Load a roster", "r.csv", roster),
        (CharacterLibrary, "Import", "r.csv", roster),
        (HouseRules, "Import", "r.toml", rules),
    ]:
        tab = Browser().open(panel, work=False).upload(label, name, data)
        assert "read as Windows-1252, which is a guess. It gives 'Schütze'. If that is wrong" in tab.text
        assert "Windows-1252" not in tab.press("OK").text


def test_the_form_takes_an_ability_of_the_gms_own():
    tab = Browser().open(CharacterLibrary).do("add", {"character": ":new"})
    tab.enter("own_ability", "Lockpicking, TOUGH").enter("own_ability", "lockpicking").reload()
    assert tab.panel.fighters()[0].abilities == ("Lockpicking", "tough")
    assert "Lockpicking. A note" in tab.text
