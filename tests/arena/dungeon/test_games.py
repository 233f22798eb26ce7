"""Whole games: the bots, the commands and replays."""

import json
from pathlib import Path

import pytest

from tests.arena.dungeon.helpers import Scene
from tests.commands import witless
from witless import WitlessError, load_rules
from witless.arena.dungeon import DelveReplay, DungeonMatch, make_bot, play_delve, tell
from witless.arena.replay import Replay

SAMPLE = Path(__file__).with_name("replay-format-1.json")


def decision(scene, bot="default"):
    move, reason = make_bot(bot).decide(scene.game.view(0))
    return move.kind, reason


def test_the_bots_weigh_a_fight_against_treasure_and_the_door():
    scene = Scene(">...ab", "$.....", torch=20)
    scene.give(1, "idol")
    scene.state.hands[0][:] = 42, 8, 13, 26, 35
    assert decision(scene)[0] == "attack"
    assert "carries the Jade idol" in decision(scene)[1]
    assert decision(scene, "looter") == (
        "withdraw",
        "This fight is worth less to me than the treasure at a2, so I try to break away.",
    )
    scene.table.torch = 2
    assert decision(scene) == (
        "withdraw",
        "This fight is worth less to me than the exit, so I try to break away.",
    )


def test_each_simple_bot_keeps_to_its_idea():
    scene = Scene(">.a.$......b", torch=20)
    scene.give(1, "idol")
    assert [decision(scene, bot)[1][:24] for bot in ("looter", "hunter", "leaver")] == [
        "I go for the treasure at",
        "I go after Plain 2, who ",
        "I only want to get out.",
    ]


def test_a_saved_game_is_told_again_and_counted_games_have_the_same_winners(tmp_path):
    command = "delve", "knight", "Rogue", "--dungeon", "random-4", "--seed", 7, "--json"
    told = json.loads(witless(*command, "--save", tmp_path / "game.json").stdout)
    assert json.loads(witless("replay", tmp_path / "game.json", "--json").stdout) == told
    assert told["winner"] == told["fighters"][told["winning_seats"][0]]
    counted = json.loads(witless(*command, "--games", 1).stdout)
    assert (counted["wins_by_seat"].index(1), counted["median_rounds"]) == (
        told["winning_seats"][0],
        told["rounds"],
    )


def test_a_replay_holds_its_own_dungeon_and_rules():
    scene = Scene("a$B>", "b^..", torch=4)
    game = play_delve(scene.match, 1)
    again = DelveReplay.from_text(DelveReplay.of(game, ["default"] * 2).to_text())
    assert (again.events, again.match.dungeon) == (tuple(game.events), scene.match.dungeon)
    assert again.match.monster(2).name == "Brute"


def test_a_released_replay_opens():
    record = DelveReplay.from_text(SAMPLE.read_text("utf-8"))
    assert tell(record.events[-1], record.match) == "The torch goes out on Knight. Ranger wins with 0 gold."
    with pytest.raises(WitlessError, match="not a replay of an arena duel"):
        Replay.from_text(SAMPLE.read_text("utf-8"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"kind":"take"', '"kind":"steal"'),
        ('"place":"left"', '"place":7'),
        ('"omen":"', '"omen":"x'),
        ('"packs":[[', '"packs":[["sock"],['),
        ('"rows":[', '"rowz":['),
    ],
)
def test_a_damaged_replay_is_refused(old, new):
    text = SAMPLE.read_text("utf-8")
    assert old in text
    with pytest.raises(WitlessError, match="is damaged"):
        DelveReplay.from_text(text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("fighters", "dungeon", "message"),
    [
        ([], None, "one to four"),
        (["knight"] * 5, None, "one to four"),
        (["goblin"], None, "Unknown fighter 'goblin'. Choose from knight.*cleric.$"),
        (["knight"], "barow", "Did you mean 'barrow'"),
    ],
)
def test_a_bad_party_or_dungeon_is_refused(fighters, dungeon, message):
    with pytest.raises(WitlessError, match=message):
        DungeonMatch(load_rules(), fighters, dungeon)


@pytest.mark.parametrize("typed", ["Chasm", "The Broken Bridges", "broken bridges"])
def test_a_dungeon_is_chosen_by_its_id_or_its_name(typed):
    assert DungeonMatch(load_rules(), ["knight"], typed).dungeon_id == "chasm"


def test_a_bot_that_returns_no_move_is_told_so():
    with pytest.raises(WitlessError, match="must return one Move, not None"):
        Scene("a>").game.play(None)
