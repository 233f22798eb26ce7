"""Display names of fighters, and the handling of two fighters with the same name."""

from collections.abc import Iterable
from itertools import count, cycle

from witless.errors import WitlessError, shown
from witless.files import slug
from witless.rules import Rules

__all__ = ["usual_fighters"]


def _normalized(name: str) -> str:
    return " ".join(name.casefold().split())


def usual_fighters(rules: Rules, *wanted: str) -> list[str]:
    """Return the `wanted` fighters, with another in the place of any that the rules have removed."""
    fighters = rules.arena.fighters
    spare = cycle([key for key in fighters if key not in wanted] or fighters)
    return [key if key in fighters else next(spare) for key in wanted]


def fighter_names(rules: Rules) -> dict[str, str]:
    """Map each fighter's id to a unique name. A repeated name gets a number: "Knight 2"."""
    fighters = rules.arena.fighters
    taken = {_normalized(fighter.name) for fighter in fighters.values()}
    seen: set[str] = set()
    names = {}
    for key, fighter in fighters.items():
        name = fighter.name
        if _normalized(name) in seen:
            name = next(
                f"{name.strip()} {n}" for n in count(2) if _normalized(f"{name} {n}") not in taken | seen
            )
        seen.add(_normalized(name))
        names[key] = name
    return names


def fighter_id(rules: Rules, typed: str) -> str:
    """Find a fighter by its id or else its name. Text that matches neither comes back as a slug."""
    named = {slug(name): key for key, name in reversed(fighter_names(rules).items())}
    return slug(typed) if slug(typed) in rules.arena.fighters else named.get(slug(typed), slug(typed))


def twins_text(rules: Rules, fighters: Iterable[str] | None = None) -> str | None:
    """Return a message for the designer if two fighters (of these, or of all) share a name."""
    first: dict[str, str] = {}
    for key in rules.arena.fighters if fighters is None else fighters:
        name = rules.arena.fighters[key].name
        if (other := first.setdefault(_normalized(name), key)) != key:
            return (
                f"Two fighters are named {shown(name)}. "
                f"Change the name under [arena.fighters.{key}] or [arena.fighters.{other}]."
            )
    return None


def check_names(rules: Rules, fighters: Iterable[str] | None = None) -> None:
    """Raise `WitlessError` if two fighters share a name."""
    if text := twins_text(rules, fighters):
        raise WitlessError(text)
