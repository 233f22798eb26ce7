import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, fighter
from tests.widgets.helpers import downloaded, figures, markup, text_of
from witless import WitlessError
from witless.minion.fights import Roster, Tracker, cast, encounter_odds, from_cast, parse_roster, roster_csv
from witless.minion.fights.tracker.story import play_on
from witless_widgets.fights import (
    EncounterBuilder,
    FightStory,
    FightTracker,
    WeightOfNumbers,
    cast_cards,
    scene_card,
    story_table,
)
from witless_widgets.kit import percent
from witless_widgets.kit.conversation import Conversation

ODD_NAMES = [fighter("<i>us</i>", "=1+1", count=2), fighter("them", "<b>Zoë</b>", rank=2, drama=1)]


def started(**options):
    panel = FightTracker(real_dice=True, **options)
    panel.do("begin", {"initiative": "10 1"})
    return panel


def test_the_builder_gives_the_answer_and_then_the_gambits():
    panel = EncounterBuilder()
    panel.do("ask", "even")
    panel.do("ask", "rulings")
    text = text_of(markup(panel))
    places = [text.index(part) for part in ("43.4%", "Exact", "98.9%", "5 × Rifleman", "35.5%")]
    assert places == sorted(places)


def test_an_edit_changes_the_answer_and_travels_in_a_link():
    panel = EncounterBuilder()
    panel.do("edit", 0, "count", "3")
    panel.do("add", {"character": "bruiser", "side": ""})
    panel.do("move_up", 2)
    roster = Roster([from_cast("rifleman", count=3), from_cast("bruiser"), from_cast("vigilante")])
    link = Conversation(panel).answer([{"type": "do", "call": ["kit-link"]}])["link"]
    other = EncounterBuilder()
    Conversation(other).answer([{"type": "link", "text": link}])
    assert other.rows == list(roster)
    assert percent(encounter_odds(roster, rounds=False).wins["minions"]) in markup(other)


def test_other_tactics_are_simulated_and_say_so():
    assert "500 fights" in markup(EncounterBuilder(foes_target="spread", trials=500))


def test_a_cancelled_job_never_shows_the_old_answer_as_the_new():
    panel = EncounterBuilder()
    panel.work()
    panel.do("edit", 0, "count", "6")
    panel.do("cancel")
    assert "43.4%" not in markup(panel)
    panel.do("carry_on")
    assert "66.6%" in markup(panel)


def test_a_roster_with_one_side_can_still_be_edited():
    panel = EncounterBuilder()
    panel.do("remove", 1)
    assert all(part in text_of(markup(panel)) for part in ("two sides", "Edit Rifleman"))


def test_a_bad_roster_leaves_the_open_one():
    panel = EncounterBuilder()
    with pytest.raises(WitlessError, match="row 2, column D"):
        panel.do("load_roster", "r.csv", roster_csv(WAREHOUSE).replace(",6,", ",x,"))
    with pytest.raises(WitlessError, match="limit is 200"):
        panel.do("edit", 0, "count", "200")
    assert panel.rows == list(WAREHOUSE)


def test_names_stay_text_on_the_page_and_in_exports():
    builder, tracker = EncounterBuilder(roster=ODD_NAMES), started(roster=ODD_NAMES)
    tracker.do("attack")
    tracker.do("roll_for_me")
    tracker.do("roll_for_me")
    tracker.do("open_sheet", "<b>Zoë</b>")
    for page in markup(builder), markup(tracker):
        assert "<b>Z" not in page
        assert "<i>" not in page
        assert "<b>Zoë</b>" in text_of(page)
    builder.do("save_roster", "csv")
    assert ",'=1+1," in downloaded(builder).text
    assert list(parse_roster(downloaded(builder).text)) == ODD_NAMES


def test_the_story_tells_the_engines_own_fight():
    panel, told = FightStory(seed=3), play_on(Tracker(WAREHOUSE, RULES, seed=3))
    for number in range(1, told.fight.round + 1):
        text = text_of(markup(panel))
        assert all(entry.text in text for entry in told.log if entry.round == number)
        panel.do("turn_page", 1)
    assert panel.round == told.fight.round
    summary = text_of(story_table(RULES, seed=3))
    assert summary.startswith(f"The {told.winner} win in round {told.fight.round}")
    assert summary.count("is out") == sum(each.status == "out" for each in told.fight.fighters)


def test_the_chart_of_numbers_has_a_line_for_each_gambit_that_counts():
    (figure,) = figures(markup(WeightOfNumbers(most=5)))
    assert [trace["y"][-1] for trace in figure["data"]] == pytest.approx([0.434334, 0.988807, 1], abs=1e-6)
    assert len(figures(markup(WeightOfNumbers(most=2, foe="sidekick")))[0]["data"]) == 2


def test_cards_follow_the_rules_in_force():
    text = text_of(cast_cards(RULES.changed({"minion.wounds": 31})))
    assert all(each.fighter.name in text for each in cast().values())
    assert "Wounds 31" in text
    assert "98.9%" in scene_card("warehouse", RULES)


def test_a_scene_with_no_players_side_is_drawn_without_the_odds():
    card = scene_card("warehouse", RULES.changed({"minion.cast.rifleman.side": "goons"}))
    assert ("goons" in card, "Gambits to try" in card, "Win for" in card) == (True, True, False)


def test_the_story_ends_when_everyone_is_out():
    rules = RULES.changed(
        {
            "minion.wounds": 1,
            "minion.cast.vigilante.physique": 0,
            "minion.cast.rifleman": {"physique": 0, "combat": 0},
            "minion.triggers.spent": {"name": "Spent", "on": "knocked-out-foe", "cost": 1},
        }
    )
    story = FightStory(rules=rules, round=100)
    assert story.tracker.fight.ending == (None, None)
    assert story.round == story.tracker.fight.round < 100


@pytest.mark.parametrize(
    ("key", "side"),
    [("vigilante", "minions"), ("rifleman", "heroes"), ("pim", "police"), ("lighthouse", "minions")],
)
def test_a_character_on_another_side_leaves_the_ready_fights_playable(key, side):
    rules = RULES.changed({f"minion.cast.{key}.side": side})
    for scene in "warehouse", "lamp":
        panel = FightTracker(rules=rules, scene=scene)
        panel.do("begin", {})
        assert panel.tracker.fight.sides == ("minions", "heroes")
