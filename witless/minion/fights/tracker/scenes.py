"""From one scene of a tracked fight to the next."""

from collections.abc import Iterable

from witless.errors import WitlessError, unknown
from witless.limits import MAX_FIGHTERS
from witless.minion.fights.combatant import Combatant, recover
from witless.minion.fights.engine import Fight, Grouping
from witless.minion.fights.roster.model import Fighter


def could_carry_on(fight: Fight) -> list[Combatant]:
    """Return everyone alive, in this scene or sitting it out."""
    return [each for each in fight.fighters + fight.offstage if each.status != "dead"]


def next_fight(
    fight: Fight, crew: str, staying: Iterable[str], rest: bool, arriving: Iterable[Fighter]
) -> Fight:
    """Return the next scene's fight, before initiative. Those of the crew who do not stay wait offstage."""
    everyone = {each.name: each.copy() for each in could_carry_on(fight)}
    names = set(staying)
    if strangers := sorted(names - set(everyone)):
        raise unknown("living fighter", strangers[0], everyone)
    for each in everyone.values():
        recover(each, fight.rules, rest=rest and each.name in names, come_round=each.name in names)
    offstage = [each for each in everyone.values() if each.side == crew and each.name not in names]
    following = Fight(
        fight.rules,
        [each for each in everyone.values() if each.name in names],
        offstage=offstage[:MAX_FIGHTERS],
    )
    for row in arriving:
        following.add_row(row)
    return following


def rolling_groups(fight: Fight, by: Grouping) -> list[str]:
    """Return the groups that need an initiative die, in listed order: those with someone in."""
    fight = fight.copy()
    fight.group_for_initiative(by)
    return list(dict.fromkeys(each.group for each in fight.fighters if each.status == "in"))


def check_two_sides(fight: Fight) -> None:
    sides = fight.sides_in
    if len(sides) < 2:
        found = f"only {sides[0]} would be in it" if sides else "nobody would be in it"
        raise WitlessError(f"A scene needs two sides who can fight, but {found}. Bring in some foes.")
