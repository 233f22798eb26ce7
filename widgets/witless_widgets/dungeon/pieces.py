"""What stands or lies on a dungeon's squares, each drawn about the origin."""

from witless.arena.schema.dungeon import Monster
from witless_widgets.dungeon.signs import monster_sign, treasure_sign
from witless_widgets.kit import Child, Html, join, tag

_RAYS = (
    "M0-20l4 6 6-3 .5 6.5 6.5.5-3 6 6 4-6 4 3 6-6.5.5-.5 6.5-6-3-"
    "4 6-4-6-6 3-.5-6.5-6.5-.5 3-6-6-4 6-4-3-6 6.5-.5.5-6.5 6 3z"
)
_OCTAGON = "M-7.5-17.5h15l10 10v15l-10 10h-15l-10-10v-15z"


def monster_token(key: str, monster: Monster) -> Html:
    return join(tag("path", d=_OCTAGON, class_="d-beast"), monster_sign(key, monster.name))


def treasure_token(key: str) -> Html:
    """Draw a treasure, face up."""
    return join(tag("circle", r=16, class_="d-coin"), tag("g", treasure_sign(key), class_="d-stamp"))


def prize_token(key: str) -> Html:
    return join(tag("path", d=_RAYS, class_="d-coin"), tag("g", treasure_sign(key), class_="d-stamp"))


def chest(tokens: int = 1) -> Html:
    """Draw treasure face down, with the number of tokens if there are several."""
    return join(
        tag("path", d="M-14 12v-15q0-9 8-9h12q8 0 8 9v15z", class_="d-chest"),
        tag("path", d="M-14-1h28M-8-11v23M8-11v23", class_="d-bands"),
        tag("path", d="M-3-4h6v8h-6z", class_="d-lock"),
        number(tokens, "d-gold") if tokens > 1 else None,
    )


def lettered(mark: str) -> Html:
    """Draw an adventurer who is only a letter."""
    return join(tag("circle", r=16, class_="a-disc"), tag("text", mark.upper(), y=7, class_="a-initial"))


def torch() -> Html:
    flame = "M0-20c2 7 10 9 9 17C8 3 4 6 0 6s-9-3-9-9c0-3 2-6 4-8 0 3 1 4 2 5 0-5 0-10 3-14z"
    return join(
        tag("path", d="M-6 6h12l-4 14h-4z", class_="d-sconce"), tag("path", d=flame, class_="d-flame")
    )


def number(value: int, style: str, x: int = 12, y: int = 13) -> Html:
    """Draw a small figure on a token's corner."""
    width = 8 + 7 * len(str(value))
    pill = tag("rect", x=x - width / 2, y=y - 7, width=width, height=14, rx=7)
    return tag("g", pill, tag("text", value, x=x, y=y + 4), class_=f"d-number {style}")


def icon(*drawing: Child) -> Html:
    """Draw a piece off the map, to go beside its name."""
    return tag("svg", drawing, viewBox="-21 -21 42 42", class_="d-icon", aria_hidden=True)
