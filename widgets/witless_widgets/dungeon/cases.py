"""Worked cases of the monsters' procedure. The chapter prints them, and tests hold the engine to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Case:
    """One monster and some adventurers on a small map. The adventurers act in the order a, b, c, d."""

    title: str = ""
    rows: tuple[str, ...]
    omen: str
    wounds: Mapping[str, int] = field(default_factory=dict)
    loads: Mapping[str, int] = field(default_factory=dict)
    wounded: bool = False


CASES = {
    "nearest": Case(
        title="Which way round?",
        rows=(".......", "..o....", ".Ko.a..", "..o....", "......b"),
        omen="9♠",
    ),
    "weakest": Case(
        title="Two equally near",
        rows=(".......", "a......", "...G...", "......b", "......."),
        omen="6♠",
        wounds={"a": 25, "b": 12},
    ),
    "greed": Case(
        title="A diamond",
        rows=(".......", ".a...o.", "...G...", ".......", "......b"),
        omen="J♦",
        loads={"a": 1, "b": 4},
    ),
    "door": Case(
        title="Behind a door",
        rows=("...#...", "...#...", ".K.+a..", "...#...", "...#..."),
        omen="Q♠",
    ),
    "lurk": Case(
        title="Wounded, on a heart",
        rows=(".......", "...~...", ".O..a..", "...~...", "......."),
        omen="8♥",
        wounded=True,
    ),
    "trick": Case(
        title="A club, at the edge",
        rows=(".....~~", ".....~~", "..O.a~~", ".....~~", ".....~~"),
        omen="4♣",
    ),
}
