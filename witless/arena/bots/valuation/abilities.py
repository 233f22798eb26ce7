"""What statuses and abilities are worth in Wounds, judged from their data alone."""

from functools import cache

from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import RANKS
from witless.arena.engine.chances import pass_chance, status_chance
from witless.arena.engine.figures import Kit
from witless.arena.engine.formulas import ability_damage, drained
from witless.arena.engine.match import Match
from witless.arena.in_force import own_modifiers
from witless.arena.schema import Ability, ArenaRules, Status
from witless.arena.schema.invented import NUMBERS, TURN_START

EVEN = 0.5
# A hold that is contested every turn lasts about this share of its counters.
CONTEST_LASTS = 0.6
# A point of Move is worth this share of a square, since most turns need none.
_MOVE_SHARE = 0.4
_DRAIN_SHARE = 0.8
_CRITICAL_WOUNDS = 6


def status_worth(rules: ArenaRules, status: Status, weights: Weights) -> float:
    """Return what a status is worth to its bearer, over its whole duration."""
    numbers: dict[str, float] = {number: getattr(status, number) for number in NUMBERS}
    for modifier in own_modifiers(rules, status):
        number, by = (
            ("damage", _CRITICAL_WOUNDS) if modifier.change == "critical" else (modifier.change, modifier.by)
        )
        numbers[number] += by * EVEN ** len(modifier.when)
    attacking = numbers["attack"] * weights.point + numbers["damage"] * EVEN
    defending = numbers["defense"] * weights.point + numbers["armor"] * EVEN
    for trigger in (rules.triggers[key] for key in status.triggers):
        often = EVEN ** (len(trigger.when) + (trigger.on != TURN_START))
        attacking += often * (trigger.damage + trigger.heal - trigger.cost)
    attacking += status.extra_cards * weights.card_in_hand
    lost = status.bleed - status.regenerate - status.move * _MOVE_SHARE * weights.square
    lost += status.stuns * weights.action + status.holds * weights.square
    discarded = max(0, -status.extra_cards) * weights.best_card
    return (attacking - lost) * status.turns + defending * (status.turns + EVEN) - discarded


def with_drain(ability: Ability, wounds: int) -> float:
    """Return the worth of dealing Wounds. Drained Wounds count for less, as the user may be unhurt."""
    return wounds + _DRAIN_SHARE * drained(ability, wounds)


class Appraiser:
    """Values what one fighter can do to one foe, who is `beside` it or not."""

    def __init__(self, match: Match, kit: Kit, foe: Kit, weights: Weights, beside: bool) -> None:
        self.match, self.kit, self.foe, self.weights, self.beside = match, kit, foe, weights, beside
        self.effects_on_user, self.harm = cache(self._effects_on_user), cache(self._harm)

    def inflicting(self, status_id: str | None) -> float:
        """Return the worth of trying to inflict a status, allowing for the foe's chance to resist."""
        if status_id is None:
            return 0.0
        status = self.match.statuses[status_id]
        sticks = float(status_chance(self.match, self.kit, self.foe, status_id, self.beside))
        lasts = CONTEST_LASTS if status.test == "contest" else 1.0
        return -sticks * lasts * status_worth(self.match.arena, status, self.weights)

    def effects_on_foe(self, ability: Ability) -> float:
        weights = self.weights
        # A foe on a hazard either stays and suffers, or spends an action to leave.
        hazard = min(ability.hazard * weights.horizon, weights.action + ability.hazard * EVEN * self.beside)
        discards = min(ability.discard, self.foe.hand_size) * weights.best_card
        pulled = 0.0 if self.beside else ability.pull * weights.square
        return self.inflicting(ability.inflicts) + ability.push * weights.square + pulled + discards + hazard

    def _effects_on_user(self, ability: Ability) -> float:
        """Return the worth of an ability to its user, except healing, which depends on Wounds lost."""
        if not ability.gains:
            return -ability.cost
        status = self.match.statuses[ability.gains]
        this_turn = status.attack * self.weights.point + status.damage * EVEN
        return status_worth(self.match.arena, status, self.weights) + ability.quick * this_turn - ability.cost

    def _harm(self, ability: Ability, armor: int) -> float:
        """Return the worth of all that an ability does to the foe, apart from its bonuses to an attack."""
        effects = self.effects_on_foe(ability)
        if ability.when == "attack":
            return effects
        match = self.match
        dodges = ability.reflex * float(
            pass_chance(match.values, self.foe.agility, match.arena.reflex_number)
        )
        full, halved = (
            with_drain(ability, ability_damage(ability, armor, dodged).wounds) for dodged in (False, True)
        )
        return (1 - dodges) * (effects + full) + dodges * halved

    def one_use(self, ability: Ability) -> float:
        """Estimate what one use of an ability gains over an ordinary turn."""
        weights, armor = self.weights, self.foe.armor.value
        worth = self.harm(ability, armor) + self.effects_on_user(ability) + ability.heal
        if ability.when == "action":
            return worth + ability.step * weights.square - (0 if ability.quick else weights.action)
        if ability.when == "attack":
            worth += ability_damage(ability, armor, dodged=False).pierced + ability.damage
        points = ability.accuracy + ability.guard
        shown = min(1.0, EVEN + points / len(RANKS))
        return points * weights.point + shown * (worth + ability.block)
