"""What each card in a hand is likely to do in a clash, from what its holder can see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from witless.arena.cards import DECK, NO_CARD
from witless.arena.engine.chances import status_chance
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, damage_pull, hit_damage, reveal
from witless.arena.engine.moves import ANSWERING, IllegalMoveError
from witless.arena.engine.view import View
from witless.arena.schema import Ability


class CardOdds(NamedTuple):
    """The chance that the attack hits. If it does: its mean margin and Wounds, and each status's chance."""

    hit: Fraction
    margin: Fraction
    wounds: Fraction
    statuses: Mapping[str, Fraction]


def edge(view: View, attacker: Figure, defender: Figure, weapon: int) -> int:
    """Return the attacker's bonuses less the defender's, where they now stand."""
    return view.match.aim(attacker, defender, weapon).edge()


def attack_hints(view: View, target: int, weapon: int, combo: str = "") -> dict[int, CardOdds]:
    """Return the odds of attacking with each card, if the defender plays any unseen card at random."""
    boost = view.me.kit.abilities.get(combo, NO_ABILITY)
    attack = _Attack(view, view.me, view.figures[target], weapon, boost, NO_ABILITY)
    return {card: attack.odds(mine, view.unseen(target)) for card, mine in _choices(view).items()}


def answer_hints(view: View, combo: str = "") -> dict[int, CardOdds]:
    """Return the odds of being hit with each answer, if the attack card is any unseen card at random."""
    turn = view.turn
    if turn.phase != ANSWERING or turn.waiting != view.seat:
        raise IllegalMoveError("There is no attack for you to answer.")
    counter = view.me.kit.abilities.get(combo, NO_ABILITY)
    attack = _Attack(view, view.figures[turn.seat], view.me, turn.weapon, NO_ABILITY, counter)
    return {card: attack.odds(view.attack_cards(), mine) for card, mine in _choices(view).items()}


def _choices(view: View) -> dict[int, list[int]]:
    """Map each card that can be chosen to the cards that it may turn out to be."""
    if view.match.blind:
        return {NO_CARD: _deck(view, view.me)}
    return {card: [card] for card in view.cards}


def _deck(view: View, figure: Figure) -> list[int]:
    """List the cards that a fighter's next pull may be."""
    return view.unseen(figure.seat) or figure.discards or list(DECK)


class _Attack:
    def __init__(
        self, view: View, attacker: Figure, defender: Figure, weapon: int, boost: Ability, counter: Ability
    ) -> None:
        self.match = match = view.match
        self.aim = match.aim(attacker, defender, weapon)
        self.abilities = boost, counter
        deck = _deck(view, attacker)
        self.pulls = Counter(damage_pull(match.arena, match.values, self.aim.weapon, card) for card in deck)
        beside = match.board.distance(attacker.square, defender.square) == 1
        self._by_margin: dict[int, int] = {}
        self.statuses: dict[str, Fraction] = {}
        for status in dict.fromkeys([*(pull.status for pull in self.pulls), boost.inflicts]):
            if status:
                resists = 1 - status_chance(match, attacker.kit, defender.kit, status, beside)
                # The weapon and the ability each have their own try.
                tries = Counter[int]()
                for pull, count in self.pulls.items():
                    tries[(pull.status == status) + (boost.inflicts == status)] += count
                chance = Fraction(sum(n * (1 - resists**each) for each, n in tries.items()), len(deck))
                if chance:
                    self.statuses[status] = chance

    def _wounds(self, margin: int) -> int:
        """The Wounds of a hit, added up over every card that might be pulled for it."""
        if margin not in self._by_margin:
            self._by_margin[margin] = sum(
                count * hit_damage(self.match.arena, self.aim, pull.value, margin, *self.abilities).wounds
                for pull, count in self.pulls.items()
            )
        return self._by_margin[margin]

    def odds(self, attacks: Sequence[int], answers: Sequence[int]) -> CardOdds:
        values, (boost, counter) = self.match.values, self.abilities
        results = [
            reveal(values, self.aim, card, other, boost, counter) for card in attacks for other in answers
        ]
        margins = Counter([result.margin for result in results if result.hit])
        wounds = sum(times * self._wounds(margin) for margin, times in margins.items())
        hits = margins.total()
        return CardOdds(
            Fraction(hits, len(attacks) * len(answers)),
            Fraction(sum(margins.elements()), hits or 1),
            Fraction(wounds, hits * self.pulls.total() or 1),
            self.statuses,
        )
