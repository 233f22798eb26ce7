"""Whether "Learn from this duel" tells the truth, and what it costs.

The plain bot stands in for a newcomer, against the heuristic bot. Each choice that the review calls costly is
checked another way: both moves are played to the duel's very end by heuristic bots, in new imagined deals.
"""

import sys
import time
from random import Random
from statistics import fmean, median

from witless import load_rules
from witless.arena import Duel, Match, Move, make_bot
from witless.arena.bots.rollouts import Rollouts
from witless.arena.engine.actions import ACTIONS, take_action
from witless.arena.engine.moves import OVER
from witless.arena.engine.state import State
from witless.arena.review import Finding, choices, review
from witless.jobs import finish

DUELS, ENDINGS = 12, 400
# Of the clear findings, the share whose better move must really win more often.
BORNE_OUT = 0.85


def result(world: State, seat: int, move: Move, seed: int) -> float:
    bots = [make_bot("heuristic", seed, each) for each in world.match.seats]
    ACTIONS.get(move.kind, take_action)(world, world.figures[seat], move)
    while world.turn.phase != OVER:
        view = world.views[world.turn.waiting]
        move = bots[view.seat].choose(view)
        ACTIONS.get(move.kind, take_action)(world, view.me, move)
    return seat in world.winners if world.winners else 0.5


def real_gain(finding: Finding) -> float:
    view, rng = finding.choice.view, Random(1)
    rollouts, gains = Rollouts(view, rng), []
    for seed in range(ENDINGS):
        world = rollouts.deal()
        better, made = (
            result(world.copy(rng), view.seat, m, seed) for m in (finding.better, finding.choice.move)
        )
        gains.append(better - made)
    return fmean(gains)


def main() -> int:
    rules, findings, costs = load_rules(), [], []
    for seed in range(DUELS):
        match = Match(rules, Random(seed).sample(list(rules.arena.fighters), 2))
        duel, bots, moves = (
            Duel(match, seed, events=False),
            [make_bot("plain"), make_bot("heuristic", seed, 1)],
            [],
        )
        while not duel.over:
            moves.append(bots[duel.waiting].choose(duel.view(duel.waiting)))
            duel.play(moves[-1])
        made = choices(match, seed, moves, 0)
        began = time.process_time()
        findings += finish(review(made))
        reviewed = time.process_time()
        make_bot("search").choose(made[len(made) // 2].view)
        costs.append((reviewed - began, time.process_time() - reviewed))
    clear = [(each.gain.chance, real_gain(each)) for each in findings if each.gain.clear]
    claimed, real = (fmean(each) for each in zip(*clear, strict=True))
    borne_out = fmean(real > 0 for _, real in clear)
    print(f"{len(findings)} findings in {DUELS} duels; {len(clear)} clear, {borne_out:.0%} borne out")
    print(f"Mean cost: {claimed:.1%} claimed, {real:.1%} played to the end")
    print(f"Median noise: ±{median(each.gain.noise for each in findings):.1%}")
    whole, one = (median(each) for each in zip(*costs, strict=True))
    print(f"A review takes {whole:.1f} s, as long as {whole / one:.0f} of the search bot's moves")
    return 0 if borne_out >= BORNE_OUT else 1


if __name__ == "__main__":
    sys.exit(main())
