"""What each rank gives a character, and what gambits take from it."""

from typing import NamedTuple

from witless.errors import check_range
from witless.minion.schema import TOP_RANK
from witless.rules import Rules

__all__ = ["RANKS"]

RANKS = range(1, TOP_RANK + 1)
MAX_GAMBITS_PLAYED = 99


class RankBenefits(NamedTuple):
    """What a character has at an effective rank."""

    rank: int
    name: str
    actions: int
    wounds: int
    wound_number: int
    hit_difficulty: int


def effective_rank(rank: int, gambits: int, rules: Rules) -> int:
    """Return the rank that is left after the gambits that count.

    >>> effective_rank(5, 3, rules)
    3
    """
    return max(1, rank - min(gambits, rules.minion.max_gambits))


def rank_bonuses(rank: int, rules: Rules) -> tuple[int, int]:
    """Return what an effective rank adds to the number to wound, and to the difficulty to hit."""
    reading, ranks = rules.minion.rank_bonuses, rules.minion.ranks
    wound = hit = 0
    for step in range(rank if reading == "named-rank" else 1, rank + 1):
        named = ranks[str(step)]
        if reading == "summed":
            wound, hit = wound + named.wound_number, hit + named.hit_difficulty
        else:
            wound, hit = named.wound_number or wound, named.hit_difficulty or hit
    return wound, hit


def rank_benefits(rank: int, gambits: int, rules: Rules) -> RankBenefits:
    """Return what a character of this rank keeps after the gambits against them.

    >>> rank_benefits(3, 1, rules).actions
    2
    """
    check_range("rank", rank, 1, TOP_RANK)
    check_range("gambits", gambits, 0, MAX_GAMBITS_PLAYED)
    rank = effective_rank(rank, gambits, rules)
    entry = rules.minion.ranks[str(rank)]
    wounds = rules.minion.wounds + rules.minion.wounds_per_rank * (rank - 1)
    return RankBenefits(rank, entry.name, entry.actions, wounds, *rank_bonuses(rank, rules))


def on_last_wound(wounds_left: int) -> bool:
    """Return whether the last wound's penalty applies."""
    return wounds_left <= 1


def gangs_up(attacker_rank: int, target_rank: int, rules: Rules) -> bool:
    """Return whether an attack counts as ganging up on the target. Both ranks are effective ranks."""
    if rules.minion.gang_up_from == "same-or-higher":
        return attacker_rank >= target_rank
    return attacker_rank == target_rank
