"""`witless encounter` and `witless cast`: the odds of a whole Witless Minion fight."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    RulesOption,
    WorkersOption,
    console,
    print_json,
    progress,
)
from witless.errors import check_range, printable
from witless.files import slug
from witless.jobs import MAX_WORKERS, Answer, Job, finish
from witless.minion.fights import EncounterOdds, Roster, Tactics, load_roster, roster_csv, scenes
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import (
    adversary_row,
    even_fight,
    gambit_ladder,
    minion_side,
    ruling_effects,
)
from witless.minion.fights.roster.cast import cast as characters
from witless.minion.fights.roster.cast import find_scene
from witless.minion.fights.tactics import tactics_by_side
from witless.rules import Rules, load_rules
from witless.stats import percent

app = typer.Typer()

TRIALS = 5_000
BAR_WIDTH = 30
SMALLEST_SHOWN = 0.005


@app.command()
def encounter(
    roster: Annotated[
        str, typer.Argument(help="A CSV or TOML roster, or a scene that `witless cast` lists.")
    ],
    *,
    even: Annotated[
        bool, typer.Option("--even", help="Find how many minions make it an even fight.")
    ] = False,
    rulings: Annotated[
        bool, typer.Option("--rulings", help="Find the rulings that move the answer.")
    ] = False,
    gambits: Annotated[
        bool | None,
        typer.Option(help="Compare each number of gambits.", show_default="yes, but not with --json"),
    ] = None,
    target: Annotated[
        list[str] | None,
        typer.Option(metavar="[SIDE=]TACTIC", help="Whom to attack: first, spread or weakest."),
    ] = None,
    drama: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[SIDE=]TACTIC", help="What the roster's drama points do: keep, attack or heal."
        ),
    ] = None,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Simulate even a fight that can be solved.")
    ] = False,
    trials: Annotated[int, typer.Option(help="Fights to play, when simulating.")] = TRIALS,
    seed: Annotated[int, typer.Option(help="The same seed gives the same simulation.")] = 0,
    workers: WorkersOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """The odds of a whole Witless Minion fight: exact where possible, and simulated otherwise."""
    house = load_rules(rules)
    is_scene = slug(roster) in scenes() and not Path(roster).is_file()
    fighters = find_scene(roster).roster if is_scene else load_roster(roster, house)
    if workers is not None:
        check_range("The number of workers", workers, 1, MAX_WORKERS)
    tactics = _tactics(fighters, {"target": target or [], "drama": drama or []})
    method = Method(tactics=tactics, trials=trials, seed=seed, always_simulate=simulate, workers=workers)
    report = _Report(fighters, house, method, as_json)
    try:
        odds = report.answer()
        if not as_json if gambits is None else gambits:
            report.gambits(odds)
        if even:
            report.even()
        if rulings:
            report.rulings()
    except KeyboardInterrupt:
        report.data["interrupted"] = True
        report.say("\nStopped early. Anything above is what had finished.")
    if as_json:
        print_json(report.data)
    if "interrupted" in report.data:
        raise typer.Exit(INTERRUPTED)


@app.command()
def cast(
    scene: Annotated[str | None, typer.Argument(help="Print this scene as a CSV roster, to edit.")] = None,
) -> None:
    """The ready-made Witless Minion characters and scenes. All are additions to the author's game."""
    if scene is not None:
        print(roster_csv(find_scene(scene).roster).replace("\r\n", "\n"), end="")
        return
    columns = "name", "rank", "combat", "agility", "physique", "weapon", "armor"
    rows = ([str(getattr(each.fighter, column)) for column in columns] for each in characters().values())
    console.print(_table(["Name", "Rank", "Com", "Agi", "Phy", "Weapon", "Armor"], rows))
    console.print()
    console.print(_table(["Scene", "Title"], ([key, each.title] for key, each in scenes().items())))


def _tactics(roster: Roster, choices: dict[str, list[str]]) -> dict[str, Tactics]:
    chosen = tactics_by_side(roster, None)
    for field, given in choices.items():
        for choice in given:
            name, _, tactic = choice.rpartition("=")
            change: dict[str, Any] = {field: slug(tactic)}
            for side in [roster.side_named(name.strip())] if name else roster.sides:
                chosen[side] = replace(chosen[side], **change)
    return chosen


def _run(label: str, job: Job[Answer]) -> Answer:
    with progress(label, 1) as advance:
        return finish(job, advance)


def _table(headings: list[str], rows: Iterable[Iterable[str]]) -> Table:
    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for heading in headings:
        table.add_column(printable(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    return table


def _bars(heading: str, chances: dict[int, float]) -> Table:
    likeliest = max(chances.values())
    rows = (
        (str(count), percent(chance).rjust(6), "#" * round(BAR_WIDTH * chance / likeliest))
        for count, chance in chances.items()
        if chance >= min(SMALLEST_SHOWN, likeliest)
    )
    return _table([heading, "Chance", ""], rows)


class _Report:
    """Prints each part as soon as it is known, and gathers the same for --json."""

    def __init__(self, roster: Roster, rules: Rules, method: Method, quiet: bool) -> None:
        self.question, self.quiet = (roster, rules, method), quiet
        self.side = minion_side(roster)
        self.data: dict[str, Any] = {}

    def say(self, *parts: str | Table) -> None:
        for each in () if self.quiet else parts:
            console.print(printable(each) if isinstance(each, str) else each)

    def answer(self) -> EncounterOdds:
        roster, rules, method = self.question
        latest: dict[str, EncounterOdds] = {}
        try:
            odds = _run("Fighting", method.odds(roster, rules, so_far=lambda odds: latest.update(odds=odds)))
            latest.update(odds=odds)
        finally:
            if latest:
                self._show(latest["odds"])
        return odds

    def _show(self, odds: EncounterOdds) -> None:
        self.data |= odds.to_data()
        wins = [(side, percent(p), wording.interval_text(odds, side)) for side, p in odds.wins.items()]
        wins += [(label, percent(chance), "") for label, chance in wording.undecided(odds)]
        self.say(_table(["Side", "Wins", ""], wins), wording.method_text(odds), "", wording.length_text(odds))
        if odds.rounds:
            self.say(_bars("Won in round", dict(odds.rounds)))
        for side, chances in odds.losses.items():
            self.say("", f"Fighters lost by {side}: {odds.mean_losses(side):.1f} on average.")
            if len(chances) > 2:
                self.say(_bars("Lost", dict(enumerate(chances))))

    def gambits(self, known: EncounterOdds) -> None:
        ladder = _run("Playing gambits", gambit_ladder(*self.question, known))
        roster = self.question[0]
        name = roster.fighters[adversary_row(roster)].name
        self.data["gambits"] = [
            {"on": name, "gambits": step.gambits, "rank": step.rank, "wins": dict(step.odds.wins)}
            for step in ladder
        ]
        if ladder[0].rank == ladder[-1].rank:
            return
        rows = [
            [f"{name}'s rank", *(str(step.rank) for step in ladder)],
            [f"Wins for {self.side}", *(percent(step.odds.wins[self.side]) for step in ladder)],
        ]
        if known.trials:
            rows.append(["95% interval", *(wording.interval_text(step.odds, self.side) for step in ladder)])
        self.say("", _table(["", *(wording.gambits_text(step.gambits) for step in ladder)], rows))

    def even(self) -> None:
        even = _run("Counting minions", even_fight(*self.question))
        tried = {str(n): {"chance": o.wins[self.side], "method": o.method} for n, o in even.tried.items()}
        self.data["even"] = {"fighter": even.fighter.name, "count": even.needed, "tried": tried}
        rows = (
            (
                str(count),
                percent(odds.wins[self.side]),
                odds.method,
                wording.interval_text(odds, self.side),
            )
            for count, odds in even.tried.items()
        )
        self.say("", wording.even_text(even), _table(["Count", "Wins", "Method", ""], rows))

    def rulings(self) -> None:
        effects = _run("Trying rulings", ruling_effects(*self.question))
        self.data["rulings"] = [effect._asdict() for effect in effects]
        rows = ((wording.reading_text(e), percent(e.chance), wording.change_text(e)) for e in effects)
        table = _table(["Another ruling", f"Wins for {self.side}", "Change"], rows)
        self.say("", table if effects else "No other reading of a ruling moves this answer.")
