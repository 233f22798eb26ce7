"""What `witless encounter` prints."""

from collections.abc import Callable
from typing import Any

from rich.table import Table

from witless.cli.common import console, progress, table
from witless.errors import printable
from witless.jobs import Answer, Job, finish
from witless.minion.fights import ChainOdds, EncounterOdds, Evening, Roster, Tracker
from witless.minion.fights.engine import Fight
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.chains import chain_job
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import (
    GambitStep,
    adversary_row,
    even_fight,
    gambit_ladder,
    next_gambits,
    power_gambits,
    ruling_effects,
)
from witless.rules import Rules
from witless.stats import percent

BAR_WIDTH = 30
SMALLEST_SHOWN = 0.005


def _run(label: str, job: Job[Answer]) -> Answer:
    with progress(label, 1) as advance:
        return finish(job, advance)


def _run_showing(
    job: Callable[[Callable[[Answer], object]], Job[Answer]], show: Callable[[Answer], None]
) -> Answer:
    """Run `job(so_far)` and show its answer; or, if it is stopped early, what it had found so far."""
    latest: dict[str, Answer] = {}
    try:
        latest["answer"] = _run("Fighting", job(lambda answer: latest.update(answer=answer)))
    finally:
        if latest:
            show(latest["answer"])
    return latest["answer"]


def _bars(heading: str, chances: dict[int, float]) -> Table:
    likeliest = max(chances.values())
    rows = (
        (str(count), percent(chance).rjust(6), "#" * round(BAR_WIDTH * chance / likeliest))
        for count, chance in chances.items()
        if chance >= min(SMALLEST_SHOWN, likeliest)
    )
    return table([heading, "Chance", ""], rows)


class Report:
    """Prints each part as soon as it is known, and gathers the same for --json."""

    def __init__(self, rules: Rules, method: Method, side: str, *, quiet: bool) -> None:
        self.rules, self.method, self.side, self.quiet = rules, method, side, quiet
        self.data: dict[str, Any] = {}

    def say(self, *parts: str | Table) -> None:
        for each in () if self.quiet else parts:
            console.print(printable(each) if isinstance(each, str) else each)

    def _record(self, key: str, found: object) -> None:
        """Keep an answer under its side in `for_side`. The first side's is also at the top level."""
        sides = self.data.setdefault("for_side", {})
        sides.setdefault(self.side, {})[key] = found
        if len(sides) == 1:
            self.data[key] = found

    def answer(self, fighters: Roster | Fight) -> EncounterOdds:
        return _run_showing(lambda so_far: self.method.odds(fighters, self.rules, so_far=so_far), self._show)

    def from_now(self, tracker: Tracker, *, with_gambits: bool) -> None:
        fight = tracker.present()
        self.data["from"] = {"scene": tracker.scene, "round": fight.round, "turn": fight.current.name}
        waiting = ", before the roll that is waiting for dice" if tracker.waiting else ""
        self.say(
            f"From scene {tracker.scene}, round {fight.round}, {fight.current.name}'s turn{waiting}.", ""
        )
        self.answer(fight)
        if with_gambits:
            self._show_gambits(
                "next_gambits", _run("Playing gambits", next_gambits(fight, self.side, self.method))
            )

    def chain(self, evening: Evening) -> None:
        _run_showing(
            lambda so_far: chain_job(evening.crew, evening.scenes, self.rules, self.method, so_far),
            self._show_chain,
        )

    def _show_chain(self, odds: ChainOdds) -> None:
        self.data |= odds.to_data()
        rows = (
            (
                f"{number}. {scene.title}",
                *map(percent, (scene.through, scene.escaped, scene.ends_here)),
                *((f"{scene.standing:.1f}", f"{scene.wounds:.1f}") if scene.reached else ("-", "-")),
            )
            for number, scene in enumerate(odds.scenes, 1)
        )
        headings = ["Scene", "Through", "By escape", "Ends here", "Crew in", "Wounds lost"]
        self.say(
            table(headings, rows),
            "",
            wording.chain_text(odds, self.method.trials),
            wording.chain_method_text(odds),
        )

    def _show_gambits(self, key: str, played: dict[str, EncounterOdds]) -> None:
        self._record(key, [{"gambit": label, "wins": dict(odds.wins)} for label, odds in played.items()])
        rows = [
            (label, percent(odds.wins.get(self.side, 0)), wording.interval_text(odds, self.side))
            for label, odds in played.items()
        ]
        if rows:
            self.say("", table(["With one more gambit", f"Wins for {self.side}", ""], rows))

    def _show(self, odds: EncounterOdds) -> None:
        self.data |= odds.to_data()
        wins = [(side, percent(p), wording.interval_text(odds, side)) for side, p in odds.wins.items()]
        wins += [(label, percent(chance), "") for label, chance in wording.undecided(odds)]
        self.say(table(["Side", "Wins", ""], wins), wording.method_text(odds), "", wording.length_text(odds))
        if odds.rounds:
            self.say(_bars("Won in round", dict(odds.rounds)))
        for side, chances in odds.losses.items():
            self.say("", f"Fighters lost by {side}: {odds.mean_losses(side):.1f} on average.")
            if len(chances) > 2:
                self.say(_bars("Lost", dict(enumerate(chances))))

    def gambits(self, roster: Roster, known: EncounterOdds) -> None:
        name = roster.fighters[adversary_row(roster)].name
        ladder = _run("Playing gambits", gambit_ladder(roster, self.rules, self.method, known))
        self._show_ladder(name, ladder)
        if powers := _run("Switching powers off", power_gambits(roster, self.rules, self.method)):
            self._show_gambits("powers", {f"{name} without {power}": odds for power, odds in powers.items()})

    def _show_ladder(self, name: str, ladder: list[GambitStep]) -> None:
        steps = [
            {"on": name, "gambits": step.gambits, "rank": step.rank, "wins": dict(step.odds.wins)}
            for step in ladder
        ]
        self._record("gambits", steps)
        if ladder[0].rank == ladder[-1].rank:
            return
        rows = [
            [f"{name}'s rank", *(str(step.rank) for step in ladder)],
            [f"Wins for {self.side}", *(percent(step.odds.wins[self.side]) for step in ladder)],
        ]
        if any(step.odds.trials for step in ladder):
            rows.append(["95% interval", *(wording.interval_text(step.odds, self.side) for step in ladder)])
        self.say("", table(["", *(wording.gambits_text(step.gambits) for step in ladder)], rows))

    def even(self, roster: Roster) -> None:
        even = _run("Counting minions", even_fight(roster, self.rules, self.method))
        tried = {str(n): {"chance": o.wins[self.side], "method": o.method} for n, o in even.tried.items()}
        self._record("even", {"fighter": even.fighter.name, "count": even.needed, "tried": tried})
        rows = (
            (
                str(count),
                percent(odds.wins[self.side]),
                odds.method,
                wording.interval_text(odds, self.side),
            )
            for count, odds in even.tried.items()
        )
        self.say("", wording.even_text(even), table(["Count", "Wins", "Method", ""], rows))

    def rulings(self, roster: Roster) -> None:
        effects = _run("Trying rulings", ruling_effects(roster, self.rules, self.method))
        self._record("rulings", [effect._asdict() for effect in effects])
        rows = ((wording.reading_text(e), percent(e.chance), wording.change_text(e)) for e in effects)
        readings = table(["Another ruling", f"Wins for {self.side}", "Change"], rows)
        self.say(
            "", readings if effects else f"No other reading of a ruling moves the chance for {self.side}."
        )
