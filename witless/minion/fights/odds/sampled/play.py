"""One fight played out on the engine by tactics, as fast as a simulation needs.

An attack's wounds are drawn from its exact distribution, which costs one number instead of twenty dice.
"""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from random import Random
from typing import NamedTuple

from witless.errors import check_range
from witless.limits import MAX_DICE
from witless.minion.attack import Attack, attack_terms
from witless.minion.dice import Faces
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.engine import Ending, Fight
from witless.minion.fights.odds.results import MAX_ROUNDS
from witless.minion.fights.stance import Stance, inflicted, most_targets, plan_attack
from witless.minion.fights.tactics import Tactics, caught_with
from witless.minion.initiative import roll_initiative
from witless.minion.odds import attack_odds, wound_chances
from witless.minion.opposed import opposed_chance
from witless.minion.result import RollName
from witless.minion.roller import roll_attack
from witless.minion.wounds import awake_chance
from witless.rules import Rules

STALEMATE = Ending(None, None)


class _CachedAttack(NamedTuple):
    """A cached attack. `at_most[n]` is the chance of n wounds or fewer, and is empty if it cannot wound."""

    attack: Attack
    at_most: list[float]
    miss: float
    inflicts: tuple[str, ...]
    targets: int
    can_matter: bool


class _AttackCache(dict[tuple[Stance, Stance, bool], _CachedAttack]):
    """A cache of attacks, keyed by the two stances and whether a drama point is spent."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __missing__(self, key: tuple[Stance, Stance, bool]) -> _CachedAttack:
        (attacker, target, drama), rules = key, self.rules
        attack = plan_attack(attacker, target, rules)
        if drama:
            # The dice join the pool as rolled, after the last wound has taken its share.
            pool = attack_terms(attack, rules).attack_dice + rules.minion.drama_dice
            check_range("A pool with its drama dice", pool, 0, MAX_DICE)
            attack = replace(attack, dice=pool, attacker_on_last_wound=False)
        chances, inflicts = list(wound_chances(attack, rules)), inflicted(attacker, rules)
        while not chances[-1]:
            chances.pop()
        # With no condition to inflict, a hit for no wounds is as good as a miss.
        miss = float(1 - attack_odds(attack, rules).hit) if inflicts else chances[0]
        at_most = list(accumulate(chances[:-1]))
        can_matter = drama or bool(at_most or (inflicts and miss < 1))
        self[key] = _CachedAttack(attack, at_most, miss, inflicts, most_targets(attacker, rules), can_matter)
        return self[key]


class Player:
    """Plays fights under one set of rules, and remembers the odds of the rolls that it meets."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._attacks = _AttackCache(rules)
        self._awake: dict[tuple[int, int], float] = {}
        self._escapes: dict[tuple[int, int], float] = {}

    def play(self, fight: Fight, plan: Mapping[str, Tactics], rng: Random) -> Ending | None:
        """Play `fight` on from where it stands. Return None if it is still going at the round limit."""
        if ending := fight.ending:
            return ending
        if not fight.order:
            fight.begin(roll_initiative(fight.group_for_initiative("side"), self.rules, rng))
        # Spread fire may take a round for each foe to come to the one that it can hurt.
        idle_limit = 1 + (
            len(fight.fighters) if any(each.target == "spread" for each in plan.values()) else 1
        )
        attacks_made = dict.fromkeys(plan, 0)
        foes: dict[str, list[Combatant]] = {}
        last_change = fight.round - 1  # the last round in which anything could have changed
        last = last_change + MAX_ROUNDS
        while fight.round <= last and fight.round - last_change <= idle_limit:
            actor = fight.current
            side, tactics = actor.side, plan[actor.side]
            if actor.conditions or (actor.abilities and actor.damage and actor.regeneration(self.rules)):
                last_change = fight.round
            if (fight.test_due or actor.drama) and self._open_turn(fight, actor, tactics, rng):
                last_change = fight.round
            for _ in range(fight.actions_left):
                if tactics.escape != "never" and tactics.runs(actor, fight):
                    if self._run(fight, actor, rng):
                        last_change = fight.round
                    if actor.status != "in":
                        break
                    continue
                if side not in foes:
                    foes[side] = fight.foes(side)
                targets = foes[side]
                target = tactics.choose(targets, attacks_made[side])
                attacks_made[side] += 1
                drama = tactics.drama == "attack" and actor.drama > 0
                mattered, fallen = self._attack(fight, actor, target, targets, drama, rng)
                if mattered:
                    last_change = fight.round
                if fallen:
                    if fallen == len(targets):
                        return fight.ending
                    foes.clear()
            if actor.status != "in":
                foes.clear()
                if ending := fight.ending:
                    return ending
            fight.next_turn()
        return STALEMATE if fight.round - last_change > idle_limit else None

    def _open_turn(self, fight: Fight, actor: Combatant, tactics: Tactics, rng: Random) -> bool:
        """Heal and test to stay awake, and say whether either happened."""
        healed = False
        while tactics.drama == "heal" and actor.drama and actor.damage and actor.on_last_wound:
            if actor.status != "in":
                break
            fight.spend_drama(actor)
            fight.heal(actor, actor.health.after_drama_point(self.rules))
            healed = True
        if not fight.test_due:
            return healed
        test = actor.physique(self.rules), actor.left
        if test not in self._awake:
            self._awake[test] = awake_chance(*test, self.rules)
        fight.finish_awake_test(actor, rng.random() < self._awake[test])
        return True

    def _run(self, fight: Fight, actor: Combatant, rng: Random) -> bool:
        """Try to escape, and say whether it could have worked."""
        chaser = fight.best_chaser(actor)
        assert chaser
        pools = actor.running_dice(self.rules), chaser.running_dice(self.rules)
        if pools not in self._escapes:
            self._escapes[pools] = float(opposed_chance(*pools, self.rules))
        fight.spend_action()
        if rng.random() < self._escapes[pools]:
            fight.drop(actor, "escaped")
        return self._escapes[pools] > 0

    def _attack(
        self,
        fight: Fight,
        actor: Combatant,
        target: Combatant,
        foes: list[Combatant],
        drama: bool,
        rng: Random,
    ) -> tuple[bool, int]:
        """Make one attack. Say whether it could have changed anything, and how many it put out."""
        stance = actor.stance
        cached = self._attacks[stance, target.stance, drama]
        fight.spend_action()
        if drama:
            fight.spend_drama(actor)
        if cached.targets == 1 or len(foes) == 1:
            fight.defend(target, stance.effective_rank)
            if (luck := rng.random()) >= cached.miss:
                fight.hit(target, bisect(cached.at_most, luck), cached.inflicts)
            return cached.can_matter, target.status != "in"

        # The targets of an area attack share one attack roll, so its dice are really rolled.
        targets = [target, *caught_with(target, foes, cached.targets)]
        attacks = [self._attacks[stance, each.stance, drama] for each in targets]
        shared: dict[RollName, Faces] = {}
        for each, cached in zip(targets, attacks, strict=True):
            result = roll_attack(cached.attack, self.rules, rng, faces=shared)
            shared["attack"] = result.attack_roll.faces
            fight.defend(each, stance.effective_rank)
            if result.hit:
                fight.hit(each, result.wounds, cached.inflicts)
        return any(each.can_matter for each in attacks), sum(each.status != "in" for each in targets)
