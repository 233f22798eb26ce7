"""`witless dungeons` and `witless delve`: the dungeons, and games in them between bots."""

from functools import partial
from typing import Annotated, Any

import typer

from witless.arena.bots import seat_bots
from witless.arena.cli.telling import (
    ReasonsOption,
    SaveOption,
    drawn,
    new_seed,
    players_named,
    save_and_show,
    say,
)
from witless.arena.dungeon import (
    DelveReplay,
    Dungeon,
    DungeonMatch,
    Tally,
    delve_games,
    dungeon_faults,
    dungeon_toml,
    play_delve,
)
from witless.arena.dungeon.bots import BOTS, DEFAULT_BOT, make_bot
from witless.arena.dungeon.generator import RANDOM, dungeon_id, find_dungeon
from witless.arena.dungeon.tally import MAX_GAMES
from witless.arena.engine.duel import checked_seed
from witless.arena.schema.dungeon import CHEST, ENTRANCES, LEGEND, is_monster
from witless.cli.common import (
    JsonOption,
    RulesOption,
    WorkersOption,
    command_rules,
    print_json,
    progress,
    warn,
)
from witless.errors import WitlessError, check_range, printable
from witless.jobs import finish, run_batches
from witless.rules import Rules
from witless.rules.schema import plain
from witless.stats import percent, wilson
from witless.words import count, listed

_BATCH = 100


def dungeons(
    dungeon: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Only this one; random-7 generates one from seed 7.")
    ] = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print as a rules file, to edit.")] = False,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the dungeons, with their maps."""
    book = command_rules(rules)
    keys = list(book.arena.dungeon.dungeons) if dungeon is None else [_chosen(book, dungeon, new_seed())]
    found = {key: find_dungeon(book, key) for key in keys}
    if as_json:
        print_json({"dungeons": [_dungeon_data(book, key, each) for key, each in found.items()]})
    elif toml:
        print(printable("\n".join(dungeon_toml(key, each) for key, each in found.items())), end="")
    else:
        for key, each in found.items():
            _show_dungeon(book, key, each)
        say(
            "   ".join(f"{mark} {name}" for mark, name in LEGEND.items() if mark not in ENTRANCES)
            + "   a-d entrances"
        )


def _dungeon_data(rules: Rules, key: str, dungeon: Dungeon) -> dict[str, Any]:
    marks, letters = "".join(dungeon.rows), rules.arena.dungeon.letters()
    return {
        "id": key,
        **plain(dungeon),
        "treasures": marks.count(CHEST),
        "monsters": [letters[mark] for mark in marks if is_monster(mark)],
        "faults": [finding.message for finding in dungeon_faults(dungeon, rules)],
    }


def _show_dungeon(rules: Rules, key: str, dungeon: Dungeon) -> None:
    own, data = rules.arena.dungeon, _dungeon_data(rules, key, dungeon)
    monsters = [own.monsters[each] for each in dict.fromkeys(data["monsters"])]
    say(f"{key}: {dungeon.name}", "bold")
    if dungeon.about:
        say(dungeon.about)
    say(f"Torch {dungeon.torch}. {count(data['treasures'], 'treasure')}. Goal alone: {dungeon.goal} gold.")
    if monsters:
        say(f"Monsters: {', '.join(f'{monster.letter} {monster.name}' for monster in monsters)}.")
    say(f"\n{drawn(dungeon)}\n")
    for fault in data["faults"]:
        say(fault, "red")


def _chosen(rules: Rules, typed: str, seed: int) -> str:
    key = dungeon_id(rules, typed)
    return f"{RANDOM}-{seed}" if key == RANDOM and key not in rules.arena.dungeon.dungeons else key


def delve(
    fighters: Annotated[list[str], typer.Argument(help="One to four fighters, such as: knight ranger.")],
    dungeon: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help="One of `witless dungeons`, or random, or random-7.",
            show_default="the rules' own",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same game.", show_default="a new one")
    ] = None,
    games: Annotated[int | None, typer.Option(help="Play this many games, and count them.")] = None,
    bots: Annotated[
        str, typer.Option("--bots", "--bot", help=f"One for all, or one each with commas: {', '.join(BOTS)}.")
    ] = DEFAULT_BOT,
    save: SaveOption = None,
    reasons: ReasonsOption = False,
    workers: WorkersOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch bots play one game in a dungeon, told move by move, or count many."""
    book, seed = command_rules(rules), checked_seed(new_seed() if seed is None else seed)
    match = DungeonMatch(book, fighters, None if dungeon is None else _chosen(book, dungeon, seed))
    players = players_named(bots, len(fighters))
    seat_bots(match, players, seed, make_bot)
    for finding in dungeon_faults(match.dungeon, book):
        warn(f"Warning: {finding.message}")
    if games is not None:
        if save or reasons:
            raise WitlessError("--save and --reasons are for one game, so leave out --games.")
        _report(match, players, seed, _count(match, players, seed, games, workers), as_json)
        return
    save_and_show(DelveReplay.of(play_delve(match, seed, players), players), save, reasons, as_json)


def _play(rules: Rules, fighters: tuple[str, ...], dungeon: str, players: list[str], seeds: range) -> Tally:
    """Play one batch of games. A match cannot be sent to another process, so it is made again."""
    return finish(delve_games(DungeonMatch(rules, fighters, dungeon), len(seeds), seeds.start, players))


def _count(match: DungeonMatch, players: list[str], seed: int, games: int, workers: int | None) -> Tally:
    seeds = range(seed, seed + check_range("--games", games, 1, MAX_GAMES))
    batches = [seeds[start : start + _BATCH] for start in range(0, games, _BATCH)]
    play = partial(_play, match.rules, match.fighters, match.dungeon_id, players)
    tally = Tally.empty(len(players))
    with progress("Games", games) as report:
        for part in run_batches(play, batches, workers=workers):
            tally.add(part)
            report(tally.games)
    return tally


def _report(match: DungeonMatch, players: list[str], seed: int, tally: Tally, as_json: bool) -> None:
    if as_json:
        counts = {key: value for key, value in vars(tally).items() if key not in ("rounds", "gold")}
        means = {key: getattr(tally, key) for key in ("no_winner", "median_rounds", "mean_gold")}
        print_json(
            {
                "fighters": match.fighters,
                "players": players,
                "dungeon": match.dungeon_id,
                "seed": seed,
                **counts,
                **means,
            }
        )
        return
    games = tally.games
    say(f"{count(games, 'game')} in {match.dungeon.name}, from seed {seed}.", "bold")
    for seat, wins in enumerate(tally.wins_by_seat):
        who = f"{match.names[seat]} ({players[seat]})"
        low, high = wilson(wins, games)
        say(f"  {who} wins {percent(wins / games)} (95% interval: {percent(low)} to {percent(high)})")
    say(f"  Nobody wins {percent(tally.no_winner / games)}")
    say(
        f"The median game lasts {tally.median_rounds:g} rounds. "
        f"An adventurer brings out {tally.mean_gold:.1f} gold on average."
    )
    say(
        f"A game has {tally.knockouts / games:.1f} knock-outs, "
        f"and the dark catches {percent(tally.caught_inside / games / len(players))} of adventurers."
    )
    if len(players) > 1:
        say(f"Adventurers fight one another in {percent(tally.fought / games)} of games.")
        shares = (
            f"{mark} {percent(wins / games)}"
            for mark, wins in zip(ENTRANCES, tally.wins_by_order, strict=False)
        )
        say(f"Wins by entrance: {listed([*shares])}.")
