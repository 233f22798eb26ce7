"""Changing a map's rows by hand: the brushes, and what they do."""

from collections.abc import Iterable, Mapping
from itertools import product

from witless.arena.engine.events import Square
from witless.arena.schema import FLOOR, WALL
from witless.arena.schema.dungeon import ENTRANCES, PRIZE
from witless_widgets.arena.table import board
from witless_widgets.dungeon import maps
from witless_widgets.kit import Html, button, tag

Rows = tuple[str, ...]

# A map has one of each at most, so painting one moves it.
UNIQUE = ENTRANCES + PRIZE
MIRRORS = {"none": "Off", "across": "Left, right", "both": "Four ways"}


def painted(rows: Rows, squares: Iterable[Square], mark: str) -> Rows:
    cells = [list(row.replace(mark, FLOOR) if mark in UNIQUE else row) for row in rows]
    for x, y in squares:
        cells[y][x] = mark
    return tuple(map("".join, cells))


def box(corner: Square, other: Square) -> list[Square]:
    """List every square of the rectangle between two corners."""
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(corner, other, strict=True))
    return list(product(xs, ys))


def mirrored(rows: Rows, squares: Iterable[Square], mirror: str) -> list[Square]:
    right, bottom = len(rows[0]) - 1, len(rows) - 1
    return [
        image
        for x, y in squares
        for image in product(
            {x, x if mirror == "none" else right - x}, {y, bottom - y if mirror == "both" else y}
        )
    ]


def resized(rows: Rows, width: int, height: int) -> Rows:
    """Resize a map, by adding walls or cutting off squares at the right and the bottom."""
    return tuple(row[:width].ljust(width, WALL) for row in (*rows, *[""] * height)[:height])


def palette(brushes: Mapping[str, tuple[Html, str]], chosen: str) -> Html:
    """Draw a button for each mark, with its picture and its name. It calls `take_brush`."""
    buttons = (
        button(
            (
                picture,
                tag("span", name),
                tag("span", f" {mark}", class_="w-hidden") if mark in ENTRANCES else None,
            ),
            "take_brush",
            mark,
            repeats=True,
            aria_pressed=mark == chosen,
            class_="d-brush",
        )
        for mark, (picture, name) in brushes.items()
    )
    return tag("div", buttons, class_="d-palette", role="group", aria_label="Brushes", data_arrows=True)


def canvas(rows: Rows, names: Mapping[str, str], entry: int, chosen: int | None = None) -> Html:
    """Draw every square as a button, which calls `paint`."""
    squares = maps.grid(rows)
    labels = {at: f"{squares.label(at)}, {names.get(mark, mark)}" for at, mark in enumerate("".join(rows))}
    return board.square_buttons(squares, labels, "paint", entry=entry, chosen=chosen, quiet=True, paints=True)
