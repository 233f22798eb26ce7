"""Draws tracks and clocks: boxes or segments that are ticked in order."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Literal, NamedTuple

from witless.errors import check_range
from witless_widgets.kit.html import Html, classes, tag
from witless_widgets.kit.parts import does

MAX_BOXES = 200
MAX_SEGMENTS = 24


class Box(NamedTuple):
    """One box of a track, with the text in it. Its `tone` marks a box that warns, or one past the end."""

    text: str | int = ""
    tone: Literal["", "warn", "bad"] = ""


def _pressable(number: int, ticked: int, size: int, action: str | None, name: str) -> dict[str, object]:
    """Return the attributes by which a box ticks up to itself, or clears itself if it was the last ticked."""
    if action is None:
        return {}
    return does(action, number - (number == ticked)) | {
        "aria_label": name,
        "aria_pressed": number <= ticked,
        # Tab stops at the next box only, and the arrow keys reach the others.
        "tabindex": 0 if number == min(ticked + 1, size) else -1,
    }


def _group(label: str, action: str | None) -> dict[str, object]:
    return {"role": "group" if action else "img", "aria_label": label, "data_arrows": bool(action)}


def track_html(
    boxes: int | Sequence[Box | str | int], ticked: int = 0, *, label: str = "", action: str | None = None
) -> Html:
    """Draw a row of boxes, of which the first `ticked` are ticked. `label` is for a screen reader.

    With `action`, a press on a box calls that action of the panel with the new number of ticks.
    """
    if isinstance(boxes, int):
        boxes = [""] * check_range("A track's boxes", boxes, 0, MAX_BOXES)
    size = len(boxes)

    def draw(number: int, box: Box) -> Html:
        name = f"Box {number}" + (f": {box.text}" if box.text != "" else "")
        return tag(
            "button" if action else "span",
            box.text,
            type="button" if action else None,
            class_=classes("w-box", box.tone and f"w-box-{box.tone}", number <= ticked and "w-ticked"),
            **_pressable(number, ticked, size, action, name),
        )

    drawn = (draw(number, box if isinstance(box, Box) else Box(box)) for number, box in enumerate(boxes, 1))
    return tag("div", drawn, class_="w-track", **_group(label or f"{ticked} of {size} ticked", action))


def _wedge(number: int, segments: int) -> str:
    if segments == 1:
        return "M50 3a47 47 0 1 0 .01 0Z"
    start, end = (
        f"{50 + 47 * sin(angle):.1f} {50 - 47 * cos(angle):.1f}"
        for angle in (tau * (number - 1) / segments, tau * number / segments)
    )
    return f"M50 50 {start}A47 47 0 0 1 {end}Z"


def clock_html(segments: int, ticked: int = 0, *, label: str = "", action: str | None = None) -> Html:
    """Draw a progress clock, filled clockwise from the top. The arguments are as for `track_html`."""
    check_range("A clock's segments", segments, 1, MAX_SEGMENTS)
    wedges = (
        tag(
            "path",
            d=_wedge(number, segments),
            class_=classes("w-wedge", number <= ticked and "w-ticked"),
            role="button" if action else None,
            **_pressable(number, ticked, segments, action, f"Segment {number}"),
        )
        for number in range(1, segments + 1)
    )
    rim = tag("circle", cx=50, cy=50, r=47)
    group = _group(label or f"{ticked} of {segments} filled", action)
    return tag("svg", wedges, rim, viewBox="0 0 100 100", class_="w-clock", **group)
