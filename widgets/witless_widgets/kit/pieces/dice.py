"""Draws dice. A die's look shows by its fill and marks as well as by colour, so it survives a grey print."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from witless.errors import unknown
from witless_widgets.kit.html import Child, Html, tag
from witless_widgets.kit.pieces.lettering import fitted_text

Look = Literal["plain", "fail", "success", "critical", "bad", "dropped"]
# A number of sides, "F" for a Fudge die, or None for a cube with faces of one's own.
Sides = int | Literal["F"] | None


class _Shape(NamedTuple):
    """A die seen square on, in a box of side 100, and the middle and width of its lettering."""

    outline: str
    front: str
    edges: str
    middle: int
    width: int
    largest: int


_CUBE = _Shape(
    "M22 6h56q16 0 16 16v56q0 16-16 16H22Q6 94 6 78V22Q6 6 22 6Z",
    "M22 6h56q16 0 16 16v50q0 16-16 16H22Q6 88 6 72V22Q6 6 22 6Z",
    "",
    47,
    76,
    46,
)
_BALL = _Shape("M50 4a46 46 0 1 0 .01 0Z", "M35 15h30l20 20v30L65 85H35L15 65V35Z", "", 50, 62, 38)
_SHAPES: dict[Sides, _Shape] = {
    4: _Shape("M50 4 98 84 50 96 2 84Z", "M50 4 98 84H2Z", "", 58, 44, 40),
    6: _CUBE,
    8: _Shape("M50 2 93 27V73L50 98 7 73V27Z", "M50 2 93 73H7Z", "", 50, 44, 38),
    10: _Shape(
        "M50 3 96 42 94 64 50 97 6 64 4 42Z",
        "M50 3 82 61 50 79 18 61Z",
        "M82 61 94 64M18 61 6 64M50 79V97",
        50,
        44,
        38,
    ),
    12: _Shape(
        "M50 2 78 11 96 35V65L78 89 50 98 22 89 4 65V35L22 11Z",
        "M50 15 83 39 71 78H29L17 39Z",
        "M50 15V2M83 39 96 35M71 78 78 89M29 78 22 89M17 39 4 35",
        51,
        45,
        38,
    ),
    20: _Shape(
        "M50 2 93 26V74L50 98 7 74V26Z",
        "M50 13 85 73H15Z",
        "M50 13V2M7 26 50 13 93 26 85 73 50 98 15 73ZM85 73 93 74M15 73 7 74",
        55,
        37,
        33,
    ),
    "F": _CUBE,
    None: _CUBE,
}
# For each face of a d6, its pips as places in a grid of three by three.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_FUDGE = {
    -1: ("minus", "M28 41h44v12H28Z"),
    0: ("blank", ""),
    1: ("plus", "M28 41h16V25h12v16h16v12H56v16H44V53H28Z"),
}
_MARKS = {
    "critical": "m84 1 4.4 9.6 10.4 1.2-7.7 7.1 2.1 10.3-9.2-5.2-9.2 5.2 2.1-10.3-7.7-7.1 10.4-1.2z",
    "bad": "M70 3h30L85 29Z",
    "dropped": "M4 34 96 66",
}


class Die(NamedTuple):
    """One die to draw. `badge` is a sign for its corner, and `note` says in words what that means."""

    face: int | str
    sides: Sides = 6
    look: Look = "plain"
    badge: str = ""
    note: str = ""

    @property
    def spoken(self) -> str:
        """Say what the die shows, for a screen reader."""
        face = _FUDGE[self.face][0] if self.sides == "F" and self.face in _FUDGE else str(self.face).strip()
        remarks = [each for each in (self.look in _MARKS and self.look, self.note) if each]
        return (face or "blank") + (f" ({', '.join(remarks)})" if remarks else "")


def _marking(face: int | str, sides: Sides, shape: _Shape) -> Child:
    if sides == 6 and face in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[face])
        return [tag("circle", cx=28 + 22 * across, cy=25 + 22 * down, r=8) for down, across in places]
    if sides == "F" and face in _FUDGE:
        return tag("path", d=_FUDGE[face][1], class_="w-sign") if face else None
    text = str(face).replace("-", "−") if isinstance(face, int) else str(face)
    return fitted_text(text, 50, shape.middle, shape.width, shape.width, shape.largest)


@lru_cache(maxsize=512)
def die_html(
    face: int | str, sides: Sides = 6, look: Look = "plain", badge: str = "", note: str = ""
) -> Html:
    """Draw one die. The arguments are those of `Die`."""
    if look not in get_args(Look):
        raise unknown("look", look, get_args(Look))
    shape = _SHAPES.get(sides, _BALL)
    corner = tag("circle", cx=11, cy=9, r=16), fitted_text(badge, 11, 9, 28, 32, 26)
    return tag(
        "svg",
        tag("path", d=shape.outline, class_="w-solid"),
        tag("path", d=shape.front, class_="w-front"),
        tag("path", d=shape.edges, class_="w-edges") if shape.edges else None,
        _marking(face, sides, shape),
        tag("path", d=_MARKS[look], class_="w-die-mark") if look in _MARKS else None,
        tag("g", corner, class_="w-badge") if badge else None,
        viewBox="0 0 100 100",
        class_=f"w-die w-die-{look}",
        role="img",
        aria_label=Die(face, sides, look, badge, note).spoken,
    )


def dice_html(
    faces: Iterable[Die | int | str], sides: Sides = 6, *, result: str = "", key: object = None
) -> Html:
    """Draw dice in a row. A screen reader hears the faces, and then `result`.

    The dice tumble again whenever `key` changes.
    """
    drawn = [each if isinstance(each, Die) else Die(each, sides) for each in faces]
    if not drawn:
        return tag("span", "No dice", class_="w-dice w-hint")
    label = ", ".join(each.spoken for each in drawn) + (result and f": {result}")
    shapes = (die_html(*each) for each in drawn)
    return tag("span", shapes, class_="w-dice", role="img", aria_label=label, data_key=key)


def tray(*children: Child) -> Html:
    """Lay dice or cards out large, on a shaded ground."""
    return tag("div", children, class_="w-tray")
