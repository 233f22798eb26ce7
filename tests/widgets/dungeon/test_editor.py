import re

from tests.widgets.helpers import markup, text_of
from tests.widgets.tabs import Browser
from witless import load_rules
from witless.arena.dungeon import DungeonMatch, delve_games
from witless.jobs import finish
from witless.rules import parse_rules
from witless.stats import percent
from witless_widgets.dungeon import DungeonEditor, DungeonPieces, DungeonSheet, PlayDungeon, editor


def small_map():
    """Seven squares by three, with a chest in the middle and no monsters."""
    tab = Browser().open(DungeonEditor).enter("source", "an empty room").enter("width", 7).enter("height", 3)
    tab.press("Exit").do("paint", 20).press("Treasure").do("paint", 10).enter("name", "Crypt")
    assert "Sound" not in tab.text
    assert "Nobody can win it alone: the goal is 25 gold" in tab.text
    return tab.press("Lower the goal to 2")


def test_painting_finds_what_is_walled_off_and_can_be_taken_back():
    tab = small_map()
    assert "Sound, with room for 1 adventurer." in tab.text
    tab.press("Wall").enter("shape", "box").enter("mirror", "across").do("paint", 2).do("paint", 16)
    assert tab.panel.rows == ("a.#.#..", "..#$#..", "..#.#.>")
    assert "Entrance a is shut in" in tab.text
    assert "is shut in" in tab.do("keep").error
    assert "Sound" in tab.press("Take back").text
    assert tab.do("take_brush", "a").do("paint", 1).reload().panel.rows == (".a.....", "...$...", "......>")


def test_a_kept_map_is_the_exported_one_and_can_be_played_and_printed():
    tab = small_map().press("Keep it")
    kept = parse_rules(tab.browser.storage["rules"])
    assert kept.arena.dungeon.dungeons["crypt"].rows == tab.panel.rows
    assert parse_rules(tab.press("Save as TOML").downloaded) == kept
    assert "Light the torch" in tab.browser.open(PlayDungeon).enter("dungeon", "crypt").text
    assert "Crypt Torch" in tab.browser.open(DungeonPieces).text


def test_bots_try_the_map_as_it_is_drawn(monkeypatch):
    monkeypatch.setattr(editor, "TRIAL_GAMES", 6)
    tab = small_map().enter("goal", 3).press("Try it with bots")
    tally = finish(delve_games(DungeonMatch(load_rules(), ["knight"], tab.panel.drawn), 6))
    assert 0 < tally.wins_by_seat[0] < 6
    assert f"Wins {percent(tally.wins_by_seat[0] / 6, 0)}" in tab.text
    assert "games between" not in tab.do("paint", 3).text


def test_a_game_in_the_editor_survives_a_reload():
    tab = small_map().press("Play it").press("Light the torch").press("Assess").press("Draw a new hand")
    assert "Round 2" in tab.reload().text
    assert "Sound" in tab.press("Back to the editor").text
    assert "Round 2" in tab.undo().text


def test_paper_follows_the_rules_and_has_a_token_for_all_that_a_map_needs():
    rules = load_rules().changed({"arena.dungeon.spill_wounds": 17, "arena.dungeon.treasures.ruby.copies": 9})
    assert "Lose 17 Wounds" in text_of(markup(DungeonSheet(rules=rules)))
    own = rules.arena.dungeon
    tokens = markup(DungeonPieces(rules=rules, dungeon=own.default_dungeon)).partition("d-tokens")[2]
    assert tokens.count("<small>Ruby</small>") == 9
    for monster in own.monsters.values():
        assert tokens.count(f"<small>{monster.name}") == "".join(
            own.dungeons[own.default_dungeon].rows
        ).count(monster.letter)


def test_a_map_with_more_chests_than_tokens_prints_a_second_set_and_no_prize_that_it_lacks():
    hoard = {"name": "Hoard", "rows": ["a" + "$" * 30 + ">"]}
    page = markup(
        DungeonPieces(rules=load_rules().changed({"arena.dungeon.dungeons.hoard": hoard}), dungeon="hoard")
    )
    assert (page.count("<small>Ruby</small>"), "<small>Jade idol" in page, "Prize:" in page) == (
        4,
        False,
        False,
    )


WOLF = """
minion.wounds = 5
[arena.statuses]
mauled = { name = "Mauled", turns = 1, attack = -1 }
[arena.dungeon.monsters.wolf]
name = "Wolf"
letter = "F"
physique = 1
skill = 4
agility = 2
will = 1
move = 6
wounds = 14
senses = 6
bounty = 2
weapon = { name = "Bite", kind = "melee" }
trick = { name = "Maul", inflicts = "mauled", reach = 1 }
"""


def test_the_first_keep_it_on_a_friends_link_keeps_the_dungeon_and_what_it_needs():
    friend = Browser({"rules": WOLF}).open(DungeonEditor).press("Wolf").do("paint", 1).press("Keep it")
    browser = Browser({"rules": "minion.wounds = 12"})
    tab = browser.open(DungeonEditor, link=friend.link()).do("keep")
    kept = parse_rules(browser.storage["rules"])
    assert kept.arena == friend.panel.rules.arena
    assert (kept.minion.wounds, "It is in your house rules" in tab.reload().text) == (12, True)


def test_a_friends_dungeon_of_the_same_name_replaces_mine_only_if_i_say_so():
    link = small_map().do("paint", 3).press("Keep it").link()
    tab = small_map().press("Keep it")
    mine = tab.browser.storage["rules"]
    assert tab.follow(link).do("keep").press("Keep mine").browser.storage["rules"] == mine
    tab.follow(link).do("keep").press("Replace mine")
    assert parse_rules(tab.browser.storage["rules"]).arena.dungeon.dungeons["crypt"].rows[0] == "a..$..."


def test_one_kept_dungeon_is_removed_alone():
    tab = small_map().press("Keep it").enter("name", "Well").press("Keep it").press("Remove it")
    assert list(parse_rules(tab.browser.storage["rules"]).arena.dungeon.dungeons)[3:] == ["crypt"]
    assert "well" in tab.undo().panel.rules.arena.dungeon.dungeons


def test_a_large_map_prints_in_tiles_that_hold_every_chest_once():
    vast = {"name": "Vast", "rows": ["a" + "." * 30 + ">", *["$" + "." * 30 + "$"] * 20]}
    rules = load_rules().changed({"arena.dungeon.dungeons.vast": vast})
    tiles = (
        markup(DungeonPieces(rules=rules, dungeon="vast")).partition("Monster cards")[0].split("d-tile")[1:]
    )
    assert (len(tiles), sum(tile.count('class="d-chest"') for tile in tiles)) == (6, 40)
    assert "sheet 6 of 6: v11 to af21" in tiles[-1]


def test_no_printed_reach_is_past_the_torchlight():
    rules = load_rules().changed({"arena.dungeon.light": 3})
    page = text_of(markup(DungeonPieces(rules=rules)))
    assert max(map(int, re.findall(r"(?:within|, up to) (\d+)", page))) == 3
