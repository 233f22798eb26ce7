"""The controls that say who fights, who plays each fighter, and where."""

from collections.abc import Mapping
from typing import Any

from witless import Rules
from witless.arena import Match
from witless.arena.bots import BOTS, DEFAULT_BOT
from witless.arena.names import fighter_names as fighter_names
from witless_widgets.arena.table.seats import PERSON, player_name
from witless_widgets.kit import Choice, Control, Toggle

SEATS = {"a": "First", "b": "Second", "c": "Third", "d": "Fourth"}
# No fighter's id can be empty.
NOBODY = ""


def map_choice(rules: Rules) -> Choice:
    maps = rules.arena.maps
    return Choice("map", "Map", rules.arena.default_map, {key: plan.name for key, plan in maps.items()})


def lineup_controls(rules: Rules, values: Mapping[str, Any], *, people: bool) -> list[Control]:
    """With `people`, a seat may be played by a person, and the first one is unless changed."""
    fighters = fighter_names(rules)
    players = {player: player_name(player) for player in [*[PERSON] * people, *BOTS]}
    controls: list[Control] = []
    for seat, place in SEATS.items():
        usual = {"a": "knight", "b": "ranger"}.get(seat, NOBODY)
        opponent = people and seat == "b"
        controls.append(
            Choice(
                seat,
                "Opponent" if opponent else f"{place} fighter",
                usual,
                fighters if usual else {NOBODY: "Nobody"} | fighters,
            )
        )
        if not usual and not values.get(seat):
            break
        player = PERSON if people and seat == "a" else DEFAULT_BOT
        controls.append(
            Choice(f"{seat}_player", "Played by" if opponent else f"{place} player", player, players)
        )
    if values.get("c"):
        controls.append(Toggle("teams", "Teams: first and third fight together", False))
    return [*controls, map_choice(rules)]


def lineup(rules: Rules, values: Mapping[str, Any]) -> tuple[Match, tuple[str, ...]]:
    """The match that the controls describe, and who plays each seat."""
    taken = [seat for seat in SEATS if values.get(seat)]
    teams = [place % 2 for place in range(len(taken))] if values.get("teams") else None
    match = Match(rules, [values[seat] for seat in taken], map_id=values["map"], teams=teams)
    return match, tuple(values[f"{seat}_player"] for seat in taken)
