"""What the first release left in readers' browsers: games under way, the lab's edits and a built fighter."""

import json
from pathlib import Path

import pytest

from tests.widgets.tabs import Browser
from witless_widgets.arena import PlayDuel
from witless_widgets.dungeon import PlayDungeon
from witless_widgets.lab import BalanceLab, FighterBuilder

KEPT = json.loads(Path(__file__).with_name("kept-format-1.json").read_text("utf-8"))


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
