"""What each card is worth in a clash, against a forecast of the card that the foe will play."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import exp, fsum
from operator import itemgetter
from typing import NamedTuple

from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import ACE, CODES, DECK, IS_ACE, IS_RED, JACK, RANK, Values
from witless.arena.engine.formulas import hits

# In a clash the Face cards are alike, so there are eleven grades of card.
GRADE = tuple(min(rank, JACK) - ACE for rank in RANK)
GRADE_CARDS = tuple(rank * 4 for rank in range(ACE, JACK + 1))
GRADE_COUNTS = tuple(sum(GRADE[card] == GRADE[like] for card in DECK) for like in GRADE_CARDS)
# A black card's code plus this is a red card of its rank. Apart from colour, suits are alike too.
RED = 2
LIKE = tuple(min(RANK[card], JACK) * 4 + RED * IS_RED[card] for card in CODES)
DISTINCT_CARDS = tuple(sorted({LIKE[card] for card in DECK}))
_AS_LIKE, _AS_BLACK = itemgetter(*LIKE), itemgetter(*[min(rank, JACK) * 4 for rank in RANK])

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


@lru_cache(maxsize=64)
def usual_forecast(values: Values, lean: float, ace_lean: float) -> tuple[float, ...]:
    """Return the chance that a foe plays each grade, when nothing is known of its hand."""
    leans = [ace_lean if IS_ACE[card] else values.alone[card] for card in GRADE_CARDS]
    # Rounded, because the last digit of exp() differs from one platform to another.
    odds = [round(exp(lean * value), 4) for value in leans]
    return tuple(normalised([count * odd for count, odd in zip(GRADE_COUNTS, odds, strict=True)]))


def keep_worths(values: Values, weights: Weights) -> tuple[float, ...]:
    """Return, by card, how much better it is to hold it than to hold a newly drawn card."""

    def worth(card: int) -> float:
        lead = values.alone[card] - mean_value(values)
        rises = values.against[card][GRADE_CARDS[-1]] > values.alone[GRADE_CARDS[-1]]
        if IS_ACE[card] and rises and lead < 0:
            return weights.keep_ace
        return lead * (weights.keep_high if lead > 0 else weights.keep_low)

    mean = fsum(worth(card) for card in DECK) / len(DECK)
    return tuple(worth(card) - mean if card in DECK else 0.0 for card in CODES)


@lru_cache(maxsize=512)
def _landings(values: Values, edge: int, attacking: bool) -> list[list[tuple[int, float, int]]]:
    """By the card played: each grade of the foe's with which the attack can hit, its chance and margin."""

    def landings(card: int) -> Iterator[tuple[int, float, int]]:
        for grade, black in enumerate(GRADE_CARDS):
            attacks, answer = ((card,), black) if attacking else ((black, black + RED), card)
            margin = values.margin(attacks[0], answer, edge)
            if chance := sum([hits(margin, attack) for attack in attacks]) / len(attacks):
                yield grade, chance, margin

    alike = {card: list(landings(card)) for card in DISTINCT_CARDS}
    return [alike.get(LIKE[card], []) for card in CODES]


def payoffs(
    values: Values,
    forecast: Forecast,
    cards: Iterable[int],
    attacking: bool,
    edge: int,
    hit_value: Mapping[int, float],
) -> Payoffs:
    """Weigh `cards`. `edge` is the attacker's lead in bonuses, and `hit_value` goes by margin."""
    hit, wounds = [0.0] * len(CODES), [0.0] * len(CODES)
    landings, sign = _landings(values, edge, attacking), 1 if attacking else -1
    for card in cards:
        chance = expected = 0.0
        for grade, lands, margin in landings[card]:
            lands *= forecast[grade]
            chance += lands
            expected += lands * hit_value[margin]
        hit[card], wounds[card] = chance, sign * expected
    return Payoffs(hit, wounds)


def clash_payoff(
    values: Values, attack: int, answer: int, edge: int, hit_value: Mapping[int, float]
) -> float:
    """What one attack card is worth against one answer."""
    margin = values.margin(attack, answer, edge)
    return hit_value[margin] if hits(margin, attack) else 0.0


def every_payoff(
    values: Values, forecast: Forecast, attacking: bool, edge: int, hit_value: Mapping[int, float]
) -> Payoffs:
    # Only the attacker's colour can matter.
    hit, wounds = payoffs(
        values, forecast, DISTINCT_CARDS if attacking else GRADE_CARDS, attacking, edge, hit_value
    )
    spread = _AS_LIKE if attacking else _AS_BLACK
    return Payoffs([*spread(hit)], [*spread(wounds)])


def mean_over_deck(table: Payoffs) -> Payoffs:
    """Average the payoffs over the deck, for rules under which the card is turned blind."""
    return Payoffs(*([fsum(column) / len(DECK)] * len(CODES) for column in table))
