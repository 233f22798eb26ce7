"""What a table needs, to print and cut out: maps, monster cards and tokens."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import ceil

from witless import Rules
from witless.arena.dungeon import DungeonMatch
from witless.arena.dungeon.maps import treasure_bag
from witless.arena.engine.figures import Kit
from witless.arena.schema.dungeon import PRIZE, Dungeon
from witless.words import count
from witless_widgets.arena.table.emblems import disc
from witless_widgets.dungeon import cards, maps, pieces
from witless_widgets.dungeon.lineup import dungeon_controls, dungeon_id, usual_party
from witless_widgets.kit import Child, Choice, Control, Html, Panel, classes, heading, hint, tag

_ALL = "all dungeons"
# The squares that fit, at a token's size, across a sheet; down one; and down one that also has the map's key.
# paper.css has the first number too.
_SHEET_COLUMNS, _SHEET_ROWS, _ROWS_WITH_KEY = 15, 19, 13


def dungeon_gallery(rules: Rules) -> Html:
    """Draw every dungeon, small, over what it is like."""
    shown = (
        tag(
            "div",
            maps.stocked(rules.arena, each),
            hint(tag("b", each.name), " ", each.about),
            class_="d-case",
        )
        for each in rules.arena.dungeon.dungeons.values()
    )
    return tag("div", shown, class_="d-gallery")


def dungeon_picture(rules: Rules) -> Html:
    """Draw the usual dungeon, over its key."""
    tables = rules.arena.dungeon
    dungeon = tables.dungeons[tables.default_dungeon]
    return tag("div", maps.stocked(rules.arena, dungeon), maps.key(rules.arena, dungeon), class_="a-map")


def _numbered(name: str, copies: int) -> list[str]:
    return [name] if copies == 1 else [f"{name} {number}" for number in range(1, copies + 1)]


def _even_parts(length: int, most: int) -> list[range]:
    parts = ceil(length / most)
    return [range(length * n // parts, length * (n + 1) // parts) for n in range(parts)]


def _tiles(rules: Rules, dungeon: Dungeon) -> list[Html]:
    """Cut a map into sheets whose squares are as large as the tokens. One that fits its own page has none."""
    grid = maps.grid(dungeon.rows)
    if grid.width <= _SHEET_COLUMNS and grid.height <= _ROWS_WITH_KEY:
        return []
    parts = list(product(_even_parts(grid.height, _SHEET_ROWS), _even_parts(grid.width, _SHEET_COLUMNS)))

    def sheet(number: int, rows: range, columns: range) -> Html:
        first, last = (grid.label(grid.square(columns[end], rows[end])) for end in (0, -1))
        caption = tag("p", tag("b", dungeon.name), f", sheet {number} of {len(parts)}: {first} to {last}")
        return tag("div", caption, maps.tile(rules.arena, dungeon, columns, rows), class_="d-page d-tile")

    return [sheet(number, *part) for number, part in enumerate(parts, 1)]


def _map_sheets(rules: Rules, dungeon: Dungeon) -> list[Html]:
    tables = rules.arena.dungeon
    prize = tables.treasures[dungeon.prize]
    marks = Counter("".join(dungeon.rows))
    star = f" Prize: {prize.name}." * marks[PRIZE]
    facts = f"Torch {dungeon.torch}.{star} Alone, bring out {dungeon.goal} gold, counting bounties."
    wounds = [
        tag("span", f"{name}: {monster.wounds}")
        for monster in tables.monsters.values()
        for name in _numbered(monster.name, marks[monster.letter])
    ]
    track = (tag("span", left) for left in range(dungeon.torch, -1, -1))
    tiles = _tiles(rules, dungeon)
    facts += f" The map to play on follows, on {count(len(tiles), 'sheet')}." * bool(tiles)
    first = tag(
        "div",
        tag("p", tag("span", dungeon.name, class_="d-name"), " ", facts),
        maps.stocked(rules.arena, dungeon),
        tag("p", track, class_="d-track", role="img", aria_label="The torch's track"),
        tag("p", tag("b", "Wounds"), wounds, class_="d-tallies") if wounds else None,
        maps.key(rules.arena, dungeon),
        cards.dangers(rules, dungeon),
        class_=classes("d-page", bool(tiles) and "d-overview"),
        style=f"--d-columns:{len(dungeon.rows[0])}",
    )
    return [first, *tiles]


def _token(drawing: Child, caption: str, style: str | None = None) -> Html:
    return tag("span", pieces.icon(drawing), tag("small", caption), class_=style)


def _tokens(rules: Rules, dungeons: list[Dungeon]) -> Iterator[Html]:
    tables = rules.arena.dungeon
    for number, key in enumerate(rules.arena.fighters):
        kit = Kit(rules.arena, key)
        yield _token(disc(kit), kit.name, f"a-seat-{number % 6}")
    most: Counter[str] = Counter()
    bag: Counter[str] = Counter()
    for dungeon in dungeons:
        most |= Counter("".join(dungeon.rows))
        bag |= Counter(treasure_bag(dungeon, rules))
    for key, monster in tables.monsters.items():
        for name in _numbered(monster.name, most[monster.letter]):
            yield _token(pieces.monster_token(key, monster), name)
    prizes = {dungeon.prize for dungeon in dungeons if PRIZE in "".join(dungeon.rows)}
    for key, treasure in tables.treasures.items():
        worth = pieces.number(treasure.gold, "d-life")
        yield from [_token((pieces.treasure_token(key), worth), treasure.name)] * bag[key]
        if key in prizes:
            yield _token((pieces.prize_token(key), worth), treasure.name)
    yield _token(pieces.torch(), "Torch")


class DungeonPieces(Panel):
    """Each map prints on a page of its own, and the cards and tokens follow."""

    title = "Maps, cards and tokens"
    on_paper = True

    def controls(self) -> list[Control]:
        menu, *number = dungeon_controls(self.rules, self.values)
        assert isinstance(menu, Choice)
        return [Choice(menu.name, menu.label, _ALL, {_ALL: "All"} | dict(menu.options)), *number]

    def _chosen(self) -> list[Dungeon]:
        if self.values["dungeon"] == _ALL:
            return list(self.rules.arena.dungeon.dungeons.values())
        return [DungeonMatch(self.rules, usual_party(self.rules, 1), dungeon_id(self.values)).dungeon]

    def summary(self) -> str:
        return f"Showing {', '.join(dungeon.name for dungeon in self._chosen())}."

    def view(self) -> Child:
        rules, dungeons = self.rules, self._chosen()
        marks = "".join(row for dungeon in dungeons for row in dungeon.rows)
        monsters = (
            cards.monster_card(rules, key)
            for key, monster in rules.arena.dungeon.monsters.items()
            if monster.letter in marks or self.values["dungeon"] == _ALL
        )
        return (
            (_map_sheets(rules, dungeon) for dungeon in dungeons),
            tag("div", heading("Monster cards"), tag("div", monsters, class_="d-cards"), class_="d-page"),
            tag(
                "div",
                heading("Tokens"),
                tag("div", _tokens(rules, dungeons), class_="d-tokens"),
                cards.treasure_table(rules),
                class_="d-page",
            ),
        )
