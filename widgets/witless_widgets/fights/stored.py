"""Fighters as the browser keeps them: the builder's roster, a planned evening, the GM's own characters."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from witless import Rules, WitlessError
from witless.files import FORMAT, parse_json
from witless.limits import MAX_FIGHTERS
from witless.minion.fights import Fighter
from witless.minion.fights.evenings import Evening, PlannedScene, find_evening
from witless.minion.fights.roster.cast import find_scene
from witless.minion.fights.roster.files import check_file_size
from witless.minion.fights.roster.model import check_headcount, check_name

BUILDER_KEY = "encounter"
FIGHT_KEY = "fight"
LIBRARY_KEY = "characters"
PLAN_KEY = "evening-plan"
# The scene menu's entry for the reader's own roster.
OWN = "own"
KEPT_FIGHT = "The fight kept in this browser"
READY_EVENING = "lamp"


def _fields(record: object) -> dict[str, Any]:
    return record.to_data() if isinstance(record, Fighter) else vars(record)


def stored_text(**parts: object) -> str:
    """Serialize `parts`, with any dataclasses in them, as one line for the browser's storage."""
    # The storage counts characters, not bytes.
    return json.dumps({"format": FORMAT, **parts}, ensure_ascii=False, default=_fields)


def link_data(value: object) -> Any:
    """Convert rows or an evening to plain JSON data, as `stored_text` would write them."""
    return json.loads(json.dumps(value, default=_fields))


def rows_from(data: object) -> list[Fighter]:
    """Rebuild rows from a link or the browser's storage."""
    try:
        rows = [Fighter(**entry) for entry in data]  # type: ignore[attr-defined]
    except TypeError:
        raise WitlessError("The roster is damaged.") from None
    check_headcount(sum(each.count for each in rows))
    return rows


def read_draft(text: str) -> dict[str, Any]:
    """Parse what the builder or the planner stored: its controls' values, and its own parts."""
    data = parse_json(text, "The roster kept in this browser", limit=len(text))
    if not isinstance(data.get("values"), dict):
        raise WitlessError("The roster kept in this browser is damaged.")
    return data


def builders_rows(draft: str | None, rules: Rules) -> list[Fighter]:
    """Return the roster that the encounter builder last showed."""
    if draft is None:
        raise WitlessError("The encounter builder has no roster yet. Pick or make one there first.")
    data = read_draft(draft)
    scene = str(data["values"].get("scene"))
    return rows_from(data.get("rows")) if scene == OWN else list(find_scene(scene, rules).roster)


def plan_from(data: Any) -> Evening:
    """Rebuild an evening from a link or the browser's storage."""
    try:
        chain = tuple(map(PlannedScene.from_data, data["scenes"]))
        return Evening(
            title=check_name("Its title", data["title"]), crew=tuple(rows_from(data["crew"])), scenes=chain
        )
    except (KeyError, TypeError, ValueError):
        raise WitlessError("The planned evening is damaged.") from None


def planned_evening(draft: str | None, rules: Rules) -> Evening:
    """Return the evening that the planner last showed."""
    plan = read_draft(draft).get("plan") if draft else None
    return find_evening(READY_EVENING, rules) if plan is None else plan_from(plan)


def library_of(shared: Mapping[str, str | None]) -> tuple[Fighter, ...]:
    text = shared.get(LIBRARY_KEY)
    return _library(text) if text else ()


@lru_cache(maxsize=2)
def _library(text: str) -> tuple[Fighter, ...]:
    data = parse_json(text, "The library kept in this browser", limit=len(text))
    return tuple(rows_from(data.get("characters")))


def library_text(characters: Sequence[Fighter]) -> str:
    if (size := len(characters)) > MAX_FIGHTERS:
        raise WitlessError(f"That makes {size} characters; the limit is {MAX_FIGHTERS} in the library.")
    check_file_size(characters)
    return stored_text(characters=characters)


def as_character(fighter: Fighter) -> Fighter:
    """Return a roster's row without what belongs to one scene."""
    return replace(fighter, count=1, gambits=0, powers_off=(), players_side=False)


def namesake(fighter: Fighter, among: Iterable[Fighter]) -> Fighter | None:
    return next((each for each in among if each.name.casefold() == fighter.name.casefold()), None)


def identical(one: Fighter, other: Fighter) -> bool:
    """Say whether two stat blocks are equal in everything, including the notes that `==` ignores."""
    return one.to_data() == other.to_data()
