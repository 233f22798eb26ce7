"""What "our chances now" costs beside the opening odds, and what a chain of scenes costs.

Every run starts cold. The target is held against the slowest of all the states that some whole fights
pass through, with the same question asked of both: wins alone, as the tracker asks, or rounds too.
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
FIGHTS = 2


def states() -> Iterator[Fight]:
    """Every state of some fights of five against one, rolled die by die."""
    for seed in range(FIGHTS):
        tracker = play_on(Tracker(roster(5, 1), seed=seed))
        while tracker.history.to_undo:
            tracker.undo()
            yield tracker.present()


def chances_now() -> bool:
    met, midway = True, list(states())
    for rounds, repeats in (False, 3), (True, 1):
        opening, _ = timed(partial(encounter_odds, roster(5, 1), rounds=rounds), 5)
        laps = [timed(partial(encounter_odds, each, rounds=rounds), repeats)[0] for each in midway]
        print(
            f"5 against 1, {'with rounds' if rounds else 'wins and losses'}: opening {opening * 1e3:.0f} ms; "
            f"from {len(laps)} later states, {median(laps) / opening:.2f}x at the median, "
            f"{max(laps) / opening:.2f}x at worst"
        )
        met &= max(laps) / opening <= TARGET
    mixed = Tracker(roster(5, 1), seed=1, by="fighter", initiative=[9, 8, 7, 3, 2, 5]).present()
    seconds, odds = timed(partial(encounter_odds, mixed), 3)
    print(
        f"  with the sides mixed in the order, {odds.trials:,} fights are simulated: {seconds / opening:.1f}x"
    )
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
