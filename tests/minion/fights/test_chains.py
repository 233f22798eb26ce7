from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.minion.fights.helpers import RULES, agrees, fighter
from witless import WitlessError
from witless.minion.fights import Evening, PlannedScene, Roster, chain_odds, encounter_odds, evenings
from witless.minion.fights.odds.wording import chain_text
from witless.minion.fights.tracker.story import play_evening

CREW = (fighter("minions", "Ann", combat=8), fighter("minions", "Ben", combat=8))


def scene(title="A guard", *, rest=False, escape=None, **foe):
    return PlannedScene(title=title, fighters=(fighter("foes", "Foe", **foe),), rest=rest, escape=escape)


def test_a_chain_of_one_scene_is_that_fight():
    only = scene(rank=2)
    exact = encounter_odds(Roster([*CREW, *only.fighters]), rounds=False)
    assert agrees(chain_odds(CREW, [only], trials=800).through, exact.wins["minions"], 800)


def test_wounds_carry_over_and_rests_and_gambits_help():
    def last_risk(**last):
        return chain_odds(CREW, [scene(count=2), scene(rank=2, **last)], trials=300).scenes[1].risk

    battered = last_risk()
    fresh = 1 - encounter_odds(Roster([*CREW, *scene(rank=2).fighters]), rounds=False).wins["minions"]
    assert battered > last_risk(rest=True) + 0.05 > fresh + 0.05
    assert battered > last_risk(gambits=1) + 0.1


def test_evenings_rolled_in_the_tracker_agree_with_the_chain():
    rules = RULES.changed({"minion.wounds": 4, "minion.easy_healing": 3})
    evening = Evening(title="", crew=CREW, scenes=(scene(count=2), scene(count=2, rest=True)))
    told = [play_evening(evening, rules, seed) for seed in range(70)]
    through = sum((each.scene, each.winner) == (2, "minions") for each in told)
    assert agrees(through / 70, chain_odds(CREW, evening.scenes, rules, trials=500).through, 60)


def test_the_killer_is_the_scene_that_ends_most_evenings():
    odds = chain_odds(CREW, [scene(combat=1), scene("The hero", rank=5, combat=12), scene()], trials=100)
    assert (odds.killer, odds.through) == (1, 0)
    assert odds.scenes[1].risk > 0.95
    assert "The killer is scene 2, The hero" in chain_text(odds)


def test_an_escape_gets_the_crew_through_without_its_fallen():
    odds = chain_odds(CREW, [scene(rank=3, combat=12, agility=2, escape="ally-lost"), scene()], trials=200)
    first, second = odds.scenes
    assert first.escaped > 0.1
    assert second.reached == pytest.approx(first.won + first.escaped)
    assert second.standing < 1.5


def test_the_seed_decides_and_the_workers_do_not():
    with ThreadPoolExecutor(2) as threads:
        assert chain_odds(CREW, [scene()] * 2, trials=90) == chain_odds(
            CREW, [scene()] * 2, trials=90, executor=threads
        )


def test_a_chain_that_cannot_be_fought_is_refused():
    for crew, scenes, message in (
        (CREW, [], "number of scenes"),
        ([], [scene()], "needs a crew"),
        (CREW, [replace(scene("Empty room"), fighters=())], "Empty room: A fight needs at least two sides"),
    ):
        with pytest.raises(WitlessError, match=message):
            chain_odds(crew, scenes)


def test_the_ready_evening_is_likely_to_reach_its_hero_and_to_need_an_escape():
    lamp = evenings()["lamp"]
    pier = chain_odds(lamp.crew, lamp.scenes, trials=200).scenes[2]
    assert pier.reached > 0.7
    assert pier.escaped > 0.2 > pier.won
