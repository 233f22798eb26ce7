"""The judgement that the thinking bots share. Worths are in Wounds, and were fitted by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # How much likelier a foe is to play a card for each point of its value, and to play an Ace.
    attack_lean: float = 0.2
    answer_lean: float = 0.2
    ace_lean: float = 6.0
    # Holding a card rather than drawing a new one: per point above or below the mean, and an Ace.
    keep_high: float = 0.7
    keep_low: float = 0.5
    keep_ace: float = 0.5
    # An attack also makes the foe spend a card.
    pressure: float = 1.0
    # A Focus card is not replaced when it is spent.
    focus_slot: float = 1.0
    focus_share: float = 0.3
    # With so few Wounds on either side, there is no later for which to save a card.
    last_gasp: int = 8
    # A point of attack or defense for one clash, a lost action, and a square of distance.
    point: float = 1.1
    action: float = 6.0
    square: float = 0.5
    # How many turns a position is expected to last, and how much a foe's damage counts.
    horizon: int = 3
    caution: float = 0.9
    # The share of a combo's worth that belongs to a hand one card short of it.
    hope_three: float = 0.1
    hope_full_house: float = 0.15
    hope_four: float = 0.5


WEIGHTS = Weights()
