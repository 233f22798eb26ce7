"""A dungeon's map, drawn from its rows. Any rows will do, so that a map can be seen while it is painted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from witless.arena.dungeon.board import dungeon_squares
from witless.arena.engine.board import Board, board_of
from witless.arena.engine.events import Square
from witless.arena.schema import BRAWL_STARTS, FLOOR, WALL, ArenaRules, Map
from witless.arena.schema.dungeon import CHEST, LEGEND, PRIZE, Dungeon
from witless.arena.schema.fighting import DOOR, EXIT, GROUND, TRAP
from witless.words import capitalized
from witless_widgets.arena.table import board
from witless_widgets.arena.table.board import SIDE, at_square, shading
from witless_widgets.dungeon import pieces
from witless_widgets.dungeon.stonework import stonework
from witless_widgets.kit import Child, Html, join, tag

Rows = Sequence[str]

# Each shape is drawn from its square's top left corner, back to front.
_FIXTURES = {
    GROUND: {
        "d-ground": "h40v40h-40z",
        "d-swirl": "m4 12q5-6 10 0t10 0m-9 17q5-6 10 0t10 0",
        "d-bubbles": "m31 9h.1m-23 22h.1m24-13h.1m-21 2h.1",
    },
    TRAP: {"d-plate": "m6 6h28v28h-28z", "d-teeth": "m9 29l3.5-13 3.7 13 3.8-19 3.8 19 3.7-13 3.5 13z"},
    DOOR: {
        "d-arch": "m1 40v-22q0-17 19-17t19 17v22z",
        "d-door": "m6 39v-20q0-13 14-13t14 13v20z",
        "d-planks": "m13 8v31m7-33v33m7-31v31",
        "d-hinges": "m6 17h11m-11 15h11m12-8h.1",
    },
    EXIT: {
        "d-daylight": "m1 1h38v38h-38z",
        "d-stairs": "m1 39v-8h10v-8h9v-8h9v-8h10v32z",
        "d-way-out": "m7 18l10-10m-8-1h9v9",
    },
}
# Hazardous ground takes its colour from its name. Any other name is a sickly green.
_GROUNDS = {
    "d-hot": ("lava", "fire", "coal", "ember", "slag", "flame", "burn"),
    "d-wet": ("water", "flood", "ice"),
    "d-dry": ("scree", "sand", "rubble", "glass"),
}


def grid(rows: Rows) -> Board:
    """Return an empty board of the same size, which numbers and names the squares."""
    return board_of(Map(name="", rows=(FLOOR * len(rows[0]),) * len(rows)))


def squares_of(rows: Rows, mark: str) -> list[Square]:
    return [(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == mark]


def mark_names(rules: ArenaRules, dungeon: Dungeon) -> dict[str, str]:
    """Return what each mark of a map stands for."""
    names = {mark: name.capitalize() for mark, name in LEGEND.items()}
    names |= {mark: f"Entrance {mark}" for mark in BRAWL_STARTS}
    names |= {monster.letter: monster.name for monster in rules.dungeon.monsters.values()}
    names |= {kind.symbol: kind.name for kind in dungeon_squares(rules.squares).values()}
    return names | {GROUND: capitalized(dungeon.ground)}


@lru_cache(maxsize=64)
def _floor_plan(rows: tuple[str, ...], ground: str) -> Html:
    tint = next((style for style, words in _GROUNDS.items() if any(w in ground.lower() for w in words)), None)
    fixtures = (
        shading(squares, style, shape)
        for mark, shapes in _FIXTURES.items()
        if (squares := squares_of(rows, mark))
        for style, shape in shapes.items()
    )
    entrances = (
        board.marker(at, mark, "d-entrance") for mark in BRAWL_STARTS for at in squares_of(rows, mark)
    )
    return tag("g", stonework("".join(rows), len(rows[0])), tag("g", fixtures, class_=tint), entrances)


def _floor(rules: ArenaRules, dungeon: Dungeon) -> Child:
    squares = {
        key: squares_of(dungeon.rows, kind.symbol) for key, kind in dungeon_squares(rules.squares).items()
    }
    return _floor_plan(tuple(dungeon.rows), dungeon.ground), board.invented_squares(rules.squares, squares)


def _contents(rules: ArenaRules, dungeon: Dungeon) -> Iterator[Html]:
    """Draw the treasure and the monsters, where a game starts with them."""
    drawings = {CHEST: pieces.chest(), PRIZE: pieces.prize_token(dungeon.prize)}
    drawings |= {
        monster.letter: pieces.monster_token(key, monster) for key, monster in rules.dungeon.monsters.items()
    }
    for mark, drawing in drawings.items():
        for square in squares_of(dungeon.rows, mark):
            yield at_square(square, drawing, style="d-piece")


def _in_words(rules: ArenaRules, dungeon: Dungeon, *groups: str) -> str:
    """Describe a map for a screen reader, with the squares of each mark in `groups`, group by group."""
    names = mark_names(rules, dungeon)
    features = (
        (names[mark], squares_of(dungeon.rows, mark)) for group in groups for mark in names if mark in group
    )
    return board.map_text(dungeon.name, grid(dungeon.rows), features)


def picture(
    rules: ArenaRules, dungeon: Dungeon, *layers: Child, marks: str = "", about: str = "", live: bool = False
) -> Html:
    """Draw the bare map under some layers. Its description lists the fixed squares, and any other `marks`."""
    squares = grid(dungeon.rows)
    fixed = "".join([*_FIXTURES, *(kind.symbol for kind in dungeon_squares(rules.squares).values())])
    floor = tag("g", _floor(rules, dungeon), board.edge_labels(squares), aria_hidden=True)
    about = f"{_in_words(rules, dungeon, fixed, marks)} {about}"
    return board.svg(squares, floor, layers, style="d-map", about=about, live=live)


def stocked(rules: ArenaRules, dungeon: Dungeon, *layers: Child, live: bool = False) -> Html:
    """Draw the map with the treasure and the monsters that start on it."""
    contents = tag("g", _contents(rules, dungeon), aria_hidden=True)
    marks = CHEST + PRIZE + "".join(rules.dungeon.letters())
    return picture(rules, dungeon, contents, layers, marks=marks, live=live)


def tile(rules: ArenaRules, dungeon: Dungeon, columns: range, rows: range) -> Html:
    """Draw one rectangle of a map, with all that starts on it, to be printed on a sheet of its own."""
    part = replace(dungeon, rows=tuple(dungeon.rows[y][columns.start : columns.stop] for y in rows))
    return tag(
        "svg",
        _floor(rules, part),
        board.edge_labels(grid(dungeon.rows), columns, rows),
        _contents(rules, part),
        viewBox=f"0 0 {len(columns) * SIDE} {len(rows) * SIDE}",
        class_="d-map",
        style=f"--d-columns:{len(columns)}",
        aria_hidden=True,
    )


def swatch(rules: ArenaRules, dungeon: Dungeon, mark: str) -> Html:
    """Draw one square that holds a mark."""
    # A wall has a face only above floor, and a pit has a lip only below it.
    rows = FLOOR, mark, FLOOR
    one = Dungeon(name="", rows=rows, prize=dungeon.prize, ground=dungeon.ground)
    drawing = join(_floor(rules, one), _contents(rules, one))
    return tag("svg", drawing, viewBox=f"0 {SIDE} {SIDE} {SIDE}", class_="d-swatch", aria_hidden=True)


def key(rules: ArenaRules, dungeon: Dungeon) -> Html:
    """Draw the key to the squares on a map."""
    drawn = set("".join(dungeon.rows)) - {FLOOR, WALL, *BRAWL_STARTS[1:]}
    names = mark_names(rules, dungeon) | {BRAWL_STARTS[0]: "Entrance"}
    entries = (
        tag("span", swatch(rules, dungeon, mark), name) for mark, name in names.items() if mark in drawn
    )
    return tag("p", entries, class_="d-key")
