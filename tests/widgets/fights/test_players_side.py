"""The players' side is one fact of a roster. Every widget and command follows it, and none guesses it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.minion.fights.helpers import fighter
from tests.widgets.tabs import Browser
from witless import WitlessError
from witless.cli.commands import app
from witless.minion.fights import Roster, Tracker, parse_roster, roster_csv, roster_faults, roster_toml
from witless_widgets.fights import (
    CharacterSheets,
    EncounterBuilder,
    EveningPlanner,
    FightTracker,
    PlayersScreen,
)

ROSTERS = Path(__file__).parents[2] / "minion/fights/rosters"
CREW_AND_POLICE = (ROSTERS / "crew-and-police.csv").read_text("utf-8")
FOES_FIRST = (ROSTERS / "foes-first.csv").read_text("utf-8")
# Nothing here says who the players are.
UNMARKED = CREW_AND_POLICE.replace("Crew", "Robbers")
ROBBERS = {"Safecracker", "Lookout", "Driver"}


def with_wounds_shown(screen):
    return {row.partition("</strong>")[0] for row in screen.html.split("<strong>") if "f-left" in row}


def builder(browser, roster):
    tab = browser.open(lambda: EncounterBuilder(remember=True), work=False)
    return tab.upload("Load a roster", "r.csv", roster)


def names(rows):
    return {each.name for each in rows}


@pytest.mark.parametrize("write", [roster_csv, roster_toml])
def test_the_mark_travels_in_a_file_and_outranks_a_sides_name(write):
    roster = Roster([fighter("minions"), fighter("heroes"), fighter("Heroes")])
    assert roster.players == "minions"
    assert parse_roster(write(roster.with_players("HEROES"))).players == "heroes"


def test_a_roster_that_does_not_say_has_no_players_side():
    assert parse_roster(UNMARKED).players is None
    assert Roster([fighter("crew"), fighter("minions")]).players is None
    both = roster_csv([fighter("a", players_side=True), fighter("b", players_side=True)])
    assert "Mark only one side" in roster_faults(both)[0]


@pytest.mark.parametrize(
    ("scene", "roster", "shown"),
    [("warehouse", CREW_AND_POLICE, ROBBERS), ("lamp", FOES_FIRST, {"Safecracker", "Lookout"})],
    ids=["crew-and-police", "foes-first"],
)
def test_the_players_see_only_their_own_wounds(scene, roster, shown):
    browser = Browser()
    browser.open(FightTracker).enter("scene", scene).upload("Load a roster", "r.csv", roster).do("begin", {})
    assert with_wounds_shown(browser.open(PlayersScreen)) == shown


def test_the_players_see_no_wounds_until_the_gm_has_chosen():
    browser = Browser()
    screen, tab = browser.open(PlayersScreen), browser.open(FightTracker)
    assert "Until you choose" in tab.upload("Load a roster", "r.csv", UNMARKED).text
    assert "Until you choose" in tab.do("begin", {}).text
    assert with_wounds_shown(screen) == set()
    assert "Until you choose" not in tab.enter("players", "Robbers").text
    assert with_wounds_shown(screen) == ROBBERS


def test_one_choice_in_the_builder_reaches_the_sheets_the_planner_and_the_tracker():
    browser = Browser()
    tab = builder(browser, UNMARKED)
    sheets = browser.open(CharacterSheets).enter("source", "builder")
    assert ("Choose a side" in sheets.text, "f-character" in sheets.html) == (True, False)
    tab.enter("players", "Robbers")
    assert ("Safecracker" in sheets.text, "Officer" in sheets.text) == (True, False)
    planner = browser.open(EveningPlanner, work=False).do("edit_part", -1).press("Use the builder's crew")
    plan = planner.do("add_scene", {"source": "builder"}).panel.plan
    assert (names(plan.crew), names(plan.scenes[-1].fighters)) == (ROBBERS, {"Officer", "Dog"})
    tracker = browser.open(FightTracker).press("Use the builder's roster").do("begin", {}).panel.tracker
    assert Tracker.load(tracker.save()).crew == "Robbers"


def test_the_mark_stays_with_the_side_as_rows_come_and_go():
    tab = builder(Browser(), UNMARKED).enter("players", "Robbers").do("edit", 0, "side", "Police")
    tab.do("add", {"character": "intern", "side": "Robbers"}).do("remove", 1).do("remove", 1)
    assert Roster(tab.reload().panel.rows).players == "Robbers"


@pytest.mark.parametrize("roster", [CREW_AND_POLICE, UNMARKED, CREW_AND_POLICE.replace("Crew", "minions")])
def test_a_whole_roster_brings_only_its_foes_into_a_planned_scene(roster):
    tab = (
        Browser().open(EveningPlanner, work=False).do("edit_part", 0).upload("Load a roster", "r.csv", roster)
    )
    if roster == UNMARKED:
        assert names(tab.panel.plan.scenes[0].fighters) == {"Night guard"}
        tab.press("Robbers")
    assert names(tab.panel.plan.scenes[0].fighters) == {"Officer", "Dog"}
    assert "Left out Safecracker, Lookout and Driver" in tab.text


def test_a_file_of_help_for_the_crew_brings_only_those_who_are_new():
    tab = Browser().open(EveningPlanner, work=False).do("edit_part", 0)
    file = roster_csv([tab.panel.plan.crew[0], fighter("minions", "New")])
    assert names(tab.upload("Add from a file", "r.csv", file).panel.rows) == {"Night guard", "New"}


def test_the_builders_foes_come_without_the_builders_crew():
    browser = Browser()
    builder(browser, FOES_FIRST)
    tab = browser.open(FightTracker).do("begin", {}).press("End the scene").press("Use the builder's foes")
    assert names(tab.panel.rows) == {"Officer", "Captain"}


def test_foes_who_share_the_crews_name_do_not_join_it():
    rows = [fighter("minions", "Mook"), replace(fighter("heroes", "Hero"), players_side=True)]
    tab = Browser().open(EveningPlanner, work=False).do("edit_part", 0)
    (mook,) = tab.upload("Load a roster", "r.csv", roster_csv(rows)).panel.rows
    assert (mook.name, mook.side) == ("Mook", "foes")


def test_the_command_asks_before_it_carries_a_side_into_the_next_scene(tmp_path):
    def run(*words):
        words = ["encounter", str(path), "--trials", "20", "--workers", "1", "--json", *words]
        return json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)

    (path := tmp_path / "r.csv").write_text(UNMARKED)
    for needs_a_crew in ("--then", "warehouse"), ("--escape", "at-once"):
        with pytest.raises(WitlessError, match=r"Give --players .*Robbers, Police"):
            run(*needs_a_crew)
    assert run("--then", "warehouse", "--players", "robbers")["crew"] == "Robbers"
    path.write_text(CREW_AND_POLICE)
    assert run("--then", str(ROSTERS / "foes-first.csv"))["crew"] == "Crew"


def test_with_no_players_side_the_command_answers_for_each_side(tmp_path):
    def run(rows, *words):
        (path := tmp_path / "r.csv").write_text(roster_csv(rows))
        words = ["encounter", str(path), "--trials", "20", "--workers", "1", *words]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    rows = [fighter("Police", rank=3), fighter("Robbers", rank=2)]
    both = json.loads(run(rows, "--json", "--gambits", "--even"))
    for side in "Police", "Robbers":
        alone = json.loads(run(rows, "--json", "--gambits", "--even", "--players", side))
        assert alone["for_side"] == {side: both["for_side"][side]}
        assert f"Wins for {side}" in run(rows)
    assert both["even"] == both["for_side"]["Robbers"]["even"] != both["for_side"]["Police"]["even"]

    brawl = [fighter(side, rank=2) for side in "ABCDE"]
    assert "Wins for" not in run(brawl)
    with pytest.raises(WitlessError, match="Give --players"):
        run(brawl, "--even")


def test_the_players_screen_follows_a_fight_that_was_stored_without_a_public_view():
    browser = Browser()
    browser.open(FightTracker).do("begin", {}).do("attack")
    draft, _, fight = browser.storage["fight"].partition("\n")
    older = {key: value for key, value in json.loads(draft).items() if key != "public"}
    screen = Browser({"fight": f"{json.dumps(older)}\n{fight}"}).open(PlayersScreen)
    assert ("attacks" in screen.text, screen.html) == (True, browser.open(PlayersScreen).html)
