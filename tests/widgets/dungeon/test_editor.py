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
    return tab.press("Exit").do("paint", 20).press("Treasure").do("paint", 10).enter("name", "Crypt")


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
