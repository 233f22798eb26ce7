"""`witless encounter` and `witless cast`: the odds of Witless Minion fights, and who can be in them."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from witless.cli.cluster import ClusterOption, executor_at
from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    RulesOption,
    WorkersOption,
    command_rules,
    console,
    print_json,
    table,
    warn,
)
from witless.errors import WitlessError, check_range
from witless.files import read_bytes, read_text, slug
from witless.files.kinds import inspect_file, size_limit
from witless.jobs import MAX_WORKERS
from witless.limits import MAX_SAVE_BYTES
from witless.minion.abilities import ability_name
from witless.minion.cli.encounter_report import Report
from witless.minion.fights import (
    Evening,
    Fighter,
    PlannedScene,
    Roster,
    Tactics,
    Tracker,
    evenings,
    load_roster,
    roster_csv,
    scenes,
)
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.roster.arrivals import crew_in, foes_in
from witless.minion.fights.roster.cast import cast as characters
from witless.minion.fights.roster.cast import find_scene
from witless.minion.fights.roster.files import read_sheet
from witless.minion.fights.roster.model import side_named, sides_of
from witless.minion.fights.tactics import ESCAPING, tactics_by_side
from witless.minion.schema import MAX_NAME
from witless.rules import Rules
from witless.words import listed

TRIALS = 5_000
# If no side is the players', the questions are answered for each of at most this many.
MOST_SIDES_IN_TURN = 4


def encounter(
    context: typer.Context,
    roster: Annotated[
        str,
        typer.Argument(help="A roster, a saved fight, or a scene or an evening that `witless cast` lists."),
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
    escape: Annotated[
        list[str] | None,
        typer.Option(metavar="[SIDE=]WHEN", help=f"When the players' side runs: {', '.join(ESCAPING)}."),
    ] = None,
    then: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROSTER", help="A later scene, whose foes the same crew meets next. Repeat for more."
        ),
    ] = None,
    rest: Annotated[bool, typer.Option("--rest", help="The crew rests before each --then scene.")] = False,
    players: Annotated[
        str | None,
        typer.Option(metavar="SIDE", help="The players' side.", show_default="as the roster says"),
    ] = None,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Simulate even a fight that can be solved.")
    ] = False,
    trials: Annotated[int, typer.Option(help="Fights to play, when simulating.")] = TRIALS,
    seed: Annotated[int, typer.Option(help="The same seed gives the same simulation.")] = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the odds of a Witless Minion fight or chain of scenes: exact where possible, else simulated."""
    if workers is not None:
        check_range("The number of workers", workers, 1, MAX_WORKERS)
    if rest and not then:
        raise WitlessError("--rest comes before a later scene, so it needs a --then.")
    subject: Roster | Tracker | Evening
    if Path(roster).is_file() and inspect_file(read_bytes(roster, size_limit(roster)), roster)[0] == "json":
        if then or rules:
            raise WitlessError(
                "A saved fight keeps its own scenes and rules, so it takes no --then or --rules."
            )
        subject = _saved_fight(roster, players)
        house = subject.rules
    else:
        house = command_rules(rules)
        subject = _roster_or_chain(roster, then or [], rest, players, house)
    if not isinstance(subject, Roster) and (even or rulings):
        raise WitlessError(
            "--even and --rulings need a single roster, not a saved fight or a chain of scenes."
        )
    sides, crew = _sides(subject)
    with_gambits = not as_json if gambits is None else gambits
    if not crew and any("=" not in each for each in escape or []):
        raise _no_players(roster, sides)
    in_turn = [crew] if crew else []
    if not crew and isinstance(subject, Roster) and (with_gambits or even or rulings):
        if len(sides) <= MOST_SIDES_IN_TURN:
            in_turn = _lowest_rank_first(subject)
        elif gambits or even or rulings:
            raise _no_players(roster, sides)
        meanwhile = "Here each side is answered in turn." if in_turn else "Here gambits are left out."
        warn(f"{_no_players(roster, sides)} {meanwhile}")
    # Only the crew runs, unless a side is named.
    running = [each if "=" in each else f"{crew}={each}" for each in escape or []]
    tactics = _tactics(sides, {"target": target or [], "drama": drama or [], "escape": running})
    executor = context.with_resource(executor_at(cluster))
    method = Method(
        tactics=tactics, trials=trials, seed=seed, simulate=simulate, executor=executor, workers=workers
    )
    report = Report(house, method, crew, quiet=as_json)
    try:
        if isinstance(subject, Evening):
            report.chain(subject)
        elif isinstance(subject, Tracker):
            report.from_now(subject, with_gambits=with_gambits and bool(crew))
        else:
            odds = report.answer(subject)
            for side in in_turn:
                report.side, marked = side, subject.with_players(side)
                if with_gambits:
                    report.gambits(marked, odds)
                if even:
                    report.even(marked)
                if rulings:
                    report.rulings(marked)
    except KeyboardInterrupt:
        report.data["interrupted"] = True
        report.say("\nStopped early. Anything above is what had finished.")
    if as_json:
        print_json(report.data)
    if "interrupted" in report.data:
        raise typer.Exit(INTERRUPTED)


def cast(
    scene: Annotated[str | None, typer.Argument(help="Print this scene as a CSV roster, to edit.")] = None,
    rules: RulesOption = None,
) -> None:
    """List the ready-made Witless Minion characters and scenes. All are additions to the author's game."""
    house = command_rules(rules)
    if scene is not None:
        text = roster_csv(find_scene(scene, house).roster).replace("\r\n", "\n")
        # Redirected text would be in the local code page. ASCII reads the same in all of them.
        typer.echo(text if text.isascii() or sys.stdout.isatty() else text.encode("utf-8-sig"), nl=False)
        return
    columns = "name", "rank", "combat", "agility", "physique", "weapon", "armor"
    everyone = [each.fighter for each in characters(house).values()]
    rows = ([str(getattr(each, column)) for column in columns] for each in everyone)
    abilities = (
        [each.name, ", ".join(ability_name(key, house) for key in each.abilities)]
        for each in everyone
        if each.abilities
    )
    console.print(table(["Name", "Rank", "Com", "Agi", "Phy", "Weapon", "Armor"], rows))
    for listing in (
        table(["Name", "Abilities and powers"], abilities),
        table(["Scene", "Title"], ([key, each.title] for key, each in scenes(house).items())),
        table(["Evening", "Title"], ([key, each.title] for key, each in evenings(house).items())),
    ):
        console.print()
        console.print(listing)


def _no_players(name: str, sides: Sequence[str]) -> WitlessError:
    return WitlessError(
        f"{name} does not say which side is the players'. Give --players with one of its sides "
        f"({', '.join(sides)}), or mark that side with yes in a roster's players_side column."
    )


def _lowest_rank_first(roster: Roster) -> list[str]:
    top = {side: max(row.rank for row in roster if row.side == side) for side in roster.sides}
    return sorted(top, key=lambda side: (top[side], -roster.size(side)))


def _saved_fight(path: str, players: str | None) -> Tracker:
    tracker = Tracker.load(read_text(path, MAX_SAVE_BYTES), path)
    if players:
        tracker.crew = side_named(players, tracker.fight.sides)
    return tracker


def _roster_or_chain(
    name: str, later: list[str], rest: bool, players: str | None, rules: Rules
) -> Roster | Evening:
    """Load what the arguments name. A file comes before a ready scene or evening of the same name."""
    if slug(name) in evenings(rules) and not Path(name).is_file():
        evening = evenings(rules)[slug(name)]
        if players and side_named(players, evening.sides) != evening.sides[0]:
            raise WitlessError(f"The players' side in {evening.title} is {evening.sides[0]}.")
    else:
        roster = find_scene(name, rules).roster if _is_ready_scene(name) else load_roster(name, rules)
        roster = roster.with_players(players) if players else roster
        if not later:
            return roster
        if not (side := roster.players):
            raise _no_players(name, roster.sides)
        first = PlannedScene(title=_title(name), fighters=tuple(row for row in roster if row.side != side))
        evening = Evening(
            title=first.title, crew=tuple(row for row in roster if row.side == side), scenes=(first,)
        )
    more = (
        PlannedScene(title=_title(each), fighters=_foes(each, evening.crew[0].side, rules), rest=rest)
        for each in later
    )
    return replace(evening, scenes=(*evening.scenes, *more))


def _is_ready_scene(name: str) -> bool:
    return slug(name) in scenes() and not Path(name).is_file()


def _title(name: str) -> str:
    return find_scene(name).title if _is_ready_scene(name) else Path(name).stem[:MAX_NAME]


def _foes(name: str, crew: str, rules: Rules) -> tuple[Fighter, ...]:
    """Load a later scene's foes. The crew comes from the scene before, so its rows here are left out."""
    if _is_ready_scene(name):
        rows = find_scene(name, rules).roster.fighters
    else:
        sheet = read_sheet(read_bytes(name), rules, name)
        rows = sheet.fighters
        for remark in sheet.remarks:
            warn(remark)
    side = crew_in(rows, crew)
    if side is None:
        warn(f"{name} marks no side as the players', so the crew meets all of {listed(sides_of(rows))}.")
    elif side:
        warn(f"{name}: the rows for {side} are left out, since the crew carries on from the first scene.")
    return tuple(foes_in(rows, side or "", crew))


def _sides(subject: Roster | Tracker | Evening) -> tuple[Sequence[str], str]:
    """Return every side, and the players' side if it is known."""
    if isinstance(subject, Tracker):
        return subject.present().sides, subject.crew
    if isinstance(subject, Roster):
        return subject.sides, subject.players or ""
    return subject.sides, subject.crew[0].side


def _tactics(sides: Sequence[str], choices: dict[str, list[str]]) -> dict[str, Tactics]:
    chosen = tactics_by_side(sides, None)
    for field, given in choices.items():
        for choice in given:
            name, _, tactic = choice.rpartition("=")
            change: dict[str, Any] = {field: slug(tactic)}
            for side in [side_named(name.strip(), sides)] if name else sides:
                chosen[side] = replace(chosen[side], **change)
    return chosen
