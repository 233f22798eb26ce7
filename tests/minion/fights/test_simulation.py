from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, agrees, fighter, random_fight, table
from witless import WitlessError
from witless.minion.fights import Roster, Tactics, Tracker, encounter_odds
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.tracker.story import play_on


@pytest.mark.parametrize("seed", range(5))
def test_the_engine_agrees_with_the_solver_on_random_rosters(seed):
    roster, rules = random_fight(seed)
    exact, sampled = encounter_odds(roster, rules), encounter_odds(roster, rules, simulate=True, trials=600)
    for side in roster.sides:
        assert agrees(sampled.wins[side], exact.wins[side], 600)
        assert all(agrees(*pair, 600) for pair in zip(sampled.losses[side], exact.losses[side], strict=True))
    assert all(agrees(sampled.rounds.get(n, 0), chance, 600) for n, chance in exact.rounds.items())


def test_the_tracker_rolling_every_die_agrees_with_the_solver():
    roster, rules = random_fight(7)
    exact = encounter_odds(roster, rules)
    fights = [play_on(Tracker(roster, rules, seed=number)) for number in range(100)]
    assert agrees(sum(each.winner == "a" for each in fights) / 100, exact.wins["a"], 100)
    rounds = Counter(each.fight.round for each in fights)
    assert all(agrees(rounds[n] / 100, chance, 100) for n, chance in exact.rounds.items())


def test_the_seed_decides_the_result_and_the_workers_do_not():
    def run(seed=5, **how):
        return encounter_odds(Roster(map(fighter, "ab")), simulate=True, trials=1100, seed=seed, **how)

    with ThreadPoolExecutor(3) as threads:
        assert run(workers=1) == run(workers=2) == run(executor=threads) != run(seed=6)


def test_a_run_stopped_early_is_a_shorter_run():
    so_far = []
    next(Method(trials=5000, simulate=True, workers=1).odds(WAREHOUSE, RULES, so_far=so_far.append))
    (first,) = so_far
    assert first.trials < 5000
    assert first == encounter_odds(WAREHOUSE, RULES, trials=first.trials, simulate=True)
    low, high = first.interval("minions")
    assert low < first.wins["minions"] < high


def test_three_equal_sides_all_win_sometimes():
    odds = encounter_odds(Roster(map(fighter, "abc")), tactics=Tactics(target="spread"), trials=300)
    assert min(odds.wins.values()) > 0.1
    assert sum(odds.wins.values()) == pytest.approx(1)


def test_each_tactic_picks_its_foe():
    tracker = table()
    tracker.wound("Rifleman 4", 3)
    foes = tracker.fight.foes("heroes")
    picks = {
        t: [Tactics(target=t).choose(foes, n).name[-1] for n in range(6)]
        for t in ("first", "spread", "weakest")
    }
    assert picks == {"first": list("111111"), "spread": list("123451"), "weakest": list("444444")}


def test_a_drama_point_on_every_attack_is_a_larger_pool():
    spending = Roster([fighter("a", drama=99), fighter("b")])
    larger = Roster([fighter("a", combat=6 + RULES.minion.drama_dice), fighter("b")])
    sampled = encounter_odds(spending, tactics=Tactics(drama="attack"), trials=1500)
    assert agrees(sampled.wins["a"], encounter_odds(larger).wins["a"], 1500)


def test_healing_with_drama_points_helps():
    roster = Roster([fighter("a", drama=5), fighter("b")])
    assert encounter_odds(roster, tactics=Tactics(drama="heal"), trials=1500).interval("a")[0] > 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 0}, "number of fights"),
        ({"seed": -1}, "seed"),
        ({"tactics": {"heros": Tactics()}}, "heroes"),
    ],
)
def test_bad_sampling_is_refused(options, message):
    with pytest.raises(WitlessError, match=message):
        encounter_odds(WAREHOUSE, **options)
