"""What each card in a hand is likely to do in a clash, from what its holder can see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from witless.arena.cards import DECK, NO_CARD
from witless.arena.engine.chances import status_chance
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Aim, DamagePull, damage_pull, hit_damage, reveal
from witless.arena.engine.moves import ANSWERING, IllegalMoveError
from witless.arena.engine.view import View
from witless.arena.schema import Ability


class CardOdds(NamedTuple):
    """The chance that the attack hits. If it does: its mean margin and Wounds, and each status's chance.

    `rules` names the invented modifiers that the odds count, for at least one card that the foe may play.
    """

    hit: Fraction
    margin: Fraction
    wounds: Fraction
    statuses: Mapping[str, Fraction]
    rules: tuple[str, ...] = ()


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
        self.deck = _deck(view, attacker)
        self.kits = attacker.kit, defender.kit
        self.beside = match.board.distance(attacker.square, defender.square) == 1
        shot = match.shots(attacker.seat, defender.seat, attacker.square, defender.square)[weapon]
        self.certain = shot.certain if shot else ()
        self._pulls = cache(self._count_pulls)
        self._wounds = cache(self._add_wounds)
        self._statuses = cache(self._status_chances)

    def _count_pulls(self, aim: Aim) -> Counter[DamagePull]:
        return Counter(damage_pull(self.match.arena, self.match.values, aim, card) for card in self.deck)

    def _add_wounds(self, aim: Aim, margin: int) -> int:
        """Add up the Wounds of a hit over every card that might be pulled for it."""
        return sum(
            count * hit_damage(self.match.arena, aim, pull, margin, *self.abilities).wounds
            for pull, count in self._pulls(aim).items()
        )

    def _status_chances(self, aim: Aim) -> dict[str, Fraction]:
        """Return the chance that a hit leaves each status. The weapon and the ability each have a try."""
        pulls, inflicted, chances = self._pulls(aim), self.abilities[0].inflicts, {}
        for status in filter(None, dict.fromkeys([*(pull.status for pull in pulls), inflicted])):
            resists = 1 - status_chance(self.match, *self.kits, status, self.beside)
            tries = (
                (count, (pull.status == status) + (inflicted == status)) for pull, count in pulls.items()
            )
            if chance := Fraction(sum(count * (1 - resists**each) for count, each in tries), len(self.deck)):
                chances[status] = chance
        return chances

    def odds(self, attacks: Sequence[int], answers: Sequence[int]) -> CardOdds:
        values, (boost, counter) = self.match.values, self.abilities
        results = [
            reveal(values, self.aim, card, other, boost, counter) for card in attacks for other in answers
        ]
        landed = Counter([(result.aim, result.margin) for result in results if result.hit])
        hits = landed.total()
        statuses: dict[str, Fraction] = {}
        for (aim, _), times in (landed or {(self.aim, 0): 1}).items():
            for status, chance in self._statuses(aim).items():
                statuses[status] = statuses.get(status, 0) + chance * Fraction(times, hits or 1)
        aims = dict.fromkeys([result.aim for result in results])
        counted = *self.certain, *(each for aim in aims for each in (*aim.applied, *aim.by_pull))
        return CardOdds(
            Fraction(hits, len(attacks) * len(answers)),
            Fraction(sum(times * margin for (_, margin), times in landed.items()), hits or 1),
            Fraction(
                sum(times * self._wounds(*hit) for hit, times in landed.items()), hits * len(self.deck) or 1
            ),
            statuses,
            tuple(dict.fromkeys(each.name for each in counted if each.invented)),
        )
