from tests.browser.presses import seen
from tests.browser.reader import Widget, axe_findings, fix_seeds, hear_from, live, sideways_scroll, store
from witless import load_rules
from witless.minion.fights import Roster, Tactics, Tracker, encounter_odds, from_cast, parse_roster, scenes
from witless.minion.fights.tracker.story import play_on
from witless_widgets.kit import percent

ROSTER = """Friday night
Side;Name;Count;Combat;Agility;Physique;Weapon;Armour;Rank;Drama
minions;=1+1;3;7.0;5;4;Heavy Ranged;Jacket;;1
heroes;<b>Zoë</b>;;8;5;3;light melee;Half-Armor (Light);2;
""".encode("cp1252")


def load(widget, action, name, data):
    chooser = widget.root.locator(f"input[type=file][data-do='[\"{action}\"]']")
    chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def download(widget, label):
    with widget.page.expect_download() as caught:
        widget.press(label)
    return caught.value.path().read_bytes()


def press_main(tracker):
    tracker.root.locator(".f-main").click()
    tracker.idle()


def test_a_fight_on_a_phone_survives_a_reload_an_undo_and_a_save(regular):
    page = regular.open("minion/tracker", width=360)
    tracker = Widget(page, "FightTracker")
    fix_seeds(page)
    load(tracker, "load_roster", "friday.csv", ROSTER)
    tracker.root.get_by_text("<b>Zoë</b>").first.wait_for()
    tracker.set("real_dice", True)
    tracker.root.locator("[name=initiative]").fill("0, 1")
    tracker.press("Start the fight")

    press_main(tracker)
    for typed in "0 7 3 1 1 1 1", "6,1,1,1,1":
        tracker.root.locator("[name=faces]").fill(typed)
        tracker.press("Enter")
    for face in 10, 7, 1, 1, 1, 1, 1, 1, 1:
        tracker.press(f"A die showing {face}")
    assert "=1+1 1 attacks <b>Zoë</b>: a hit for 3 wounds. <b>Zoë</b>: 9 wounds left." in tracker.text
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])
    tracker.set("real_dice", False)

    before = tracker.text
    press_main(tracker)
    midway = tracker.text
    page.reload()
    live(page)
    tracker.idle()
    assert tracker.text == midway != before
    tracker.press("Undo")
    assert tracker.text == before

    saved = download(tracker, "Save")
    assert Tracker.load(saved.decode()).fight.named("<b>Zoë</b>").left == 9
    for spoilt, message in (saved[:-30], "damaged"), (saved.replace(b'"format":3', b'"format":4'), "newer"):
        load(tracker, "load", "fight.json", spoilt)
        tracker.root.get_by_role("alert").filter(has_text=message).wait_for()
        tracker.press("Dismiss")
        assert tracker.text == before

    tracker.press("More for <b>Zoë</b>")
    tracker.press("Take out of the fight")
    ended = Tracker.load(download(tracker, "Save").decode())
    assert f"Victory for {ended.winner}" in tracker.text
    assert ended.log[-1].text in tracker.text

    load(tracker, "load", "fight.json", saved)
    tracker.root.get_by_text("Victory for").first.wait_for(state="detached")
    tracker.idle()
    assert tracker.text.startswith(before.partition("Earlier versions")[0])


def test_a_running_fight_has_no_title_and_its_messages_at_its_head(regular):
    tracker = Widget(regular.open("minion/tracker", width=360), "FightTracker")
    title, body = tracker.root.locator(".w-title"), tracker.root.locator(".w-body")
    assert title.is_visible()
    tracker.press("Start the fight")
    assert not title.is_visible()
    load(tracker, "load", "fight.json", b"{")
    error = tracker.root.locator(".w-error")
    error.wait_for()
    tracker.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    assert error.bounding_box()["y"] < body.bounding_box()["y"]
    players = Widget(regular.open("minion/players"), "PlayersScreen")
    assert players.root.locator(".w-title").text_content() == "The players' screen"
    assert not players.root.locator(".w-title").is_visible()


def test_the_players_screen_does_not_offer_the_house_rules(regular):
    store(page := regular.open("reference/glossary"), "rules", "minion.wounds = 12")
    page.reload()
    assert page.is_visible("#book-house-rules")
    assert not regular.open("minion/players").is_visible("#book-house-rules")


def test_the_builder_shows_the_packages_odds(regular):
    builder = Widget(regular.open("minion/encounters"), "EncounterBuilder")
    builder.idle()
    builder.set("count", 4)
    roster = Roster([from_cast("rifleman", count=4), from_cast("vigilante")])
    assert f"Win for minions {percent(encounter_odds(roster).wins['minions'])}" in builder.text
    builder.press("How many make it even?")
    assert "5 × Rifleman" in builder.text

    builder.root.get_by_text("Add a fighter, load or save").click()
    assert parse_roster(download(builder, "Save as CSV").decode()) == roster
    builder.set("trials", 500)
    builder.set("foes_target", "spread")
    sampled = encounter_odds(roster, tactics={"heroes": Tactics(target="spread")}, trials=500, seed=1)
    assert f"Win for minions {percent(sampled.wins['minions'])}" in builder.text
    assert "Simulated" in builder.text


def test_the_story_is_the_fight_that_the_package_plays(regular):
    story = Widget(regular.open("minion/fight"), "FightStory")
    story.press("Next round")
    told = play_on(Tracker(scenes()["warehouse"].roster, load_rules(), seed=story.link()[1]["seed"]))
    lines = [entry.text for entry in told.log if entry.round == 2]
    assert lines
    assert all(line in story.text for line in lines)


def test_the_chart_of_numbers_follows_its_controls(regular):
    numbers = Widget(regular.open("minion/above-your-rank"), "WeightOfNumbers")
    numbers.set("most", 3)
    numbers.set("foe", "sidekick")
    odds = encounter_odds(Roster([from_cast("rifleman", count=3), from_cast("sidekick")]))
    numbers.root.get_by_text("Show as a table").click()
    assert f"3 {percent(odds.wins['minions'])}" in numbers.text


def test_the_tracker_takes_the_roster_from_the_builder(regular):
    tracker = Widget(regular.open("minion/tracker", 360), "FightTracker")
    tracker.press("Use the builder's roster")
    assert "no roster yet" in tracker.text
    builder = Widget(regular.open("minion/encounters", 360), "EncounterBuilder")
    builder.set("count", 7)
    hear_from(tracker.page, builder.page)
    tracker.press("Use the builder's roster")
    tracker.press("Start the fight")
    assert "Rifleman 7" in tracker.text


def test_a_double_tap_on_a_rolls_last_die_stays_out_of_the_next_roll(regular):
    page = regular.open("minion/tracker", width=360)
    tracker = Widget(page, "FightTracker")
    tracker.set("real_dice", True)
    tracker.root.locator("[name=initiative]").fill("10 1")
    tracker.press("Start the fight")
    press_main(tracker)
    tracker.root.locator("[name=faces]").fill("1 1 1 1 1")
    seen(page)
    # The second tap comes the moment that the next roll's keypad is drawn.
    tracker.root.get_by_role("button", name="A die showing 7").evaluate(
        """async (key) => {
            const call = key.dataset.do;
            key.click();
            await new Promise((drawn) => {
                const look = () => key.dataset.do === call || drawn();
                new MutationObserver(look).observe(key, { attributeFilter: ["data-do"] });
            });
            key.click();
        }"""
    )
    tracker.idle()
    assert "Vigilante, defense: roll 7 dice" in tracker.text
    assert tracker.root.locator("[name=faces]").input_value() == ""
