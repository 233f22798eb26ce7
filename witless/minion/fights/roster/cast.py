"""The ready-made stat blocks and scenes. All of them are additions."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from witless.errors import unknown
from witless.files import slug
from witless.minion.fights.roster.model import Fighter, Roster
from witless.rules.notes import Mark


@dataclass(frozen=True, kw_only=True)
class Character:
    """A stat block, with what the character carries and a line on how to play them."""

    fighter: Fighter
    carries: str
    about: str
    mark: Mark


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A fight ready to run, with ideas for gambits."""

    title: str
    setting: str
    gambits: tuple[str, ...]
    roster: Roster
    mark: Mark


def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def cast() -> Mapping[str, Character]:
    """The characters by id, from the lowest rank up."""
    data = _data("cast")
    characters = {}
    for key, entry in data["character"].items():
        carries, about = entry.pop("carries"), entry.pop("about")
        characters[key] = Character(fighter=Fighter(**entry), carries=carries, about=about, mark=data["mark"])
    return MappingProxyType(characters)


@cache
def scenes() -> Mapping[str, Scene]:
    """The scenes by id, from the smallest up."""
    data = _data("scenes")
    return MappingProxyType(
        {
            key: Scene(
                title=entry["title"],
                setting=entry["setting"],
                gambits=tuple(entry["gambits"]),
                roster=Roster(from_cast(row.pop("cast"), **row) for row in entry["fighters"]),
                mark=data["mark"],
            )
            for key, entry in data["scene"].items()
        }
    )


def from_cast(character: str, /, **changes: Any) -> Fighter:
    """A character as a row of a roster: `from_cast("rifleman", count=5)`."""
    if slug(character) not in cast():
        raise unknown("character", character, cast())
    return replace(cast()[slug(character)].fighter, **changes)


def find_scene(name: str) -> Scene:
    if slug(name) not in scenes():
        raise unknown("scene", name, scenes())
    return scenes()[slug(name)]
