"""Many duels between bots, counted.

Each duel's seed comes from its pairing and its number alone, so no result depends on how the duels
were shared out among batches, workers or browser frames.
"""

import json
from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import MISSING, Field, dataclass, fields, replace
from functools import lru_cache, partial
from hashlib import sha256
from itertools import combinations
from typing import Any, TypeVar, Unpack
from zlib import crc32

from witless.arena.balance.tally import Pairing, Tally
from witless.arena.bots import DEFAULT_BOT, Bot, Player, make_bot
from witless.arena.engine.duel import Duel
from witless.arena.engine.figures import Kit
from witless.arena.engine.match import Match
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View
from witless.arena.in_force import owned_ids
from witless.arena.names import fighter_names
from witless.arena.schema import ArenaRules
from witless.errors import check_range
from witless.files import slug
from witless.jobs import Batching, Job, Pool, Result, finish, run_batches
from witless.rules import Rules
from witless.rules.schema import Table

MAX_DUELS = 1_000_000
MAX_SEED = 2**64 - 1

TEAM_MARK = "+"
_FIRST_PASS = 100
_LOOKED_UP = (
    "dungeon",
    "default_map",
    "maps",
    "statuses",
    "armor",
    "weapons",
    "constants",
    "abilities",
    "fighters",
    "point_buy",
    "tuning",
)

Label = TypeVar("Label", bound=Hashable)
Watcher = Callable[[View, Move], None]


@dataclass(frozen=True)
class Batch:
    """Duels numbered `start` to `stop - 1` of one pairing. `bots` play `a` and `b`.

    A side is a fighter, or a team such as "knight+cleric".
    """

    rules: Rules
    a: str
    b: str
    seed: int
    start: int
    stop: int
    bots: tuple[Player, Player] = (DEFAULT_BOT, DEFAULT_BOT)
    map_id: str | None = None


def side_id(side: str | Iterable[str]) -> str:
    return TEAM_MARK.join(map(slug, side.split(TEAM_MARK) if isinstance(side, str) else side))


def side_name(rules: Rules, side: str) -> str:
    return " + ".join(fighter_names(rules)[fighter] for fighter in side.split(TEAM_MARK))


@lru_cache(maxsize=32)
def match_of(rules: Rules, a: str, b: str, map_id: str | None) -> Match:
    """Return the match of two sides, seated by turns. It is cached, since bots cache their work by match."""
    seats = sorted(
        (place, team, fighter)
        for team, side in enumerate((a, b))
        for place, fighter in enumerate(side.split(TEAM_MARK))
    )
    return Match(
        rules, [fighter for *_, fighter in seats], map_id=map_id, teams=[team for _, team, _ in seats]
    )


def play_batch(batch: Batch, watch: Watcher | None = None) -> Tally:
    """Play one batch, and show `watch` each move. Every second duel has the starting squares exchanged."""
    match = match_of(batch.rules, batch.a, batch.b, batch.map_id)
    stream = (check_range("The seed", batch.seed, 0, MAX_SEED) << 32) + crc32(
        " ".join(match.fighters).encode()
    )
    teams = match.teams
    wins, first_player_wins, turns = [0, 0], 0, 0
    lengths: list[int] = []
    abilities: list[tuple[int, str]] = []
    bots = [make_bot(batch.bots[team]) for team in teams]
    players = choosers(bots, watch)
    ours = _are_ours(batch.bots)
    for number in range(batch.start, batch.stop):
        seed = (stream << 32) + number
        duel = Duel(match, seed, events=not ours, swap_starts=number % 2 == 1)
        for seat, bot in enumerate(bots):
            bot.reseed(seed, seat)
        duel.play_out(players, trusted=ours)
        if duel.winners:
            wins[teams[duel.winners[0]]] += 1
            first_player_wins += duel.order[0] in duel.winners
        turns += duel.turns_taken
        lengths.append(duel.round)
        abilities += {(teams[seat], combo): None for seat, combo in duel.abilities_used}
    draws = len(lengths) - sum(wins)
    return Tally(wins[0], wins[1], draws, first_player_wins, turns, Counter(lengths), Counter(abilities))


def choosers(bots: Iterable[Bot], watch: Watcher | None) -> list[Callable[[View], Move]]:
    """Return each bot's `choose`, for `Duel.play_out`. `watch` sees each move before it is played."""

    def watched(bot: Bot, watch: Watcher, view: View) -> Move:
        move = bot.choose(view)
        watch(view, move)
        return move

    return [partial(watched, bot, watch) if watch else bot.choose for bot in bots]


def _are_ours(bots: Iterable[Player]) -> bool:
    return all(isinstance(bot, str) for bot in bots)


def pairings(rules: Rules, fighters: Iterable[str] | None = None) -> list[Pairing]:
    """List each fighter against each other one, once."""
    return list(combinations(rules.arena.fighters if fighters is None else fighters, 2))


def trial(
    rules: Rules,
    pair: Pairing,
    duels: int,
    seed: int = 0,
    *,
    played: int = 0,
    bots: tuple[Player, Player] = (DEFAULT_BOT, DEFAULT_BOT),
    map_id: str | None = None,
) -> Batch:
    """Describe the duels that take a pairing from `played` to `duels`: the same ones that `balance` plays."""
    check_range("The number of duels", duels, 1, MAX_DUELS)
    check_range("The seed", seed, 0, MAX_SEED)
    a, b = map(side_id, pair)
    match_of(rules, a, b, map_id)
    return Batch(rules, a, b, seed, played, duels, bots, map_id)


def split(batch: Batch, size: int | None = None, within: range | None = None) -> list[Batch]:
    """Split a batch, or its duels `within` a range, into parts of `size`. The default size suits its bots."""
    natural = min(make_bot(name).batch_size for name in batch.bots)
    size = natural if size is None else check_range("The size of a batch", size, 1, MAX_DUELS)
    start, stop = batch.start, batch.stop
    if within is not None:
        start, stop = max(start, within.start), min(stop, within.stop)
    return [replace(batch, start=first, stop=min(first + size, stop)) for first in range(start, stop, size)]


def run_trials(
    play: Callable[[Batch], Result],
    trials: Sequence[tuple[Label, Batch]],
    *,
    in_passes: bool = False,
    batch_size: int | None = None,
    **pool: Unpack[Pool],
) -> Generator[tuple[Label, Result, float], None, None]:
    """Play trials in batches, and yield each batch's label and result, with the share done.

    With `in_passes` the trials take turns, so that a run stopped early has looked at them all.
    A user's own bot plays in this process unless `workers` are asked for, since others may not import it.
    Closing the generator cancels the rest.
    """
    if pool.get("workers") is None and not all(_are_ours(batch.bots) for _, batch in trials):
        pool["workers"] = 1
    total, done = sum(max(0, batch.stop - batch.start) for _, batch in trials), 0
    duels = range(_FIRST_PASS if in_passes else MAX_DUELS)
    while done < total:
        work = [(label, part) for label, batch in trials for part in split(batch, batch_size, duels)]
        with closing(run_batches(play, [part for _, part in work], **pool)) as results:
            for (label, part), result in zip(work, results, strict=True):
                done += part.stop - part.start
                yield label, result, done / total
        duels = range(duels.stop, duels.stop * 4)


def tallying(
    trials: Sequence[tuple[Label, Batch]],
    tallies: dict[Label, Tally],
    *,
    in_passes: bool = False,
    **how: Unpack[Batching],
) -> Job[dict[Label, Tally]]:
    """Play trials as a job that adds each batch to `tallies`, under its label, as soon as it is played."""
    with closing(run_trials(play_batch, trials, in_passes=in_passes, **how)) as run:
        for label, tally, done in run:
            tallies[label] = tallies.get(label, Tally()) + tally
            yield done
    return tallies


def tally_all(trials: Sequence[tuple[Label, Batch]], **pool: Unpack[Pool]) -> dict[Label, Tally]:
    """Play every trial to its end. Those that share a label are added together."""
    return finish(tallying(trials, {}, **pool))


def balance(
    rules: Rules,
    duels: int,
    seed: int = 0,
    *,
    pairs: Iterable[Pairing] | None = None,
    bots: tuple[Player, Player] = (DEFAULT_BOT, DEFAULT_BOT),
    map_id: str | None = None,
    **pool: Unpack[Pool],
) -> dict[Pairing, Tally]:
    """Play `duels` of every pairing, on any executor: by default, a local process for each core."""
    chosen = pairings(rules) if pairs is None else pairs
    trials = [trial(rules, pair, duels, seed, bots=bots, map_id=map_id) for pair in chosen]
    return tally_all([((each.a, each.b), each) for each in trials], **pool)


def rules_affecting(rules: Rules, pair: Pairing, map_id: str | None = None) -> Hashable:
    """Return the rules that can affect a pairing. While they are equal, so are its duels."""
    kits = [Kit(rules.arena, fighter) for fighter in pair]
    arena = _without_others_rules(rules.arena, kits)
    statuses = [arena.critical_status, arena.defend_status]
    statuses += [key for kit in kits for table, key in kit.entries() if table == "statuses"]
    for rule in *arena.actions.values(), *arena.triggers.values():
        statuses += rule.inflicts, rule.gains
    return (
        *(getattr(arena, field.name) for field in fields(arena) if field.name not in _LOOKED_UP),
        arena.maps[map_id or arena.default_map].rows,
        *(arena.statuses[status] for status in statuses if status),
        *(
            (
                k.id,
                replace(k.fighter, style="", portrait=""),
                k.armor,
                k.weapons,
                k.constant,
                *k.abilities.values(),
            )
            for k in kits
        ),
    )


def _without_others_rules(arena: ArenaRules, kits: list[Kit]) -> ArenaRules:
    """Drop each modifier and trigger that has owners, none of whom can be in a duel of these fighters."""
    owners = *arena.statuses.values(), *(owner for kit in kits for owner in (kit.constant, *kit.weapons))
    tables: dict[str, Any] = {}
    for name in "modifiers", "triggers":
        absent = owned_ids(arena, name) - {key for owner in owners for key in getattr(owner, name)}
        tables[name] = Table({key: rule for key, rule in getattr(arena, name).items() if key not in absent})
    return replace(arena, **tables)


def rules_hash(rules: Rules, pair: Pairing, map_id: str | None = None) -> str:
    """Hash `rules_affecting`. Default values are left out, so a new optional key changes nothing."""

    def changed_fields(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        return {
            f.name: getattr(value, f.name) for f in fields(value) if getattr(value, f.name) != _default(f)
        }

    text = json.dumps(rules_affecting(rules, pair, map_id), default=changed_fields)
    return sha256(text.encode()).hexdigest()[:16]


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()
