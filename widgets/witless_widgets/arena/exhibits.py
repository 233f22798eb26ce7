"""Tables and pictures for the arena's chapters, made from the rules."""

from collections.abc import Iterator

from witless import Rules
from witless.arena import describe
from witless.arena.bots import BOTS
from witless.arena.cards import ACE, RANKS, SUIT_LETTERS, Card
from witless.arena.cards import card_values as values_of
from witless.arena.chase import can_escape
from witless.arena.engine.board import board_of
from witless.arena.engine.chances import pass_chance
from witless.arena.engine.figures import Kit
from witless.arena.engine.match import Match
from witless.arena.schema import Map
from witless.errors import unknown
from witless.words import listed, signed
from witless_widgets.arena.table import board
from witless_widgets.arena.table.latest_play import pile
from witless_widgets.kit import Html, card_html, columns, hint, join, percent, table, tag


def card_values(rules: Rules) -> Html:
    """Draw a card of each rank, over what it is worth."""
    worth = values_of(rules.arena).alone
    cards = [Card(rank, SUIT_LETTERS[(rank - ACE) * 3 % len(SUIT_LETTERS)]) for rank in RANKS]
    return tag("div", (pile(card_html(str(card)), "", worth[card.code]) for card in cards), class_="a-values")


def map_picture(rules: Rules, map_id: str | None = None) -> Html:
    """Draw a map with its starting squares."""
    arena = rules.arena
    map_id = map_id or arena.default_map
    if map_id not in arena.maps:
        raise unknown("map", map_id, arena.maps)
    plan = arena.maps[map_id]
    ground = board_of(plan, arena.squares)
    marks = listed([f"{mark} on {ground.label(square)}" for mark, square in ground.starts.items()])
    picture = board.picture(ground, board.starts(ground), about=f"Starting squares: {marks}.")
    return tag(
        "div",
        picture,
        hint(tag("b", plan.name), f" · {plan.about}" if plan.about else ""),
        board.square_notes(ground),
        class_="a-map",
    )


def map_gallery(rules: Rules) -> Html:
    """Draw every map, under a key to the terrain."""
    key = (
        tag(
            "span",
            tag("svg", board.terrain_shapes(kind, [(0, 0)]), viewBox="0 0 40 40", aria_hidden=True),
            name,
        )
        for kind, name in board.TERRAIN_NAMES.items()
    )
    return join(
        tag("p", key, class_="a-key"), columns(*(map_picture(rules, each) for each in rules.arena.maps))
    )


def push_picture() -> Html:
    """Draw the way that a push sends its target, from each square around the pusher."""
    ground = board_of(Map(name="Pushes", rows=("." * 13,) * 9))
    pusher = ground.size // 2
    ways = [(ground.xy[at], ground.direction(pusher, at)) for at in range(ground.size) if at != pusher]
    about = "The pusher is in the middle. Each other square has an arrow for the way that it is pushed."
    key = "P pushes. Find the target's square, and follow its arrow. Shaded squares go diagonally."
    picture = board.picture(ground, board.pointers(ways), board.marker(ground.xy[pusher], "P"), about=about)
    return tag(
        "div",
        picture,
        hint(key),
        class_="a-map",
    )


def escape_table(rules: Rules) -> Html:
    """Tabulate who can never come alongside a foe who runs, on each map."""
    fighters = rules.arena.fighters

    def hopeless(map_id: str) -> Iterator[str]:
        for hunter in fighters:
            away = [
                each.name
                for key, each in fighters.items()
                if can_escape(Match(rules, [hunter, key], map_id=map_id))
            ]
            if away:
                whom = "anyone" if len(away) == len(fighters) else f"the {listed(away, 'or')}"
                yield f"The {fighters[hunter].name} cannot catch {whom}."

    rows = (
        [plan.name, " ".join(hopeless(key)) or "Everyone can be caught."]
        for key, plan in rules.arena.maps.items()
    )
    return table(["Map", "If the foe only runs"], rows, "Who can keep away for ever", text=True)


def weapon_table(rules: Rules) -> Html:
    rows = []
    for weapon in rules.arena.weapons.values():
        notes = f"{describe.range_text(weapon).capitalize()}. {describe.specials_text(weapon, rules.arena)}"
        rows.append([weapon.name, signed(weapon.accuracy), signed(weapon.damage), notes.strip()])
    return table(["Weapon", "To hit", "Damage", "Range and specials"], rows, "Weapons", text=True)


def armor_table(rules: Rules) -> Html:
    rows = ([armor.name, describe.armor_text(armor)] for armor in rules.arena.armor.values())
    return table(["Armor", "Effect"], rows, "Armor", text=True)


def status_table(rules: Rules) -> Html:
    rows = []
    for status in rules.arena.statuses.values():
        test = describe.resistance_text(status, rules.arena)
        effect = describe.status_text(status, rules.arena), tag("i", f" To resist: {test}.") if test else None
        rows.append([status.name, join(effect), describe.duration_text(status)])
    return table(["Status", "Effect", "Lasts"], rows, "Statuses", text=True)


def check_table(rules: Rules) -> Html:
    """Tabulate the chance that one pull from a full deck passes, for each bonus that a fighter has."""
    arena = rules.arena
    kits = [Kit(arena, fighter) for fighter in arena.fighters]
    bonuses = sorted({bonus for kit in kits for bonus in (kit.physique, kit.agility, kit.will)})
    values = values_of(arena)
    numbers = arena.check_number, arena.reflex_number
    rows = (
        [signed(bonus), *(percent(float(pass_chance(values, bonus, n)), 0) for n in numbers)]
        for bonus in bonuses
    )
    return table(["Stat", "Check", "Reflex test"], rows, "The chance to pass, from a full deck")


def bot_table() -> Html:
    rows = ([bot.title, bot.about] for bot in BOTS.values())
    return table(["Bot", "How it plays"], rows, "The bots", text=True)
