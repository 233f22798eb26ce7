"""One fight played out on the engine by tactics, as fast as a simulation needs.

An attack's wounds are drawn from its exact distribution, which costs one number instead of twenty dice.
"""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate
from random import Random
from typing import NamedTuple

from witless.errors import check_range
from witless.limits import MAX_DICE
from witless.minion.abilities import inflicted
from witless.minion.attack import Attack, Terms, attack_terms
from witless.minion.dice import Die, Roll, Throws, merge_throws, roll_dice
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.engine import Ending, Fight
from witless.minion.fights.odds.cache_keys import CacheKeys, settled_round
from witless.minion.fights.odds.results import MAX_ROUNDS, Tally, count_ending
from witless.minion.fights.stance import Stance, plan_attack
from witless.minion.fights.tactics import Tactics, caught_with
from witless.minion.initiative import roll_initiative
from witless.minion.odds import float_odds, opposed_chance
from witless.minion.result import RollName
from witless.minion.roller import play_attack
from witless.minion.wounds import awake_chance
from witless.rules import Rules

STALEMATE = Ending(None, None)


class _CachedAttack(NamedTuple):
    """A cached attack. `at_most[n]` is the chance of n wounds or fewer, and is empty if it cannot wound."""

    attack: Attack
    terms: Terms
    at_most: list[float]
    miss: float
    inflicts: tuple[str, ...]
    targets: int
    can_matter: bool


class _AttackCache(dict[tuple[Stance, Stance, int, bool], _CachedAttack]):
    """A cache of attacks, keyed by the two stances, the round, and whether a drama point is spent."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __missing__(self, key: tuple[Stance, Stance, int, bool]) -> _CachedAttack:
        (attacker, target, number, drama), rules = key, self.rules
        attack = plan_attack(attacker, target, rules, round=number)
        terms, triggers = attack_terms(attack, rules), rules.minion.triggers.values()
        if drama:
            # The dice join the pool as rolled, after the last wound has taken its share.
            pool = terms.attack_dice + rules.minion.drama_dice
            terms = terms._replace(attack_dice=check_range("A pool with its drama dice", pool, 0, MAX_DICE))
        (hit, wounds), inflicts = float_odds(terms), inflicted(attacker.weapon, attacker.abilities, rules)
        chances = list(wounds)
        while not chances[-1]:
            chances.pop()
        # With no condition to inflict and no trigger, a hit for no wounds is as good as a miss.
        miss = 1 - hit if inflicts or triggers else chances[0]
        at_most = list(accumulate(chances[:-1]))
        on_hit = inflicts or any(each.changes_fighters and each.on in ("hit", "was-hit") for each in triggers)
        can_matter = drama or bool(at_most or (on_hit and miss < 1))
        self[key] = _CachedAttack(
            attack, terms, at_most, miss, inflicts, attacker.most_targets(rules), can_matter
        )
        return self[key]


class Sampler:
    """Plays fights under one set of rules, and caches the odds of the rolls that it meets."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._attacks, self._keys = _AttackCache(rules), CacheKeys(rules)
        self._has_triggers = bool(rules.minion.triggers)
        on_round = [c for each in rules.minion.triggers.values() for c in each.when if c.fact == "round"]
        self._settled = max(self._keys.settled, settled_round(on_round))
        self._awake: dict[tuple[int, int], float] = {}
        self._escapes: dict[tuple[int, int], float] = {}

    def trial(self, start: Fight, plan: Mapping[str, Tactics], rng: Random, tally: Tally) -> None:
        """Play a copy of the fight to its end, and count how it ended."""
        fight = start.copy()
        ending = self.play(fight, plan, rng)
        count_ending(tally, ending, fight, {}, 1)
        if ending not in (None, STALEMATE):
            tally["round", fight.round] += 1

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
        plan_spends = any(each.drama != "keep" for each in plan.values())
        attacks_made = dict.fromkeys(plan, 0)
        foes: dict[str, list[Combatant]] = {}
        last_change = fight.round - 1  # the last round in which anything could have changed
        last = last_change + MAX_ROUNDS
        while fight.round <= last and fight.round - last_change <= idle_limit:
            if fight.round < self._settled:
                last_change = fight.round
            if fight.fired:
                if any(each.rule.changes_fighters or plan_spends for each in fight.fired):
                    last_change = fight.round
                fight.fired.clear()
                foes.clear()
                if ending := fight.ending:
                    return ending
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
                if fight.fired:  # a trigger may have put anyone out, the actor too
                    foes.clear()
                    if actor.status != "in" or fight.ending:
                        break
                elif fallen:
                    if fallen == len(targets):
                        return fight.ending
                    foes.clear()
            if actor.status != "in" or fight.fired:
                foes.clear()
                if ending := fight.ending:
                    return ending
            fight.next_turn()
        return STALEMATE if fight.round - last_change > idle_limit else None

    def _open_turn(self, fight: Fight, actor: Combatant, tactics: Tactics, rng: Random) -> bool:
        """Heal and test to stay awake, and say whether either happened."""
        healed = False
        heals = tactics.drama == "heal" and actor.status == "in"
        while heals and actor.drama and actor.damage and actor.on_last_wound:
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
        wounds, number = self._keys.wounds, self._keys.round[fight.round]
        stance = actor.stance_at(wounds[actor.benefits.wounds - actor.damage])
        defender = target.stance_at(wounds[target.benefits.wounds - target.damage])
        cached = self._attacks[stance, defender, number, drama]
        fight.spend_action()
        if drama:
            fight.spend_drama(actor)
        if cached.targets == 1 or len(foes) == 1:
            fight.defend(target, stance.effective_rank)
            dealt = bisect(cached.at_most, luck) if (luck := rng.random()) >= cached.miss else None
            if self._has_triggers:
                fight.strike(actor, target, cached.attack, dealt, cached.inflicts)
            elif dealt is not None:
                fight.hit(target, dealt, cached.inflicts)
            return cached.can_matter, target.status != "in"

        # The targets of an area attack share one attack roll, so its dice are really rolled.
        targets = [target, *caught_with(target, foes, cached.targets)]
        attacks = [
            self._attacks[stance, each.stance_at(wounds[each.left]), number, drama] for each in targets
        ]
        shared: Throws = ()

        def roll(name: RollName, dice: int, die: Die) -> Roll:
            nonlocal shared
            if name != "attack":
                return roll_dice(name, dice, die, rng)
            rolled = roll_dice(name, dice, die, rng, shared)
            shared = merge_throws(shared, rolled.throws)
            return rolled

        for each, cached in zip(targets, attacks, strict=True):
            result = play_attack(cached.attack, self.rules, roll, {}, cached.terms)
            fight.defend(each, stance.effective_rank)
            fight.strike(actor, each, cached.attack, result.wounds if result.hit else None, cached.inflicts)
        return any(each.can_matter for each in attacks), sum(each.status != "in" for each in targets)
