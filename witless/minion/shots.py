"""How long a target lasts under the same attack, made again and again."""

from dataclasses import replace
from math import fsum, inf

from witless.minion.attack import Attack
from witless.minion.odds import wound_chances
from witless.minion.ranks import rank_benefits
from witless.rules import Rules


def shots_to_drop(attack: Attack, rules: Rules) -> float:
    """Return the average number of these attacks that takes a fresh target to 0 wounds or below.

    The target defends worse on the last wound. It is infinite if the attack cannot wound.
    """
    wounds = rank_benefits(attack.target_rank, attack.target_gambits, rules).wounds
    shots = [0.0]
    for left in range(1, wounds + 1):
        chances = wound_chances(replace(attack, target_on_last_wound=False, target_wounds_left=left), rules)
        wounding = fsum(chances[1:])
        later = fsum(
            chance * shots[left - dealt] for dealt, chance in enumerate(chances[:left]) if dealt and chance
        )
        shots.append((1 + later) / wounding if wounding else inf)
    return shots[wounds]
