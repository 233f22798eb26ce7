"""`witless balance`: every pairing of fighters, played by bots."""

from collections.abc import Mapping
from shlex import quote
from typing import Annotated, Any

import typer

from witless.arena.balance.batches import TEAM_MARK, pairings, side_id, side_name, tallying, trial
from witless.arena.balance.explanations import Explanation, explaining
from witless.arena.balance.tally import Pairing, Tally, ability_use
from witless.arena.bots import BOTS, DEFAULT_BOT, make_bot
from witless.arena.bots.blind_spots import unweighed_rules
from witless.arena.names import check_names, fighter_id
from witless.cli.cluster import ClusterOption, executor_at
from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    RulesOption,
    WorkersOption,
    command_rules,
    console,
    print_json,
    progress,
    table,
    warn,
)
from witless.errors import WitlessError, printable
from witless.files import FORMAT, slug
from witless.jobs import Pool, finish, part
from witless.rules import Rules


def balance(
    fighters: Annotated[
        list[str] | None,
        typer.Argument(
            help="One fighter, to play all the others; or several, to play each other. Write a team as a+b."
        ),
    ] = None,
    duels: Annotated[int, typer.Option(help="Duels for each pairing.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.")] = 0,
    bot: Annotated[str, typer.Option(help=f"Who plays: {', '.join(BOTS)}.")] = DEFAULT_BOT,
    against: Annotated[str | None, typer.Option(help="Another bot, to play the second fighter.")] = None,
    map_id: Annotated[str | None, typer.Option("--map", metavar="MAP", help="Where they fight.")] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Also say why each pairing goes as it does.")
    ] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    rules_file: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play every pairing of arena fighters, and count who wins."""
    rules = command_rules(rules_file)
    pairs = _pairs(
        rules, [side_id(fighter_id(rules, each) for each in side.split(TEAM_MARK)) for side in fighters or []]
    )
    bots = slug(bot), slug(against or bot)
    trials = [(pair, trial(rules, pair, duels, seed, bots=bots, map_id=map_id)) for pair in pairs]
    # JSON goes by ids, which are never the same.
    if not as_json:
        check_names(rules, (each for pair in pairs for side in pair for each in side.split(TEAM_MARK)))
    tallies: dict[Pairing, Tally] = {}
    explained: dict[Pairing, Explanation] = {}
    try:
        with executor_at(cluster) as executor, progress("Duelling", len(pairs)) as advance:
            pool = Pool(executor=executor, workers=workers)
            if explain:
                for number, pair in enumerate(pairs):
                    job = explaining(rules, pair, duels, seed, bots=bots, map_id=map_id, **pool)
                    explained[pair] = finish(part(job, number, number + 1), advance)
                    tallies[pair] = explained[pair].tally
            else:
                finish(part(tallying(trials, tallies, **pool), 0, len(pairs)), advance)
    except KeyboardInterrupt:
        pass
    played = sum(tally.duels for tally in tallies.values())
    complete = played == duels * len(pairs)
    board = slug(map_id or rules.arena.default_map)
    if as_json:
        run = {"duels": duels, "seed": seed, "bots": bots, "map": board, "complete": complete}
        print_json({"format": FORMAT, **run, **_data(rules, tallies, explained)})
    elif tallies:
        titles = dict.fromkeys(make_bot(each).title.lower() for each in bots)
        players = " against ".join(f"the {title} bot" for title in titles)
        where = printable(rules.arena.maps[board].name)
        console.print(f"{played:,} duels on {where}, played by {players} from seed {seed}.")
        _print_tables(rules, tallies)
        options = f"--map {board} --bots {','.join(bots)}" + (
            f" --rules {quote(str(rules_file))}" if rules_file else ""
        )
        for pair, explanation in explained.items():
            _print_explanation(explanation, f"witless duel {' '.join(pair)} {options}")
    for _, name, why in dict.fromkeys(spot for each in bots for spot in unweighed_rules(rules, each)):
        warn(f"{name}: {why}")
    if not complete:
        warn(f"Stopped after {played:,} of {duels * len(pairs):,} duels.")
        raise typer.Exit(INTERRUPTED)


def _pairs(rules: Rules, fighters: list[str]) -> list[Pairing]:
    if len(fighters) == 1 and TEAM_MARK in fighters[0]:
        raise WitlessError("Name another team for it to play, such as: knight+cleric rogue+wizard.")
    if len(fighters) == 1:
        pairs = [(fighters[0], other) for other in rules.arena.fighters if other != fighters[0]]
    else:
        pairs = list(dict.fromkeys(pairings(rules, fighters or None)))
    if not pairs:
        raise WitlessError("There is no pairing to play: these rules have only one fighter.")
    return pairs


def _data(
    rules: Rules, tallies: Mapping[Pairing, Tally], explained: Mapping[Pairing, Explanation]
) -> dict[str, Any]:
    matchups = [
        {
            "a": a,
            "b": b,
            "a_wins": tally.a_wins,
            "b_wins": tally.b_wins,
            "draws": tally.draws,
            "median_rounds": tally.median_rounds,
            "a_rate": tally.rate,
            "interval": tally.interval,
            "first_player_wins": tally.first_player_wins,
            **({"explanation": explained[a, b].to_data()} if explained else {}),
        }
        for (a, b), tally in tallies.items()
    ]
    return {"matchups": matchups, "ability_use": ability_use(tallies, rules.arena.combos)}


def _interval_text(interval: tuple[float, float]) -> str:
    return f"{100 * interval[0]:.1f}–{interval[1]:.1%}"


def _print_tables(rules: Rules, tallies: Mapping[Pairing, Tally]) -> None:
    names = {side: printable(side_name(rules, side)) for pair in tallies for side in pair}
    headings = ["Fighter", "Against", "Duels", "Wins", "95% interval", "Draws", "Rounds", "First"]
    rows = (
        (
            names[a],
            names[b],
            f"{tally.duels:,}",
            f"{tally.rate:.1%}",
            _interval_text(tally.interval),
            f"{tally.draws:,}",
            f"{tally.median_rounds:g}",
            f"{tally.first_player_rate:.1%}",
        )
        for (a, b), tally in tallies.items()
    )
    console.print(table(headings, rows, right=range(2, len(headings)), ruled=True))
    total = sum(tallies.values(), Tally())
    console.print(
        "A draw counts as half a win. Rounds is the median. First is how often the first player wins: "
        f"{total.first_player_rate:.1%} in all ({_interval_text(total.first_player_interval)}).\n"
    )
    console.print("Share of its duels in which a fighter uses each ability:")
    headings = ["Fighter", *(printable(combo.name) for combo in rules.arena.combos.values())]
    uses = (
        [names[fighter], *(f"{share:.1%}" for share in shares.values())]
        for fighter, shares in ability_use(tallies, rules.arena.combos).items()
    )
    console.print(table(headings, uses, right=range(1, len(headings)), ruled=True))


def _print_explanation(explanation: Explanation, command: str) -> None:
    names = [printable(name) for name in explanation.names]
    console.print(f"{names[0]} against {names[1]}: {explanation.tally.rate:.1%}", style="bold")
    for reason in explanation.reasons:
        console.print(f"  {printable(reason)}")
    rows = (
        [label, *("\n".join(map(" ".join, lines)) for lines in cells)]
        for label, cells in explanation.rows().items()
    )
    console.print(table(["", *names], rows, ruled=True))
    console.print(f"A typical duel: {command} --seed {explanation.typical_seed}\n", soft_wrap=True)
