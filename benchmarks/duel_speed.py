"""Whole turns of heuristic duels against random moves of OpenSpiel's Python tic-tac-toe.

The duels are those of a balance run: every pairing, full rules, no events, set-up included. Each lap
plays new seeds. The bots remember situations, so the first duels of a pairing, timed apart, are slower.
"""

import sys
import time
from random import Random

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401 (importing it registers the game)

from witless import load_rules
from witless.arena.balance import Batch, Pairing, pairings, play_batch

TARGET = 2
WARM_UP, DUELS, LAPS = 1000, 150, 7
GAMES = 400

RULES = load_rules()
GAME = pyspiel.load_game("python_tic_tac_toe")


def seconds_a_move(rng: Random) -> float:
    moves, start = 0, time.process_time()
    for _ in range(GAMES):
        state = GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return (time.process_time() - start) / moves


def seconds_a_turn(pair: Pairing, seed: int, duels: int) -> tuple[float, float]:
    """The time of a turn, and the turns of a duel."""
    start = time.process_time()
    turns = play_batch(Batch(RULES, *pair, seed, 0, duels)).turns
    return (time.process_time() - start) / turns, turns / duels


def main() -> int:
    rng = Random(0)
    cold = warm = baseline = turns = 0.0
    for pair in pairings(RULES):
        first, length = seconds_a_turn(pair, 0, WARM_UP)
        laps = [(seconds_a_turn(pair, 1 + lap, DUELS)[0], seconds_a_move(rng)) for lap in range(LAPS)]
        turns += length
        cold += length * first
        warm += length * min(lap[0] for lap in laps)
        baseline += length * min(lap[1] for lap in laps)
    print(f"python_tic_tac_toe, random play     {turns / baseline:9,.0f} moves/s")
    print(f"duels, the first {WARM_UP:,} of a pairing {turns / cold:9,.0f} turns/s  {baseline / cold:.2f}x")
    print(f"duels, after those                  {turns / warm:9,.0f} turns/s  {baseline / warm:.2f}x")
    print(f"A duel takes {1e3 * warm / len(pairings(RULES)):.2f} ms. The target is {TARGET}x.")
    return 0 if baseline / warm >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
