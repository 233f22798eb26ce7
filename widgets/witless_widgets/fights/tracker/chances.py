"""“What are our chances now?”: the odds from where the open fight stands."""

from collections.abc import Iterator

from witless.jobs import part
from witless.minion.fights import EncounterOdds, Tactics, Tracker
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import next_gambits
from witless.minion.fights.tactics import Escaping
from witless_widgets.fights.answers import verdict_view
from witless_widgets.kit import Child, Html, classes, notice, percent, table, tag

# Enough for an answer at the table to be within about three points.
TRIALS = 1_000


class Chances:
    """One asking of the question. Its answers fill in as `work` goes on."""

    def __init__(self, tracker: Tracker, escape: Escaping) -> None:
        self._fight, self._crew = tracker.present(), tracker.crew
        self._asked_of = tracker.history.state, tracker.crew, escape
        plan = {side: Tactics(escape=escape) for side in self._fight.sides if side == tracker.crew}
        self._method = Method(tactics=plan, trials=TRIALS)
        self.odds: EncounterOdds | None = None
        self.gambits: dict[str, EncounterOdds] = {}

    def work(self) -> Iterator[float]:
        def so_far(odds: EncounterOdds) -> None:
            self.odds = odds

        fight = self._fight
        self.odds = yield from part(
            self._method.odds(fight, fight.rules, rounds=False, so_far=so_far), 0, 0.4
        )
        if self._crew:
            self.gambits = yield from part(next_gambits(fight, self._crew, self._method), 0.4, 1)

    def is_current(self, tracker: Tracker, escape: Escaping) -> bool:
        state, *rest = self._asked_of
        return state is tracker.history.state and rest == [tracker.crew, escape]

    def view(self, *, current: bool) -> Child:
        if self.odds is None:
            return None
        answer = tag(
            "div",
            verdict_view(self.odds),
            self._gambits_view(),
            class_=classes("w-stack", not current and "f-old"),
        )
        return None if current else notice("Things have changed since this answer.", tone="warn"), answer

    def _gambits_view(self) -> Html | None:
        crew = self._crew
        runs = any(odds.escapes.get(crew) for odds in self.gambits.values())
        rows = [
            (label, percent(odds.wins.get(crew, 0), 0), *[percent(odds.escapes.get(crew, 0), 0)] * runs)
            for label, odds in self.gambits.items()
        ]
        return (
            table(["Gambit", "Win", *["Escape"] * runs], rows, f"With one more gambit, for {crew}")
            if rows
            else None
        )

    def summary(self) -> str:
        if self.odds is None:
            return ""
        odds = self.odds
        ways = [f"win for {side} {wording.chance_text(odds, side)}" for side in odds.wins]
        ways += (f"{label} {percent(chance)}" for label, chance in wording.undecided(odds))
        return f"Chances now: {', '.join(ways)}{wording.sample_text(odds)}."
