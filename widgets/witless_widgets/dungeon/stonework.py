"""The parts of a dungeon that never move, drawn: flagstones, walls, torches, pits and rubble.

Each shape is drawn from its square's top left corner, in a square of side 40.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

from witless.arena.engine.events import Square
from witless.arena.schema import COVER, PIT, WALL
from witless_widgets.arena.table.board import SIDE, shading, terrain_shapes
from witless_widgets.kit import Child, Html, join, tag

_SLABS = "m3 1h34l2 2v34l-2 2h-34l-2-2v-34z"
_CRACKS = ("m1 13l7 2 3 6m-3-6l5-3", "m39 27l-6-1-4 5m4-5l-2-5", "m24 39l1-6-4-3m12-19h.1m-4-2h.1")
_EDGES = {(0, -1): "h40", (0, 1): "m0 40h40", (-1, 0): "v40", (1, 0): "m40 0v40"}


def _hash(square: Square, sides: int) -> int:
    """Hash a square to a number below `sides`, so that cracks and torches stay where they are."""
    x, y = square
    return (x * 7919 + y * 104729 + x * y * 31) % 1009 % sides


def _beside(squares: Iterable[Square], step: tuple[int, int], others: Collection[Square]) -> list[Square]:
    return [(x, y) for x, y in squares if (x + step[0], y + step[1]) in others]


def _outline(squares: Collection[Square], others: Collection[Square], style: str) -> Html:
    """Draw the sides on which `squares` meet `others`."""
    return join(shading(_beside(squares, step, others), style, edge) for step, edge in _EDGES.items())


def _flagstones(floor: Collection[Square]) -> Child:
    slabs = (
        shading((at for at in floor if _hash(at, 3) == n), f"d-slab d-slab-{n}", _SLABS) for n in range(3)
    )
    cracks = (
        shading((at for at in floor if _hash(at, 17) == n), "d-crack", crack)
        for n, crack in enumerate(_CRACKS)
    )
    return slabs, cracks


def _pits(pits: Collection[Square], ground: Collection[Square]) -> Child:
    far_side = _beside(pits, (0, -1), ground)
    return (
        shading(pits, "d-pit"),
        shading(far_side, "d-pit-side", "h40v13l-6 6-4-5-7 8-5-7-6 4-5-6-7 4z"),
        shading(far_side, "d-pit-lip", "h40v5l-8 3-7-3-9 4-8-4-8 2z"),
        shading(
            (at for at in pits if _hash(at, 2)), "d-spikes", "m7 36l3-11 3 11zm9 1l3-9 3 9zm10-2l3-11 3 11z"
        ),
        _outline(pits, ground, "d-brink"),
    )


def _walls(walls: Collection[Square], inside: Collection[Square]) -> Child:
    faces = _beside(walls, (0, 1), inside)
    torches = [(x, y) for x, y in faces if (x + 2 * y) % 4 == 1]
    light = (
        tag("circle", cx=x * SIDE + 20, cy=y * SIDE + 36, r=radius, class_="d-torchlight")
        for x, y in torches
        for radius in (26, 42, 60)
    )
    return (
        light,
        shading(_beside(inside, (0, -1), walls), "d-shade", "h40v6h-40z"),
        shading(_beside(inside, (-1, 0), walls), "d-shade", "h4v40h-4z"),
        shading(walls, "d-rock"),
        shading((at for at in walls if _hash(at, 2)), "d-strata", "m6 14l7-7m-3 10l9-9m6 9h8m-6 4h8"),
        shading((at for at in walls if not _hash(at, 2)), "d-strata", "m7 7h9m-7 4h9m7-3l7 7m-10-3l8 8"),
        shading(faces, "d-face", "m0 24h40v16h-40z"),
        shading(faces, "d-mortar", "m0 24h40m-40 8h40m-30-8v8m20-8v8m-10 0v8m20-8v8"),
        _outline(walls, inside, "d-edge"),
        shading(torches, "d-sconce", "m17 29h6l-2 9h-2z"),
        shading(torches, "d-flame", "m20 17c1 4 5 5 4 9s-7 4-8 0c-.5-3 3-4 4-9z"),
    )


@lru_cache(maxsize=16)
def stonework(terrain: str, width: int) -> Html:
    """Draw the floor, walls, pits and cover. `terrain` has a mark for each square, row by row."""
    marks = {(at % width, at // width): mark for at, mark in enumerate(terrain)}
    # Dicts serve as sets that keep their order, so that the same map always gives the same markup.
    walls, pits, rubble = ({at: None for at in marks if marks[at] == kind} for kind in (WALL, PIT, COVER))
    inside = {at: None for at in marks if at not in walls}
    ground = {at: None for at in inside if at not in pits}
    return join(
        tag("rect", width=width * SIDE, height=len(terrain) // width * SIDE, class_="d-grout"),
        _flagstones(ground),
        _pits(pits, ground),
        _walls(walls, inside),
        terrain_shapes(COVER, list(rubble)),
    )
