"""The sign on each fighter's token. A fighter from a house rule shows its initial."""

from witless.arena.engine.figures import Kit
from witless_widgets.kit import Html, tag

# Line drawings in a square of side 24.
_EMBLEMS = {
    "knight": "M12 3l7 2.5v6c0 4.5-3 8-7 9.5-4-1.5-7-5-7-9.5v-6zM12 7v10M8.5 11h7",
    "barbarian": "M12 3v18M12 7C9 7 7.5 6 6.5 4.5c-2.5 3-2.5 7 0 10C7.5 13 9 12 12 12s4.5 1 5.5 2.5"
    "c2.5-3 2.5-7 0-10C16.5 6 15 7 12 7",
    "rogue": "M20 4l-1 5-8 7-3-3 7-8zM6 11l7 7M9.5 14.5l-5 5",
    "ranger": "M8 3c10 4 10 14 0 18zM3 12h18M18 9l3 3-3 3",
    "wizard": "M3 18h18M6.5 18L12 3l5 2-2.5 1.5 3 11.5M8 14h8.4",
    "cleric": "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2.5v2.5M12 19v2.5M2.5 12H5M19 12h2.5M5.3 5.3L7 7"
    "M17 17l1.7 1.7M5.3 18.7L7 17M17 7l1.7-1.7",
}


def disc(kit: Kit) -> tuple[Html, Html]:
    """Draw a token's face, centred on the origin, in the colour of the seat around it."""
    if kit.id in _EMBLEMS:
        sign = tag("path", d=_EMBLEMS[kit.id], class_="a-emblem", transform="translate(-12 -12)")
    else:
        sign = tag("text", kit.name[:1], y=7, class_="a-initial")
    return tag("circle", r=16, class_="a-disc"), sign


def badge(kit: Kit) -> Html:
    """Draw a token off the board, to go beside its fighter's name."""
    return tag("svg", disc(kit), viewBox="-18 -18 36 36", class_="a-badge", aria_hidden=True)


def plate(token: Html, name: str, about: str, wounds: int, unit: str = "Wounds") -> Html:
    """Draw the head of a card or a seat: a token, a name over a few words `about` it, and its Wounds."""
    who = tag("span", tag("b", name), tag("small", about), class_="a-who")
    left = tag("span", tag("b", wounds), tag("small", unit), class_="a-wounds")
    return tag("div", token, who, left, class_="a-plate")
