"""Plays many trials, and adds up what each counts.

Each trial has a generator of its own, so the result depends on the seed and never on the workers.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from random import Random

from witless.minion.fights.engine import Fight
from witless.minion.fights.odds.results import Tally, count_ending
from witless.minion.fights.odds.sampled.play import STALEMATE, Player
from witless.minion.fights.tactics import Tactics

TRIALS = 2_000
MAX_TRIALS = 1_000_000
MAX_SEED = 2**63 - 1

# Plays one fight or one evening, and adds what happened to the tally.
Trial = Callable[[Random, Tally], None]


def play_batch(trial: Trial, seed: int, numbers: range) -> Tally:
    """Play the trials that have these numbers."""
    tally: Tally = defaultdict(float)
    for number in numbers:
        trial(Random(seed * MAX_TRIALS + number), tally)
    return tally


def play_fight(player: Player, start: Fight, plan: Mapping[str, Tactics], rng: Random, tally: Tally) -> None:
    """Play a copy of the fight to its end, and count how it ended."""
    fight = start.copy()
    ending = player.play(fight, plan, rng)
    count_ending(tally, ending, fight, {}, 1)
    if ending not in (None, STALEMATE):
        tally["round", fight.round] += 1
