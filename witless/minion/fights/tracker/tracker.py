"""A fight run at the table, one step at a time, with the app's dice or real ones."""

from collections.abc import Iterable, Sequence
from random import SystemRandom

from witless.errors import WitlessError, check_range
from witless.minion import words
from witless.minion.abilities import ability_name
from witless.minion.fights.combatant import recover
from witless.minion.fights.engine import Fight, Grouping, as_fight, unused_name
from witless.minion.fights.evenings import Evening, PlannedScene
from witless.minion.fights.odds.encounter import MAX_SEED
from witless.minion.fights.roster.model import Fighter, Roster, check_name
from witless.minion.fights.tracker.options import MAX_EFFECTS
from witless.minion.fights.tracker.outcomes import describe_harm, describe_wounds
from witless.minion.fights.tracker.rolling import Rolling
from witless.minion.fights.tracker.scenes import check_two_sides, next_fight, rolling_groups
from witless.minion.initiative import join_initiative, roll_initiative
from witless.minion.schema import MAX_DRAMA
from witless.minion.wounds import must_stay_awake
from witless.rules import Rules
from witless.rules.in_force import book_rules

MAX_WOUNDS_AT_ONCE = 999


class Tracker(Rolling):
    """Runs a fight. Fighters are given by name; a step that is refused changes nothing.

    Initiative is rolled `by` side, roster row or fighter. `initiative` gives real dice, one for each
    group in listed order. An `Evening` opens on its first scene, and keeps the others as the `plan`.
    """

    def __init__(
        self,
        roster: Roster | Evening,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        by: Grouping = "side",
        initiative: Sequence[int] = (),
    ) -> None:
        # A browser's JSON would round a longer seed.
        seed = SystemRandom().getrandbits(48) if seed is None else check_range("The seed", seed, 0, MAX_SEED)
        super().__init__(rules or book_rules(), seed)
        if isinstance(roster, Evening):
            self.plan, roster = roster.scenes, roster.roster()
        self.crew = roster.players or ""
        with self._step("the start"):
            self.fight = as_fight(roster, self.rules)
            self._begin(by, initiative)

    def next_turn(self) -> None:
        with self._step(f"the end of {self.fight.current.name}'s turn"):
            fight, fighter = self.fight, self.fight.current
            if fight.test_due:
                raise WitlessError(f"{fighter.name} must test to stay awake first.")
            damage, effects = fighter.damage, fighter.effects
            fight.end_turn()
            if healed := damage - fighter.damage:
                self._log(
                    f"{fighter.name} regenerates {words.count(healed, 'wound')}: {describe_wounds(fighter)}."
                )
            if over := [each for each in effects if each not in fighter.effects]:
                self._log(f"{fighter.name} is no longer {words.listed(over)}.")
            fight.pass_turn()

    def act(self, what: str = "does something else") -> None:
        """Spend an action on anything but an attack: running, working a device, giving orders."""
        with self._step(f"{self.fight.current.name}'s action"):
            self.fight.spend_action()
            self._log(f"{self.fight.current.name} spends an action: {check_name('The action', what)}.")

    def wound(self, name: str, wounds: int) -> None:
        """Deal wounds that no attack rolled: a fall, a fire, or dice counted at the table."""
        with self._step(f"{name}'s wounds"):
            fighter = self._alive(name, also_refuse="escaped")
            was = fighter.status
            self.fight.wound(fighter, check_range("Wounds", wounds, 1, MAX_WOUNDS_AT_ONCE))
            self._log(f"{name} takes {words.count(wounds, 'wound')}. {describe_harm(fighter, was)}")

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
            self._log(f"{name} heals {healed}{means}: {describe_wounds(fighter)}.")

    def take_out(self, name: str) -> None:
        """Put a fighter out by the GM's word, as when they surrender. For running away, see `escape`."""
        with self._step(f"{name}'s exit"):
            self.fight.drop(self._alive(name))
            self._log(f"{name} is out of the fight.")

    def bring_back(self, name: str) -> None:
        """Bring a fighter who escaped back to their old place in the order."""
        with self._step(f"{name}'s return"):
            fighter = self.fight.named(name)
            if fighter.status != "escaped":
                raise WitlessError(f"{name} has not escaped.")
            fighter.status = "in"
            self._log(f"{name} comes back into the fight.")

    def gambit(self, name: str, power: str = "") -> None:
        """Lower a fighter's effective rank, or else switch off one `power`, until the scene ends."""
        with self._step(f"the gambit on {name}"):
            fighter = self._alive(name, also_refuse="escaped")
            was = fighter.status
            if power:
                self.fight.switch_off(fighter, power)
                fall = f" {describe_harm(fighter, was)}" if fighter.status != was else ""
                self._log(f"A gambit switches off {name}'s {ability_name(power, self.rules)}.{fall}")
            elif rank := fighter.rank_after_gambit(self.rules):
                self.fight.set_gambits(fighter, fighter.gambits + 1)
                self._log(f"A gambit brings {name} down to rank {rank}. {describe_harm(fighter, was)}")
            else:
                raise WitlessError(f"No further gambit can lower {name} from rank {fighter.benefits.rank}.")

    def set_drama(self, name: str, points: int) -> None:
        with self._step(f"{name}'s drama points"):
            self.fight.named(name).drama = check_range("Drama points", points, 0, MAX_DRAMA)
            self._log(f"{name} has {words.count(points, 'drama point')}.")

    def spend_drama_on(self, name: str, what: str) -> None:
        """Spend a drama point on something that the GM names."""
        with self._step(f"{name}'s drama point"):
            self.fight.spend_drama(self.fight.named(name))
            self._log(f"{name} spends a drama point: {check_name('What the point buys', what)}.")

    def add_effect(self, name: str, effect: str) -> None:
        """Put a condition on a fighter, or any other label."""
        with self._step(f"the effect on {name}"):
            fighter, effect = self._alive(name, also_refuse="escaped"), check_name("An effect", effect)
            self.fight.afflict(fighter, effect)
            check_range(f"The number of effects on {name}", len(fighter.effects), 0, MAX_EFFECTS)
            self._log(f"{name} is now {effect}.")

    def end_effect(self, name: str, effect: str) -> None:
        with self._step(f"the end of {effect}"):
            self.fight.end_effect(self.fight.named(name), effect)
            self._log(f"{name} is free of the effect: {effect}.")

    def join(self, latecomer: Fighter, *, initiative: int | None = None) -> None:
        """Add latecomers, who roll initiative as one group and act when their place next comes round."""
        with self._step(f"{latecomer.name}'s arrival"):
            fight, unstarted = self.fight, self._nobody_has_acted()
            arrivals = fight.add_row(latecomer)
            group = unused_name(arrivals[0].name, (place.name for place in fight.initiative))
            for fighter in arrivals:
                fighter.group = group
            fast = arrivals[0].fast(self.rules)
            order = join_initiative(fight.initiative, group, fast, self.rules, self._rng(), face=initiative)
            if unstarted:
                fight.begin(order)
            else:
                fight.set_order(order)
            total = next(place.totals[0] for place in order if place.name == group)
            self._log(f"Joining on initiative {total}: {', '.join(fighter.name for fighter in arrivals)}.")

    @property
    def planned_next(self) -> PlannedScene | None:
        """The scene that the plan has after this one."""
        return self.plan[self.scene] if self.scene < len(self.plan) else None

    def likely_to_stay(self) -> list[str]:
        """Name those who carry on to the next scene, unless the GM says otherwise.

        They are the crew, less any whom it left behind by running, and its unbeaten foes if no others are
        planned. If nobody has said which side is the crew, every side that is not beaten carries on.
        """
        ending = self.fight.ending
        living = [each for each in self.fight.fighters if each.status != "dead"]
        if not self.crew:
            unbeaten = {each.side for each in living if not each.beaten}
            return [each.name for each in living if each.side in unbeaten]
        ran, foes_stay = ending and ending.escaped == self.crew, not (ending or self.planned_next)
        return [
            each.name
            for each in living
            if (each.side == self.crew and not (ran and each.beaten)) or (foes_stay and each.status == "in")
        ]

    def change_scene(
        self,
        arriving: Iterable[Fighter] | None = None,
        *,
        staying: Iterable[str] | None = None,
        rest: bool | None = None,
        by: Grouping = "side",
        initiative: Sequence[int] = (),
    ) -> None:
        """Move on: those `staying` keep their wounds, or `rest`; the next foes arrive; all roll initiative.

        By default the crew stays, and the plan's next scene says who arrives and whether there is a rest.
        """
        planned = self.planned_next
        if arriving is None:
            arriving = planned.fighters if planned else ()
        if rest is None:
            rest = bool(planned and planned.rest)
        with self._step("the new scene"):
            names = self.likely_to_stay() if staying is None else list(staying)
            earlier = {each.name: each for each in self.fight.fighters + self.fight.offstage}
            fight = next_fight(self.fight, self.crew, names, rest, arriving)
            check_two_sides(fight)
            self._open_scene(fight, f"{planned.title}. " if planned else "")
            for each in fight.fighters[: len(set(names))]:
                healed = earlier[each.name].damage - each.damage
                news = [f"rests and heals {words.count(healed, 'wound')}"] if healed else []
                news += ["comes round"] if earlier[each.name].status == "out" and each.status == "in" else []
                if news:
                    self._log(f"{each.name} {words.listed(news)}: {describe_wounds(each)}.")
            if arrivals := fight.fighters[len(set(names)) :]:
                self._log(f"Enter {words.listed([each.name for each in arrivals])}.")
            self._begin(by, initiative)

    def new_scene(self, *, by: Grouping = "side", initiative: Sequence[int] = ()) -> None:
        """Start a new scene with the same fighters, and wake nobody. `change_scene` can do more."""
        with self._step("the new scene"):
            for fighter in self.fight.fighters:
                recover(fighter, self.rules, come_round=False)
            self._open_scene(self.fight)
            self._begin(by, initiative)

    def _open_scene(self, fight: Fight, title: str = "") -> None:
        self.fight, self.scene, fight.round = fight, self.scene + 1, 1
        self._log(f"{title}A new scene: gambits and effects are over.")

    def _begin(self, by: Grouping, dice: Sequence[int]) -> None:
        """Roll initiative. A group with nobody in gets a place too, but needs no real die."""
        groups, rolling = self.fight.group_for_initiative(by), rolling_groups(self.fight, by)
        if dice and len(dice) not in (len(rolling), len(groups)):
            raise WitlessError(f"Initiative needs {words.dice(len(rolling))}, for {', '.join(rolling)}.")
        faces = dict(zip(groups if len(dice) == len(groups) else rolling, dice, strict=False))
        order = roll_initiative(groups, self.rules, self._rng(), faces=faces)
        self.fight.begin(order)
        places = (
            f"{each.name} {' then '.join(map(str, each.totals))}" for each in order if each.name in rolling
        )
        self._log(f"Initiative: {', '.join(places)}.")

    def _nobody_has_acted(self) -> bool:
        fight = self.fight
        untested = fight.test_due == must_stay_awake(fight.current.left)
        unmoved = all(each.beaten for each in fight.order[: fight.turn]) and not fight.actions_used
        # Starting the round again would set off a second time whatever the start of a turn does.
        if any(each.on == "turn-start" for each in self.rules.minion.triggers.values()):
            return False
        return fight.round == 1 and fight.current.status == "in" and unmoved and untested
