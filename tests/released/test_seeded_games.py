"""Seeded games with the first release's fighters, told in full.

A change that is meant to alter them is read in the diff of their files.
To write those files again: python -m tests.released.test_seeded_games
"""

from pathlib import Path

import pytest

from witless.arena import Match, dungeon, play_duel
from witless.arena.commentary import tell
from witless.arena.first_release import first_release_rules
from witless.minion.fights import Tracker, encounter_odds, scenes
from witless.minion.fights.tracker.story import play_on

HERE = Path(__file__).parent
RULES = first_release_rules()
DUELS = [
    (("knight", "ranger"), "open", "heuristic"),
    (("wizard", "barbarian"), "pillars", "counter"),
    (("rogue", "cleric"), "ruins", "plain"),
    (("cleric", "wizard", "knight"), "chasm", "heuristic"),
]


def duels():
    for seed, (fighters, map_id, bot) in enumerate(DUELS):
        match = Match(RULES, fighters, map_id=map_id)
        yield f"# {' v '.join(fighters)} on {map_id}, {bot} bots, seed {seed}"
        yield from (tell(event, match) for event in play_duel(match, seed, bot).events)


def delves():
    match = dungeon.DungeonMatch(RULES, ["barbarian", "wizard"], "random-3")
    yield from ("# barbarian and wizard in random-3, seed 1", *match.dungeon.rows)
    yield from (dungeon.tell(event, match) for event in dungeon.play_delve(match, 1).events)


def fights():
    for name in "warehouse", "volcano":
        roster = scenes()[name].roster
        odds = encounter_odds(roster, RULES, simulate=True, trials=200, seed=1, workers=1)
        yield f"# {name}: 200 simulated fights give {dict(odds.wins)}"
        yield from (entry.text for entry in play_on(Tracker(roster, RULES, seed=1)).log)


@pytest.mark.parametrize("games", [duels, delves, fights])
def test_a_seed_gives_the_recorded_game(games):
    assert list(games()) == (HERE / f"{games.__name__}.txt").read_text("utf-8").splitlines()


if __name__ == "__main__":
    for games in duels, delves, fights:
        (HERE / f"{games.__name__}.txt").write_text("\n".join(games()) + "\n", encoding="utf-8")
