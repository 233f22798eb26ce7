"""What a tuning may touch, what it finds, and what it says. benchmarks/tuning.py holds it to its targets."""

from dataclasses import replace
from random import Random

import pytest

from tests.arena.helpers import BOOK, RULES
from witless import WitlessError
from witless.arena import Match
from witless.arena.balance import Tally, tune
from witless.arena.balance.batches import pairings, rules_affecting, trial
from witless.arena.balance.estimate import estimate_log_odds, play_and_count
from witless.arena.balance.parameters import parameters, with_numbers
from witless.arena.balance.tuning_words import outcome_text
from witless.rules import differences, parse_rules, rules_toml

KNIGHT = RULES.arena.fighters["knight"]
SQUIRE = RULES.changed({"arena.fighters.squire": replace(KNIGHT, name="Squire")})


def test_locked_numbers_are_left_out_and_stats_keep_to_the_sketchs_range():
    rules = RULES.changed({"arena.fighters.knight.skill": 6})
    weapon = KNIGHT.weapons[0]
    turnable = parameters(rules, "knight", ["Wounds", RULES.arena.weapons[weapon].name])
    assert [
        parameter for parameter in turnable if parameter.name == "wounds" or parameter.entry == weapon
    ] == []
    assert [(parameter.low, parameter.high) for parameter in turnable if parameter.name == "skill"] == [
        (1, 3)
    ]
    with pytest.raises(WitlessError, match="Did you mean 'wounds'"):
        parameters(RULES, "knight", ["wound"])


@pytest.mark.parametrize("fighter", list(BOOK.arena.fighters))
def test_any_turn_of_the_dials_is_legal_and_no_other_pairing_feels_it(fighter):
    rules = BOOK.changed({"arena.fighters.twin": replace(BOOK.arena.fighters[fighter], name="Twin")})
    rng = Random(fighter)
    for _ in range(3):
        result = with_numbers(
            rules, "twin", {d: rng.choice((d.low, d.high)) for d in parameters(rules, "twin")}
        )
        assert all(
            rules_affecting(result.rules, pair) == rules_affecting(rules, pair) for pair in pairings(BOOK)
        )
        assert all(result.rules.value(change.key) == change.after for change in result.changes)
    assert parse_rules(rules_toml(result.rules)) == result.rules


def test_shared_gear_is_turned_in_a_copy_with_a_free_id():
    taken = SQUIRE.changed({f"arena.armor.squire-{KNIGHT.armor}": {"name": "Rags", "value": 0}})
    (value,) = (parameter for parameter in parameters(taken, "squire") if parameter.name == "value")
    arena = with_numbers(taken, "squire", {value: value.start + 1}).rules.arena
    assert arena.fighters["squire"].armor == f"squire-{KNIGHT.armor}-2"
    assert arena.armor[arena.fighters["squire"].armor].value == arena.armor[KNIGHT.armor].value + 1


def test_the_guess_sees_that_piercing_helps_only_against_armor():
    bare = RULES.changed({f"arena.armor.{RULES.arena.fighters['wizard'].armor}.value": 0})
    sharp = bare.changed({f"arena.weapons.{w}.pierce": 9 for w in RULES.arena.fighters["barbarian"].weapons})
    gains = []
    for foe in "knight", "wizard":
        _, habits = play_and_count(trial(bare, ("barbarian", foe), 5))
        before, after = (estimate_log_odds(Match(r, ["barbarian", foe]), habits, 5) for r in (bare, sharp))
        gains.append(after - before)
    assert gains[0] > 0.3 and gains[1] == 0


@pytest.fixture
def made_up_duels(monkeypatch):
    """Win rates that follow from the Knight's numbers alone, so that a whole search takes no time."""

    def play(batch, watch):
        knight, duels = batch.rules.arena.fighters["knight"], batch.stop - batch.start
        odds = (knight.wounds / 70) ** 3 * 2 ** ((knight.will - 1) * (batch.b == "wizard"))
        wins = round(duels * odds / (1 + odds))
        return Tally(wins, duels - wins)

    monkeypatch.setattr("witless.arena.balance.estimate.play_batch", play)
    monkeypatch.setattr("witless.arena.balance.proposals._STEPS", 100)


LOPSIDED = RULES.changed({"arena.fighters.knight.wounds": 45, "arena.fighters.knight.will": 3})


def all_but(*names):
    return [parameter.key for parameter in parameters(LOPSIDED, "knight") if parameter.name not in names]


def test_tuning_changes_what_matters_and_nothing_else(made_up_duels):
    result = tune(LOPSIDED, "Knight", locked=all_but("will", "wounds", "move"), workers=1)
    assert result.uneven == []
    assert [change.title for change in result.changes] == ["Will", "Wounds"]
    assert {each.key for each in differences(LOPSIDED, result.rules)} == {c.key for c in result.changes}


def test_tuning_says_when_it_cannot_get_there(made_up_duels):
    result = tune(LOPSIDED, "knight", locked=all_but("wounds"), workers=1)
    assert "wizard" in result.uneven
    assert "The Knight could not" in outcome_text(result)


def test_a_fighter_who_is_even_is_left_alone(made_up_duels):
    even = LOPSIDED.changed({"arena.fighters.knight.wounds": 71, "arena.fighters.knight.will": 1})
    assert tune(even, "knight", workers=1).rules == even
