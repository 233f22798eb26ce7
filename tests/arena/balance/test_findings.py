"""Verdicts, explanations, teams and tuning."""

from random import Random

import pytest

from tests.arena.helpers import RULES
from witless import WitlessError
from witless.arena import Match, play_duel
from witless.arena.balance import Tally, balance, explain, tuning
from witless.arena.balance.dials import dials
from witless.arena.balance.tally import verdict
from witless.arena.balance.tuning_words import outcome_text
from witless.rules import differences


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
    assert found.conduct[1].damage.most_common(1)[0][0] == "Doom"
    assert [worth.name for worth in found.abilities if worth.loss > worth.noise] == ["Doom"]
    assert play_duel(Match(rules, ["knight", "rogue"]), found.typical_seed).winners == (1,)
    with pytest.raises(WitlessError, match="teams"):
        explain(RULES, ("knight+cleric", "rogue"))


BORROWER = RULES.changed({"arena.fighters.cleric.weapons": ["mace", "longsword"]})


def test_only_a_fighters_own_unlocked_numbers_can_be_turned():
    turnable = {
        dial.key.removeprefix("arena."): dial for dial in dials(BORROWER, "knight", ["Wounds", "riposte"])
    }
    assert {"fighters.knight.skill", "weapons.crossbow.pierce", "statuses.steadfast.armor"} <= set(turnable)
    assert [key for key in turnable if any(word in key for word in ("longsword", "wounds", "riposte"))] == []
    assert (turnable["fighters.knight.skill"].low, turnable["fighters.knight.skill"].high) == (1, 3)
    with pytest.raises(WitlessError, match="Did you mean 'wounds'"):
        dials(RULES, "knight", ["wound"])


@pytest.fixture
def made_up_duels(monkeypatch):
    """Win rates that follow from the Knight's numbers alone, so that a whole search takes no time."""

    def play(batch):
        knight, rng = batch.rules.arena.fighters["knight"], Random(batch.seed + batch.start + len(batch.b))
        lead = (knight.wounds - 67) / 25 + 0.6 * (knight.will - 1) * (batch.b == "wizard")
        duels = batch.stop - batch.start
        wins = sum(rng.random() < 1 / (1 + 2.718**-lead) for _ in range(duels))
        return Tally(wins, duels - wins)

    monkeypatch.setattr("witless.arena.balance.batches.play_batch", play)


GEAR = [dial.key for dial in dials(RULES, "knight") if ".fighters." not in dial.key]
LOPSIDED = RULES.changed({"arena.fighters.knight.wounds": 45, "arena.fighters.knight.will": 3})


def test_tuning_changes_what_matters_and_nothing_else(made_up_duels):
    result = tuning.tune(LOPSIDED, "Knight", locked=GEAR, workers=1)
    assert result.uneven == []
    assert [change.title for change in result.changes] == ["Will", "Wounds"]
    assert {each.key for each in differences(LOPSIDED, result.rules)} == {
        change.key for change in result.changes
    }
    assert all(0.43 < tally.rate < 0.57 for tally in result.after.values())


def test_tuning_says_when_it_cannot_get_there(made_up_duels):
    result = tuning.tune(LOPSIDED, "knight", locked=[*GEAR, "will", "skill", "agility", "move"], workers=1)
    assert "wizard" in result.uneven
    assert "could not" in outcome_text(result)
    assert result.rules.arena.fighters["knight"].will == 3
