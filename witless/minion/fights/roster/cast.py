"""The cast, which is part of the rules, and the ready scenes. All of them are additions."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, TypeVar

from witless.errors import unknown
from witless.files import slug
from witless.minion.fights.roster.model import Fighter, Roster, sides_of
from witless.minion.schema import CastMember
from witless.rules import Rules, load_rules
from witless.rules.in_force import book_rules
from witless.rules.schema import Table

_Entry = TypeVar("_Entry")


@dataclass(frozen=True, kw_only=True)
class Character:
    """A stat block, with what the character carries, a line on how to play them, and any picture's path."""

    fighter: Fighter
    carries: str
    about: str
    portrait: str


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A fight ready to run, with ideas for gambits."""

    title: str
    setting: str
    gambits: tuple[str, ...]
    roster: Roster

    @property
    def crew(self) -> str:
        """The minions' side, whose chances are quoted. A house rule may have renamed it."""
        return self.roster.players or self.roster.sides[0]


def cast(rules: Rules | None = None) -> Mapping[str, Character]:
    """Return the characters by id, from the lowest rank up. `rules` may add to them, or change them."""
    return _characters((rules or book_rules()).minion.cast)


@lru_cache(maxsize=8)
def _characters(members: Table[CastMember]) -> Mapping[str, Character]:
    characters = {}
    for key in sorted(members, key=lambda key: members[key].rank):
        entry = dict(vars(members[key]))
        extras = {name: entry.pop(name) for name in ("carries", "about", "portrait")}
        characters[key] = Character(fighter=Fighter(**entry), **extras)
    return MappingProxyType(characters)


def from_cast(character: str, rules: Rules | None = None, /, **changes: Any) -> Fighter:
    """Return a character as a row of a roster: `from_cast("rifleman", count=5)`."""
    return replace(find("character", character, cast(rules)).fighter, **changes)


def cast_rows(entries: Iterable[Mapping[str, Any]], rules: Rules) -> tuple[Fighter, ...]:
    """Return rows from data in which each names a `cast` member, and any field that differs."""
    return tuple(
        from_cast(row["cast"], rules, **{key: row[key] for key in row if key != "cast"}) for row in entries
    )


def rows_on_default_sides(entries: Iterable[Mapping[str, Any]], rules: Rules) -> tuple[Fighter, ...]:
    """Return `cast_rows`, ignoring any house rule that moves a character to another side."""
    default = load_rules().minion.cast
    return cast_rows(({"side": default[row["cast"]].side, **row} for row in entries), rules)


@cache
def ready_made(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def scenes(rules: Rules | None = None) -> Mapping[str, Scene]:
    """Return the scenes by id, from the smallest up, with the cast as `rules` have it."""
    return _scenes(rules or book_rules())


@lru_cache(maxsize=8)
def _scenes(rules: Rules) -> Mapping[str, Scene]:
    ready = {
        key: Scene(
            title=entry["title"],
            setting=entry["setting"],
            gambits=tuple(entry["gambits"]),
            roster=_scene_roster(entry["fighters"], rules),
        )
        for key, entry in ready_made("scenes")["scene"].items()
    }
    return MappingProxyType(ready)


def _scene_roster(entries: list[dict[str, Any]], rules: Rules) -> Roster:
    """Return a scene's roster. If house rules put all of it on one side, it keeps the default sides."""
    rows = cast_rows(entries, rules)
    return Roster(rows if len(sides_of(rows)) > 1 else rows_on_default_sides(entries, rules))


def find_scene(name: str, rules: Rules | None = None) -> Scene:
    return find("scene", name, scenes(rules))


def find(kind: str, name: str, by_id: Mapping[str, _Entry]) -> _Entry:
    """Look up a ready character, scene or evening by its id, however it is typed."""
    if slug(name) not in by_id:
        raise unknown(kind, name, by_id)
    return by_id[slug(name)]
