"""The controls that say who enters which dungeon, and who plays each adventurer."""

from collections.abc import Mapping
from typing import Any

from witless import Rules
from witless.arena.dungeon import DungeonMatch
from witless.arena.dungeon.bots import BOTS, DEFAULT_BOT
from witless.arena.dungeon.maps import room_for
from witless.arena.dungeon.replay import DelveReplay
from witless.arena.names import fighter_names, usual_fighters
from witless_widgets.arena.table.seats import PERSON, SEATS, player_name, seats_of
from witless_widgets.kit import Choice, Control, Number, Segments

# No dungeon's id can be empty.
GENERATED = ""
LAST_NUMBER = 999_999


def dungeon_names(rules: Rules) -> dict[str, str]:
    return rules.arena.dungeon.dungeons.names()


def dungeon_controls(rules: Rules, values: Mapping[str, Any]) -> list[Control]:
    choices = dungeon_names(rules) | {GENERATED: "Generated…"}
    controls: list[Control] = [Choice("dungeon", "Dungeon", rules.arena.dungeon.default_dungeon, choices)]
    if values.get("dungeon") == GENERATED:
        controls.append(Number("number", "Its number", 1, 0, LAST_NUMBER))
    return controls


def dungeon_id(values: Mapping[str, Any]) -> str:
    return values["dungeon"] or f"random-{values['number']}"


def usual_party(rules: Rules, size: int) -> list[str]:
    return usual_fighters(rules, "knight", "rogue", "wizard", "barbarian")[:size]


def _up_to(most: int) -> dict[int, str]:
    return {number: str(number) for number in range(1, most + 1)}


def lineup_controls(rules: Rules, values: Mapping[str, Any], people: bool) -> list[Control]:
    """List the line-up's controls. With `people`, people take the first seats, and bots the rest."""
    controls = dungeon_controls(rules, values)
    dungeon = rules.arena.dungeon.dungeons.get(values.get("dungeon", ""))
    room = max(1, room_for(dungeon.rows)) if dungeon else len(SEATS)
    party = min(values.get("party", 3), room)
    controls.append(Segments("party", "Adventurers", min(3, room), _up_to(room)))
    if people and party > 1:
        controls.append(Segments("people", "People at this screen", 1, _up_to(party)))
    usual = usual_party(rules, party)
    for place, (seat, ordinal) in enumerate(list(SEATS.items())[:party]):
        taken = [values.get(earlier) for earlier in list(SEATS)[:place]]
        free = next((key for key in (usual[place], *usual) if key not in taken), usual[place])
        controls.append(Choice(seat, f"{ordinal} fighter", free, fighter_names(rules)))
        if place >= (values.get("people", 1) if people else 0):
            bots = {bot: player_name(bot, BOTS) for bot in BOTS}
            controls.append(Choice(f"{seat}_player", f"{ordinal} player", DEFAULT_BOT, bots))
    return controls


def lineup(rules: Rules, values: Mapping[str, Any]) -> tuple[DungeonMatch, tuple[str, ...]]:
    """Return the match that the controls describe, and who plays each seat."""
    taken = list(SEATS)[: values["party"]]
    match = DungeonMatch(rules, [values[seat] for seat in taken], dungeon_id(values))
    return match, tuple(values.get(f"{seat}_player", PERSON) for seat in taken)


def lineup_of(replay: DelveReplay) -> dict[str, tuple[Any, str]]:
    match, party = replay.match, len(replay.players)
    place = {"dungeon": (match.dungeon_id, match.dungeon.name), "party": (party, str(party))}
    return place | seats_of(replay, lambda player: player_name(player, BOTS))
