import json
import re
from pathlib import Path

import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, fighter
from tests.widgets.helpers import markup
from tests.widgets.tabs import Browser
from witless import WitlessError
from witless.minion.fights import Tracker, encounter_odds, from_cast, roster_csv
from witless_widgets.fights import EncounterBuilder, FightTracker, PlayersScreen
from witless_widgets.kit import percent

ODD_NAMES = [fighter("<i>us</i>", "=1+1", count=2), fighter("them", "<b>Zoë</b>", rank=2, drama=1)]
CREW_AND_GUARDS = [
    fighter("crew", "Ann", drama=1),
    fighter("crew", "Ben"),
    fighter("guards", "Guard", count=2),
]


def started(**options):
    panel = FightTracker(real_dice=True, **options)
    panel.do("begin", {"initiative": "10 1"})
    return panel


def running(browser=None, **options):
    """A tab in which the first side is to act, with real dice."""
    tab = (browser or Browser()).open(lambda: FightTracker(**options))
    return tab.enter("real_dice", True).do("begin", {"initiative": "10 1"})


def main(tab):
    (found,) = [(words, each) for words, _, each in tab.buttons() if "f-main" in each["class"]]
    return found


def press_main(tab):
    return tab.do(*tab.call_of(main(tab)[1]))


def fight_of(tab):
    return tab.panel.tracker.fight


def test_the_keypad_enters_a_roll_once_it_has_every_die():
    panel = started()
    panel.do("attack")
    for face in 10, 3, 4:
        panel.do("key", face)
    panel.do("delete_die")
    for face in 9, 9, 9, 9:
        panel.do("key", face)
    assert panel.tracker.roll.faces == {"attack": (10, 3, 9, 9, 9, 9)}
    assert "Vigilante, defense: roll 7 dice" in markup(panel)


def test_options_last_for_one_attack():
    panel = started(roster=[fighter("a", rank=2), fighter("b", "Bob", physique=30)])
    panel.set(real_dice=False)
    panel.do("choose", "by", " device")
    panel.do("choose", "device_dice", "9")
    panel.do("choose", "unaware", True)
    assert "a trap: 9 dice against no defense" in markup(panel)
    panel.do("attack")
    assert "Someone: 6 dice against" in markup(panel)


def test_the_sheet_offers_only_what_makes_sense():
    panel = started()
    panel.do("open_sheet", "Vigilante")
    assert "Play a gambit" in markup(panel)
    assert "Death check" not in markup(panel)
    panel.do("take_out", "Vigilante")
    assert all(part in markup(panel) for part in ("Death check", "Try to wake", "Victory for minions"))


def test_what_the_browser_keeps_restores_the_fight_and_the_set_up():
    panel, later = started(roster=ODD_NAMES), FightTracker()
    panel.do("attack")
    later.restore(panel.saved())
    assert (later.rows, markup(later)) == (ODD_NAMES, markup(panel))
    with pytest.raises(WitlessError, match="damaged"):
        later.restore(panel.saved()[:-9])
    assert markup(later) == markup(panel)


def test_a_fight_keeps_its_rules_and_says_so():
    panel = started()
    panel.use(RULES.changed({"minion.success_on": 8}))
    assert panel.tracker.rules == RULES
    title = RULES.note("minion.success_on").title
    assert f"This fight keeps its old rules. Changed since: {title}." in markup(panel)
    panel.do("dismiss_rules_notice")
    assert "old rules" not in markup(panel)
    panel.use(
        RULES.changed({"minion.dice.tens": {"name": "Lucky Tens", "rolls": ["attack"], "explode": [10]}})
    )
    assert "Changed since: Lucky Tens." in markup(panel)


# Nothing is lost.


@pytest.mark.parametrize("how", ["load", "begin"])
def test_replacing_the_open_fight_can_be_undone_after_a_reload(how):
    tab = running().do("wound", "Vigilante")
    mine = tab.panel.tracker.save()
    if how == "load":
        tab.upload("Load", "other.json", Tracker(WAREHOUSE, seed=2).save())
    else:
        tab.press("Set up another").do("begin", {})
    assert "in place of the fight that was open" in tab.text
    assert tab.reload().undo().panel.tracker.save() == mine


def test_taking_the_builders_roster_can_be_undone():
    browser = Browser()
    browser.open(lambda: EncounterBuilder(remember=True), work=False).do("edit", 0, "count", "7")
    tab = browser.open(FightTracker).do("edit", 0, "name", "Mine").press("Use the builder's roster")
    assert tab.panel.rows[0].count == 7
    assert tab.reload().undo().panel.rows[0].name == "Mine"


def test_an_encounter_from_a_link_reaches_the_tracker():
    def builder():
        return EncounterBuilder(remember=True)

    link = Browser().open(builder, work=False).do("edit", 0, "name", "A friend's").link()
    browser = Browser()
    opened = browser.open(builder, link=link, work=False)
    tab = browser.open(FightTracker)
    assert tab.press("Use the builder's roster").panel.rows[0].name == "A friend's"
    opened.do("edit", 0, "count", "2")
    assert tab.press("Use the builder's roster").panel.rows[0].count == 2


def test_a_prepared_attack_outlasts_a_reload_an_unrelated_wound_and_an_undo():
    tab = running(roster=CREW_AND_GUARDS).do("aim", "Guard 2").enter("unaware", True).enter("attack_dice", 2)
    prepared = main(tab)[0]
    assert "Guard 2" in prepared
    assert "8 dice against no defense" in prepared
    assert main(tab.reload())[0] == prepared
    assert main(tab.do("wound", "Ben"))[0] == prepared
    assert main(tab.do("undo"))[0] == prepared
    press_main(tab).do("key", 7).do("key", 3).reload()
    assert 'value="7 3"' in tab.html
    assert main(tab.do("undo"))[0] == prepared
    assert 'value="7 3"' in tab.do("redo").html
    assert 'value="7 3"' not in press_main(tab.do("undo")).html


def test_a_die_corrected_in_the_box_stays_corrected():
    tab = press_main(running()).do("key", 7).do("key", 3).enter("faces", "7 8")
    for face in 1, 1, 1, 1:
        tab.do("key", face)
    assert tab.panel.tracker.roll.faces["attack"] == (7, 8, 1, 1, 1, 1)


def test_rolling_the_rest_keeps_the_dice_keyed_in():
    tab = press_main(running()).do("key", 10).do("key", 10).press("Roll the rest")
    faces = tab.panel.tracker.roll.faces["attack"]
    assert (faces[:2], len(faces)) == ((10, 10), 6)


def test_minus_three_wounds_is_refused():
    tab = running().press("More for Vigilante").enter("amount", 4).enter("amount", -3)
    assert tab.reply["refused"]
    assert "Wounds must be from 1" in tab.error


def test_what_the_first_release_kept_in_the_browser_opens():
    draft = {"format": 1, "values": {"scene": "museum", "by": "side", "real_dice": True}, "rows": None}
    fight = (Path(__file__).parents[2] / "minion/fights/fight-format-1.json").read_text(encoding="utf-8")
    tab = Browser({"fight": json.dumps(draft | {"displaced": [], "setting_up": False}) + "\n" + fight}).open(
        FightTracker
    )
    assert (tab.error, tab.panel.tracker.log_text()) == ("", Tracker.load(fight).log_text())
    assert "<b>Zoë</b>, defense: roll" in tab.text


# A whole evening.


def test_real_dice_say_whose_initiative_and_travel_with_a_save():
    tab = Browser().open(FightTracker).enter("real_dice", True)
    assert "Initiative dice for minions, then heroes" in tab.text
    saved = tab.do("begin", {"initiative": "10 1"}).press("Save").downloaded
    other = press_main(Browser().open(FightTracker).upload("Load a saved fight", "fight.json", saved))
    assert "Rifleman 1, attack: roll 6 dice" in other.text
    assert 'inputmode="none"' in other.html


def test_a_drama_point_asks_for_just_two_more_real_dice():
    tab = press_main(running(roster=CREW_AND_GUARDS)).do("give", {"faces": "9 8 1 1 1 1"})
    assert (
        "Ann, attack: roll 2 more dice, to go with 9 8 1 1 1 1" in tab.press("+2 dice on Ann's attack").text
    )


def test_an_area_attack_picks_its_targets_by_taps():
    tab = running(roster=[fighter("a", abilities="grenadier"), fighter("b", "Mook", count=3)])
    assert main(tab)[0].startswith("Attack 2 targets")
    press_main(tab.do("aim", "Mook 1").do("aim", "Mook 3"))
    assert [each.name for each in tab.panel.tracker.roll.targets] == ["Mook 2", "Mook 3"]
    rows = re.split(r'data-key="(?=Mook)', markup(tab.panel).partition("f-dock")[0])
    assert [row[:6] for row in rows if ">Target<" in row] == ["Mook 2", "Mook 3"]


def test_a_runaway_is_offered_no_death_check():
    tab = running(roster=CREW_AND_GUARDS).press("More for Ann").press("Run away")
    assert re.match(r"Run from Guard 1 ?Ann: 5 dice against 5, gets away 38%", main(tab)[0])
    assert main(tab.do("aim", "Guard 2"))[0].startswith("Run from Guard 2")
    press_main(tab).do("give", {"faces": "9 9 9 9 9"}).do("give", {"faces": "1 1 1 1 1"}).press(
        "More for Ann"
    )
    assert ("escaped" in tab.text, "Death check" in tab.text, "Come back" in tab.text) == (True, False, True)


def test_a_latecomer_joins_one_of_this_fights_sides():
    tab = running(roster=CREW_AND_GUARDS).do("join", {}).do("pick_latecomer", "vigilante").do("join", {})
    assert [(each.name, each.side) for each in fight_of(tab).fighters[-2:]] == [
        ("Rifleman", "crew"),
        ("Vigilante", "guards"),
    ]
    tab.enter("side", " new").enter("side", "police", nth=1).do("join", {})
    assert fight_of(tab).sides == ("crew", "guards", "police")


def test_any_test_is_rolled_from_its_form():
    tab = running(roster=CREW_AND_GUARDS)
    assert "gives no Smarts" in tab.do("test", {"who": "Ben", "characteristic": "smarts"}).error
    tab.do("test", {"who": "Ben", "characteristic": "smarts", "dice": "2", "opposing_dice": "1"})
    assert "The GM, opposing roll: roll 1 die" in tab.do("give", {"faces": "9 9"}).text


def test_between_scenes_the_gm_picks_who_stays_and_whom_they_meet():
    tab = running(roster=CREW_AND_GUARDS).press("More for Ben").enter("amount", 14).press("Wound")
    press_main(tab.do("take_out", "Guard 1").do("take_out", "Guard 2"))
    assert "still unconscious" in tab.text
    assert "Bring in some foes" in tab.text
    tab.enter("rest", True).upload(
        "Load a roster", "next.csv", roster_csv([*CREW_AND_GUARDS[:2], from_cast("sidekick")])
    )
    assert "comes round" in tab.reload().text
    assert "Initiative dice for crew, then heroes" in tab.text
    tab.do("new_scene", {"initiative": "1 9"})
    assert [each.name for each in fight_of(tab).order] == ["Kid Semaphore", "Ann", "Ben"]
    assert "Kid Semaphore: 2 actions left" in tab.text
    assert tab.press("Set up another").panel.rows == CREW_AND_GUARDS


def test_the_ready_evening_keeps_its_later_scenes_when_the_crew_is_edited():
    tab = (
        Browser()
        .open(FightTracker)
        .enter("scene", "lamp")
        .do("edit", 0, "name", "Mo")
        .reload()
        .do("begin", {})
    )
    for number in 1, 2, 3:
        tab.do("take_out", f"Night guard {number}")
    assert main(tab)[0].endswith("The lens room")
    press_main(tab).do("new_scene", {})
    assert {"Mo", "The Usher"} < {each.name for each in fight_of(tab).fighters}


def test_a_planned_scene_ended_early_leaves_its_foes_behind_and_the_plan_says_when_to_run():
    tab = Browser().open(FightTracker, work=False).enter("scene", "lamp")
    assert "flask of soup" in tab.text
    tab.do("begin", {})
    for _ in range(2):
        tab.press("End the scene").do("new_scene", {})
    assert [each.name for each in fight_of(tab).foes("minions")] == ["Lighthouse"]
    assert "The plan has the crew run away once an ally is gone." in tab.text
    assert re.search('<option[^>]*"ally-lost"[^>]* selected', tab.reload().html)
    assert re.search('<option[^>]*"never"[^>]* selected', tab.do("set_escape", "never").reload().html)


def test_the_gms_choice_of_when_to_run_gives_way_to_a_later_plan_and_ends_with_the_fight():
    def runs(tab):
        menu = tab.reload().html.partition('name="escape"')[2]
        return re.search('<option[^>]*value="([^"]*)"[^>]* selected', menu)[1]

    tab = Browser().open(FightTracker, work=False).enter("scene", "lamp").do("begin", {})
    tab.enter("escape", "at-once")
    assert runs(tab.press("End the scene").do("new_scene", {})) == "at-once"
    assert runs(tab.press("End the scene").do("new_scene", {})) == "ally-lost"
    assert runs(tab.press("Set up another").do("begin", {})) == "never"


def test_the_planners_evening_can_be_run():
    tab = Browser().open(FightTracker).press("Use the planned evening").do("begin", {})
    assert len(tab.panel.tracker.plan) == 3


def test_the_chances_are_those_of_the_present_state_and_say_when_they_are_old():
    tab = running().press("More for Vigilante").enter("amount", 6).press("Wound").press("Work it out")
    chance = encounter_odds(tab.panel.tracker.present(), rounds=False).wins["minions"]
    assert all(part in tab.text for part in (percent(chance), "Exact", "Vigilante down to rank 2"))
    assert "Things have changed" not in tab.text
    assert "Things have changed" in tab.press("Wound").text


def test_the_players_screen_follows_the_tracker_and_hides_the_foes_numbers():
    browser = Browser()
    screen = browser.open(PlayersScreen)
    assert "No fight is running" in screen.text
    foe = fighter(
        "heroes",
        "Hero",
        rank=3,
        agility=2,
        combat=37,
        wounds_taken=1,
        abilities="force-field",
        notes="secret",
    )
    tab = press_main(running(browser, roster=[fighter("minions", "Ann", combat=3, wounds_taken=2), foe]))
    for faces in "9 9 9", "4 4", "9 9 9 9 9 9 9 9":
        tab.do("give", {"faces": faces})
    assert "Ann attacks Hero: a hit." in screen.text
    assert re.sub(r"\s", "", "".join(re.findall(r"[\d/]+", screen.text))) == "1" + "8/10" + "9" * 11
    assert not re.search("Force|secret|rank|4, 4", screen.html)
    assert list(browser.storage) == ["fight"]


def pressable(tab, label):
    return any(label == words for words, *_ in tab.buttons())


def test_a_second_tap_on_a_rolls_last_die_does_not_go_into_the_next_roll():
    tab = press_main(running())
    (nine,) = [tab.call_of(each) for words, _, each in tab.buttons() if words == "9"]
    for _ in range(7):
        tab.do(*nine)
    assert (tab.panel.tracker.waiting.name, tab.panel.picks.keyed(tab.panel.tracker)) == ("defense", "")


@pytest.mark.parametrize(("point", "faces"), [("+2 dice on", "1 1"), ("Reroll", "1 1 1 1 1 1")])
def test_a_drama_point_on_one_pool_leaves_the_dice_keyed_in_for_another(point, faces):
    tab = press_main(running(roster=CREW_AND_GUARDS)).do("give", {"faces": "9 8 1 1 1 1"})
    tab.press("7").press("3").press(f"{point} Ann's attack")
    assert 'value="7 3"' not in tab.html
    assert 'value="7 3"' in tab.do("give", {"faces": faces}).reload().html


def test_roll_for_me_and_end_turn_each_keep_their_place():
    def keys(tab):
        return re.findall(
            r">([^<>]+)</button>", tab.html.partition('class="f-keys"')[2].partition("</div>")[0]
        )

    tab = press_main(running())
    while tab.panel.tracker.waiting:
        assert (keys(tab)[2:], pressable(tab, "End turn")) == (["Roll for me", "End turn"], False)
        tab.press("Roll for me")
    assert (keys(tab)[2:], pressable(tab, "Roll for me")) == (["Roll for me", "End turn"], False)


def test_dice_half_keyed_in_the_older_form_of_storage_are_still_there():
    tab = press_main(running())
    draft, _, fight = tab.browser.storage["fight"].partition("\n")
    draft = json.loads(draft)
    draft["picks"] |= {"dice": "7 3", "dice_for": "1 attack"}
    assert 'value="7 3"' in Browser({"fight": f"{json.dumps(draft)}\n{fight}"}).open(FightTracker).html


@pytest.mark.parametrize(("rows", "count", "letters"), [(100, 1, 2000), (200, 1, 2300), (2, 100, 32_000)])
def test_the_largest_rosters_reopen_from_the_browser_and_from_their_files(rows, count, letters):
    roster = [fighter("ab"[n % 2], f"Боец {n}", count=count, notes="я" * letters) for n in range(rows)]
    tab = Browser().open(FightTracker).upload("Load a roster", "r.csv", roster_csv(roster)).do("begin", {})
    assert (tab.error, tab.reload().error) == ("", "")
    assert [each.notes for each in tab.panel.rows] == ["я" * letters] * rows
    other = Browser().open(FightTracker).upload("Load a saved fight", "f.json", tab.press("Save").downloaded)
    assert [each.stats.notes for each in fight_of(other).fighters] == ["я" * letters] * rows * count


def test_notes_that_would_make_a_roster_too_large_to_load_again_are_refused():
    roster = [fighter("ab"[n % 2], notes="я" * 32_000) for n in range(15)] + [fighter("a")]
    tab = Browser().open(lambda: FightTracker(roster=roster)).do("edit", 15, "notes", "я" * 32_000)
    assert ("limit of 1 MB" in tab.error, tab.panel.rows[15].notes) == (True, "")


def test_undo_after_a_wrong_last_die_leaves_the_others_keyed_in():
    tab = press_main(running())
    for face in "987651":
        tab.press(face)
    assert 'value="9 8 7 6 5"' in tab.press("Undo").html
    assert tab.press("2").panel.tracker.roll.faces["attack"] == (9, 8, 7, 6, 5, 2)


def test_the_players_screen_offers_no_way_to_change_the_house_rules():
    assert Browser({"rules": "minion.wounds = 12\nminion.nonsense = 1"}).open(PlayersScreen).buttons() == []
