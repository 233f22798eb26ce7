"""The chance that each card in a hand wins a clash, from what its holder can see."""

from fractions import Fraction
from typing import NamedTuple

from witless.arena.cards import DECK, NO_CARD, hits
from witless.arena.engine.moves import ANSWERING, IllegalMoveError
from witless.arena.engine.view import Figure, View


class CardOdds(NamedTuple):
    """The chance that the attack hits, and its mean margin when it does."""

    hit: Fraction
    margin: Fraction


def edge(view: View, attacker: Figure, defender: Figure, weapon: int) -> int:
    """The attacker's bonuses less the defender's, where they now stand."""
    shot = view.match.shots(attacker.seat, defender.seat, attacker.square, defender.square)[weapon]
    if shot is None:
        raise IllegalMoveError("The target is out of that weapon's range or out of sight.")
    return shot.attack + attacker.attack - shot.defense - defender.defense


def attack_hints(view: View, target: int, weapon: int, combo: str = "") -> dict[int, CardOdds]:
    """The odds of attacking with each card, if the defender plays any unseen card at random."""
    bonus = view.me.kit.abilities[combo].accuracy if combo else 0
    lead = edge(view, view.me, view.figures[target], weapon) + bonus
    answers = view.unseen(target)
    return {card: _odds(view, mine, answers, lead) for card, mine in _choices(view).items()}


def answer_hints(view: View, combo: str = "") -> dict[int, CardOdds]:
    """The odds of being hit with each answer, if the attack card is any unseen card at random."""
    turn = view.turn
    if turn.phase != ANSWERING or turn.waiting != view.seat:
        raise IllegalMoveError("There is no attack for you to answer.")
    bonus = view.me.kit.abilities[combo].guard if combo else 0
    lead = edge(view, view.figures[turn.seat], view.me, turn.weapon) - bonus
    attacks = view.unseen(turn.seat)
    return {card: _odds(view, attacks, mine, lead) for card, mine in _choices(view).items()}


def _choices(view: View) -> dict[int, list[int]]:
    """Each card that can be chosen, and the cards that it may turn out to be."""
    if view.match.blind:
        return {NO_CARD: view.unseen(view.seat) or view.me.discards or list(DECK)}
    return {card: [card] for card in view.cards}


def _odds(view: View, attacks: list[int], answers: list[int], lead: int) -> CardOdds:
    margins = [
        margin
        for attack in attacks
        for answer in answers
        if hits(margin := view.match.values.margin(attack, answer, lead), attack)
    ]
    return CardOdds(
        Fraction(len(margins), len(attacks) * len(answers)),
        Fraction(sum(margins), len(margins) or 1),
    )
