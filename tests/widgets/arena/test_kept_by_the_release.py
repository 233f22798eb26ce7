"""What the first release left in readers' hands: games under way, the lab's edits, a built fighter, links."""

import json
from pathlib import Path

import pytest

from tests.widgets.tabs import Browser
from witless.arena.first_release import first_release_rules, over_first_release
from witless.rules import load_rules
from witless_widgets.arena import DuelTheatre, PlayDuel
from witless_widgets.dungeon import DungeonTheatre, PlayDungeon
from witless_widgets.lab import BalanceLab, FighterBuilder

KEPT = json.loads(Path(__file__).with_name("kept-format-1.json").read_text("utf-8"))
LINKS = json.loads(Path(__file__).with_name("links-format-1.json").read_text("utf-8"))


def opened(panel, key):
    tab = Browser({key: KEPT[panel.__name__], "rules": KEPT["rules"]}).open(panel, work=False)
    assert tab.error == ""
    return tab


@pytest.mark.parametrize(
    ("panel", "key", "moves"), [(PlayDuel, "arena-duel", 14), (PlayDungeon, "dungeon-game", 40)]
)
def test_a_game_goes_on_from_where_it_stood(panel, key, moves):
    tab = opened(panel, key)
    assert (len(tab.panel.game.moves), "show my cards" in tab.text) == (moves, True)


def test_the_labs_edits_and_a_built_fighter_open():
    assert opened(BalanceLab, "balance-lab").panel.edits == {"arena.fighters.knight.skill": 1}
    tab = opened(FighterBuilder, "point-buy").press("Surprise me").enter("kept", "zoë")
    assert (tab.panel.build.wounds, tab.panel.build.abilities) == (63, "cleric")
    assert tab.press("Play a duel").press("Deal the cards").panel.guest.game.match.names[0] == "Zoë"


@pytest.mark.parametrize(("panel", "key"), [(PlayDuel, "arena-duel"), (PlayDungeon, "dungeon-game")])
def test_a_kept_game_has_none_of_the_rules_that_came_later(panel, key):
    arena = opened(panel, key).panel.game.match.rules.arena
    released = first_release_rules().arena
    assert (arena.modifiers, arena.triggers) == ({}, {})
    assert (arena.fighters, arena.constants) == (released.fighters, released.constants)


def story(tab):
    events = tab.panel.replay.events
    return len(events), [[each.wounds for each in event.scene] for event in events[::10]]


@pytest.mark.parametrize("panel", [DuelTheatre, DungeonTheatre])
def test_a_link_shows_the_game_that_its_sender_watched_and_can_be_passed_on(panel):
    sent = LINKS[panel.__name__]
    tab = Browser().open(panel, link=sent["link"])
    assert (tab.error, story(tab)) == ("", (sent["events"], sent["wounds"]))
    assert story(Browser().open(panel, link=tab.link())) == story(tab)


def test_a_new_link_is_played_under_todays_rules():
    tab = Browser().open(DuelTheatre, link=Browser().open(DuelTheatre).link())
    assert tab.panel.rules == load_rules()


def test_a_books_own_rules_stay_on_top_of_the_first_releases():
    book = load_rules().changed({"arena.fighters.knight.move": 9, "minion.wounds": 14})
    rules = over_first_release(book)
    knight = rules.arena.fighters["knight"]
    assert (knight.move, knight.wounds, rules.minion.wounds) == (9, 60, 14)


def link_naming(version, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("witless_widgets.arena.table.theatre._DEFAULTS", version)
        return Browser().open(DuelTheatre).link()


def test_a_link_is_played_under_the_defaults_that_it_names(monkeypatch):
    tab = Browser().open(DuelTheatre, link=link_naming(1, monkeypatch))
    assert tab.panel.rules.arena.fighters == first_release_rules().arena.fighters


@pytest.mark.parametrize(
    ("version", "message"), [(99, "from a newer Witless"), (0, "damaged"), ("2", "damaged")]
)
def test_a_link_that_names_unknown_defaults_is_refused(version, message, monkeypatch):
    assert message in Browser().open(DuelTheatre, link=link_naming(version, monkeypatch)).error
