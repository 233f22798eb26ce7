"""What the players may be told of the last roll: how it came out, and only their own dice and wounds."""

from typing import NamedTuple

from witless.minion import words
from witless.minion.dice import Roll
from witless.minion.fights.tracker.outcomes import verdict
from witless.minion.fights.tracker.rolls import TEST, TITLES, OpenRoll, RolledPools, roll_pools
from witless.minion.fights.tracker.session import Session
from witless.minion.wounds import Check, check_needs


class PublicRoll(NamedTuple):
    """`pools` holds the crew's own dice, each with a label and whether its successes may be marked."""

    text: str
    pools: tuple[tuple[str, Roll, bool], ...]


def public_roll(session: Session) -> PublicRoll | None:
    """Return the last finished roll of this scene."""
    past = session.last_roll()
    if past is None:
        return None
    fight, roll = past
    crew = {each.name for each in fight.fighters if each.side == session.crew}
    rolled = roll_pools(roll, session.rules)
    if roll.attack:
        text = _attack_text(roll, rolled, crew)
    elif roll.kind in ("test", "escape"):
        opposed = f" against {roll.opponent}" if roll.opponent else ""
        opening = roll.opening if roll.kind == "escape" else f"{roll.subject} makes a test{opposed}"
        text = f"{opening}, and {verdict(roll, rolled)}."
    elif roll.kind == "care" or roll.kind == "attack":
        text = f"{TITLES['care']} for {roll.subject}."
    else:
        needed = check_needs(roll.kind, fight.named(roll.subject).left, session.rules)
        text = f"{roll.subject} {Check(roll.kind, rolled.pools[TEST], needed).outcome}."
    # Marking the successes of a damage roll, or of one that needs another face, gives away armor or rank.
    usual = session.rules.minion.success_on
    pools = (
        (f"{roll.owner(name)}, {roll.label(name)}", pool, pool.success_on == usual and "damage" not in name)
        for name, pool in rolled.pools.items()
        if roll.owner(name) in crew and pool.faces
    )
    return PublicRoll(text, tuple(pools))


def _attack_text(roll: OpenRoll, rolled: RolledPools, crew: set[str]) -> str:
    told = []
    for target, result in zip(roll.targets, rolled.attacks, strict=True):
        harm = f" for {words.count(result.wounds, 'wound')}" if result.hit and target.name in crew else ""
        on = f" on {target.name}" if roll.others else ""
        told.append(f"a hit{on}{harm}" if result.hit else f"a miss{on}")
    return f"{roll.opening}: {words.listed(told)}."
