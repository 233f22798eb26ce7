"""How each fighter plays: the share of its actions that are of each kind."""

from collections import Counter

from witless.arena.balance.batches import pairings, play_batch, trial
from witless.arena.engine.moves import ACTING, Move
from witless.arena.engine.view import View
from witless.rules import Rules

Style = dict[str, float]


def styles(rules: Rules, duels: int, seed: int = 0) -> dict[str, Style]:
    """Measure the share of each kind of move in each fighter's actions, over `duels` of every pairing."""
    actions: dict[str, Counter[str]] = {fighter: Counter() for fighter in rules.arena.fighters}

    def count(view: View, move: Move) -> None:
        if view.turn.phase == ACTING:
            actions[view.me.kit.id][move.kind] += 1

    for pair in pairings(rules):
        play_batch(trial(rules, pair, duels, seed), count)
    return {
        fighter: {kind: count / counts.total() for kind, count in counts.items()}
        for fighter, counts in actions.items()
    }
