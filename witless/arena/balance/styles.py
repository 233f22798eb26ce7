"""How each fighter plays: the share of its actions that are of each kind."""

from collections import Counter

from witless.arena.balance.batches import choosers, match_of, pairings
from witless.arena.bots import DEFAULT_BOT, seat_bots
from witless.arena.engine.duel import Duel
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
        match = match_of(rules, *pair, None)
        for number in range(seed, seed + duels):
            duel = Duel(match, number, events=False, swap_starts=number % 2 == 1)
            duel.play_out(choosers(seat_bots(match, DEFAULT_BOT, number), count), trusted=True)
    return {
        fighter: {kind: count / counts.total() for kind, count in counts.items()}
        for fighter, counts in actions.items()
    }


def difference(one: Style, other: Style) -> float:
    """Return the share of one fighter's actions that would have to change for it to play like the other."""
    return sum(abs(one.get(kind, 0) - other.get(kind, 0)) for kind in one | other) / 2
