"""Scenes planned for one crew to meet in turn, and the ready evening."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from witless.errors import WitlessError, check_range
from witless.files.records import typed
from witless.minion.fights.roster.cast import cast_rows, find, ready_made, rows_on_default_sides
from witless.minion.fights.roster.model import (
    Fighter,
    Roster,
    check_headcount,
    check_name,
    check_note,
    sides_of,
)
from witless.minion.fights.tactics import Escaping, Tactics
from witless.rules import Rules
from witless.rules.in_force import book_rules

MAX_SCENES = 100


@dataclass(frozen=True, kw_only=True)
class PlannedScene:
    """One scene of a chain. `fighters` are those who arrive in it: the foes, and any help for the crew.

    Gambits are on their rows, as `gambits` and `powers_off`. With `rest`, the crew rests beforehand.
    `escape` says when the crew runs in this scene, in place of its usual tactic.
    """

    title: str
    fighters: tuple[Fighter, ...]
    rest: bool = False
    escape: Escaping | None = None
    setting: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", check_name("A scene's title", self.title))
        object.__setattr__(self, "fighters", tuple(self.fighters))
        check_headcount(sum(row.count for row in self.fighters))
        check_note("A scene's setting", self.setting)
        typed(self.rest, bool)
        Tactics(escape=self.escape or "never")

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"fighters": [row.to_data() for row in self.fighters]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "PlannedScene":
        return cls(**{**data, "fighters": tuple(Fighter(**row) for row in data["fighters"])})


@dataclass(frozen=True, kw_only=True)
class Evening:
    """A crew, and the scenes that it is to meet."""

    title: str
    crew: tuple[Fighter, ...]
    scenes: tuple[PlannedScene, ...]

    def __post_init__(self) -> None:
        check_range("The number of scenes", len(self.scenes), 1, MAX_SCENES)
        if len(sides_of(self.crew)) != 1:
            raise WitlessError("A chain of scenes needs a crew, all on one side.")

    @property
    def sides(self) -> tuple[str, ...]:
        """Every side that appears, the crew's first."""
        return tuple(sides_of([*self.crew, *(row for scene in self.scenes for row in scene.fighters)]))

    def roster(self, index: int = 0) -> Roster:
        """Return the roster of the unhurt crew against the scene at `index`."""
        return Roster((*self.crew, *self.scenes[index].fighters)).with_players(self.crew[0].side)


def evenings(rules: Rules | None = None) -> Mapping[str, Evening]:
    """Return the ready evenings by id, with the cast as `rules` have it."""
    return _evenings(rules or book_rules())


@lru_cache(maxsize=8)
def _evenings(rules: Rules) -> Mapping[str, Evening]:
    ready = ready_made("evenings")["evening"]
    return MappingProxyType({key: _ready_evening(entry, rules) for key, entry in ready.items()})


def _ready_evening(entry: Mapping[str, Any], rules: Rules) -> Evening:
    """Build an evening. It keeps the default sides if house rules split its crew, or leave it no foe."""
    crew = sides_of(cast_rows(entry["crew"], rules))
    arrivals = [sides_of(cast_rows(each["fighters"], rules)) for each in entry["scene"]]
    rows_of = cast_rows if len(crew) == 1 and crew not in arrivals else rows_on_default_sides
    scenes = (
        PlannedScene(**each | {"fighters": rows_of(each["fighters"], rules)}) for each in entry["scene"]
    )
    return Evening(title=entry["title"], crew=rows_of(entry["crew"], rules), scenes=tuple(scenes))


def find_evening(name: str, rules: Rules | None = None) -> Evening:
    """Look up a ready evening by its id, however it is typed."""
    return find("evening", name, evenings(rules))
