"""What a foe probably holds, from its discards and the order in which it has played.

A player spends its better cards first, so each card that it plays says something about the cards
that it passed over. All of a hand but the newest card is taken to share one distribution.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from operator import mul

from witless.arena.bots.valuation.payoffs import GRADE, GRADE_CARDS, GRADE_COUNTS
from witless.arena.bots.valuation.playbook import Playbook
from witless.arena.engine import moves
from witless.arena.engine.figures import Figure

# Older plays than these say little more.
_MEMORY = 6

Chances = list[float]


def _staying_chances(scores: Sequence[float], doubt: float) -> list[Chances]:
    """For each grade played, return the chance that each other grade would have stayed in the hand."""

    def stays(lead: float) -> float:
        return 0.5 + 0.49 * lead / (abs(lead) + doubt)

    # A twin of the card played was as likely to be chosen, so it counts as staying.
    return [
        [stays(scores[played] - scores[other] + doubt) for other in GRADE_CARDS] for played in GRADE_CARDS
    ]


@lru_cache(maxsize=64)
def _habits(playbook: Playbook) -> dict[str, list[Chances]]:
    """Model how a sensible player chooses a card for each kind of move."""
    answer, attack = playbook.typical
    scores = {moves.ANSWER: answer, moves.ATTACK: attack, moves.MOVE: [-worth for worth in playbook.keep]}
    return {kind: _staying_chances(by_card, playbook.weights.doubt) for kind, by_card in scores.items()}


def unseen_shares(foe: Figure) -> Chances:
    """Return each grade's share of the cards that are not among a foe's discards."""
    counts = list(GRADE_COUNTS)
    for card in foe.discards:
        counts[GRADE[card]] -= 1
    total = sum(counts)
    return [count / total for count in counts]


def likelihood_ratios(playbook: Playbook, foe: Figure, unseen: Chances) -> Chances:
    """Return, by grade, the likelihood ratio of a foe's older cards to a newly drawn one."""
    habits = _habits(playbook)
    older = max(1, foe.hand_size - 1)
    lean = [1.0] * len(unseen)
    for kind, card in foe.plays[-_MEMORY:]:
        if kind not in habits:
            lean = [(old * older + 1) / (older + 1) for old in lean]
            continue
        stays = habits[kind][GRADE[card]]
        new_stays = list(map(mul, unseen, stays))
        old_fit, new_fit = fsum(map(mul, new_stays, lean)), fsum(new_stays)
        was_old = older * lean[GRADE[card]] / old_fit
        # If an older card was played, the newest one has now taken its place among the old.
        joins = was_old / (was_old + 1 / new_fit) / older
        old_share, new_share = (1 - joins) / old_fit, joins / new_fit
        lean = [stay * (old * old_share + new_share) for old, stay in zip(lean, stays, strict=True)]
    return lean


def next_card(playbook: Playbook, foe: Figure, scores: Sequence[float], usual: Sequence[float]) -> Chances:
    """Return the chance that the foe's next card is of each grade, if it plays its best by `scores`."""
    unseen = unseen_shares(foe)
    lean = likelihood_ratios(playbook, foe, unseen)
    trust = playbook.weights.trust
    chances = [0.0] * len(unseen)
    old = new = below = 0.0
    for grade in sorted(range(len(unseen)), key=lambda grade: scores[GRADE_CARDS[grade]]):
        old += unseen[grade] * lean[grade]
        new += unseen[grade]
        none_better = new
        for _ in range(foe.hand_size - 1):
            none_better *= old
        chances[grade] = trust * (none_better - below) + (1 - trust) * usual[grade] * bool(unseen[grade])
        below = none_better
    total = fsum(chances)
    return [chance / total for chance in chances]
