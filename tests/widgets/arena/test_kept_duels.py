"""What the played duel and the theatre keep through reloads, links and slips."""

from functools import partial
from random import Random

import pytest

from tests.widgets.tabs import Browser
from witless import load_rules
from witless.arena import Match, play_duel
from witless.arena.replay import Replay
from witless.rules.schema import parts_of
from witless.rules.wording import enclosing_rule
from witless_widgets.arena import DuelTheatre, PlayDuel
from witless_widgets.dungeon import PlayDungeon
from witless_widgets.kit import links

RULES = load_rules()
FRAIL = "[arena.fighters.knight]\nwounds = 1"


def play(tab, until):
    rng = Random(1)
    while not until(tab.panel.game):
        if tab.panel.game.bot_is_next:
            tab.wake()
            continue
        calls = [tab.call_of(each) for *_, each in tab.buttons()]
        squares = tab.panel.game.draft.squares() if tab.panel.game.draft else []
        calls += [["pick", tab.panel.game.serial, "square", square] for square in squares]
        assert not tab.do(*rng.choice([call for call in calls if call[0] in ("pick", "reveal")])).error
    return tab


def dealt(browser=None, **values):
    tab = (browser or Browser()).open(PlayDuel).enter("deal", 4)
    for name, value in values.items():
        tab.enter(name, value)
    return tab.press("Deal the cards")


def events(tab):
    return list(tab.panel.game.duel.events)


def test_a_duel_is_there_after_looking_up_a_rule_even_if_the_house_rules_have_changed():
    browser = Browser()
    tab = play(dealt(browser, b="wizard"), lambda game: len(game.moves) > 9 and game.draft)
    before = events(tab)
    tab.close()
    browser.storage["rules"] = FRAIL
    later = browser.open(PlayDuel)
    assert events(later) == before
    assert "a-hand" in later.html


def test_two_people_come_back_behind_the_curtain():
    tab = play(dealt(b_player="person"), lambda game: len(game.moves) > 3 and game.draft)
    before = events(tab)
    assert "a-hand" in tab.html
    assert "a-hand" not in tab.reload().html
    assert ("show my cards" in tab.text, events(tab)) == (True, before)


def test_an_abandoned_duel_can_be_brought_back():
    tab = play(dealt(), lambda game: len(game.moves) > 3)
    before = events(tab)
    assert "Abandoned the duel." in tab.press("Abandon this duel").reload().text
    assert events(tab.undo()) == before


@pytest.mark.parametrize("label", ["Play again", "Change fighters"])
def test_a_result_and_its_replay_can_be_brought_back_and_are_scored_once(label):
    tab = play(dealt(Browser({"rules": FRAIL})), lambda game: game.duel.over)
    replay = tab.press("Save replay").downloaded
    tab.press(label).reload().undo()
    assert tab.press("Save replay").downloaded == replay
    assert sum(tab.reload().panel.scores["heuristic"]) == 1


def test_a_score_that_the_release_stored_is_shown():
    browser = Browser({"arena-scores": '{"format": 1, "against": {"plain": [2, 1, 0]}}'})
    assert "Against the Plain bot: won 2, lost 1." in browser.open(PlayDuel).text


def test_a_kept_duel_that_would_now_play_differently_is_set_aside():
    browser = Browser()
    tab = play(dealt(browser), lambda game: len(game.moves) > 3)
    duel = tab.panel.saved().split('"duel": "')[1].partition('"')[0]
    spoilt = tab.panel.saved().replace(duel, links.pack(links.unpack(duel) | {"seed": 5}))
    browser.storage["arena-duel"] = spoilt
    assert "set aside" in tab.reload().error
    assert browser.storage["arena-duel.unreadable"] == spoilt


def test_a_played_duel_neither_gives_a_link_nor_takes_one():
    tab = dealt()
    assert "link" not in tab.do("kit-link").reply
    assert tab.error == "This widget has no link."
    seed = tab.panel.seed
    tab.follow(links.pack({"widget": "PlayDuel", "values": {}, "seed": 9, "rules": ""}))
    assert (tab.panel.seed, "damaged" in tab.error) == (seed, True)


def test_play_after_cancelling_a_search_bots_first_move_leaves_the_board_up():
    tab = Browser().open(partial(DuelTheatre, a_player="search", b_player="search"), work=False)
    tab.press("Cancel")
    assert len(tab.panel.steps) == 1
    tab.press("Play").wake().wake()
    assert (tab.error, tab.reply["wake"]) == ("", None)
    assert "a-seat" in tab.html


def test_the_menus_name_a_loaded_replays_fighters_even_one_that_the_book_lacks():
    house = RULES.changed({"arena.fighters.zoe": RULES.arena.fighters["rogue"], "arena.round_limit": 3})
    duel = play_duel(Match(house, ["zoe", "cleric", "wizard"], map_id="ruins"), 1)
    text = Replay.of(duel, ["person", "plain", "counter"]).to_text()
    named = {"a": "zoe", "a_player": "person", "b": "cleric", "c_player": "counter", "d": "", "map": "ruins"}
    tab = Browser().open(DuelTheatre).upload("Load replay", "duel.json", text)
    assert tab.panel.values.items() >= named.items()
    assert tab.reload().panel.values.items() >= named.items()
    assert 'value="zoe" selected' in tab.html

    tab.enter("map", "open")
    assert (tab.error, tab.panel.replay.match.fighters) == ("", ("knight", "cleric", "wizard"))
    assert tab.undo().press("Save replay").downloaded == text


@pytest.mark.parametrize("played", [PlayDuel, PlayDungeon])
def test_a_game_under_way_names_the_rules_that_have_changed_since_the_deal(played):
    browser = Browser({"rules": "minion.wounds = 12"})
    tab = browser.open(played).do("deal")
    assert "old rules" not in tab.text + tab.reload().text
    browser.storage["rules"] = "minion.wounds = 13"
    assert "old rules" not in tab.reload().text
    browser.storage["rules"] = (
        FRAIL + '\n[arena.modifiers.mist]\nname = "Red Mist"\nchange = "attack"\nby = 5'
    )
    said = tab.reload().text.partition("keeps its old rules. Changed since: ")[2].partition(".")[0]
    assert set(said.split(" and ")) == {"Knight", "Red Mist"}
    assert "old rules" not in tab.do("dismiss_rules_notice").text
    assert "old rules" not in tab.do("deal").reload().text


def test_the_commentary_starts_afresh_at_each_play_with_the_latest_lines_apart():
    tab = play(dealt(), lambda game: any(event.kind == "clash" for event in game.news))
    game = tab.panel.game
    box = tab.html.partition('class="a-commentary"')[2]
    assert f'data-key="told {len(game.seen)}"' in box.partition(">")[0]
    latest = box.partition('class="a-latest"')[2].partition("</div>")[0]
    assert "a-clash-line" in latest and "a-before" not in latest


def test_every_rule_of_both_games_has_a_title_that_is_no_key():
    def keys(key):
        parts = parts_of(RULES.value(key))
        return [key] if parts is None else [each for name in parts for each in keys(f"{key}.{name}")]

    titles = {enclosing_rule(RULES, key)[1] for key in keys("arena") + keys("minion")}
    assert len(titles) > 50 and not [title for title in titles if not title or "_" in title]
