"""Taking the foes out of a whole roster, for a scene whose crew is there already."""

from collections.abc import Sequence
from dataclasses import replace

from witless.minion.fights.roster.model import Fighter, is_on, marked_sides, players_side, same_side, sides_of


def crew_in(rows: Sequence[Fighter], crew: str) -> str | None:
    """Return the side of `rows` that stands for the crew, whose side is called `crew`.

    The result is empty if the rows hold only foes, and None if they have several sides and do not say.
    """
    sides = sides_of(rows)
    if len(marked := marked_sides(rows)) == 1:
        return marked[0]
    if (namesake := same_side(crew, sides)) in sides:
        return namesake
    return players_side(rows) if len(sides) > 1 else ""


def foes_in(rows: Sequence[Fighter], players: str, crew: str) -> list[Fighter]:
    """Return the rows that are not on the side `players`. A foes' side called `crew` is renamed."""
    foes = (row for row in rows if not (players and is_on(row, players)))
    return [replace(row, side="foes" if is_on(row, crew) else row.side, players_side=False) for row in foes]
