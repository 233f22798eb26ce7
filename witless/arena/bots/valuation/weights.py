"""The tunable numbers of the bots' valuation. Worths are in Wounds, and were fitted by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    # How much likelier a foe is to play a card for each point of its value, and an Ace's value for this.
    attack_lean: float = 0.25
    answer_lean: float = 0.3
    ace_lean: float = 7.0
    # Holding a card rather than drawing a new one: per point above or below the mean, and an Ace.
    keep_high: float = 0.42
    keep_low: float = 0.15
    keep_ace: float = 0.3
    # Assess gains this multiple of what the hand falls short of a new one.
    assess_gain: float = 1.4
    # An attack also makes the foe spend a card.
    pressure: float = 0.3
    # What Move and Attack costs beyond the card itself, which can no longer be the attack card.
    charge_cost: float = 0.5
    # Setting a card aside draws a new one; spending it later does not.
    focus_gain: float = 2.7
    focus_cost: float = 2.8
    # With so few Wounds left, there is no later for which to save a card.
    last_gasp: int = 12
    # A point of attack or defense for one clash, a lost action, and a square of distance.
    point: float = 1.0
    action: float = 6.0
    square: float = 1.0
    # What a foe loses with the best card in its hand.
    best_card: float = 1.5
    # One more card in hand, for a turn.
    card_in_hand: float = 0.6
    # The share of what a rule adds to a card in a clash that belongs to holding the card.
    keep_favoured: float = 0.3
    # How many turns a position is expected to last, and how much a foe's damage counts.
    horizon: int = 3
    caution: float = 0.95
    # How much of the shelter of a wall or of cover lasts, since either fighter can step round it.
    shelter: float = 0.3
    # The rounds that it lets a foe go without attacking, before it goes hunting.
    patience: int = 4
    # The share of a combo's worth that belongs to a hand one card short of it: for a combo of several
    # groups, of one group, and of one suit.
    hope_groups: float = 0.08
    hope_set: float = 0.4
    hope_suit: float = 0.3
    # For a card counter: how far it trusts its count, and by how much a foe may misjudge a card.
    trust: float = 0.9
    doubt: float = 1.2
    # What a counter thinks that its foe can gain without attacking, and how seldom it attacks for less.
    quiet_turn: float = 3.0
    seldom: float = 0.35
    # Also for a counter, how much it cares about the card that an attack costs the foe, the cards
    # left in its own deck, and the best card for the next clash.
    burn: float = 0.6
    own_deck: float = 1.6
    foresight: float = 0.25
    # The share of a combo's worth that a counter loses by playing one of its cards alone.
    keep_combo: float = 0.25
    # How often a counter expects its foe to outguess it.
    wariness: float = 0.1


WEIGHTS = Weights()
# A counter knows more of what is coming, so it does best with other weights.
COUNTER_WEIGHTS = Weights(
    answer_lean=0.27,
    keep_high=0.33,
    keep_ace=0.55,
    assess_gain=1.8,
    charge_cost=0.1,
    focus_gain=3.2,
    focus_cost=2.5,
    last_gasp=16,
    hope_groups=0.1,
    hope_set=0.33,
)
