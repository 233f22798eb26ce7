"""Fights played out by tactics on the engine, for the rosters that the exact chain does not cover.

Each fight has a generator of its own, so the result depends on the seed and never on the workers.
An attack's wounds are drawn from its exact distribution, which costs one number instead of twenty dice.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from witless.errors import check_range
from witless.jobs import run_batches
from witless.limits import MAX_DICE
from witless.minion.attack import attack_terms
from witless.minion.fights.engine import Combatant, Fight, plan_attack
from witless.minion.fights.odds.results import MAX_ROUNDS, EncounterOdds
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.tactics import Plan, Tactics, tactics_by_side
from witless.minion.initiative import roll_initiative
from witless.minion.odds import wound_chances
from witless.minion.wounds import awake_chance
from witless.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

TRIALS = 2_000
MAX_TRIALS = 1_000_000
MAX_SEED = 2**63 - 1


class Outcome(NamedTuple):
    """How one fight ended. With no winner it was a stalemate, unless it is `unfinished`."""

    winner: str | None
    unfinished: bool
    rounds: int
    lost: tuple[int, ...]


@dataclass(frozen=True)
class _Setup:
    roster: Roster
    rules: Rules
    tactics: tuple[tuple[str, Tactics], ...]


class _Player:
    """Plays one roster again and again, keeping the odds of the attacks that it meets."""

    def __init__(self, setup: _Setup) -> None:
        self.rules, self.tactics = setup.rules, dict(setup.tactics)
        self.fight = Fight(setup.rules)
        for row in setup.roster:
            self.fight.enlist(row)
        self.fast = self.fight.bundle("side")
        self.thresholds: dict[tuple[int, bool, int, bool, int, bool], list[float]] = {}
        self.awake: dict[tuple[int, int], float] = {}
        # Spread fire may take a round for each foe to come to the one that it can hurt.
        spreads = any(tactics.target == "spread" for tactics in self.tactics.values())
        self.patience = len(self.fight.fighters) if spreads else 1

    def play(self, rng: Random) -> Outcome:
        fight = Fight(self.rules, [replace(fighter) for fighter in self.fight.fighters])
        fight.begin(roll_initiative(self.fast, self.rules, rng))
        attacks_made = dict.fromkeys(self.tactics, 0)
        foes: dict[str, list[Combatant]] = {}
        lively = 0  # the last round in which anything could have changed
        while fight.round <= MAX_ROUNDS and fight.round - lively <= self.patience + 1:
            actor = fight.current
            side, tactics = actor.side, self.tactics[actor.side]
            while tactics.drama == "heal" and actor.drama and actor.damage and actor.on_last_wound:
                fight.spend_drama(actor)
                fight.heal(actor, actor.health.after_drama_point(self.rules))
                lively = fight.round
            if fight.test_due:
                fight.tested(actor, rng.random() < self._awake_chance(actor))
                lively = fight.round
                if actor.status != "in":
                    foes.clear()
                    if len(fight.sides_in) == 1:
                        return self._outcome(fight, fight.sides_in[0])
            for _ in range(fight.actions_left):
                if side not in foes:
                    foes[side] = fight.foes(side)
                target = tactics.choose(foes[side], attacks_made[side])
                attacks_made[side] += 1
                if self._attack(fight, actor, target, tactics.drama == "attack" and actor.drama > 0, rng):
                    lively = fight.round
                if target.status != "in":
                    if len(foes[side]) == 1:
                        return self._outcome(fight, side)
                    foes.clear()
            fight.next_turn()
        return self._outcome(fight, None, unfinished=fight.round - lively <= self.patience + 1)

    def _attack(self, fight: Fight, actor: Combatant, target: Combatant, drama: bool, rng: Random) -> bool:
        """Make one attack, and say whether it could have changed anything."""
        key = (
            id(actor.stats),
            actor.on_last_wound,
            id(target.stats),
            target.on_last_wound,
            target.defenses,
            drama,
        )
        thresholds = self.thresholds.get(key)
        if thresholds is None:
            thresholds = self.thresholds[key] = self._thresholds(actor, target, drama)
        fight.spend_action()
        if drama:
            fight.spend_drama(actor)
        fight.defend(target, actor.benefits.rank)
        if wounds := bisect(thresholds, rng.random()):
            fight.wound(target, wounds)
        return drama or bool(thresholds)

    def _thresholds(self, actor: Combatant, target: Combatant, drama: bool) -> list[float]:
        """The chance of at most 0, 1, 2... wounds; empty for an attack that cannot wound."""
        attack = plan_attack(actor, target, self.rules)
        if drama:
            # The dice join the pool as rolled, after the last wound has taken its share.
            pool = attack_terms(attack, self.rules).attack_dice + self.rules.minion.drama_dice
            check_range("A pool with its drama dice", pool, 0, MAX_DICE)
            attack = replace(attack, dice=pool, attacker_on_last_wound=False)
        chances = list(wound_chances(attack, self.rules))
        while not chances[-1]:
            chances.pop()
        return list(accumulate(chances[:-1]))

    def _awake_chance(self, fighter: Combatant) -> float:
        key = fighter.stats.physique, fighter.left
        if key not in self.awake:
            self.awake[key] = awake_chance(*key, self.rules)
        return self.awake[key]

    def _outcome(self, fight: Fight, winner: str | None, unfinished: bool = False) -> Outcome:
        lost = Counter(fighter.side for fighter in fight.fighters if fighter.status != "in")
        return Outcome(winner, unfinished, fight.round, tuple(lost[side] for side in self.tactics))


_player = lru_cache(maxsize=4)(_Player)


def _play_batch(setup: _Setup, seed: int, numbers: range) -> Counter[Outcome]:
    player = _player(setup)
    return Counter(player.play(Random(seed * MAX_TRIALS + number)) for number in numbers)


def check_sampling(trials: int, seed: int) -> None:
    check_range("The number of fights", trials, 1, MAX_TRIALS)
    check_range("The seed", seed, 0, MAX_SEED)


def simulate(
    roster: Roster,
    rules: Rules,
    tactics: Plan = None,
    *,
    trials: int = TRIALS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[EncounterOdds, None, None]:
    """Play `trials` fights, yielding the odds so far after each batch. Stop early, and the last stands."""
    check_sampling(trials, seed)
    setup = _Setup(roster, rules, tuple(tactics_by_side(roster, tactics).items()))
    # In one process a batch is short enough for a page to stay responsive; across them, worth sending.
    size = max(1, (300 if executor is None and workers == 1 else 6_000) // roster.size())
    batches = (range(start, min(start + size, trials)) for start in range(0, trials, size))
    tally = _Tally(roster, seed)
    with closing(run_batches(partial(_play_batch, setup, seed), batches, executor, workers)) as results:
        for outcomes in results:
            tally.add(outcomes)
            yield tally.odds()


class _Tally:
    def __init__(self, roster: Roster, seed: int) -> None:
        self.seed, self.trials, self.stalemates, self.unfinished = seed, 0, 0, 0
        self.wins = dict.fromkeys(roster.sides, 0)
        self.losses = {side: [0] * (roster.size(side) + 1) for side in roster.sides}
        self.rounds: Counter[int] = Counter()

    def add(self, outcomes: Counter[Outcome]) -> None:
        for outcome, times in outcomes.items():
            self.trials += times
            if outcome.winner is not None:
                self.wins[outcome.winner] += times
                self.rounds[outcome.rounds] += times
            elif outcome.unfinished:
                self.unfinished += times
            else:
                self.stalemates += times
            for counts, lost in zip(self.losses.values(), outcome.lost, strict=True):
                counts[lost] += times

    def odds(self) -> EncounterOdds:
        trials = self.trials
        return EncounterOdds(
            method="simulated",
            wins={side: wins / trials for side, wins in self.wins.items()},
            stalemate=self.stalemates / trials,
            unfinished=self.unfinished / trials,
            losses={side: tuple(n / trials for n in counts) for side, counts in self.losses.items()},
            rounds={number: times / trials for number, times in sorted(self.rounds.items())},
            trials=trials,
            seed=self.seed,
        )
