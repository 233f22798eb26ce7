"""What "our chances now" costs beside the opening odds, and what a chain of scenes costs.

Every run starts cold. Each state is timed straight after the opening, and the same question is asked of
both: wins alone, as the tracker asks, or rounds too. Several whole fights are played in each of three ways.
The target is held against the slowest state. One timing can be far out, so whichever state looks slowest is
timed again, until the slowest is a median of several.

Each rifleman at zero wounds behind the first doubles the states, so many more fights are searched for the
largest one. The tracker's question is held to the target there too. The one with rounds is only reported.
"""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles

from benchmarks.encounter import peak_megabytes, roster, timed
from witless.minion.fights import PlannedScene, Tracker, chain_odds, encounter_odds, evenings, from_cast
from witless.minion.fights.engine import Fight, Grouping
from witless.minion.fights.odds.exact.solve import count_states
from witless.minion.fights.tracker.story import play_on

TARGET = 2
FIGHTS, SEARCHED, LAPS = 6, 100, 9


def table(seed: int, by: Grouping) -> Tracker:
    return Tracker(roster(5, 1), seed=seed, by=by)


def every_state(tracker: Tracker) -> Iterator[Fight]:
    """Every state that a finished fight went through."""
    while tracker.history.to_undo:
        tracker.undo()
        yield tracker.present()


def play_roving(tracker: Tracker) -> Tracker:
    """Play to the end with a vigilante who strikes from the back of the list and passes over the beaten."""
    while not (fight := tracker.fight).ending:
        if fight.test_due:
            tracker.check("stay-awake", fight.current.name)
        elif fight.actions_left:
            foes = fight.foes(fight.current.side)
            tracker.attack(max(reversed(foes), key=lambda foe: foe.left > 0).name)
        else:
            tracker.next_turn()
    return tracker


def against_opening(state: Fight, *, rounds: bool) -> float:
    opening, now = (
        timed(partial(encounter_odds, each, rounds=rounds), 1)[0] for each in (roster(5, 1), state)
    )
    return now / opening


def steadily(state: Fight, *, rounds: bool) -> float:
    return median(against_opening(state, rounds=rounds) for _ in range(LAPS))


def shares(states: list[Fight], *, rounds: bool) -> list[float]:
    found, again = [against_opening(state, rounds=rounds) for state in states], set()
    while (slowest := found.index(max(found))) not in again:
        found[slowest] = steadily(states[slowest], rounds=rounds)
        again.add(slowest)
    return found


def most_states() -> bool:
    fights = (play_roving(table(seed, "fighter")) for seed in range(SEARCHED))
    states = [state for tracker in fights for state in every_state(tracker)]
    largest = max(states, key=count_states)
    wins, with_rounds = steadily(largest, rounds=False), steadily(largest, rounds=True)
    print(f"The hardest of {len(states):,} positions in {SEARCHED} fights, striking any rifleman:")
    print(f"  wins and losses {wins:.2f}, with rounds {with_rounds:.2f}")
    return wins <= TARGET


def chances_now() -> bool:
    ways = {
        "initiative by side": [play_on(table(seed, "side")) for seed in range(FIGHTS)],
        "the sides mixed in the order": [play_on(table(seed, "fighter")) for seed in range(FIGHTS)],
        "the same, striking any rifleman": [play_roving(table(seed, "fighter")) for seed in range(FIGHTS)],
    }
    met = True
    for way, trackers in ways.items():
        print(f"5 against 1, {way}, as a share of the opening odds' time:")
        states = [state for tracker in trackers for state in every_state(tracker)]
        # Rounds take five times as long, so every fifth state is timed.
        for rounds, step in (False, 1), (True, 5):
            found = shares(states[::step], rounds=rounds)
            print(
                f"  {'with rounds' if rounds else 'wins and losses'}, {len(found)} states: "
                f"median {median(found):.2f}, nine in ten under {quantiles(found, n=10)[-1]:.2f}, "
                f"slowest {max(found):.2f}"
            )
            met &= max(found) <= TARGET
    return met


def chains() -> None:
    lamp = evenings()["lamp"]
    # Easy scenes, so that nearly every evening plays them all.
    patrol = PlannedScene(
        title="A patrol", fighters=(from_cast("intern", side="heroes", count=2),), rest=True
    )
    plans = {"The ready evening": lamp.scenes}
    plans |= {f"{count} patrols": (patrol,) * count for count in (3, 30)}
    for label, scenes in plans.items():
        call = partial(chain_odds, lamp.crew, scenes)
        seconds, odds = timed(call, 1)
        # Tracing is slow, and only counts are kept from one batch of evenings to the next.
        peak = peak_megabytes(partial(call, trials=200))
        print(
            f"{label}, {odds.trials:,} evenings, {odds.scenes[-1].reached:.0%} reaching the last scene: "
            f"{seconds:.1f} s of one core, {peak:.1f} MB at the peak"
        )


def main() -> int:
    met = chances_now() & most_states()
    chains()
    print(f"Target of {TARGET}x: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
