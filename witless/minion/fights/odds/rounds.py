"""How long an exactly solved fight lasts, found by playing its chain forward a turn at a time.

This is most of the solver's work, so a push is packed into one integer, with a 64-bit slot for each
chance. One multiplication then scales a whole push. Chances are kept to about nine digits.
"""

import struct
from collections.abc import Sequence
from math import floor, fsum
from operator import mul

from witless.jobs import Job, part
from witless.minion.fights.odds.lines import Side, Start, Volley, Waiting, by_state
from witless.minion.fights.odds.results import MAX_ROUNDS

# Only the distribution of rounds drops chances this small; wins and losses keep every one.
NEGLIGIBLE = 1e-10
# A weight times a chance must fit in a slot.
_SLOT, _WEIGHT_SCALE, _CHANCE_SCALE = 64, 2**30 - 1, 2**33
# Pushes are added up for this many states at a time, which keeps the integers short.
_STRETCH = 16


def round_chances(starts: Sequence[Start], stuck: dict[str, set[tuple[int, int]]]) -> Job[dict[int, float]]:
    """The chance that the fight is won in each round.

    `stuck` gives, for each side about to move, the places in its `Waiting` from which nothing can happen.
    """
    packed = {side.name: by_state(side, _packed) for side in (starts[0].mover, starts[0].other)}
    lengths: dict[int, float] = {}
    for count, (mover, other, waiting) in enumerate(starts):
        whole, number, mover_leads = fsum(map(fsum, waiting)), 0, True
        while True:
            if won := fsum((*waiting[-1], *(row[-1] for row in waiting))):
                lengths[number] = lengths.get(number, 0.0) + won
            for other_at, at in stuck[mover.name]:
                waiting[other_at][at] = 0.0
            going = sum(sum(row[:-1]) for row in waiting[:-1])
            number += mover_leads
            if going < NEGLIGIBLE * 100 or number > MAX_ROUNDS:
                break
            done = (count + 1 - min(1.0, going / whole)) / len(starts)
            waiting = yield from part(_turn(mover, packed[mover.name], waiting), done, done)
            mover, other, mover_leads = other, mover, not mover_leads
    return dict(sorted(lengths.items()))


def _packed(volley: Volley) -> list[int]:
    """Each push as one integer, shifted to its place in its stretch of the line."""
    packed = []
    for at, push in enumerate(volley):
        slots = struct.pack(f"<{len(push)}Q", *[round(chance * _CHANCE_SCALE) for chance in push])
        packed.append(int.from_bytes(slots, "little") << at % _STRETCH * _SLOT)
    return packed


def _turn(mover: Side, volleys: list[list[int]], waiting: Waiting) -> Job[Waiting]:
    """Where the two sides stand after the mover's turn. Fights already won are left behind."""
    by_mover: list[Sequence[float]] = list(zip(*waiting[:-1], strict=True))
    by_mover[-1] = [0.0] * (len(waiting) - 1)
    replies = []
    for at, state in enumerate(mover.line):
        replies.append(_pushed(by_mover[at], state.awake, volleys[at]))
        if state.awake < 1:
            # Whoever steps up has no test to take, so the sweep can treat them as about to move.
            pairs = zip(by_mover[state.fallen], by_mover[at], strict=True)
            by_mover[state.fallen] = [there + falling * (1 - state.awake) for there, falling in pairs]
        if at + 1 == state.fallen:  # a progress bar costs as much as a state, so report once a fighter
            yield 0.0
    return [*replies, [*by_mover[-1], 0.0]]


def _pushed(chances: Sequence[float], share: float, volley: list[int]) -> list[float]:
    """Where a volley leaves a `share` of the other side, given the chance of each of its states."""
    total, size = sum(chances), len(chances) + 1
    if total * share < NEGLIGIBLE:
        return [0.0] * size
    scale, least, packed = _WEIGHT_SCALE / total, NEGLIGIBLE / 10, 0
    live = [at for at in range(0, len(chances), _STRETCH) if sum(chances[at : at + _STRETCH]) > least] or [0]
    for at in range(live[-1], live[0] - 1, -_STRETCH):
        weights = [floor(chance * scale + 0.5) for chance in chances[at : at + _STRETCH]]
        packed = (packed << _STRETCH * _SLOT) + sum(map(mul, weights, volley[at : at + _STRETCH]))
    unit, slots = share / scale / _CHANCE_SCALE, -(-packed.bit_length() // _SLOT)
    pushed = struct.unpack(f"<{slots}Q", packed.to_bytes(slots * _SLOT // 8, "little"))
    return [0.0] * live[0] + [weight * unit for weight in pushed] + [0.0] * (size - live[0] - slots)
