"""The controls that say who fights, who plays each fighter, and where."""

from collections.abc import Mapping
from typing import Any

from witless import Rules
from witless.arena import Match
from witless.arena.bots import BOTS, DEFAULT_BOT
from witless.arena.names import fighter_names, usual_fighters
from witless.arena.replay import Replay
from witless_widgets.arena.table.seats import PERSON, SEATS, player_name, seats_of
from witless_widgets.kit import Choice, Control, Toggle

# No fighter's id can be empty.
NOBODY = ""


def map_choice(rules: Rules) -> Choice:
    return Choice("map", "Map", rules.arena.default_map, rules.arena.maps.names())


def lineup_controls(rules: Rules, values: Mapping[str, Any], people: bool) -> list[Control]:
    """List the line-up's controls. With `people`, a person may take any seat, and has the first."""
    fighters = fighter_names(rules)
    players = {player: player_name(player) for player in [*[PERSON] * people, *BOTS]}
    controls: list[Control] = []
    for seat, place in SEATS.items():
        usual = dict(zip("ab", usual_fighters(rules, "knight", "ranger"), strict=True)).get(seat, NOBODY)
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
    """Return the match that the controls describe, and who plays each seat."""
    taken = [seat for seat in SEATS if values.get(seat)]
    teams = [place % 2 for place in range(len(taken))] if values.get("teams") else None
    match = Match(rules, [values[seat] for seat in taken], map_id=values["map"], teams=teams)
    return match, tuple(values[f"{seat}_player"] for seat in taken)


def lineup_of(replay: Replay) -> dict[str, tuple[Any, str]]:
    match = replay.match
    teams = len(set(match.teams)) < len(match.teams)
    unused: dict[str, tuple[Any, str]] = dict.fromkeys(SEATS, (NOBODY, ""))
    return (
        unused
        | {"map": (match.map_id, match.board.name), "teams": (teams, "")}
        | seats_of(replay, player_name)
    )
