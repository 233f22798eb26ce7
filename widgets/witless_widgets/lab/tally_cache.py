"""The duels that the lab has played of one pairing, so that an edit replays only the pairings it reaches."""

from witless.arena.balance.tally import Tally
from witless_widgets.lab.stored_run import stored_tally

DUEL_COUNTS = 100, 400, 2_400, 9_600


class PairingTallies:
    """The duels under one `Setup.cache_key`. They start from the `stored` run's, if that has any.

    `milestones` keeps the tally as it was at each of `DUEL_COUNTS`.
    """

    def __init__(self, key: str) -> None:
        self.latest = stored_tally(key) or Tally()
        self.stored = self.latest.duels
        self.milestones = {self.stored: self.latest} if self.stored else {}

    def add(self, tally: Tally) -> None:
        self.latest += tally
        if self.latest.duels in DUEL_COUNTS:
            self.milestones[self.latest.duels] = self.latest

    def at(self, duels: int) -> Tally:
        """Return the first `duels` duels, or as many of them as have been played."""
        return self.milestones.get(duels, self.latest)

    def settled(self, duels: int) -> Tally:
        """Return the same as `at`, but only up to the last milestone reached."""
        reached = [count for count in self.milestones if count <= duels]
        return self.milestones[max(reached)] if reached else Tally()
