"""Why a pairing is won and lost: what happens in its duels, and what each ability is worth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from math import log, sqrt
from statistics import median, stdev
from typing import Any, NamedTuple, Unpack

from witless.arena.balance.batches import (
    TEAM_MARK,
    Batch,
    choosers,
    match_of,
    run_trials,
    tallying,
    trial,
)
from witless.arena.balance.estimate import ODDS_PER_PACE
from witless.arena.balance.tally import Pairing, Tally
from witless.arena.bots import DEFAULT_BOT, Player, seat_bots
from witless.arena.engine import moves
from witless.arena.engine.duel import Duel
from witless.arena.engine.events import Event
from witless.arena.engine.match import Match, free_id
from witless.arena.engine.view import View
from witless.arena.schema import MAX_WOUNDS
from witless.compare.changes import noise_factor
from witless.errors import WitlessError
from witless.jobs import Batching, Job, finish, part
from witless.rules import Rules

# A name and its figure.
Line = tuple[str, str]

DUELS = 1000
# A watched duel keeps its whole log, which takes several times as long.
_MOST_WATCHED = 300
# The watched duels are split into groups, and a difference must be so many standard errors of theirs.
# By Student's t, luck does that to one of five figures about once in twenty times.
_GROUPS, _SURE = 10, 3.25

_OF_ATTACKS = _ATTACKS, _HITS, _PER_HIT = (
    "makes {0:.1f} attacks a duel, to the {2}'s {1:.1f}",
    "hits with {0:.0%} of its attacks, to the {2}'s {1:.0%}",
    "deals {0:.1f} damage a hit, to the {2}'s {1:.1f}",
)


def _log_odds(rate: float) -> float:
    return log((rate + 0.01) / (1.01 - rate))


@dataclass
class FighterStats:
    """What one fighter did, summed over the duels watched. `damage` is by the name of its source."""

    damage: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)
    distances: Counter[int] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)

    def add(self, other: FighterStats) -> None:
        for name, counts in vars(self).items():
            counts.update(getattr(other, name))

    @property
    def attacks(self) -> int:
        return self.distances.total()

    @property
    def hit_rate(self) -> float:
        return self.totals["hits"] / (self.attacks or 1)

    @property
    def per_hit(self) -> float:
        return self.totals["hit damage"] / (self.totals["hits"] or 1)

    @property
    def distance(self) -> float:
        """The median range of its attacks."""
        return median(self.distances.elements()) if self.attacks else 0


class AbilityValue(NamedTuple):
    """The wins that a side loses without an ability. Luck alone could give as much as `noise`."""

    side: int
    name: str
    loss: float
    noise: float
    combo: str


class DuelRecord(NamedTuple):
    seed: int
    winners: tuple[int, ...]
    rounds: int
    stats: tuple[FighterStats, FighterStats]


@dataclass(frozen=True)
class Explanation:
    """`stats` sums `watched` duels. The one with `typical_seed` is the favourite's most ordinary win."""

    names: tuple[str, ...]
    wounds: tuple[int, ...]
    armor: tuple[int, ...]
    tally: Tally
    watched: int
    stats: tuple[FighterStats, FighterStats]
    groups: tuple[tuple[FighterStats, FighterStats], ...]
    abilities: tuple[AbilityValue, ...]
    typical_seed: int

    @property
    def reasons(self) -> list[str]:
        """The three largest differences between the two that luck does not explain, in sentences.

        Those that favour a sure loser come last, since they do not say why it loses.
        """
        largest = sorted(self._differences(), reverse=True)[:3]
        found = [sentence for *_, sentence in sorted(largest, key=lambda each: self._loses(each[1]))]
        return found or ["Nothing sets them apart by more than luck could, in so few duels."]

    def _loses(self, side: int) -> bool:
        least, most = self.tally.interval
        return least > 0.5 if side else most < 0.5

    def _differences(self) -> Iterator[tuple[float, int, str]]:
        """Yield each difference's weight, the side that it favours, and its sentence.

        The weight is the ratio that it makes in the turns that the two need to win.
        """
        groups = [self._measures(stats, self.watched / len(self.groups)) for stats in self.groups]
        # How attacks go matters only as much as attacks do.
        dealt = sum(each.damage.total() for each in self.stats)
        by_hits = sum(each.totals["hit damage"] for each in self.stats) / (dealt or 1)
        for words, (a, b, rest) in self._measures(self.stats, self.watched).items():
            gaps = [group[words][0] - group[words][1] for group in groups]
            if len(gaps) == _GROUPS and abs(a - b) > _SURE * stdev(gaps) / sqrt(_GROUPS):
                more, less = self.names if a > b else self.names[::-1]
                high, low = max(a, b), min(a, b)
                weight = by_hits if words in _OF_ATTACKS else 1
                side = int(a < b)
                opening = "In its favour, the" if self._loses(side) else "The"
                own, other = self.armor[side], self.armor[1 - side]
                cause = f"; its armor is {own}, against {other}" * (words == _PER_HIT and own > other)
                sentence = f"{opening} {more} {words.format(high, low, less)}{cause}."
                yield weight * log((high + rest) / max(low + rest, 1e-3)), side, sentence
        for side, name, loss, noise, _ in self.abilities:
            if loss > noise:
                words = (
                    f"Without {name}, the {self.names[side]} would win {100 * loss:.0f} fewer duels in 100."
                )
                rate = 1 - self.tally.rate if side else self.tally.rate
                yield (_log_odds(rate) - _log_odds(rate - loss)) / ODDS_PER_PACE, side, words

    def _measures(
        self, stats: tuple[FighterStats, FighterStats], duels: float
    ) -> dict[str, tuple[float, float, float]]:
        """Map each sentence's template to the two sides' figures, and to an offset that damps their ratio."""
        a, b = stats
        by_hits = [each.totals["hit damage"] / duels for each in stats]
        direct = [each.damage.total() / duels - hits for each, hits in zip(stats, by_hits, strict=True)]
        lasts = [full + each.totals["healed"] / duels for each, full in zip(stats, self.wounds, strict=True)]
        return {
            _ATTACKS: (a.attacks / duels, b.attacks / duels, 0),
            _HITS: (a.hit_rate, b.hit_rate, 0),
            _PER_HIT: (a.per_hit, b.per_hit, 0),
            "deals {0:.1f} damage a duel other than by attacks, to the {2}'s {1:.1f}": (
                direct[0],
                direct[1],
                sum(by_hits) / 2,
            ),
            "has {0:.0f} Wounds to lose, healing included, to the {2}'s {1:.0f}": (lasts[0], lasts[1], 0),
        }

    def rows(self) -> dict[str, list[list[Line]]]:
        """Lay the figures out as a table: by the row's label, each side's lines."""

        def per_duel(counts: Counter[str], label: Callable[[str], str]) -> list[Line]:
            lines = ((label(name), f"{total / self.watched:.1f}") for name, total in counts.most_common())
            return [line for line in lines if line[1] != "0.0"]

        def values(side: int) -> list[Line]:
            real = [each for each in self.abilities if each.side == side and abs(each.loss) > each.noise]
            lines = [(each.name, f"{100 * each.loss:+.0f}") for each in sorted(real, key=lambda e: -e.loss)]
            luck = f"±{100 * self.abilities[0].noise:.0f}"
            rest = f"({'the rest' if real else 'each'}: too small to tell)", luck
            return lines + [rest] * (len(real) < sum(each.side == side for each in self.abilities))

        def uses(side: int) -> list[Line]:
            own, tally = (each for each in self.abilities if each.side == side), self.tally
            return [(each.name, f"{tally.abilities[side, each.combo] / tally.duels:.0%}") for each in own]

        def durability(side: int) -> list[Line]:
            regained = self.stats[side].totals["healed"] / self.watched
            lines = [("Wounds", str(self.wounds[side])), ("Armor", str(self.armor[side]))]
            return lines + [
                ("Regained a duel" if regained > 0 else "Paid a duel", f"{abs(regained):.1f}")
            ] * bool(regained)

        return {
            "Staying power": [durability(side) for side in (0, 1)],
            "Attacks": [
                [("Hit rate", f"{each.hit_rate:.0%}"), ("Usual range", f"{each.distance:g}")]
                for each in self.stats
            ],
            "Damage a duel": [per_duel(each.damage, str) for each in self.stats],
            "Actions a duel": [
                per_duel(each.actions, lambda kind: kind.replace("-", " ").capitalize())
                for each in self.stats
            ],
            "Duels in which it uses": [uses(side) for side in (0, 1)],
            "Points of win rate lost without": [values(side) for side in (0, 1)],
        }

    def to_data(self) -> dict[str, Any]:
        def stats(each: FighterStats) -> dict[str, Any]:
            return {
                "damage_by_source": {name: total / self.watched for name, total in each.damage.most_common()},
                "actions": {kind: total / self.watched for kind, total in each.actions.most_common()},
                "hit_rate": each.hit_rate,
                "median_distance": each.distance,
            }

        return {
            "reasons": self.reasons,
            "watched": self.watched,
            "sides": [stats(each) for each in self.stats],
            "abilities": [worth._asdict() for worth in self.abilities],
            "typical_seed": self.typical_seed,
        }


def explaining(
    rules: Rules,
    pair: Pairing,
    duels: int = DUELS,
    seed: int = 0,
    *,
    bots: tuple[Player, Player] = (DEFAULT_BOT, DEFAULT_BOT),
    map_id: str | None = None,
    **how: Unpack[Batching],
) -> Job[Explanation]:
    """Run `explain` as a job, in small steps."""
    whole = trial(rules, pair, duels, seed, bots=bots, map_id=map_id)
    if TEAM_MARK in whole.a + whole.b:
        raise WitlessError("Only a duel of one fighter against one can be explained, not one between teams.")
    match = match_of(rules, whole.a, whole.b, map_id)
    watched: list[DuelRecord] = []
    some = replace(whole, stop=min(duels, _MOST_WATCHED))
    smaller: Batching = {**how, "batch_size": max(1, (how.get("batch_size") or 250) // 5)}
    with closing(run_trials(_watch, [(None, some)], **smaller)) as run:
        for _, records, done in run:
            watched += records
            yield 0.1 * done
    trials: list[tuple[tuple[int, str] | None, Batch]] = [(None, whole)]
    trials += [
        ((side, combo), _without(whole, side, combo))
        for side in (0, 1)
        for combo in match.kits[side].abilities
    ]
    tallies = yield from part(tallying(trials, {}, **how), 0.1, 1)

    noise = noise_factor(len(trials) - 1) * sqrt(0.5 / duels)
    values = [
        AbilityValue(
            side, ability.name, (tallies[None].rate - tallies[side, combo].rate) * (-1) ** side, noise, combo
        )
        for side, kit in enumerate(match.kits)
        for combo, ability in kit.abilities.items()
    ]
    groups = tuple(_summed(watched[first::_GROUPS]) for first in range(min(_GROUPS, len(watched))))
    favourite, rounds = (int(tallies[None].rate < 0.5),), tallies[None].median_rounds
    typical = min(watched, key=lambda duel: (duel.winners != favourite, abs(duel.rounds - rounds)))
    return Explanation(
        match.names,
        tuple(kit.wounds for kit in match.kits),
        tuple(kit.armor.value for kit in match.kits),
        tallies[None],
        len(watched),
        _summed(watched),
        groups,
        tuple(values),
        typical.seed,
    )


def explain(rules: Rules, pair: Pairing, duels: int = DUELS, seed: int = 0, **how: Any) -> Explanation:
    """Watch a pairing, and play it again without each ability in turn. `how` is as for `balance`."""
    return finish(explaining(rules, pair, duels, seed, **how))


def _summed(duels: list[DuelRecord]) -> tuple[FighterStats, FighterStats]:
    stats = FighterStats(), FighterStats()
    for duel in duels:
        for total, own in zip(stats, duel.stats, strict=True):
            total.add(own)
    return stats


def _without(batch: Batch, side: int, combo: str) -> Batch:
    """Return the same duels with one ability forbidden, by making it cost more Wounds than anyone can pay."""
    rules, pair = batch.rules, [batch.a, batch.b]
    fighter = rules.arena.fighters[pair[side]]
    if batch.a == batch.b:
        pair[side] = free_id("twin", rules)
    forbidden = "-".join([max(rules.arena.abilities, key=len), "forbidden"])
    changes = {
        f"arena.abilities.{forbidden}": replace(
            rules.arena.abilities[fighter.abilities[combo]], cost=MAX_WOUNDS
        ),
        f"arena.fighters.{pair[side]}": fighter,
    }
    without = rules.changed(changes).changed({f"arena.fighters.{pair[side]}.{combo}": forbidden})
    return replace(batch, rules=without, a=pair[0], b=pair[1])


def _watch(batch: Batch) -> list[DuelRecord]:
    """Play a batch with full logs, and record each duel.

    Each is the one that `play_duel` gives for its seed.
    """
    match = match_of(batch.rules, batch.a, batch.b, batch.map_id)
    watched = []
    for seed in range(batch.seed * _MOST_WATCHED + batch.start, batch.seed * _MOST_WATCHED + batch.stop):
        duel, stats = Duel(match, seed), (FighterStats(), FighterStats())
        duel.play_out(choosers(seat_bots(match, batch.bots, seed), partial(_count_action, stats)))
        cause = ""
        for event in duel.events:
            if event.kind in ("action", "rule"):
                key = event.detail if event.kind == "rule" else f"actions.{event.detail}"
                cause = batch.rules.value(f"arena.{key}").name
            _count_event(event, match, stats, cause)
        watched.append(DuelRecord(seed, duel.winners, duel.round, stats))
    return watched


def _count_action(stats: tuple[FighterStats, FighterStats], view: View, move: moves.Move) -> None:
    if view.turn.phase == moves.ACTING:
        stats[view.seat].actions[move.kind] += 1


def _count_event(event: Event, match: Match, stats: tuple[FighterStats, FighterStats], cause: str) -> None:
    """Add an event to the stats. `cause` names the last action or trigger, whose damage carries no id."""
    if event.seat is None:
        return
    own, arena = stats[event.seat], match.arena
    if event.kind == "clash":
        squares = (match.board.square(*standing.square) for standing in event.scene)
        own.distances[match.board.distance(*squares)] += 1
        own.totals["hits"] += event.success
    elif event.kind == "heal" or event.detail == "cost":
        own.totals["healed"] += event.amount if event.kind == "heal" else -event.amount
    elif event.kind == "damage":
        named = (
            arena.weapons.get(event.weapon)
            or arena.abilities.get(event.ability)
            or arena.statuses.get(event.status)
        )
        stats[1 - event.seat].damage[
            named.name if named else "Hazard" if event.detail == "hazard" else cause
        ] += event.amount
        stats[1 - event.seat].totals["hit damage"] += event.amount * bool(event.weapon)
