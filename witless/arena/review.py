"""Finds the moves that cost a player most, using only what that player could see.

Each move is compared with the search bot's. Both are played a few turns on in the same sampled deals of the
hidden cards, and the search bot's score for each is read as a chance to win.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from witless.arena.bots.rollouts import Rollouts
from witless.arena.bots.search import SearchBot
from witless.arena.engine.duel import Duel
from witless.arena.engine.match import Match
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View
from witless.jobs import Job, part
from witless.stats import Z_95

SHOWN = 3
SHORTLIST = 5
_WORLDS_PER_STEP = 8


class Effort(NamedTuple):
    """The search bot's budget for finding a better move, and the number of deals used to compare the two."""

    budget: int
    worlds: int


GLANCE, STUDY = Effort(1_800, 40), Effort(6_000, 400)


class Choice(NamedTuple):
    """The duel's move number `number`, and all that its player could see."""

    number: int
    view: View
    move: Move


class Gain(NamedTuple):
    """How much one move raises the chance to win over another, give or take `noise` (95%)."""

    chance: float
    noise: float

    @property
    def clear(self) -> bool:
        return abs(self.chance) > self.noise


class Finding(NamedTuple):
    choice: Choice
    better: Move
    gain: Gain


def choices(match: Match, seed: int, moves: Iterable[Move], seat: int) -> list[Choice]:
    """Replay a duel from its seed and moves, and list one seat's choices."""
    duel, found = Duel(match, seed, events=False), []
    for number, move in enumerate(moves):
        if duel.waiting == seat:
            found.append(Choice(number, duel.clone().view(seat), move))
        duel.play(move)
    return found


def gain(view: View, move: Move, over: Move, worlds: int = STUDY.worlds, seed: object = "") -> Job[Gain]:
    """Estimate how much `move` raises the chance to win, compared with `over`."""
    if move == over:
        return Gain(0, 0)
    rollouts, leads = Rollouts(view, Random(f"bot gain {seed}")), []
    for number in range(worlds):
        if number % _WORLDS_PER_STEP == 0:
            yield number / worlds
        world = rollouts.deal()
        # A score runs from -1 to 1.
        leads.append((rollouts.score(world, move) - rollouts.score(world, over)) / 2)
    # The last term allows for one whole win or loss, of a kind too rare to have come up.
    return Gain(fmean(leads), Z_95 * sqrt(variance(leads) / worlds + 1 / worlds**2))


def _find_better(choice: Choice, effort: Effort) -> Job[Finding]:
    """Find a better move, then measure its gain on fresh deals, to avoid selection bias."""
    seed = f"{choice.number} {effort}"
    better, _ = yield from part(SearchBot(seed, budget=effort.budget).think(choice.view), 0, 0.6)
    measured = yield from part(
        gain(choice.view, better, choice.move, worlds=effort.worlds, seed=seed), 0.6, 1
    )
    return Finding(choice, better, measured)


def _costliest(made: Sequence[Choice], effort: Effort, keep: int) -> Job[list[Finding]]:
    found = []
    for done, choice in enumerate(made):
        found.append(
            (yield from part(_find_better(choice, effort), done / len(made), (done + 1) / len(made)))
        )
    return sorted((each for each in found if each.gain.chance > 0), key=lambda each: -each.gain.chance)[:keep]


def review(made: Sequence[Choice], glance: Effort = GLANCE, study: Effort = STUDY) -> Job[list[Finding]]:
    """Return up to three costly choices, worst first. All get a quick pass, and the worst five a long one."""
    share = len(made) * glance.budget / (len(made) * glance.budget + SHORTLIST * study.budget)
    shortlist = yield from part(_costliest(made, glance, SHORTLIST), 0, share)
    return (yield from part(_costliest([each.choice for each in shortlist], study, SHOWN), share, 1))
