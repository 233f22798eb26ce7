"""What each card is worth in a clash, against a forecast of the card that the foe will play."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp, fsum
from typing import NamedTuple

from witless.arena.bots.weights import Weights
from witless.arena.cards import ACE, CODES, DECK, IS_ACE, IS_RED, JACK, RANK, Values

# In a clash the Face cards are alike, so there are eleven grades of card.
GRADE = tuple(min(rank, JACK) - ACE for rank in RANK)
GRADE_CARDS = tuple(rank * 4 for rank in range(ACE, JACK + 1))
GRADE_COUNTS = tuple(sum(GRADE[card] == GRADE[like] for card in DECK) for like in GRADE_CARDS)

# How far a damage pull can stray from its mean, and what a knock-out is worth beyond its Wounds.
_PULL_SPREAD = 5.5
_KNOCK_OUT = 10.0

Forecast = Sequence[float]


class Payoffs(NamedTuple):
    """By card: the chance of a hit, and the Wounds that the player gains by playing it."""

    hit: list[float]
    wounds: list[float]


def normalised(weights: Sequence[float]) -> list[float]:
    total = fsum(weights)
    return [weight / total for weight in weights]


def mean_value(values: Values) -> float:
    return sum(values.alone) / len(DECK)


def usual_forecast(values: Values, lean: float, ace_lean: float) -> tuple[float, ...]:
    """The grades that a foe is expected to play, when nothing is known of its hand."""
    leans = [ace_lean if IS_ACE[card] else values.alone[card] for card in GRADE_CARDS]
    # Rounded, because the last digit of exp() differs from one platform to another.
    odds = [round(exp(lean * value), 4) for value in leans]
    return tuple(normalised([count * odd for count, odd in zip(GRADE_COUNTS, odds, strict=True)]))


def keep_worths(values: Values, weights: Weights) -> tuple[float, ...]:
    """By card, how much better it is to hold it than to hold a new card."""

    def worth(card: int) -> float:
        lead = values.alone[card] - mean_value(values)
        rises = values.against[card][GRADE_CARDS[-1]] > values.alone[GRADE_CARDS[-1]]
        if IS_ACE[card] and rises and lead < 0:
            return weights.keep_ace
        return lead * (weights.keep_high if lead > 0 else weights.keep_low)

    mean = fsum(worth(card) for card in DECK) / len(DECK)
    return tuple(worth(card) - mean if card in DECK else 0.0 for card in CODES)


@lru_cache(maxsize=16)
def _gaps(values: Values) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(values.margin(card, other, 0) for other in GRADE_CARDS) for card in CODES)


def _toll(dealt: float, left: int) -> float:
    knocks_out = min(1.0, (dealt + _PULL_SPREAD - left) / (2 * _PULL_SPREAD))
    return min(dealt, left) + knocks_out * _KNOCK_OUT


def payoffs(
    values: Values,
    forecast: Forecast,
    cards: Iterable[int],
    attacking: bool,
    edge: int,
    damage: float,
    per_margin: int,
    left: int = 0,
) -> Payoffs:
    """Weigh `cards`. `edge` is the attacker's lead in bonuses, and `damage` a hit's before margin.

    If the Wounds that the target has `left` are given, a knock-out counts extra and overkill not at all.
    """
    hit, wounds = [0.0] * len(CODES), [0.0] * len(CODES)
    gaps, sign = _gaps(values), 1 if attacking else -1
    for card in cards:
        tie = float(IS_RED[card]) if attacking else 0.5
        chance = expected = 0.0
        for share, gap in zip(forecast, gaps[card], strict=True):
            margin = edge + sign * gap
            if margin >= 0:
                lands = share if margin else share * tie
                chance += lands
                dealt = damage + margin * per_margin
                expected += lands * (_toll(dealt, left) if left and dealt + _PULL_SPREAD > left else dealt)
        hit[card], wounds[card] = chance, sign * expected
    return Payoffs(hit, wounds)


@lru_cache(maxsize=4096)
def usual_payoffs(
    values: Values, forecast: tuple[float, ...], attacking: bool, edge: int, damage: float, per_margin: int
) -> Payoffs:
    return payoffs(values, forecast, DECK, attacking, edge, damage, per_margin)


def blindly(table: Payoffs) -> Payoffs:
    """The payoffs when the card comes from the top of the deck, whatever is in hand."""
    return Payoffs(*([fsum(column) / len(DECK)] * len(CODES) for column in table))
