"""Every duel that the lab has played, so that an edit replays only the pairings that it reaches."""

from collections.abc import Iterator

from witless.arena.balance.batches import play_batch, run_trials
from witless.arena.balance.tally import Pairing, Tally
from witless_widgets.lab.heatmap import BATCH_DUELS
from witless_widgets.lab.stored_run import Setup, stored_tally

_MOST_CACHED = 2_000


class PairingTallies:
    """One pairing under one set of conditions. It starts from the `stored` run's duels, if that has any.

    `milestones` keeps its tally at each count asked for.
    """

    def __init__(self, stored: Tally | None) -> None:
        self.latest = stored or Tally()
        self.stored = self.latest.duels
        self.milestones = {self.stored: self.latest} if stored else {}

    def at(self, duels: int) -> Tally:
        """Return the first `duels` duels, or as many of them as have been played.

        Never fewer than were stored.
        """
        return self.milestones.get(max(duels, self.stored), self.latest)

    def settled(self, duels: int) -> Tally | None:
        """Return the same as `at`, but only up to the last milestone reached."""
        reached = [count for count in self.milestones if count <= max(duels, self.stored)]
        return self.milestones[max(reached)] if reached else None


class TallyCache:
    def __init__(self, milestones: tuple[int, ...]) -> None:
        self._milestones = milestones
        self._pairings: dict[str, PairingTallies] = {}

    def for_pairings(self, setup: Setup, pairs: list[Pairing]) -> dict[Pairing, PairingTallies]:
        if len(self._pairings) > _MOST_CACHED:
            self._pairings.clear()
        keys = {pair: setup.cache_key(pair) for pair in pairs}
        self._pairings |= {
            key: PairingTallies(stored_tally(key)) for key in keys.values() if key not in self._pairings
        }
        return {pair: self._pairings[key] for pair, key in keys.items()}

    def fill(self, setup: Setup, wanted: list[tuple[Pairing, PairingTallies, int]]) -> Iterator[float]:
        """Play on until each pairing has its number of duels."""
        trials = [
            (results, setup.trial(pair, duels, results.latest.duels)) for pair, results, duels in wanted
        ]
        run = run_trials(play_batch, trials, in_passes=True, batch_size=BATCH_DUELS, workers=1)
        for results, tally, done in run:
            results.latest += tally
            if results.latest.duels in self._milestones:
                results.milestones[results.latest.duels] = results.latest
            yield done
