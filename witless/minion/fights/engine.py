"""The state of a fight and the rules that move it. The tracker and the odds all play on this.

The engine rolls nothing. It says what is to be rolled, and is told what came of it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from witless.errors import WitlessError, unknown
from witless.minion.abilities import ability_id, condition_id
from witless.minion.attack import Attack, attack_situation
from witless.minion.fights.combatant import Combatant, Status, new_combatant
from witless.minion.fights.roster.model import Fighter, check_headcount, same_side
from witless.minion.initiative import Initiative
from witless.minion.invented.facts import Situation, applies, facts_for
from witless.minion.invented.records import Event, Trigger
from witless.minion.ranks import gangs_up, rank_benefits
from witless.minion.schema import MAX_DRAMA
from witless.minion.wounds import Health, must_stay_awake
from witless.rules import Rules

Grouping = Literal["side", "row", "fighter"]
GROUPINGS: tuple[Grouping, ...] = ("side", "row", "fighter")


class Ending(NamedTuple):
    """A finished fight: the side left on the field, if any, and the side that got away, if any."""

    holder: str | None
    escaped: str | None

    @property
    def winner(self) -> str | None:
        return None if self.escaped else self.holder


class Fired(NamedTuple):
    """A trigger that took effect for a `fighter`. `rule` holds only the effects that changed something."""

    rule: Trigger
    fighter: str
    foe: str


def unused_name(name: str, taken: Iterable[str], numbered: bool = False) -> str:
    """Return `name`, with the lowest number that sets it apart from the names already `taken`.

    >>> unused_name("Guard", ["Guard"])
    'Guard 2'
    """
    used = set(taken)
    if not numbered and name not in used and f"{name} 1" not in used:
        return name
    number = 2 if name in used else 1
    while f"{name} {number}" in used:
        number += 1
    return f"{name} {number}"


@dataclass(eq=False)
class Fight:
    """Who is fighting, in what state, and whose turn it is.

    `order` is empty until initiative is rolled. Those `offstage` sit this scene out, and keep their wounds.
    `fired` lists the triggers that have taken effect since it was last emptied.
    """

    rules: Rules
    fighters: list[Combatant] = field(default_factory=list)
    initiative: tuple[Initiative, ...] = ()
    order: list[Combatant] = field(default_factory=list)
    round: int = 1
    turn: int = 0
    actions_used: int = 0
    test_due: bool = False
    offstage: list[Combatant] = field(default_factory=list)
    fired: list[Fired] = field(default_factory=list)

    def copy(self) -> "Fight":
        twins = {fighter: fighter.copy() for fighter in self.fighters}
        return replace(
            self, fighters=list(twins.values()), order=[twins[each] for each in self.order], fired=[]
        )

    # How things stand.

    @property
    def current(self) -> Combatant:
        return self.order[self.turn]

    @property
    def next_up(self) -> Combatant | None:
        """The fighter whose turn comes next."""
        return next((each for each in self.order[self.turn + 1 :] + self.order if each.status == "in"), None)

    @property
    def actions_left(self) -> int:
        current = self.order[self.turn]
        left = current.benefits.actions - self.actions_used
        return left if left > 0 and current.status == "in" else 0

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([each.side for each in self.fighters]))

    @property
    def sides_in(self) -> list[str]:
        """The sides with someone still in. The fight is over when fewer than two are left."""
        return list(dict.fromkeys([each.side for each in self.fighters if each.status == "in"]))

    @property
    def ending(self) -> Ending | None:
        """How the fight ended; None while it goes on."""
        sides = self.sides_in
        return None if len(sides) > 1 else self.ending_for(sides[0] if sides else None)

    def ending_for(self, holder: str | None) -> Ending:
        """Return how the fight would end if `holder` beat everyone else who is still in."""
        gone = (each.side for each in self.fighters if each.status == "escaped" and each.side != holder)
        return Ending(holder, next(gone, None))

    def named(self, name: str) -> Combatant:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise unknown("fighter", name, (fighter.name for fighter in self.fighters))

    def members(self, side: str) -> list[Combatant]:
        """Return everyone still in on this side, in listed order."""
        return [each for each in self.fighters if each.status == "in" and each.side == side]

    def foes(self, side: str) -> list[Combatant]:
        """Return everyone still in on another side, in listed order."""
        return [each for each in self.fighters if each.status == "in" and each.side != side]

    def mooks(self, leader: Combatant) -> list[Combatant]:
        """Return the allies of lower rank, still in, whom `leader` can spend an action to activate."""
        return [ally for ally in self.members(leader.side) if ally.stats.rank < leader.stats.rank]

    def best_chaser(self, runner: Combatant) -> Combatant | None:
        """Return the foe with the largest pool for giving chase."""
        return max(self.foes(runner.side), key=lambda foe: foe.running_dice(self.rules), default=None)

    # Setting up.

    def add_row(self, stats: Fighter) -> list[Combatant]:
        """Add a row of a roster. Its fighters act once their group has a place in the initiative."""
        check_headcount(len(self.fighters) + stats.count)
        stats = stats.equipped(self.rules)
        side = same_side(stats.side, self.sides)
        for _ in range(stats.count):
            name = unused_name(
                stats.name, (each.name for each in self.fighters + self.offstage), stats.count > 1
            )
            self.fighters.append(new_combatant(stats, self.rules, name, side))
        return self.fighters[-stats.count :]

    def group_for_initiative(self, by: Grouping) -> dict[str, int]:
        """Put everyone in a group that rolls initiative as one, and give each group's highest `fast`."""
        if by not in GROUPINGS:
            raise unknown("way to group for initiative", by, GROUPINGS)
        names: dict[tuple[str, str], str] = {}
        fast: dict[str, int] = {}
        for fighter in self.fighters:
            label = {"side": fighter.side, "row": fighter.stats.name, "fighter": fighter.name}[by]
            if (fighter.side, label) not in names:
                names[fighter.side, label] = unused_name(label, fast)
            fighter.group = names[fighter.side, label]
            bonus = fighter.fast(self.rules) if fighter.status == "in" else 0
            fast[fighter.group] = max(fast.get(fighter.group, 0), bonus)
        return fast

    def set_order(self, initiative: Sequence[Initiative]) -> None:
        """Set the turn order. A group's fighters act as listed, and the turn stays where it is."""
        current = self.current if self.order else None
        place = {entry.name: index for index, entry in enumerate(initiative)}
        self.initiative = tuple(initiative)
        self.order = sorted(self.fighters, key=lambda fighter: place[fighter.group])
        self.turn = self.order.index(current) if current else 0

    def begin(self, initiative: Sequence[Initiative]) -> None:
        """Start the first round of a scene."""
        self.set_order(initiative)
        self.round, self.turn = 0, len(self.order) - 1
        self.pass_turn()

    # Turns.

    def next_turn(self) -> None:
        self.end_turn()
        self.pass_turn()

    def end_turn(self) -> None:
        """End the current fighter's turn: they regenerate, and their conditions run down."""
        fighter = self.order[self.turn]
        if fighter.abilities and fighter.damage and fighter.status == "in":
            self.heal(fighter, fighter.health.healed(fighter.regeneration(self.rules)))
        if fighter.conditions:
            fighter.conditions = tuple((key, turns - 1) for key, turns in fighter.conditions)
            for key, turns in fighter.conditions:
                if not turns:
                    self.end_effect(fighter, key)

    def pass_turn(self) -> None:
        """Give the turn to the next fighter who is still in."""
        order = self.order
        for _ in order:
            self.turn += 1
            if self.turn == len(order):
                self.round, self.turn = self.round + 1, 0
                for fighter in order:
                    fighter.defenses = 0
            if order[self.turn].status == "in":
                self.actions_used, self.test_due = 0, must_stay_awake(order[self.turn].left)
                if self.rules.minion.triggers:
                    self._fire("turn-start", order[self.turn], None, Situation())
                return
        raise WitlessError("Nobody is awake to take a turn.")

    def spend_action(self) -> None:
        """Use one of the current fighter's actions, or refuse if they cannot act."""
        if self.test_due:
            raise WitlessError(f"{self.current.name} must test to stay awake before acting.")
        if not self.actions_left:
            raise WitlessError(f"{self.current.name} has no action left this turn.")
        self.actions_used += 1

    # What happens to a fighter.

    def defend(self, target: Combatant, attacker_rank: int) -> None:
        """Count a defense towards ganging up, if an attack from that effective rank counts."""
        target.defenses += gangs_up(attacker_rank, target.benefits.rank, self.rules)

    def strike(
        self,
        attacker: Combatant,
        target: Combatant,
        attack: Attack,
        wounds: int | None,
        effects: Iterable[str] = (),
    ) -> None:
        """Apply the result of an attack, then its triggers. `wounds` is None for a miss."""
        was_in = target.status == "in"
        if wounds is not None:
            self.hit(target, wounds, effects)
        if not self.rules.minion.triggers:
            return
        if wounds:
            target.wounded_by = attacker.name
        dropped = was_in and target.status != "in"
        situation = attack_situation(attack, self.rules)._replace(
            attacker=attacker.party, target=target.party, wounds=wounds or 0
        )
        self._fire("missed" if wounds is None else "hit", attacker, target, situation)
        if dropped:
            self._credit_knockout(target)
        if wounds is not None or situation.defense:
            self._fire("dodged" if wounds is None else "was-hit", target, attacker, situation)

    def hit(self, target: Combatant, wounds: int, effects: Iterable[str] = ()) -> None:
        """Apply a hit. Its effects stick even if it does no wounds."""
        for effect in effects:
            self.afflict(target, effect)
        self.wound(target, wounds)

    def wound(self, target: Combatant, wounds: int) -> None:
        target.damage += wounds
        self._drop_if_too_hurt(target)

    def heal(self, fighter: Combatant, health: Health) -> None:
        """Give a fighter this `health`. It wakes nobody, but it can cancel a test that was due."""
        fighter.damage, fighter.rested = health.damage, health.rested
        if fighter is self.current and not must_stay_awake(fighter.left):
            self.test_due = False

    def afflict(self, fighter: Combatant, effect: str) -> None:
        """Put an effect on a fighter. A condition lasts for its turns, and any other is only a label."""
        if key := condition_id(effect, self.rules):
            turns = self.rules.minion.conditions[key].turns
            fighter.conditions = tuple((dict(fighter.conditions) | {key: turns}).items())
        fighter.effects = tuple(dict.fromkeys((*fighter.effects, key or effect)))

    def end_effect(self, fighter: Combatant, effect: str) -> None:
        label = effect if effect in fighter.effects else condition_id(effect, self.rules)
        if label not in fighter.effects:
            raise unknown("effect", effect, fighter.effects)
        fighter.effects = tuple(each for each in fighter.effects if each != label)
        fighter.conditions = tuple(each for each in fighter.conditions if each[0] != label)

    def set_gambits(self, fighter: Combatant, gambits: int) -> None:
        fighter.benefits = rank_benefits(fighter.stats.rank, gambits, self.rules)
        fighter.gambits = gambits
        self._drop_if_too_hurt(fighter)
        self.heal(fighter, fighter.health)

    def switch_off(self, fighter: Combatant, power: str) -> None:
        """Take a power away until the scene ends, as a gambit does."""
        key, powers = ability_id(power, self.rules), fighter.powers(self.rules)
        if key not in powers:
            raise unknown(f"working power of {fighter.name}", power, powers)
        fighter.abilities = tuple(each for each in fighter.abilities if each != key)
        self._drop_if_too_hurt(fighter)

    def spend_drama(self, fighter: Combatant) -> None:
        if not fighter.drama:
            raise WitlessError(f"{fighter.name} has no drama point to spend.")
        fighter.drama -= 1

    def finish_awake_test(self, fighter: Combatant, passed: bool) -> None:
        """Apply the result of the test to stay awake that opens a turn."""
        self.test_due = False
        if not passed:
            self.drop(fighter)
            self._credit_knockout(fighter)

    def drop(self, fighter: Combatant, status: Status = "out") -> None:
        """Take a fighter out of the fight: unconscious, dead or escaped."""
        fighter.status = status
        if fighter is self.current:
            self.test_due = False

    def _drop_if_too_hurt(self, fighter: Combatant) -> None:
        if fighter.status == "in" and fighter.cannot_stay_awake(self.rules):
            self.drop(fighter)

    # Triggers. Their wounds are not hits, and a knockout cannot wound a foe, so they go at most two deep.

    def _credit_knockout(self, fallen: Combatant) -> None:
        for foe in self.foes(fallen.side) if fallen.wounded_by else ():
            if foe.name == fallen.wounded_by:
                self._fire("knocked-out-foe", foe, None, Situation(target=fallen.party))

    def _fire(self, event: Event, fighter: Combatant, foe: Combatant | None, situation: Situation) -> None:
        game = self.rules.minion
        for key, rule in game.triggers.items():
            if rule.on != event or fighter.status != "in":
                continue
            uses = dict(fighter.fired)
            now = situation._replace(own=fighter.party, round=self.round)
            if uses.get(key, 0) == rule.times or not applies(key, rule, now, facts_for(event, game)):
                continue
            heal, drama = min(rule.heal, fighter.damage), min(rule.drama, MAX_DRAMA - fighter.drama)
            rule = replace(rule, heal=heal, drama=drama)
            if foe is None or foe.status != "in":
                rule = replace(rule, damage=0, inflicts=None)
            if rule.drama or rule.changes_fighters:
                if rule.times:
                    fighter.fired = tuple((uses | {key: uses.get(key, 0) + 1}).items())
                self.fired.append(Fired(rule, fighter.name, foe.name if foe else ""))
                self._apply(rule, fighter, foe)

    def _apply(self, rule: Trigger, fighter: Combatant, foe: Combatant | None) -> None:
        fighter.drama += rule.drama
        self.heal(fighter, fighter.health.healed(rule.heal))
        if rule.gains:
            self.afflict(fighter, rule.gains)
        if foe and rule.inflicts:
            self.afflict(foe, rule.inflicts)
        if foe and rule.damage:
            self.wound(foe, rule.damage)
            foe.wounded_by = fighter.name
            if foe.status != "in":
                self._credit_knockout(foe)
        self.wound(fighter, rule.cost)


def as_fight(fighters: Iterable[Fighter] | Fight, rules: Rules) -> Fight:
    """Make the fight that a roster's rows would start, before initiative. A `Fight` is returned as it is."""
    if isinstance(fighters, Fight):
        return fighters
    fight = Fight(rules)
    for row in fighters:
        fight.add_row(row)
    return fight
