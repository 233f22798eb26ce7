"""Duels for the workshop: many small experiments in one run, each tallied under its own label."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Hashable, Mapping, Sequence
from contextlib import closing
from dataclasses import fields, replace
from statistics import NormalDist
from typing import TYPE_CHECKING, TypeVar

from witless.arena.balance import MAX_DUELS, MAX_SEED, Batch, Pairing, Tally, play_batch
from witless.arena.bots import DEFAULT_BOT, make_bot
from witless.arena.match import Kit
from witless.errors import check_range
from witless.rules import Rules
from witless.runs import run_batches

if TYPE_CHECKING:
    from concurrent.futures import Executor

Label = TypeVar("Label", bound=Hashable)

_FIRST_LOOK = 100
_LOOKED_UP = ("armor", "weapons", "constants", "abilities", "fighters", "point_buy")


def trial(
    rules: Rules,
    pair: Pairing,
    duels: int,
    seed: int = 0,
    *,
    played: int = 0,
    bots: tuple[str, str] = (DEFAULT_BOT, DEFAULT_BOT),
    map_id: str | None = None,
) -> Batch:
    """The duels that take a pairing from `played` to `duels`: the same ones that `balance` plays."""
    check_range("The number of duels", duels, 1, MAX_DUELS)
    check_range("The seed", seed, 0, MAX_SEED)
    return Batch(rules, *pair, seed, played, duels, bots, map_id)


def split(batch: Batch, size: int | None = None, within: range | None = None) -> list[Batch]:
    """A batch, or its duels that lie `within` a range, in parts of `size`: by default, its bots' own."""
    size = size or min(make_bot(name).batch_size for name in batch.bots)
    start, stop = batch.start, batch.stop
    if within is not None:
        start, stop = max(start, within.start), min(stop, within.stop)
    return [replace(batch, start=first, stop=min(first + size, stop)) for first in range(start, stop, size)]


def tallying(
    trials: Sequence[tuple[Label, Batch]],
    *,
    size: int | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[tuple[Label, Tally, float], None, None]:
    """Yield the label and tally of each batch, with the share done. Closing it cancels the rest.

    The trials take turns, in passes that grow, so that a run stopped early has looked at them all.
    """
    total, done = sum(max(0, batch.stop - batch.start) for _, batch in trials), 0
    duels = range(_FIRST_LOOK)
    while done < total:
        work = [(label, part) for label, batch in trials for part in split(batch, size, duels)]
        with closing(run_batches(play_batch, [part for _, part in work], executor, workers)) as tallies:
            for (label, _), tally in zip(work, tallies, strict=True):
                done += tally.duels
                yield label, tally, done / total
        duels = range(duels.stop, duels.stop * 4)


def tally_all(
    trials: Sequence[tuple[Label, Batch]], executor: Executor | None = None, workers: int | None = None
) -> dict[Label, Tally]:
    """Play every trial to its end. Those that share a label are added together."""
    work = [(label, part) for label, batch in trials for part in split(batch)]
    tallies = {label: Tally() for label, _ in trials}
    played = run_batches(play_batch, [part for _, part in work], executor, workers)
    for (label, _), tally in zip(work, played, strict=True):
        tallies[label] += tally
    return tallies


def reversed_tally(tally: Tally) -> Tally:
    """The same duels, as `b` saw them."""
    abilities = Counter({(1 - side, combo): uses for (side, combo), uses in tally.abilities.items()})
    return replace(tally, a_wins=tally.b_wins, b_wins=tally.a_wins, abilities=abilities)


def records(tallies: Mapping[Pairing, Tally]) -> dict[str, dict[str, Tally]]:
    """By fighter and foe, the duels as that fighter saw them."""
    seen: dict[str, dict[str, Tally]] = {}
    for (a, b), tally in tallies.items():
        seen.setdefault(b, {})[a] = reversed_tally(tally)
        seen.setdefault(a, {})[b] = tally
    return seen


def margin_of_error(tally: Tally) -> float:
    """Half the width of the 95% interval of a win rate."""
    low, high = tally.interval
    return (high - low) / 2


def noise_factor(among: int) -> float:
    """The standard errors that luck exceeds once in twenty, in any of so many figures (by Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.05 / 2 / among)


def conditions(rules: Rules, pair: Pairing) -> Hashable:
    """All of the rules that a pairing can feel. While this is equal, so are its duels."""
    arena = rules.arena
    kits = (Kit(arena, fighter) for fighter in pair)
    return (
        *(getattr(arena, field.name) for field in fields(arena) if field.name not in _LOOKED_UP),
        *((k.id, k.fighter, k.armor, k.weapons, k.constant, *k.abilities.values()) for k in kits),
    )
