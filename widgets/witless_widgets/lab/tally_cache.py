"""Every duel that the lab has played, so that an edit replays only the pairings that it reaches."""

from collections.abc import Iterator

from witless.arena.balance.batches import tallying
from witless.arena.balance.tally import Pairing, Tally
from witless_widgets.lab.heatmap import BATCH_DUELS
from witless_widgets.lab.stored_run import Setup, stored_tally

_MOST_PAGES = 2_000


class Page:
    """One pairing under one set of conditions. It starts from the `stored` run's duels, if that has any.

    `milestones` keeps its tally at each count asked for.
    """

    def __init__(self, stored: Tally | None) -> None:
        self.latest = stored or Tally()
        self.stored = self.latest.duels
        self.milestones = {self.stored: self.latest} if stored else {}

    def at(self, duels: int) -> Tally:
        """The first `duels` duels, or as many of them as have been played. Never fewer than were stored."""
        return self.milestones.get(max(duels, self.stored), self.latest)

    def settled(self, duels: int) -> Tally | None:
        """As `at`, but only up to the last milestone."""
        reached = [count for count in self.milestones if count <= max(duels, self.stored)]
        return self.milestones[max(reached)] if reached else None


class TallyCache:
    def __init__(self, milestones: tuple[int, ...]) -> None:
        self._milestones = milestones
        self._pages: dict[str, Page] = {}

    def pages(self, setup: Setup, pairs: list[Pairing]) -> dict[Pairing, Page]:
        if len(self._pages) > _MOST_PAGES:
            self._pages.clear()
        keys = {pair: setup.fingerprint(pair) for pair in pairs}
        self._pages |= {key: Page(stored_tally(key)) for key in keys.values() if key not in self._pages}
        return {pair: self._pages[key] for pair, key in keys.items()}

    def fill(self, setup: Setup, wanted: list[tuple[Pairing, Page, int]]) -> Iterator[float]:
        """Play on until each page holds its number of duels."""
        trials = [(page, setup.trial(pair, duels, page.latest.duels)) for pair, page, duels in wanted]
        for page, tally, done in tallying(trials, size=BATCH_DUELS, workers=1):
            page.latest += tally
            if page.latest.duels in self._milestones:
                page.milestones[page.latest.duels] = page.latest
            yield done
