"""Stamps that tell whether a stored measurement was made under today's rules, engine and bots.

A stamp has two parts: a hash of the rules that were played, and a hash of every move in a few seeded duels.
The second changes with the engine or a bot. Tests compare the stored stamps with fresh ones.
"""

from collections.abc import Iterable
from hashlib import sha256
from itertools import cycle
from random import Random

from witless import Rules
from witless.arena.balance.batches import Batch, play_batch, rules_hash, trial
from witless.arena.bots.probes.strategies import STRATEGIES
from witless.arena.pointbuy.builds import STATS, Build, ability_sets, gauntlet
from witless.rules.pointbuy import BONUSES


def moves_hash(batches: Iterable[Batch]) -> str:
    moves: list[object] = []
    for batch in batches:
        play_batch(
            batch, lambda view, move: moves.append((move.kind, move.card, move.square, view.me.wounds))
        )
    return sha256(repr(moves).encode()).hexdigest()[:8]


def _stamp(batches: list[Batch]) -> str:
    played = [rules_hash(batch.rules, (batch.a, batch.b), batch.map_id) for batch in batches]
    return f"{sha256(repr(played).encode()).hexdigest()[:8]}-{moves_hash(batches)}"


def exploit_duels(rules: Rules, bot: str) -> list[Batch]:
    """Describe two duels of each strategy against `bot`, or one short duel for the slow search bot."""
    if bot == "search":
        short, fighter = rules.changed({"arena.round_limit": 2}), next(iter(rules.arena.fighters))
        return [trial(short, (fighter, fighter), 1, bots=("counter", bot))]
    cases = zip(STRATEGIES, cycle(rules.arena.fighters), cycle(rules.arena.maps))
    return [trial(rules, (who, who), 2, bots=(strategy, bot), map_id=where) for strategy, who, where in cases]


def price_duels(rules: Rules) -> list[Batch]:
    """Describe two duels of each of some builds, which between them use all that has a price."""
    arena, rng = rules.arena, Random(0)
    choices = zip([*arena.weapons] * 2, cycle(arena.armor), cycle(ability_sets(rules)))
    builds = (
        Build(
            **{stat: rng.choice(BONUSES) for stat in STATS},
            wounds=60,
            weapon=weapon,
            armor=armor,
            abilities=lender,
        )
        for weapon, armor, lender in choices
    )
    return [rng.choice(gauntlet(build, rules, 2))[1] for build in builds]


def exploits_stamp(rules: Rules, bot: str) -> str:
    return _stamp(exploit_duels(rules, bot))


def prices_stamp(rules: Rules) -> str:
    return _stamp(price_duels(rules))
