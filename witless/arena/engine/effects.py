"""What an ability can do besides damage and its bonuses in a clash: each effect's rule, beside its words.

An effect has the name of its field in `Ability`. Effects happen, and are printed, in the order listed.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from witless.arena.engine import movement, statuses
from witless.arena.engine.figures import Figure, Hazard
from witless.arena.engine.state import State
from witless.arena.schema import ArenaRules
from witless.words import count


class Effect(NamedTuple):
    """`does(state, user, whom, value)` is the rule, and `says(value, rules)` its words on a card."""

    does: Callable[[State, Figure, Figure, Any], None]
    says: Callable[[Any, ArenaRules], str]


def heal(state: State, user: Figure, figure: Figure, offered: int) -> None:
    if amount := figure.healing(offered):
        figure.wounds += amount
        state.log.add("heal", figure, amount=amount)


def discard(state: State, user: Figure, foe: Figure, number: int) -> None:
    cards = tuple(sorted(state.hands[foe.seat], reverse=True)[:number])
    state.spend_all(foe.seat, cards, "discard")
    state.log.add("effect", foe, user, detail="discard", amount=number, cards=cards)


def leave_hazard(state: State, user: Figure, foe: Figure, wounds: int) -> None:
    user.hazard = Hazard(foe.square, wounds)
    state.log.add("effect", foe, user, detail="hazard", amount=wounds)


def _discard_words(number: int, rules: ArenaRules) -> str:
    return f"discards {'its highest card' if number == 1 else f'its {number} highest cards'} and draws again"


def _hazard_words(wounds: int, rules: ArenaRules) -> str:
    return f"is left on a hazard, where ending a turn costs {count(wounds, 'Wound')}"


# The words follow "the target".
ON_A_FOE = {
    "inflicts": Effect(statuses.inflict, lambda status, rules: f"is {rules.statuses[status].name}"),
    "push": Effect(movement.push, lambda squares, _: f"is pushed {count(squares, 'square')}"),
    "pull": Effect(movement.pull, lambda squares, _: f"is pulled {count(squares, 'square')}"),
    "discard": Effect(discard, _discard_words),
    "hazard": Effect(leave_hazard, _hazard_words),
}
# The words speak to the user.
ON_THE_USER = {
    "heal": Effect(heal, lambda wounds, _: f"regain {count(wounds, 'Wound')}"),
    "gains": Effect(statuses.gain, lambda status, rules: f"become {rules.statuses[status].name}"),
}
