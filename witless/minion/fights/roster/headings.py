"""Which field of a fighter a column's heading, or a TOML key, names."""

import re
from dataclasses import MISSING, fields
from difflib import SequenceMatcher

from witless.files import slug
from witless.minion.fights.roster.model import Fighter

OWN_COLUMNS = "own_columns"
REQUIRED = tuple(field.name for field in fields(Fighter) if field.default is MISSING)
POOLS = ("combat", "agility", "physique")

# Every column of a roster, in the order of an exported one, with what the book's editor calls it.
LABELS = {
    "side": "Side",
    "name": "Name",
    "count": "How many",
    "combat": "Combat",
    "agility": "Agility",
    "physique": "Physique",
    "weapon": "Weapon",
    "armor": "Armor",
    "rank": "Rank",
    "gambits": "Gambits against",
    "fast": "Fast abilities",
    "drama": "Drama points",
    "wounds_taken": "Wounds taken",
    "damage_dice": "Extra damage dice",
    "abilities": "Abilities",
    "powers_off": "Powers off",
    "other_weapons": "Other weapons",
    "social": "Social",
    "willpower": "Willpower",
    "smarts": "Smarts",
    "players_side": "Players' side",
    "notes": "Notes",
}
FIELDS = tuple(LABELS)

# The headings that a fight's numbers are always read from. One that is a slip away from these is refused.
_CORE = {
    **{field: field for field in (*REQUIRED, "count", "rank", "gambits", "fast", "drama")},
    **{f"{pool}-dice": pool for pool in POOLS},
    "armour": "armor",
    "weapons": "weapon",
    "gambit": "gambits",
    "drama-points": "drama",
    "quantity": "count",
    "qty": "count",
}
_ALSO_CALLED = {
    "side": "team, faction",
    "name": "character, character name, fighter, fighter name",
    "count": "number, num, amount, copies, headcount, head count, number appearing, group size",
    "weapon": "weapon class, weapon type, main weapon",
    "armor": "armor type, armour type",
    "drama": "drama point, drama pts",
    "wounds_taken": "wounds lost, damage taken",
    "players_side": "player side, player's side",
    "notes": "note",
}
_NATURAL = {
    **_CORE,
    **{slug(spelling): field for field, label in LABELS.items() for spelling in (field, label)},
    **{slug(name): field for field, names in _ALSO_CALLED.items() for name in names.split(",")},
}
_ASIDE = re.compile(r"\(.*\)|\[.*\]|\d+ ?[-–] ?\d+")
_COUNT_OF = re.compile(r"(number|no|num)-of-(fighters|minions|mooks|them|characters|these)")
_LONGEST = 60


def field_named(heading: str) -> str | None:
    """Return the field that a heading names, with or without an aside: `Rank (1-5)` is rank."""
    typed = heading[:_LONGEST]
    bare = slug(_ASIDE.sub("", typed))
    return _NATURAL.get(slug(typed)) or _NATURAL.get(bare) or ("count" if _COUNT_OF.fullmatch(bare) else None)


def is_core(heading: str) -> bool:
    return slug(heading[:_LONGEST]) in _CORE


def field_near(heading: str) -> str | None:
    """Return the field of which `heading` looks like a misspelling, if any."""
    typed = slug(heading[:_LONGEST])
    for spelling, field in _CORE.items():
        if typed[:1] == spelling[0] and SequenceMatcher(None, typed, spelling).ratio() >= 0.75:
            return field
    return None


def missing_fields(found: set[str], headings: list[str]) -> list[str]:
    """Return the required fields that are absent, but for those already reported as misspelt."""
    seen = found | {field_near(heading) for heading in headings}
    return [field for field in REQUIRED if field not in seen]
