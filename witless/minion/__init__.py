"""Witless Minion: dice, attacks and their exact odds, ranks, wounds and initiative."""

from typing import TYPE_CHECKING

from witless.lazy import lazy_exports

if TYPE_CHECKING:
    from witless.minion import words as words
    from witless.minion.attack import Attack as Attack
    from witless.minion.dice import Roll as Roll
    from witless.minion.dice import parse_faces as parse_faces
    from witless.minion.dice import roll_pool as roll_pool
    from witless.minion.initiative import roll_initiative as roll_initiative
    from witless.minion.odds import AttackOdds as AttackOdds
    from witless.minion.odds import attack_odds as attack_odds
    from witless.minion.odds import pool_odds as pool_odds
    from witless.minion.odds import shots_to_drop as shots_to_drop
    from witless.minion.ranks import rank_benefits as rank_benefits
    from witless.minion.result import AttackResult as AttackResult
    from witless.minion.roller import roll_attack as roll_attack
    from witless.minion.roller import spend_drama as spend_drama
else:
    _EXPORTS = {
        "attack": "Attack",
        "dice": "Roll parse_faces roll_pool",
        "initiative": "roll_initiative",
        "odds": "AttackOdds attack_odds pool_odds shots_to_drop",
        "ranks": "rank_benefits",
        "result": "AttackResult",
        "roller": "roll_attack spend_drama",
        "words": "words",
    }
    __all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
