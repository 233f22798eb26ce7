"""What each card is worth in a clash, against a forecast of the card that the foe will play."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from math import exp, fsum
from operator import itemgetter
from typing import Any, NamedTuple

from witless.arena.bots.valuation.damage import ByMargin
from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import ACE, CODES, DECK, IS_ACE, IS_RED, JACK, RANK, Values
from witless.arena.engine.conditions import EVERY_CARD
from witless.arena.engine.formulas import NO_ABILITY, Aim
from witless.arena.schema import Ability

# In a clash the Face cards are alike, so there are eleven grades of card.
GRADE = tuple(min(rank, JACK) - ACE for rank in RANK)
GRADE_CARDS = tuple(rank * 4 for rank in range(ACE, JACK + 1))
GRADE_COUNTS = tuple(sum(GRADE[card] == GRADE[like] for card in DECK) for like in GRADE_CARDS)
# A black card's code plus this is a red card of its rank. Suits are alike too, unless a rule reads them.
RED = 2
LIKE = tuple(min(RANK[card], JACK) * 4 + RED * IS_RED[card] for card in CODES)
DISTINCT_CARDS = tuple(sorted({LIKE[card] for card in DECK}))
LIKE_IN_SUIT = tuple(min(RANK[card], JACK) * 4 + card % 4 for card in CODES)
CARDS_BY_SUIT = tuple(sorted({LIKE_IN_SUIT[card] for card in DECK}))
_AS_LIKE, _AS_BLACK = itemgetter(*LIKE), itemgetter(*[min(rank, JACK) * 4 for rank in RANK])

Forecast = Sequence[float]


class Payoffs(NamedTuple):
    """By card: the chance of a hit, and the Wounds that the player gains by playing it."""

    hit: list[float]
    wounds: list[float]


def normalised(weights: Sequence[float]) -> list[float]:
    total = fsum(weights)
    return [weight / total for weight in weights]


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
        lead = values.alone[card] - sum(values.alone) / len(DECK)
        rises = values.against[card][GRADE_CARDS[-1]] > values.alone[GRADE_CARDS[-1]]
        if IS_ACE[card] and rises and lead < 0:
            return weights.keep_ace
        return lead * (weights.keep_high if lead > 0 else weights.keep_low)

    mean = fsum(worth(card) for card in DECK) / len(DECK)
    return tuple(worth(card) - mean if card in DECK else 0.0 for card in CODES)


class Term(NamedTuple):
    """One part of a clash's worth to the attacker: `value[margin]`, if these cards meet in a hit.

    `edge` is the attacker's lead in bonuses. A term that is not `on_hit` counts when the attack misses.
    """

    attacks: frozenset[int]
    answers: frozenset[int]
    edge: int
    value: ByMargin
    on_hit: bool = True


@lru_cache(maxsize=2048)
def _landings(
    values: Values, edge: int, attacking: bool, foe_cards: frozenset[int], on_hit: bool
) -> list[list[tuple[int, float, int]]]:
    """By the card played, list each grade of the foe's, the share of it that counts, and the margin."""
    suits = [[card for card in range(like, like + 4) if card in foe_cards] for like in GRADE_CARDS]

    def landings(card: int) -> Iterator[tuple[int, float, int]]:
        for grade, (like, others) in enumerate(zip(GRADE_CARDS, suits, strict=True)):
            margin = values.margin(card, like, edge) if attacking else values.margin(like, card, edge)
            if margin or attacking:
                counting = len(others) * (values.hits(margin, card) == on_hit)
            else:
                counting = sum([values.hits(margin, other) == on_hit for other in others])
            if counting:
                yield grade, counting / 4, margin

    alike = {card: list(landings(card)) for card in DISTINCT_CARDS}
    return [alike.get(LIKE[card], []) for card in CODES]


def _term_payoffs(
    values: Values, forecast: Forecast, attacking: bool, cards: Iterable[int], term: Term
) -> Payoffs:
    """Weigh `cards` by one term, as if each were among the cards that the term asks of its player."""
    attacks, answers, edge, value, on_hit = term
    hit, wounds = [0.0] * len(CODES), [0.0] * len(CODES)
    landings = _landings(values, edge, attacking, answers if attacking else attacks, on_hit)
    sign = 1 if attacking else -1
    for card in cards:
        chance = expected = 0.0
        for grade, lands, margin in landings[card]:
            lands *= forecast[grade]
            chance += lands
            expected += lands * value[margin]
        hit[card], wounds[card] = chance, sign * expected
    return Payoffs(hit, wounds)


@lru_cache(maxsize=4096)
def _all_payoffs(values: Values, forecast: tuple[float, ...], attacking: bool, term: Term) -> Payoffs:
    # Within one term, only the attacker's colour can matter.
    hit, wounds = _term_payoffs(
        values, forecast, attacking, DISTINCT_CARDS if attacking else GRADE_CARDS, term
    )
    spread = _AS_LIKE if attacking else _AS_BLACK
    return Payoffs([*spread(hit)], [*spread(wounds)])


@lru_cache(maxsize=256)
def _partition(sets: frozenset[frozenset[int]]) -> list[frozenset[int]]:
    """Split the deck into groups of cards that none of these sets tells apart."""
    groups: dict[tuple[bool, ...], list[int]] = {}
    for card in DECK:
        groups.setdefault(tuple([card in each for each in sets]), []).append(card)
    return [frozenset(group) for group in groups.values()]


class ClashValue:
    """What one attack is worth to the attacker for any two cards, as a sum of terms.

    The `damage` terms cover each pair of cards once: there is one for each case that the modifiers tell
    apart. The `extra` terms are those of triggers.
    """

    __slots__ = ("by_suit", "damage", "extra", "values")

    def __init__(self, values: Values, damage: Sequence[Term], extra: Sequence[Term] = ()) -> None:
        self.values, self.damage, self.extra = values, damage, extra
        self.by_suit = len(damage) > 1 or any(
            len(term.attacks) + len(term.answers) < 2 * len(DECK) for term in extra
        )

    @classmethod
    def of(
        cls,
        values: Values,
        aim: Aim,
        value_of: Callable[[Aim], ByMargin],
        boost: Ability = NO_ABILITY,
        counter: Ability = NO_ABILITY,
    ) -> "ClashValue":
        """Split an attack into its cases. `value_of` gives the worth of a hit in one of them."""
        if not aim.by_clash:
            return cls(values, [Term(EVERY_CARD, EVERY_CARD, aim.edge(boost, counter), value_of(aim))])
        terms = []
        for attacks in _partition(frozenset([each.attack_cards for each in aim.by_clash])):
            for answers in _partition(frozenset([each.defense_cards for each in aim.by_clash])):
                case = aim.with_cards(min(attacks), min(answers))
                terms.append(Term(attacks, answers, case.edge(boost, counter), value_of(case)))
        return cls(values, terms)

    def revalued(self, change: Callable[[Any], ByMargin]) -> "ClashValue":
        """Return the same clash, with the worth of each hit passed through `change`."""
        return ClashValue(
            self.values, [term._replace(value=change(term.value)) for term in self.damage], self.extra
        )

    def payoff(self, attack: int, answer: int) -> float:
        """Return what one attack card is worth against one answer."""
        worth = 0.0
        for attacks, answers, edge, value, on_hit in (*self.damage, *self.extra):
            if attack in attacks and answer in answers:
                margin = self.values.margin(attack, answer, edge)
                worth += value[margin] if self.values.hits(margin, attack) == on_hit else 0.0
        return worth

    def payoffs(self, forecast: Forecast, attacking: bool, cards: Collection[int] | None = None) -> Payoffs:
        """Weigh some cards for one side. With none named, all are weighed, and the work is cached."""
        terms = *self.damage, *self.extra
        tables = [
            _all_payoffs(self.values, tuple(forecast), attacking, term)
            if cards is None
            else _term_payoffs(self.values, forecast, attacking, cards, term)
            for term in terms
        ]
        if len(tables) == 1:
            return tables[0]
        hit, wounds = [0.0] * len(CODES), [0.0] * len(CODES)
        for place, (term, (its_hit, its_wounds)) in enumerate(zip(terms, tables, strict=True)):
            mine = term.attacks if attacking else term.answers
            for card in mine:
                wounds[card] += its_wounds[card]
            for card in mine if place < len(self.damage) else ():
                hit[card] += its_hit[card]
        return Payoffs(hit, wounds)


def mean_over_deck(table: Payoffs) -> Payoffs:
    """Average the payoffs over the deck, for rules under which the card is turned blind."""
    return Payoffs(*([fsum(column) / len(DECK)] * len(CODES) for column in table))
