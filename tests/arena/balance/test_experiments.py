from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.arena.helpers import only
from witless import WitlessError
from witless.arena.balance import questions
from witless.arena.balance.batches import balance, play_batch, rules_affecting, run_trials, trial
from witless.arena.balance.questions import QUESTIONS, answer
from witless.arena.balance.sweeps import mirror_gain, spaced, sweep
from witless.arena.balance.tally import Tally, records
from witless.arena.first_release import first_release_rules

RULES = first_release_rules()
PAIR = "knight", "barbarian"
FEW = only(*PAIR, "ranger")


def test_trials_take_turns_and_play_the_same_duels_as_balance():
    trials = [(pair, trial(RULES, pair, 120, 3)) for pair in (PAIR, PAIR[::-1])]
    steps = list(run_trials(play_batch, trials, in_passes=True, batch_size=50, workers=1))
    assert [(pair == PAIR, tally.duels) for pair, tally, _ in steps] == [
        *[(True, 50)] * 2,
        *[(False, 50)] * 2,
        (True, 20),
        (False, 20),
    ]
    assert steps[-1][2] == 1
    total = sum((tally for pair, tally, _ in steps if pair == PAIR), Tally())
    assert total == balance(RULES, 120, 3, pairs=[PAIR], workers=1)[PAIR]
    assert records({PAIR: total})["barbarian"]["knight"].rate == pytest.approx(1 - total.rate)


@pytest.mark.parametrize(
    ("key", "value", "felt"),
    [
        ("fighters.knight.skill", 0, True),
        ("weapons.greataxe.damage", 9, True),
        ("armor.plate.value", 9, True),
        ("abilities.riposte.guard", 19, True),
        ("constants.fury.fury", 19, True),
        ("statuses.stunned.turns", 9, True),
        ("focus_limit", 9, True),
        ("fighters.rogue.skill", 0, False),
        ("weapons.firebolt.damage", 9, False),
        ("point_buy.budget", 9, False),
    ],
)
def test_a_pairing_feels_only_the_rules_that_reach_it(key, value, felt):
    changed = RULES.changed({f"arena.{key}": value})
    assert (rules_affecting(changed, PAIR) != rules_affecting(RULES, PAIR)) == felt
    if not felt:
        assert balance(changed, 10, pairs=[PAIR], workers=1) == balance(RULES, 10, pairs=[PAIR], workers=1)


@pytest.mark.parametrize(
    ("ends", "values"), [((40, 80), [40, 50, 60, 70, 80]), ((3, 1), [1, 2, 3]), ((2, 2), [2])]
)
def test_a_sweep_spaces_its_values_evenly(ends, values):
    assert spaced(*ends, 5) == values


def test_more_wounds_win_more_duels_on_any_executor():
    arguments = RULES, "arena.fighters.knight.wounds", [5, 400], "knight"
    tallies = sweep(*arguments, against="barbarian", duels=20, workers=1)
    assert (tallies[5].rate, tallies[400].rate) == (0, 1)
    with ThreadPoolExecutor(2) as executor:
        assert sweep(*arguments, against="barbarian", duels=20, executor=executor) == tallies


@pytest.mark.parametrize(
    ("key", "value", "fighter", "message"),
    [
        ("minion.success_on", 7, "knight", "a key under arena"),
        ("arena.hand_sise", 4, "knight", "arena.hand_size"),
        ("arena.hand_size", 99, "knight", "from 1 to 10"),
        ("arena.hand_size", 4, "night", "Did you mean 'knight'"),
    ],
)
def test_a_bad_sweep_is_refused(key, value, fighter, message):
    with pytest.raises(WitlessError, match=message):
        sweep(RULES, key, [value], fighter)


def test_between_twins_skill_counts_and_will_does_not():
    gains = mirror_gain(RULES, "knight", {"skill": 4, "will": 4}, duels=100, workers=1)
    assert gains["skill"].interval[0] > 0.6
    assert gains["will"].interval[0] < 0.5 < gains["will"].interval[1]


def test_duels_last_longer_without_the_margin():
    ((value, effects),) = answer(FEW, "margin", duels=150, workers=1)["margin"].effects.items()
    assert value is False
    assert effects["rounds"].real and effects["rounds"].change > 1
    assert effects["good-play"].before > 5
    assert not effects["draws"].real


def test_a_switch_that_changes_no_duel_shows_no_effect(monkeypatch):
    idle = questions.Question("", "arena.point_buy.budget", (1,), ("focus", "defend"))
    monkeypatch.setitem(QUESTIONS, "idle", idle)
    effects = answer(FEW, "idle", duels=150, workers=1)["idle"].effects[1]
    assert all(effect.change == 0 and effect.noise > 0 for effect in effects.values())
    assert effects["focus"].before > 0 == effects["defend"].before


def test_luck_alone_is_seldom_called_an_effect():
    rng = Random(1)

    def alarms(chance):
        draws = ([(rng.random() < 0.5, rng.random() < chance) for _ in range(200)] for _ in range(400))
        return sum(questions._effect(pairs, 1).real for pairs in draws) / 400

    assert 0.02 < alarms(0.5) < 0.08
    assert alarms(0.7) > 0.9


def test_an_unknown_question_is_refused():
    with pytest.raises(WitlessError, match="Did you mean 'criticals'"):
        answer(RULES, ["critical"])
