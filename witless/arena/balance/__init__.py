"""Measuring the arena: many duels between bots, sweeps of one number, and the sketch's questions."""

from witless.arena.balance.batches import Batch, balance, play_batch
from witless.arena.balance.explanations import explain
from witless.arena.balance.exploits import exploit
from witless.arena.balance.questions import answer
from witless.arena.balance.sweeps import mirror_gain, sweep
from witless.arena.balance.tally import Tally
from witless.arena.balance.tuning import tune

__all__ = [
    "Batch",
    "Tally",
    "answer",
    "balance",
    "explain",
    "exploit",
    "mirror_gain",
    "play_batch",
    "sweep",
    "tune",
]
