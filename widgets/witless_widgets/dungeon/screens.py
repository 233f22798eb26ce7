"""The screens of a played dungeon: before it, during it and after it."""

from witless.arena import Match
from witless.arena.dungeon import DelveEvent, DungeonMatch, secret, tell
from witless.arena.dungeon.describe import treasure_text
from witless.arena.engine.events import Event
from witless.words import count
from witless_widgets.arena.table import latest_play, player_controls
from witless_widgets.arena.table import screens as shared_parts
from witless_widgets.dungeon import cards, maps, scene, table
from witless_widgets.dungeon.shared_screen import DelveScreen
from witless_widgets.kit import Child, Html, button, heading, hint, stack, tag

# The omen's card and the list of monsters show these events, so the commentary leaves them out.
_SHOWN = "omen", "monster"
_STIRRING = "The monsters stir…"


def goal_text(match: DungeonMatch) -> str:
    aim = f"at least {match.dungeon.goal} gold" if len(match.party) == 1 else "the most gold"
    return f"Get out with {aim} before the torch burns out."


def _limits_text(match: DungeonMatch) -> str:
    """Say how a dungeon changes the numbers on a fighter's card."""
    own = match.dungeon_rules
    pace = f"Move {own.pace} and " if own.pace else ""
    return (
        f"In the dark everyone starts with {pace}{own.wounds_percent}% of a duel's Wounds, "
        f"and nothing reaches past the torchlight: {count(own.light, 'square')}."
    )


def lobby(match: DungeonMatch, record: str, controls: Child) -> Child:
    rules, dungeon = match.rules.arena, match.dungeon
    words = stack(
        tag("p", dungeon.name, class_="d-name"),
        tag("p", dungeon.about, class_="a-style") if dungeon.about else None,
        tag("p", goal_text(match), f" It lasts {count(dungeon.torch, 'round')} at most."),
        button("Light the torch", "deal", primary=True, data_focus=True),
        hint(record) if record else None,
        maps.key(rules, dungeon),
    )
    return (
        shared_parts.fighter_tiles(match),
        tag("div", controls, class_="d-lineup"),
        tag("div", maps.stocked(rules, dungeon), words, class_="a-lobby"),
    )


def table_and_plans(shared: DelveScreen, *, whole: bool) -> tuple[Html, Html]:
    """Draw the table as whoever is looking may see it, and the list of the monsters' next moves."""
    match, looking, beat, serial = shared.match, shared.looking, shared.events_shown(), shared.cuts[1]
    draft = None if shared.behind else shared.draft

    def told(event: Event, _: Match) -> str:
        assert isinstance(event, DelveEvent)
        return f"{tell(event, match)} {'' if looking is None else secret(event, match, looking)}".strip()

    news = [each for each in shared.events_to_tell() if each.kind not in _SHOWN]
    commentary = latest_play.commentary(match, [], news, told)
    packs = {} if looking is None else {looking: shared.duel.view(looking).pack}
    picture, plans = scene.map_with_plans(match, beat, serial, draft, whole=whole)
    return (
        table.table_top(match, shared.labels, beat, picture, commentary, packs, serial),
        table.plan_list(match, plans, beat[-1].turn),
    )


def _pack(shared: DelveScreen, seat: int) -> Html:
    match, view = shared.match, shared.duel.view(seat)
    treasures, load = match.dungeon_rules.treasures, view.table.purses[seat].load
    gear = (
        hint(tag("b", treasures[key].name), f" · {treasure_text(treasures[key], match.rules)}")
        for key in dict.fromkeys([*view.pack, *view.table.purses[seat].worn])
        if treasures[key].gear
    )
    return tag(
        "div",
        heading("Your pack, top first"),
        table.haul(match, view.pack[::-1]) if view.pack else hint("Empty. End a move on a chest to take it."),
        gear,
        hint(
            f"Load {load}, Move {view.pace(seat)}. Each full {match.load_step(seat)} of load costs 1 Move. ",
            goal_text(match),
        ),
        hint(_limits_text(match)),
        class_="d-pack",
    )


def own_side(shared: DelveScreen, *, show_odds: bool) -> Child:
    """Draw the cards and treasure of whoever is looking, or the curtain between two people's turns."""
    looking = shared.looking
    if all(shared.seen[-1].purses[seat].place == "left" for seat in shared.people):
        words = tag(
            "p", "You are out in the daylight, and your torch burns faster for the rest.", class_="a-prompt"
        )
        return tag("div", words, button("Skip to the end", "finish"), class_="a-desk")
    pack = None if looking is None else _pack(shared, looking)
    if not shared.behind:
        return shared_parts.own_side(shared, show_odds=show_odds), pack
    if looking is None:
        return tag("div", tag("p", _STIRRING, class_="a-prompt"), class_="a-desk")
    view = shared.duel.view(looking)
    return player_controls.desk(view, None, shared.serial, prompt=_STIRRING, show_odds=False), pack


def reference(shared: DelveScreen) -> dict[str, Child]:
    """Draw what anyone at the table may look up, by its title."""
    match = shared.match
    monsters = (cards.monster_card(match.rules, key) for key in dict.fromkeys(match.monster_ids.values()))
    return {
        "Map key": (maps.key(match.rules.arena, match.dungeon), cards.dangers(match.rules, match.dungeon)),
        "Monsters": tag("div", monsters, class_="d-cards"),
        "Fighters": (hint(_limits_text(match)), shared_parts.fighter_cards(match)),
        "Discards": shared_parts.discard_piles(shared),
    }


def result(shared: DelveScreen, record: str) -> Html:
    match, end, winners = shared.match, shared.seen[-1], shared.duel.winners
    headline = f"Victory for {match.names[winners[0]]}!" if winners else "The dungeon wins"
    if len(shared.people) == 1:
        (you,) = shared.people
        beaten = "Out alive, but too poor" if end.purses[you].place == "left" else "Lost in the dark"
        headline = "Victory!" if you in winners else beaten
    story = tag("p", tell(end, match)), table.standings(match, end)
    return shared_parts.result_box(shared, headline, story, record)
