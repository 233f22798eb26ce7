"""Every duel that the lab has played, so that an edit replays only the pairings that it reaches."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from witless import Rules
from witless.arena.balance.batches import conditions, tallying, trial
from witless.arena.balance.tally import Pairing, Tally
from witless_widgets.lab.heatmap import BATCH_DUELS

_MOST_PAGES = 2_000


@dataclass(frozen=True)
class Setup:
    rules: Rules
    seed: int
    bot: str
    map_id: str


class Page:
    """One pairing under one set of conditions. `milestones` keeps its tally at each count asked for."""

    def __init__(self) -> None:
        self.latest = Tally()
        self.milestones: dict[int, Tally] = {}

    def at(self, duels: int) -> Tally:
        """The first `duels` duels, or as many of them as have been played."""
        return self.milestones.get(duels, self.latest)


class TallyCache:
    def __init__(self, milestones: tuple[int, ...]) -> None:
        self._milestones = milestones
        self._pages: dict[Hashable, Page] = {}

    def pages(self, setup: Setup, pairs: list[Pairing]) -> dict[Pairing, Page]:
        if len(self._pages) > _MOST_PAGES:
            self._pages.clear()
        shared = setup.seed, setup.bot, setup.map_id
        return {
            pair: self._pages.setdefault((conditions(setup.rules, pair), shared), Page()) for pair in pairs
        }

    def fill(self, setup: Setup, wanted: list[tuple[Pairing, Page, int]]) -> Iterator[float]:
        """Play on until each page holds its number of duels."""
        rules, seed, bots = setup.rules, setup.seed, (setup.bot, setup.bot)
        trials = [
            (page, trial(rules, pair, duels, seed, played=page.latest.duels, bots=bots, map_id=setup.map_id))
            for pair, page, duels in wanted
        ]
        for page, tally, done in tallying(trials, size=BATCH_DUELS, workers=1):
            page.latest += tally
            if page.latest.duels in self._milestones:
                page.milestones[page.latest.duels] = page.latest
            yield done
