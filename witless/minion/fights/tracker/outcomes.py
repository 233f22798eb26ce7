"""Applies a finished roll to the fight, and writes its entry in the log."""

from collections.abc import Mapping
from typing import NamedTuple

from witless.errors import check_range
from witless.minion import words
from witless.minion.fights.combatant import Combatant, Status
from witless.minion.fights.engine import Ending, Fight
from witless.minion.fights.tracker.options import MAX_EFFECTS
from witless.minion.fights.tracker.rolls import OPPOSING, TEST, TITLES, OpenRoll, RolledPools
from witless.minion.invented.sentences import fired_text
from witless.minion.odds import successes_to_beat
from witless.minion.result import AttackResult, AttackStep
from witless.minion.wounds import Check, CheckKind, check_needs

OVER = "The fight is over:"


class Outcome(NamedTuple):
    """A finished roll's sentence for the log, and the steps behind it."""

    text: str
    steps: tuple[AttackStep, ...]


def settle(roll: OpenRoll, rolled: RolledPools, fight: Fight) -> Outcome:
    """Apply a finished roll to the fight, and describe it."""
    subject = fight.named(roll.subject)
    if roll.kind == "attack":
        return _settle_attack(roll, rolled, fight)
    if roll.kind == "test" or roll.kind == "escape":
        return _settle_test(roll, rolled, fight, subject)
    if roll.kind == "care":
        return _settle_care(rolled, fight, subject)
    return _settle_check(roll.kind, rolled, fight, subject)


def report_triggers(fight: Fight, wounded: Mapping[Combatant, Status] | None = None) -> str:
    """Empty the fight's list of fired triggers, and say what they did.

    It ends with how each fighter stands whose wounds they changed, and each of the `wounded`, who
    come with the status that they had before.
    """
    said, changed = [], dict(wounded or {})
    for rule, fighter, foe in fight.fired:
        said.append(fired_text(rule, fight.rules.minion, fighter, foe))
        for name, is_changed in (fighter, rule.heal or rule.cost), (foe, rule.damage):
            if is_changed:
                changed.setdefault(fight.named(name), "in")
    fight.fired.clear()
    return " ".join((*said, *(describe_harm(each, was) for each, was in changed.items())))


def describe_wounds(fighter: Combatant) -> str:
    """Describe a fighter's wounds in a few words."""
    if fighter.left < 0:
        return f"{-fighter.left} past zero"
    return "on the last wound" if fighter.left == 1 else f"{words.count(fighter.left, 'wound')} left"


def describe_harm(fighter: Combatant, was: Status) -> str:
    if fighter.status != was:
        return f"{fighter.name} is out: {describe_wounds(fighter)}, with no way to stay awake."
    return f"{fighter.name}: {describe_wounds(fighter)}."


def ending_title(ending: Ending) -> str:
    if ending.escaped:
        return f"Escape for {ending.escaped}"
    return f"Victory for {ending.holder}" if ending.holder else "Everyone is out"


def ending_text(ending: Ending, fight: Fight) -> str:
    if not ending.escaped:
        return f"{OVER} victory for {ending.holder}."
    gone = [each.name for each in fight.fighters if each.status == "escaped" and each.side != ending.holder]
    return f"{OVER} escape for {ending.escaped}. {words.listed(gone)} got away."


def successes_needed(roll: OpenRoll, rolled: RolledPools) -> int:
    opposing = rolled.pools.get(OPPOSING)
    return successes_to_beat(opposing.successes) if opposing else roll.needs


def verdict(roll: OpenRoll, rolled: RolledPools) -> str:
    """Return how a test or an escape came out, with no numbers."""
    passed = rolled.pools[TEST].successes >= successes_needed(roll, rolled)
    if roll.kind == "escape":
        return "gets away" if passed else "is cut off"
    return "succeeds" if passed else "fails"


def _settle_attack(roll: OpenRoll, rolled: RolledPools, fight: Fight) -> Outcome:
    told, steps = [], [rolled.attacks[0].steps[0]]
    for target, result in zip(roll.targets, rolled.attacks, strict=True):
        told.append(_apply_attack(roll, result, fight, fight.named(target.name)))
        prefix = f"{target.name}: " if roll.others else ""
        steps += [step._replace(reason=prefix + step.reason) for step in result.steps[1:]]
    if roll.in_play:
        steps.append(AttackStep("In play", " ".join(roll.in_play)))
    if not roll.others:
        return Outcome(f"{roll.opening}: {told[0]}", tuple(steps))
    each = " ".join(f"On {target.name}, {text}" for target, text in zip(roll.targets, told, strict=True))
    return Outcome(f"{roll.opening}. {each}", tuple(steps))


def _apply_attack(roll: OpenRoll, result: AttackResult, fight: Fight, target: Combatant) -> str:
    was = target.status
    fight.strike(
        fight.named(roll.actor), target, result.attack, result.wounds if result.hit else None, roll.effects
    )
    check_range(f"The number of effects on {target.name}", len(target.effects), 0, MAX_EFFECTS)
    harm = f"a hit for {words.count(result.wounds, 'wound')}" if result.wounds else "a hit, but no wounds"
    tricks = f" ({', '.join(roll.effects)})" if roll.effects else ""
    told = f"{harm}{tricks}." if result.hit else "a miss."
    return f"{told} {report_triggers(fight, {target: was} if result.wounds else {})}".rstrip()


def _settle_test(roll: OpenRoll, rolled: RolledPools, fight: Fight, subject: Combatant) -> Outcome:
    scored, needed = rolled.pools[TEST].successes, successes_needed(roll, rolled)
    if roll.kind == "escape" and scored >= needed:
        fight.drop(subject, "escaped")
    opposing = rolled.pools.get(OPPOSING)
    score = words.successes(scored) + (
        f" against {opposing.successes}" if opposing else f", needing {needed}"
    )
    steps = (
        AttackStep(
            TITLES[roll.kind] if name == TEST else "Against",
            f"{roll.owner(name) or 'The GM'}: {words.dice(len(pool.throws))} needing {pool.success_on}+, "
            f"for {words.successes(pool.successes)}. {pool.why}".rstrip(),
            pool,
        )
        for name, pool in rolled.pools.items()
    )
    return Outcome(f"{roll.opening}, and {verdict(roll, rolled)} ({score}).", tuple(steps))


def _settle_care(rolled: RolledPools, fight: Fight, subject: Combatant) -> Outcome:
    pool, damage = rolled.pools[TEST], subject.damage
    fight.heal(subject, subject.health.after_care(pool))
    healed = words.count(damage - subject.damage, "wound")
    text = f"{subject.name} heals {healed} with time and care: {describe_wounds(subject)}."
    reason = f"{words.successes(pool.successes)}. {pool.why}".rstrip()
    return Outcome(text, (AttackStep(TITLES["care"], reason, pool),))


def _settle_check(kind: CheckKind, rolled: RolledPools, fight: Fight, subject: Combatant) -> Outcome:
    check = Check(kind, rolled.pools[TEST], check_needs(kind, subject.left, fight.rules))
    if kind == "stay-awake":
        fight.finish_awake_test(subject, check.passed)
    elif check.state_after == "in":
        subject.status = "in"
    else:
        fight.drop(subject, check.state_after)
    score = f"{words.successes(check.roll.successes)}, needing {check.needed}"
    return Outcome(
        f"{subject.name} {check.outcome} ({score}). {report_triggers(fight)}".rstrip(),
        (AttackStep(TITLES[kind], check.reason, check.roll),),
    )
