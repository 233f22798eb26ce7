"""The board, drawn: terrain, tokens, and the marks that a turn leaves on it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import atan2, degrees, hypot

from witless.arena import Match
from witless.arena.engine.board import Board
from witless.arena.engine.events import Event, Square, Standing
from witless.arena.rule_text import square_text
from witless.arena.schema import COVER, FLOOR, PIT, WALL
from witless.arena.schema.invented import SquareKind
from witless.words import listed, signed
from witless_widgets.arena.table.emblems import disc
from witless_widgets.kit import Child, Html, classes, does, join, tag

SIDE = 40
TERRAIN_NAMES = {WALL: "wall", COVER: "low cover", PIT: "pit"}
# Each shape is drawn from its square's top left corner, back to front.
_SHAPES = {
    PIT: {"a-pit": "h40v40h-40z", "a-ripple": "m7 15q4-5 9 0t9 0m-10 13q4-5 9 0t9 0"},
    WALL: {
        "a-wall": "m1 1h38v38h-38z",
        "a-wall-top": "m1 1h38v30h-38z",
        "a-mortar": "m1 11h38m-38 10h38m-25-20v10m13 0v10m-15 0v10",
    },
    COVER: {
        "a-rubble": "m4 33l2-12 9-4 7 6 1 10zm17 0l1-9 8-4 6 5v8zm-7-17l4-8 9 1 3 9-8 4z",
    },
}


def centre(square: Square) -> Square:
    return square[0] * SIDE + SIDE // 2, square[1] * SIDE + SIDE // 2


def shading(squares: Iterable[Square], style: str, shape: str = "h40v40h-40z") -> Html:
    """Draw one shape, repeated on each of some squares."""
    return tag("path", d="".join(f"M{x * SIDE} {y * SIDE}{shape}" for x, y in squares) or None, class_=style)


def terrain_shapes(kind: str, squares: Sequence[Square]) -> Html:
    return join(shading(squares, style, shape) for style, shape in _SHAPES[kind].items() if squares)


def invented_squares(kinds: Mapping[str, SquareKind], squares: Mapping[str, Sequence[Square]]) -> Html:
    """Draw the `squares` of each invented kind: a tile in that kind's colour, with its symbol."""
    return join(
        tag(
            "g",
            shading(squares[key], "a-plinth", "m2 2h36v36h-36z"),
            (tag("text", kind.symbol, x=x, y=y + 7) for x, y in map(centre, squares[key])),
            class_=f"a-invented a-seat-{(number + 2) % 6}",
        )
        for number, (key, kind) in enumerate(kinds.items())
        if squares.get(key)
    )


def squares_marked(board: Board, marks: Iterable[str], wanted: str) -> list[Square]:
    """List the squares that have the `wanted` mark, given a mark for each square of the board."""
    return [square for square, mark in zip(board.xy, marks, strict=True) if mark == wanted]


def _invented_on(board: Board) -> dict[str, list[Square]]:
    """Find the squares of each invented kind that a board has."""
    return {key: found for key in board.kinds if (found := squares_marked(board, board.ground, key))}


def square_notes(board: Board) -> Html:
    """Draw a line for each invented kind of square on a board: its picture, its name and what it does."""
    return join(
        tag(
            "p",
            tag("svg", invented_squares(board.kinds, {key: [(0, 0)]}), viewBox="0 0 40 40", aria_hidden=True),
            tag("span", tag("b", board.kinds[key].name), f" · {square_text(board.kinds[key])}"),
            class_="w-hint a-square-note",
        )
        for key in _invented_on(board)
    )


def edge_labels(board: Board, columns: range | None = None, rows: range | None = None) -> Html:
    """Draw the columns' letters along the bottom and the rows' numbers down the left, of all or a part."""
    columns, rows = columns or range(board.width), rows or range(board.height)
    files = (
        tag("text", board.label(x).removesuffix("1"), x=(n + 1) * SIDE - 3, y=len(rows) * SIDE - 3)
        for n, x in enumerate(columns)
    )
    ranks = (tag("text", y + 1, x=3, y=n * SIDE + 11, class_="a-rank") for n, y in enumerate(rows))
    return tag("g", files, ranks, class_="a-labels")


@lru_cache(maxsize=16)
def _ground(board: Board) -> Html:
    radius = min(board.width, board.height) * SIDE * 0.4
    ring = tag("circle", cx="50%", cy="50%", r=radius, class_="a-ring")
    return tag(
        "g",
        tag("rect", width=board.width * SIDE, height=board.height * SIDE, class_="a-sand"),
        shading((xy for xy in board.xy if (xy[0] + xy[1]) % 2), "a-raked"),
        None if board.terrain.strip(FLOOR) else ring,
        invented_squares(board.kinds, _invented_on(board)),
        edge_labels(board),
        (terrain_shapes(kind, squares_marked(board, board.terrain, kind)) for kind in _SHAPES),
        class_="a-ground",
        aria_hidden=True,
    )


def label(board: Board, square: Square) -> str:
    """Name a square, such as "c4", from its column and row."""
    return board.label(board.square(*square))


def map_text(name: str, board: Board, features: Iterable[tuple[str, Sequence[Square]]]) -> str:
    """Describe a map for a screen reader: its size, and then each feature with the squares that it is on."""
    places = (f"{what} on {listed([label(board, at) for at in found])}." for what, found in features if found)
    return " ".join([f"{name}, {board.width} by {board.height} squares.", *places])


@lru_cache(maxsize=16)
def _terrain_text(board: Board) -> str:
    terrain = [
        (name.capitalize(), squares_marked(board, board.terrain, kind))
        for kind, name in TERRAIN_NAMES.items()
    ]
    invented = [(board.kinds[key].name, squares) for key, squares in _invented_on(board).items()]
    return map_text(board.name, board, terrain + invented)


def svg(board: Board, *layers: Child, style: str, about: str, live: bool) -> Html:
    """Put layers in a picture of a board's size. It is `live` when a layer holds buttons."""
    return tag(
        "svg",
        layers,
        viewBox=f"0 0 {board.width * SIDE} {board.height * SIDE}",
        class_=style,
        role="group" if live else "img",
        aria_label=about.strip(),
        data_key=board.name or None,
    )


def picture(board: Board, *layers: Child, about: str, live: bool = False) -> Html:
    """Draw an arena's sand and terrain under some layers."""
    return svg(
        board, _ground(board), layers, style="a-board", about=f"{_terrain_text(board)} {about}", live=live
    )


def at_square(square: Square, *children: Child, style: str, key: object = None) -> Html:
    """Move a drawing from the origin to the centre of a square."""
    x, y = centre(square)
    return tag("g", children, class_=style, style=f"transform:translate({x}px,{y}px)", data_key=key)


def marker(square: Square, letter: str, style: str = "a-start") -> Html:
    return at_square(square, tag("circle", r=14), tag("text", letter, y=6), style=style)


def starts(board: Board) -> Html:
    """Draw the starting squares, each with its mark."""
    return join(marker(board.xy[square], letter) for letter, square in board.starts.items())


def pointers(ways: Iterable[tuple[Square, tuple[int, int]]]) -> Html:
    """Draw a small arrow in each square, along its step. The squares with diagonal ones are shaded."""
    ways = list(ways)
    arrows = (
        at_square(
            square,
            tag("path", d="M-10 0h20m-7-7l7 7-7 7", transform=f"rotate({degrees(atan2(dy, dx)):.0f})"),
            style="a-pointer",
        )
        for square, (dx, dy) in ways
    )
    return join(shading((square for square, (dx, dy) in ways if dx and dy), "a-reach"), arrows)


def token(match: Match, seat: int, square: Square, *marks: Child, active: bool, out: bool = False) -> Html:
    kit = match.kits[seat]
    return at_square(
        square,
        tag("circle", r=19.5, class_="a-halo") if active else None,
        disc(kit),
        tag("text", seat + 1, x=13, y=18, class_="a-number") if match.names[seat] != kit.name else None,
        tag("path", d="M-12-12l24 24m0-24l-24 24", class_="a-cross") if out else None,
        marks,
        style=classes("a-token", f"a-seat-{seat}", out and "a-out"),
        key=seat,
    )


def _tokens(
    match: Match, squares: Sequence[Square], out: Sequence[int] = (), active: int | None = None
) -> Html:
    drawn = (
        token(match, seat, squares[seat], active=seat == active, out=seat in out)
        for seat in sorted(match.seats, key=lambda seat: seat not in out)
    )
    return tag("g", drawn, class_="a-tokens", aria_hidden=True)


def trail(path: Sequence[Square], style: str) -> Html | None:
    points = " ".join(f"{x},{y}" for x, y in map(centre, path))
    return tag("polyline", points=points, class_=style) if len(path) > 1 else None


def _places_text(match: Match, squares: Sequence[Square], out: Sequence[int] = ()) -> str:
    return " ".join(
        f"{name} is {'out' if seat in out else f'on {label(match.board, squares[seat])}'}."
        for seat, name in enumerate(match.names)
    )


def position(
    match: Match, *layers: Child, squares: Sequence[int] = (), active: int | None = None, live: bool = False
) -> Html:
    """Draw the board with the fighters on `squares`, or else where they start, over some layers."""
    places = [match.board.xy[square] for square in squares or match.starts]
    figures = _tokens(match, places, active=active)
    return picture(match.board, layers, figures, about=_places_text(match, places), live=live)


def arrow(start: Square, end: Square, style: str = "") -> Html | None:
    """Draw a line of attack, from the edge of one token to the edge of another."""
    (x, y), (end_x, end_y) = centre(start), centre(end)
    length = hypot(end_x - x, end_y - y)
    if not length:
        return None
    across, down = (end_x - x) / length, (end_y - y) / length

    def point(back: float, aside: float = 0) -> str:
        return f"{end_x - across * back - down * aside:.1f} {end_y - down * back + across * aside:.1f}"

    shaft = tag("path", d=f"M{point(length - 16)}L{point(22)}", class_="a-shaft")
    head = tag("path", d=f"M{point(12)}L{point(25, 8)}L{point(25, -8)}z", class_="a-head")
    return tag("g", shaft, head, class_=classes("a-arrow", style), aria_hidden=True)


def square_buttons(
    board: Board,
    labels: Mapping[int, str],
    *call: str | int,
    entry: int,
    chosen: int | None = None,
    quiet: bool = False,
    focus: bool = False,
    paints: bool = False,
) -> Html:
    """Draw squares to tap, each calling `call` with its number. The Tab key comes in at `entry`.

    If a tap `paints`, quick taps all count, and so does each square that a mouse is dragged over.
    """
    entry = entry if entry in labels else min(labels)
    name, *arguments = call
    buttons = (
        tag(
            "rect",
            x=board.xy[square][0] * SIDE + 1,
            y=board.xy[square][1] * SIDE + 1,
            width=SIDE - 2,
            height=SIDE - 2,
            rx=6,
            class_=classes("a-square", square == chosen and "a-chosen"),
            role="button",
            tabindex=0 if square == entry else -1,
            aria_label=label,
            data_key=square,
            data_repeats=paints,
            data_focus=focus and square == entry,
            **does(str(name), *arguments, square),
        )
        for square, label in sorted(labels.items())
    )
    return tag("g", buttons, class_="a-quiet" if quiet else "a-lit", data_arrows=True, data_sweep=paints)


def attack_arrow(beat: Sequence[Event], squares: Sequence[Square]) -> Html | None:
    """Draw an arrow for the first attack or ability among some events, given each seat's square."""
    for event in beat:
        if (
            event.kind in ("commit", "clash", "ability", "action")
            and event.seat is not None
            and event.target is not None
        ):
            missed = event.kind == "clash" and not event.success
            style = "a-aimed" if event.kind == "commit" else "a-missed" if missed else ""
            return arrow(squares[event.seat], squares[event.target], style)
    return None


def wounds_lost(beat: Sequence[Event], seat: int, square: Square) -> Html | None:
    """Draw the Wounds that a fighter has just lost or regained, over its token."""
    signs = {"heal": 1, "damage": -1}
    change = sum(signs.get(event.kind, 0) * event.amount for event in beat if event.seat == seat)
    number = tag("text", signed(change), y=-18 if square[1] else 36)
    return at_square(square, number, style=classes("a-pop", change > 0 and "a-healed")) if change else None


def hazard_patches(standings: Iterable[Standing]) -> tuple[Html, Html]:
    """Draw the hazards in two layers: patches to go under the tokens, and their Wounds to go on top."""
    hazards = [standing.hazard for standing in standings if standing.hazard]
    jag = tag("path", d="M-22-22l14 3 8-5 8 5 14-3-3 14 5 8-5 8 3 14-14-3-8 5-8-5-14 3 3-14-5-8 5-8z")
    patches = (at_square(square, jag, style="a-hazard") for square, _ in hazards)
    numbers = (at_square(square, tag("text", lost, x=18, y=18), style="a-hazard") for square, lost in hazards)
    return tag("g", patches, aria_hidden=True), tag("g", numbers, aria_hidden=True)


def scene(
    match: Match, beat: Sequence[Event], key: object, *, aim: Child = None, buttons: Child = None
) -> Html:
    """Draw the board just after some events, with their trails, blows and wounds.

    A new `key` replays those.
    """
    last = beat[-1]
    squares = [standing.square for standing in last.scene]
    out = [seat for seat in match.seats if last.scene[seat].wounds <= 0]
    trails = (trail(event.path, f"a-trail a-seat-{event.seat}") for event in beat)
    wounds = (wounds_lost(beat, seat, square) for seat, square in enumerate(squares))
    hazards = [standing.hazard for standing in last.scene if standing.hazard]
    dangers = "".join(f" A hazard of {lost} on {label(match.board, at)}." for at, lost in hazards)
    patches, numbers = hazard_patches(last.scene)
    return picture(
        match.board,
        patches,
        tag("g", trails, class_="a-trails"),
        buttons,
        _tokens(match, squares, out, None if last.kind == "end" else last.turn),
        numbers,
        tag(
            "g", aim or attack_arrow(beat, squares), wounds, class_="a-marks", data_key=key, aria_hidden=True
        ),
        about=_places_text(match, squares, out) + dangers,
        live=bool(buttons),
    )
