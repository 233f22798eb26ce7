"""Witless Minion: dice, attacks and their exact odds, ranks, wounds and initiative."""

from witless.minion import words
from witless.minion.attack import Attack
from witless.minion.dice import Roll, parse_faces, roll_pool
from witless.minion.initiative import roll_initiative
from witless.minion.odds import AttackOdds, attack_odds, pool_odds
from witless.minion.ranks import rank_benefits
from witless.minion.result import AttackResult
from witless.minion.roller import roll_attack, spend_drama
from witless.minion.shots import shots_to_drop

__all__ = [
    "Attack",
    "AttackOdds",
    "AttackResult",
    "Roll",
    "attack_odds",
    "parse_faces",
    "pool_odds",
    "rank_benefits",
    "roll_attack",
    "roll_initiative",
    "roll_pool",
    "shots_to_drop",
    "spend_drama",
    "words",
]
