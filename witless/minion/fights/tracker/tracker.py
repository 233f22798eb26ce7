"""A fight run at the table, one step at a time, with the app's dice or real ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import SystemRandom

from witless.errors import WitlessError, check_range, unknown
from witless.limits import MAX_DICE
from witless.minion import words
from witless.minion.attack import Attack
from witless.minion.dice import MissingRollError, parse_faces, roll_faces
from witless.minion.fights.engine import Combatant, Grouping, unused_name
from witless.minion.fights.odds.simulate import MAX_SEED
from witless.minion.fights.roster.model import Fighter, Roster, check_name
from witless.minion.fights.tracker.rolls import (
    TEST,
    TITLES,
    AttackOptions,
    Condition,
    OpenRoll,
    RollKind,
    after_harm,
    replay_attack,
    settle,
    standing,
    with_drama,
)
from witless.minion.fights.tracker.session import Session
from witless.minion.initiative import join_initiative, roll_initiative
from witless.minion.result import DRAMA_USES, DramaUse
from witless.minion.wounds import can_stay_awake
from witless.rules import Rules, load_rules
from witless.rules.minion import MAX_DRAMA

MAX_WOUNDS_AT_ONCE = 999
PLAIN = AttackOptions()


class Tracker(Session):
    """Runs a fight. Fighters are given by name; a step that is refused changes nothing.

    Initiative is rolled `by` side, roster row or fighter. `initiative` gives real dice, one for each
    group in listed order.
    """

    def __init__(
        self,
        roster: Roster,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        by: Grouping = "side",
        initiative: Sequence[int] = (),
    ) -> None:
        # A browser's JSON would round a longer seed.
        seed = SystemRandom().getrandbits(48) if seed is None else check_range("The seed", seed, 0, MAX_SEED)
        super().__init__(rules or load_rules(), seed)
        with self._step("the start"):
            for row in roster:
                self.fight.enlist(row)
            self._begin(by, initiative)

    def next_turn(self) -> None:
        with self._step(f"the end of {self.fight.current.name}'s turn"):
            if self.fight.test_due:
                raise WitlessError(f"{self.fight.current.name} must test to stay awake first.")
            self.fight.next_turn()

    def planned(self, target: str, options: AttackOptions = PLAIN) -> Attack:
        """The attack that `attack` would roll, with every wound, rank and earlier defense worked in."""
        attacker, defender = self._attacker(options), self.fight.named(target)
        if attacker is defender:
            raise WitlessError(f"{target} cannot be both the attacker and the target.")
        if defender.status == "dead":
            raise WitlessError(f"{target} is dead.")
        return options.attack(self.fight, attacker, defender)

    def attack(self, target: str, options: AttackOptions = PLAIN, *, typed: bool = False) -> None:
        """Spend an action on an attack. With `typed`, it waits for real dice: see `waiting` and `give`."""
        with self._step(f"the attack on {target}"):
            fight, attack = self.fight, self.planned(target, options)
            actor, attacker, defender = fight.current, self._attacker(options), fight.named(target)
            fight.spend_action()
            if attack.defense is not None:
                fight.defend(defender, attack.attacker_rank)
            means = options.device or options.by
            opening = f"{actor.name} sets {means} on {target}" if means else f"{actor.name} attacks {target}"
            self.roll = OpenRoll(
                kind="attack",
                subject=target,
                before=Condition.of(defender),
                actor=attacker.name,
                opening=opening,
                attack=attack,
                effects=options.effects,
                typed=typed,
            )
            self._play_on()

    def act(self, what: str = "does something else") -> None:
        """Spend an action on anything but an attack: running, working a device, giving orders."""
        with self._step(f"{self.fight.current.name}'s action"):
            self.fight.spend_action()
            self._say(f"{self.fight.current.name} spends an action: {check_name('The action', what)}.")

    def check(self, kind: RollKind, name: str, *, dice: int | None = None, typed: bool = False) -> None:
        """Roll `stay-awake`, `strain`, `death` or `care` on Physique, or `wake` on a medic's `dice`."""
        if kind not in TITLES or kind == "attack":
            raise unknown("check", kind, list(TITLES)[1:])
        with self._step(f"{name}'s roll"):
            fighter = self._alive(name)
            if refusal := self.why_no_check(kind, fighter):
                raise WitlessError(refusal)
            if kind == "wake" and dice is None:
                raise WitlessError("Waking someone takes the medic's dice.")
            pool = fighter.stats.physique if dice is None else check_range("dice", dice, 0, MAX_DICE)
            self.roll = OpenRoll(
                kind=kind, subject=name, before=Condition.of(fighter), dice=pool, typed=typed
            )
            self._play_on()

    def why_no_check(self, kind: RollKind, fighter: Combatant) -> str:
        """Why this check makes no sense for this fighter now; nothing if it does."""
        name = fighter.name
        if kind == "stay-awake" and not (fighter is self.fight.current and self.fight.test_due):
            return f"{name} has no test to stay awake due."
        if kind == "strain" and not (fighter.status == "in" and fighter.on_last_wound):
            return "A strain test is for someone who is awake and on the last wound."
        if kind in ("wake", "death") and fighter.status != "out":
            return f"{name} is not unconscious."
        if kind == "wake" and not can_stay_awake(fighter.stats.physique, fighter.left, self.rules):
            return f"{name} is too badly hurt to stay awake, and needs healing first."
        return f"{name} is not hurt." if kind == "care" and not fighter.damage else ""

    def give(self, dice: str | Sequence[int] | None) -> None:
        """Supply the roll that is `waiting`, as faces or as typed (`10 7 3`). None has the app roll it."""
        waiting = self.waiting
        if not waiting or not self.roll:
            raise WitlessError("No roll is waiting for dice.")
        with self._step(f"the {waiting.name} roll", same_roll=True):
            if dice is None:
                dice = roll_faces(waiting.dice, self._rng())
            faces = parse_faces(dice) if isinstance(dice, str) else tuple(dice)
            self.roll = replace(self.roll, faces={**self.roll.faces, waiting.name: faces})
            self._play_on()

    @property
    def drama_choices(self) -> Mapping[str, str]:
        """The rolls on the table that a drama point could still change, each with its owner."""
        roll = self.roll
        owners = {name: roll.owner(name) for name in roll.faces if name not in roll.drama} if roll else {}
        return {name: owner for name, owner in owners.items() if owner and self.fight.named(owner).drama}

    def spend_drama(self, name: str, use: DramaUse) -> None:
        """Reroll a roll on the table (`attack`, `defense`, `damage` or `test`), or add dice to it."""
        if use not in DRAMA_USES:
            raise unknown("use of a drama point", use, DRAMA_USES)
        roll, owner = self.roll, self.drama_choices.get(name)
        if not roll or not owner:
            raise WitlessError(f"No drama point can go on the {name} roll now: it takes one, from its owner.")
        with self._step(f"{owner}'s drama point", same_roll=True):
            self.fight.spend_drama(self.fight.named(owner))
            extra = self.rules.minion.drama_dice
            what = "to reroll the" if use == "reroll" else f"to add {words.dice(extra)} to the"
            self._say(f"{owner} spends a drama point {what} {name}.")
            faces = with_drama(roll, name, use, self.fight, self._rng())
            self.roll = replace(roll, faces=faces, drama={**roll.drama, name: use})
            self._play_on()

    def wound(self, name: str, wounds: int) -> None:
        """Harm that no attack rolled: a fall, a fire, or dice counted at the table."""
        with self._step(f"{name}'s wounds"):
            fighter = self._alive(name)
            was = fighter.status
            self.fight.wound(fighter, check_range("Wounds", wounds, 1, MAX_WOUNDS_AT_ONCE))
            self._say(f"{name} takes {words.count(wounds, 'wound')}. {after_harm(fighter, was)}")

    def heal(self, name: str, how: int | str) -> None:
        """Heal a number of wounds, the easy ones (`rest`), or what a point buys (`drama`)."""
        with self._step(f"{name}'s healing"):
            fighter = self._alive(name)
            before = fighter.health
            if not before.damage:
                raise WitlessError(f"{name} is not hurt.")
            if how == "drama":
                self.fight.spend_drama(fighter)
                after, means = before.after_drama_point(self.rules), " with a drama point"
            elif how == "rest":
                after, means = before.after_rest(self.rules), " with a rest"
                if after == before:
                    raise WitlessError(f"{name} has had all the easy healing; the rest needs time and care.")
            else:
                after, means = before.healed(check_range("Wounds", how, 1, MAX_WOUNDS_AT_ONCE)), ""
            self.fight.heal(fighter, after)
            healed = words.count(before.damage - after.damage, "wound")
            self._say(f"{name} heals {healed}{means}: {standing(fighter)}.")

    def take_out(self, name: str) -> None:
        """Someone flees, surrenders or is otherwise out by the GM's word."""
        with self._step(f"{name}'s exit"):
            self.fight.drop(self._alive(name))
            self._say(f"{name} is out of the fight.")

    def gambit(self, name: str) -> None:
        """Lower a fighter's effective rank until the scene ends."""
        with self._step(f"the gambit on {name}"):
            fighter = self._alive(name)
            rank, was = fighter.benefits.rank, fighter.status
            self.fight.set_gambits(fighter, fighter.gambits + 1)
            if fighter.benefits.rank == rank:
                raise WitlessError(f"No further gambit can lower {name} from rank {rank}.")
            self._say(
                f"A gambit brings {name} down to rank {fighter.benefits.rank}. {after_harm(fighter, was)}"
            )

    def set_drama(self, name: str, points: int) -> None:
        with self._step(f"{name}'s drama points"):
            self.fight.named(name).drama = check_range("Drama points", points, 0, MAX_DRAMA)
            self._say(f"{name} has {words.count(points, 'drama point')}.")

    def end_effect(self, name: str, effect: str) -> None:
        with self._step(f"the end of {effect}"):
            fighter = self.fight.named(name)
            if effect not in fighter.effects:
                raise unknown("effect", effect, fighter.effects)
            fighter.effects = tuple(each for each in fighter.effects if each != effect)
            self._say(f"{name} is free of the effect: {effect}.")

    def join(self, latecomer: Fighter, *, initiative: int | None = None) -> None:
        """Latecomers roll initiative as one group, and act when their place next comes round."""
        with self._step(f"{latecomer.name}'s arrival"):
            fight = self.fight
            arrivals = fight.enlist(latecomer)
            group = unused_name(arrivals[0].name, (place.name for place in fight.initiative))
            for fighter in arrivals:
                fighter.group = group
            fight.seat(
                join_initiative(
                    fight.initiative, group, latecomer.fast, self.rules, self._rng(), face=initiative
                )
            )
            total = next(place.totals[0] for place in fight.initiative if place.name == group)
            self._say(f"Joining on initiative {total}: {', '.join(fighter.name for fighter in arrivals)}.")

    def new_scene(self, *, by: Grouping = "side", initiative: Sequence[int] = ()) -> None:
        """Gambits and effects end, wounds stay, and initiative is rolled again."""
        with self._step("the new scene"):
            for fighter in self.fight.fighters:
                self.fight.set_gambits(fighter, 0)
                fighter.effects = ()
            self.scene, self.fight.round = self.scene + 1, 1
            self._say("A new scene: gambits and effects are over.")
            self._begin(by, initiative)

    def _begin(self, by: Grouping, dice: Sequence[int]) -> None:
        groups = self.fight.bundle(by)
        if dice and len(dice) != len(groups):
            raise WitlessError(f"Initiative needs {words.dice(len(groups))}, for {', '.join(groups)}.")
        order = roll_initiative(groups, self.rules, self._rng(), faces=dict(zip(groups, dice, strict=False)))
        self.fight.begin(order)
        places = (f"{place.name} {' then '.join(map(str, place.totals))}" for place in order)
        self._say(f"Initiative: {', '.join(places)}.")

    def _alive(self, name: str) -> Combatant:
        fighter = self.fight.named(name)
        if fighter.status == "dead":
            raise WitlessError(f"{name} is dead.")
        return fighter

    def _attacker(self, options: AttackOptions) -> Combatant:
        actor = self.fight.current
        if options.by and options.by not in (mook.name for mook in self.fight.mooks(actor)):
            raise WitlessError(f"{actor.name} can activate only an ally of lower rank who is still in.")
        return self.fight.named(options.by) if options.by else actor

    def _play_on(self) -> None:
        """Settle the open roll, with the app's dice unless it is waiting for real ones."""
        while roll := self.roll:
            try:
                outcome = settle(roll, self.fight)
            except MissingRollError as missing:
                if roll.typed:
                    return
                faces = roll_faces(missing.dice, self._rng())
                self.roll = replace(roll, faces={**roll.faces, missing.name: faces})
            else:
                # A pool of no dice is a roll too, and a miss leaves no damage dice on the table.
                made = replay_attack(roll, self.fight).faces if roll.attack else {TEST: (), **roll.faces}
                self.roll = replace(roll, faces={str(name): faces for name, faces in made.items()})
                self._say(*outcome)
                return
