"""Verdicts, explanations and teams."""

from random import Random

import pytest

from tests.arena.helpers import RULES
from witless import WitlessError
from witless.arena import Match, play_duel
from witless.arena.balance import Tally, balance, explain
from witless.arena.balance.tally import overall, verdict


def test_even_sides_seldom_get_a_verdict_however_often_one_looks():
    rng, alarms = Random(0), 0
    for _ in range(200):
        wins, found = [0] * 15, False
        for duels in range(100, 2401, 100):
            wins = [won + rng.getrandbits(100).bit_count() for won in wins]
            found |= any(verdict(Tally(won, duels - won), among=15) for won in wins)
        alarms += found
    assert alarms <= 10
    assert [verdict(Tally(won, 400 - won), among=15) for won in (150, 215, 250)] == [-1, 0, 1]


def test_a_team_of_two_beats_one_from_either_side():
    tallies = balance(
        RULES, 10, pairs=[(("Knight", "cleric"), "rogue"), ("rogue", "knight+cleric")], workers=1
    )
    assert {pair: tally.rate for pair, tally in tallies.items()} == {
        ("knight+cleric", "rogue"): 1,
        ("rogue", "knight+cleric"): 0,
    }


def test_an_explanation_finds_the_one_ability_that_wins():
    doom = {"name": "Doom", "when": "action", "damage": 60, "reach": 12}
    rules = RULES.changed({"arena.abilities.doom": doom, "arena.fighters.rogue.pair": "doom"})
    found = explain(rules, ("knight", "rogue"), 60, workers=1)
    assert any("Without Doom, the Rogue would win" in reason for reason in found.reasons[:3])
    assert found.stats[1].damage.most_common(1)[0][0] == "Doom"
    assert [worth.name for worth in found.abilities if worth.loss > worth.noise] == ["Doom"]
    assert play_duel(Match(rules, ["knight", "rogue"]), found.typical_seed).winners == (1,)
    with pytest.raises(WitlessError, match="teams"):
        explain(RULES, ("knight+cleric", "rogue"))


def test_an_explanation_says_why_the_winner_wins_before_what_the_loser_has_in_its_favour():
    giant = {"wounds": 300, "skill": -1, "agility": 0, "armor": "robes", "physique": -2}
    rules = RULES.changed({f"arena.fighters.knight.{key}": value for key, value in giant.items()})
    found = explain(rules, ("knight", "rogue"), 30, workers=1)
    assert found.tally.rate < 0.2
    hits, attacks, wounds = found.reasons
    assert hits.startswith("The Rogue hits") and attacks.startswith("The Rogue makes")
    assert wounds.startswith("In its favour, the Knight has 3"), "though it counts for more than the attacks"


def test_a_total_weighs_each_foe_alike_and_is_as_doubtful_as_it_should_be():
    total = overall([Tally(30, 70), Tally(1200, 1200), Tally(1200, 1200)])
    assert total.rate == pytest.approx((0.3 + 0.5 + 0.5) / 3, abs=0.001)
    assert total.duels == round(9 / (1 / 100 + 2 / 2400))
