"""The corners of the rules that a reader could get wrong: the engine and the book must say the same."""

import pytest

from tests.arena.dungeon.helpers import RULES, Scene, code
from tests.books import ROOT
from witless.arena import Move
from witless.arena.dungeon import LEAVE
from witless_widgets.dungeon import DungeonSheet


def printed(chapter, in_chapter, on_sheet):
    text = " ".join((ROOT / "book" / "dungeon" / f"{chapter}.md").read_text("utf-8").split())
    return in_chapter in text and on_sheet in str(DungeonSheet().view()[0])


def test_a_blow_that_knocks_out_spills_nothing():
    scene = Scene("a...", "...b")
    scene.give(1, "ruby", "coins")
    scene.figures[1].square, scene.figures[1].wounds = 1, 9
    scene.hit(1, "K♠")
    assert (scene.state.packs, scene.state.loot) == ([[], ["ruby"]], {1: ["coins"]})
    assert printed("treasure", "A blow that knocks you out spills nothing", "Spill nothing")


@pytest.mark.parametrize(("omen", "bounty"), [("2♠", 3), ("2♣", 0)])
def test_the_bounty_follows_the_last_blow_and_a_monsters_pays_nobody(omen, bounty):
    scene = Scene("a..b*", "....." if bounty else "....B", omen=omen, ground_wounds=99)
    scene.hit(1, "2♠", weapon=1)
    if bounty:
        scene.move("e1")
    else:
        scene.figures[1].wounds = 1
        scene.wait()
    assert (scene.game.knockouts, scene.table.purses[0].bounty) == (1, bounty)
    assert printed("treasure", "If that was a monster, or an adventurer who has since left", "nobody is paid")


def test_leaving_takes_nothing_from_the_exit():
    scene = Scene("a>")
    scene.state.lay(1, ["ruby"])
    scene.play(LEAVE, to="b1")
    assert (scene.game.scores, scene.state.loot) == ((0,), {1: ["ruby"]})
    assert printed("delve", "anything that lies on the exit stays there", "Take nothing from it")


def test_the_cost_of_ones_own_ability_is_no_blow():
    lunge = {"name": "Lunge", "when": "attack", "accuracy": 9, "cost": 9}
    scene = Scene(
        "ab", rules=RULES.changed({"arena.abilities.lunge": lunge, "arena.fighters.plain.pair": "lunge"})
    )
    scene.give(0, "ruby")
    pair = scene.state.hands[0][:2] = code("8♥"), code("8♠")
    scene.stack(0, "2♣", "2♦", "2♠")
    scene.game.play(Move("attack", pair[0], target=1, combo="pair", cards=pair))
    scene.play("answer", "K♠")
    assert (scene.figures[0].wounds, scene.state.packs[0], scene.state.last_harmed_by) == (
        11,
        ["ruby"],
        {1: 0},
    )
