"""What "our chances now" costs beside the opening odds, and what a chain of scenes costs.

Every run starts cold. The target is held against the slowest state of each fight played, with the same
question asked of both it and the opening: wins alone, as the tracker asks, or rounds too. The hardest states
that can be set up by hand, with riflemen at exactly zero wounds and the rest unhurt, are only reported.
"""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.encounter import peak_megabytes, roster, timed
from witless.minion.fights import PlannedScene, Tracker, chain_odds, encounter_odds, evenings, from_cast
from witless.minion.fights.engine import Fight
from witless.minion.fights.tracker.story import play_on

TARGET = 2
# The riflemen's initiative dice and then the vigilante's, which put him third.
MIXED = (7, 9, 2, 4, 1, 5)


def mixed_table() -> Tracker:
    return Tracker(roster(5, 1), seed=1, by="fighter", initiative=MIXED)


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


def at_zero(riflemen: int) -> Fight:
    """The largest chain with this many at zero wounds: they are listed last, and nobody else is hurt."""
    tracker = mixed_table()
    for fighter in tracker.fight.members("minions")[-riflemen:]:
        tracker.wound(fighter.name, fighter.left)
    return tracker.present()


def chances_now() -> bool:
    played = {
        "a fight with initiative by side": list(every_state(play_on(Tracker(roster(5, 1), seed=0)))),
        "a fight with the sides mixed in the order": list(every_state(play_on(mixed_table()))),
        "the same, striking any rifleman": list(every_state(play_roving(mixed_table()))),
    }
    kinds = played | {
        f"the same order, {count} at zero wounds, the rest unhurt": [at_zero(count)] for count in range(1, 5)
    }
    met = True
    for rounds, repeats in (False, 3), (True, 1):
        print(f"5 against 1, {'with rounds' if rounds else 'wins and losses'}, against the opening odds:")
        for kind, states in kinds.items():
            opening, _ = timed(partial(encounter_odds, roster(5, 1), rounds=rounds), repeats + 1)
            laps = [
                timed(partial(encounter_odds, each, rounds=rounds), repeats)[0] / opening for each in states
            ]
            spread = f" at worst of {len(laps)} states, {median(laps):.2f}x at the median" * (len(laps) > 1)
            print(f"  {kind}: {max(laps):.2f}x{spread}")
            met &= max(laps) <= TARGET or kind not in played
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
    met = chances_now()
    chains()
    print(f"Target of {TARGET}x: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
