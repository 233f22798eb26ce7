"""The steps of a tracked fight that roll dice: attacks, escapes and tests, and the drama points on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from witless.errors import WitlessError, check_range, unknown
from witless.limits import MAX_DICE
from witless.minion import words
from witless.minion.abilities import inflicted
from witless.minion.attack import Attack
from witless.minion.dice import MissingRollError, die_for_tests, merge_throws, parse_faces, roll_faces
from witless.minion.fights.combatant import Combatant, Status
from witless.minion.fights.roster.model import check_name
from witless.minion.fights.tracker.options import AttackOptions
from witless.minion.fights.tracker.outcomes import settle
from witless.minion.fights.tracker.rolls import (
    CHECKS,
    OpenRoll,
    PriorState,
    RollKind,
    Target,
    missing_dice,
    roll_pools,
)
from witless.minion.fights.tracker.session import Session
from witless.minion.invented.facts import CHARACTERISTICS
from witless.minion.result import DRAMA_USES, DramaUse
from witless.minion.schema import Characteristic
from witless.minion.wounds import checks_due

PLAIN = AttackOptions()


class Rolling(Session):
    """The tracker's steps that roll dice. With `typed`, a roll waits for real ones, which `give` supplies."""

    def planned(self, target: str, options: AttackOptions = PLAIN) -> Attack:
        """Return the attack that `attack` would roll, given abilities, wounds and earlier defenses."""
        attacker, defender = self.attacker(options), self._alive(target, also_refuse="escaped")
        if attacker is defender:
            raise WitlessError(f"{target} cannot be both the attacker and the target.")
        return options.attack(self.fight, attacker, defender)

    def attacker(self, options: AttackOptions = PLAIN) -> Combatant:
        """Return the fighter whose turn it is, or the ally whom they activate."""
        actor = self.fight.current
        if options.by and options.by not in (mook.name for mook in self.fight.mooks(actor)):
            raise WitlessError(f"{actor.name} can activate only an ally of lower rank who is still in.")
        return self.fight.named(options.by) if options.by else actor

    def attack(self, target: str, options: AttackOptions = PLAIN, *, typed: bool = False) -> None:
        """Spend an action on an attack."""
        with self._step(f"the attack on {target}"):
            fight, rules, attacker = self.fight, self.rules, self.attacker(options)
            names = list(dict.fromkeys((target, *options.also)))
            if len(names) > (most := options.most_targets(attacker, rules)):
                raise WitlessError(
                    f"This attack strikes only {words.count(most, 'target')}, unless it is a blast."
                )
            targets = [Target(name, self.planned(name, options)) for name in names]
            in_play = [line for name in names for line in options.in_play(fight, attacker, fight.named(name))]
            fight.spend_action()
            for each in targets:
                if each.attack.defense is not None:
                    fight.defend(fight.named(each.name), each.attack.attacker_rank)
            attack = targets[0].attack
            effects = options.effects + inflicted(attack.weapon, attack.abilities, rules)
            means = options.device or options.by
            deed = f"sets {means} on" if means else "attacks"
            self._roll(
                OpenRoll(
                    kind="attack",
                    subject=target,
                    actor=attacker.name,
                    opening=f"{fight.current.name} {deed} {words.listed(names)}",
                    attack=attack,
                    others=tuple(targets[1:]),
                    effects=tuple(dict.fromkeys(effects)),
                    in_play=tuple(dict.fromkeys(in_play)),
                    typed=typed,
                )
            )

    def escape(self, chaser: str | None = None, *, chased: bool = True, typed: bool = False) -> None:
        """Spend an action on running from `chaser`, who is by default the best foe at giving chase."""
        with self._step(f"{self.fight.current.name}'s run"):
            fight, runner = self.fight, self.fight.current
            fight.spend_action()
            foe = fight.best_chaser(runner) if chaser is None else fight.named(chaser)
            if not chased or foe is None:
                fight.drop(runner, "escaped")
                self._log(f"{runner.name} gets away, and nobody gives chase.")
                return
            if foe not in fight.foes(runner.side):
                raise WitlessError(f"{foe.name} cannot give chase: that takes a foe who is still in.")
            self._roll(
                OpenRoll(
                    kind="escape",
                    subject=runner.name,
                    opening=f"{runner.name} runs from {foe.name}",
                    dice=_pool(runner.running_dice(self.rules)),
                    opponent=foe.name,
                    opposing_dice=_pool(foe.running_dice(self.rules)),
                    typed=typed,
                )
            )

    def test(
        self,
        name: str,
        characteristic: Characteristic,
        *,
        what: str = "",
        dice: int | None = None,
        extra_dice: int = 0,
        needs: int = 1,
        opponent: str = "",
        opposed_by: Characteristic | None = None,
        opposing_dice: int | None = None,
        typed: bool = False,
    ) -> None:
        """Roll any test, which takes no action. `dice` stands in for the number on the sheet.

        A plain test `needs` successes. An opposed one is against an `opponent`, who rolls the same
        characteristic unless `opposed_by` names another, or against `opposing_dice` alone.
        """
        theirs = opposed_by or characteristic
        for each in characteristic, theirs:
            if each not in CHARACTERISTICS:
                raise unknown("characteristic", each, CHARACTERISTICS)
        with self._step(f"{name}'s test"):
            fighter, against = self._alive(name, also_refuse="out"), ""
            if opponent == name:
                raise WitlessError(f"{name} cannot be on both sides of a test.")
            if opposing_dice is not None:
                against = f" against {words.dice(_pool(opposing_dice))}"
            if opponent:
                opposing_dice = _pool(
                    self._alive(opponent, also_refuse="out").test_dice(theirs, self.rules, base=opposing_dice)
                )
                against = f" against {opponent}'s {theirs.capitalize()}"
            own = fighter.test_dice(characteristic, self.rules, base=None if dice is None else _pool(dice))
            purpose = f" ({check_name('What the test is for', what)})" if what.strip() else ""
            self._roll(
                OpenRoll(
                    kind="test",
                    subject=name,
                    opening=f"{name} tests {characteristic.capitalize()}{against}{purpose}",
                    dice=_pool(max(0, own + check_range("Extra dice", extra_dice, -MAX_DICE, MAX_DICE))),
                    needs=check_range("The successes needed", needs, 1, MAX_DICE),
                    opponent=opponent,
                    opposing_dice=opposing_dice,
                    typed=typed,
                )
            )

    def check(self, kind: RollKind, name: str, *, dice: int | None = None, typed: bool = False) -> None:
        """Roll `stay-awake`, `strain`, `death` or `care` on Physique, or `wake` on a medic's `dice`."""
        if kind not in CHECKS:
            raise unknown("check", kind, CHECKS)
        with self._step(f"{name}'s roll"):
            fighter = self._alive(name)
            if refusal := self.why_no_check(kind, fighter):
                raise WitlessError(refusal)
            if kind == "wake" and dice is None:
                raise WitlessError("Waking someone takes the medic's dice.")
            pool = _pool(fighter.physique(self.rules) if dice is None else dice)
            self._roll(OpenRoll(kind=kind, subject=name, dice=pool, typed=typed))

    def why_no_check(self, kind: RollKind, fighter: Combatant) -> str:
        """Return why this check makes no sense for this fighter now, or an empty string."""
        name, fight = fighter.name, self.fight
        if kind == "care":
            return "" if fighter.damage else f"{name} is not hurt."
        if kind == "stay-awake":
            is_due = fighter is fight.current and fight.test_due
            return "" if is_due else f"{name} has no test to stay awake due."
        if fighter.status == "escaped":
            return f"{name} has escaped."
        if kind in checks_due(
            fighter.physique(self.rules), fighter.left, self.rules, awake=not fighter.beaten
        ):
            return f"{name} is dead." if fighter.status == "dead" else ""
        if kind == "strain":
            return "A strain test is for someone who is awake and on the last wound."
        if fighter.beaten:
            return f"{name} is too badly hurt to stay awake, and needs healing first."
        return f"{name} is not unconscious."

    def give(self, dice: str | Sequence[int] | None, *, keeping: Sequence[int] = ()) -> None:
        """Supply the dice that are `waiting`, as faces or as typed (`10 7 3`). None has the app roll them.

        Where some of the pool is on the table already, give either the new dice or the whole pool.
        When the app rolls, it is `keeping` any real dice thrown so far, and it also rolls any extra dice
        that the pool leads to.
        """
        waiting, roll = self.waiting, self.roll
        if not waiting or not roll:
            raise WitlessError("No roll is waiting for dice.")
        name = waiting.name
        with self._step(f"the {name.removesuffix(' roll')} roll", same_roll=True):
            given = parse_faces(dice) if isinstance(dice, str) else dice
            if given is None:
                given = (*keeping, *roll_faces(waiting.dice - len(keeping), self._rng()))
            lying = roll.throws.get(name, ())
            is_plain = lying and not waiting.why and all(len(die) == 1 for die in lying)
            if is_plain and len(given) == len(lying) + waiting.dice:
                waiting, lying = MissingRollError(name, ((),) * len(given)), ()
            # A refusal calls the pool what the table does.
            waiting.name = roll.label(name).removesuffix(" roll") if roll.attack else "test"
            roll = replace(roll, throws={**roll.throws, name: merge_throws(waiting.with_faces(given), lying)})
            while dice is None and (more := missing_dice(roll, self.rules)) and more.name == name:
                throws = merge_throws(more.with_faces(roll_faces(more.dice, self._rng())), roll.throws[name])
                roll = replace(roll, throws={**roll.throws, name: throws})
            self._roll(roll)

    @property
    def drama_choices(self) -> Mapping[str, str]:
        """The rolls on the table that a drama point could still change, each with its owner.

        A point that this very roll has won cannot be spent on it.
        """
        if not (roll := self.roll):
            return {}
        owners = {name: roll.owner(name) for name in roll.throws if name not in roll.drama}
        return {
            name: owner
            for name, owner in owners.items()
            if owner and self.fight.named(owner).drama > roll.drama_won.get(owner, 0)
        }

    def spend_drama(self, name: str, use: DramaUse) -> None:
        """Reroll one of the `drama_choices`, or add dice to it. Every other die stays as it lies."""
        if use not in DRAMA_USES:
            raise unknown("use of a drama point", use, DRAMA_USES)
        roll, owner = self.roll, self.drama_choices.get(name)
        if not roll or not owner:
            raise WitlessError(f"No drama point can go on the {name} roll now: it takes one, from its owner.")
        with self._step(f"{owner}'s drama point", same_roll=True):
            self.fight.spend_drama(self.fight.named(owner))
            what = "reroll" if use == "reroll" else f"add {words.dice(self.rules.minion.drama_dice)} to"
            self._log(f"{owner} spends a drama point to {what} the {roll.label(name)}.")
            throws = {each: lying for each, lying in roll.throws.items() if each != name or use != "reroll"}
            self._roll(replace(roll, throws=throws, drama={**roll.drama, name: use}))

    def _roll(self, roll: OpenRoll) -> None:
        """Put a roll on the table and settle it, with the app's dice unless it waits for real ones."""
        fight = self.fight
        if not roll.attack:
            die_for_tests(self.rules.minion).check_pool("test", max(roll.dice, roll.opposing_dice or 0))
        for name, before in roll.before.items():
            before.restore(fight.named(name))
        for name, points in roll.drama_won.items():
            fight.named(name).drama -= points
        self.roll = roll = replace(roll, before={}, drama_won={})
        try:
            rolled = roll_pools(roll, self.rules, None if roll.typed else self._rng)
        except MissingRollError:
            return
        earlier = [(each, PriorState.of(each), each.drama) for each in fight.fighters]
        self._log(*settle(roll, rolled, fight))
        self.roll = replace(
            roll,
            throws=rolled.throws,
            before={each.name: was for each, was, _ in earlier if was != PriorState.of(each)},
            drama_won={each.name: each.drama - had for each, _, had in earlier if each.drama > had},
        )

    def _alive(self, name: str, also_refuse: Status = "dead") -> Combatant:
        """Return the fighter of this name. Refuse one who is dead, or whose status is `also_refuse`."""
        fighter = self.fight.named(name)
        if fighter.status in ("dead", also_refuse):
            raise WitlessError(f"{name} {'has' if fighter.status == 'escaped' else 'is'} {fighter.status}.")
        return fighter


def _pool(dice: int) -> int:
    return check_range("dice", dice, 0, MAX_DICE)
