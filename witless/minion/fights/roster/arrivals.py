"""Picks out of a whole roster the rows that belong in a scene whose crew is there already."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from witless.minion.fights.roster.model import Fighter, is_on, marked_sides, players_side, same_side, sides_of


class Crew(NamedTuple):
    """The crew that a scene already has. With `is_edited`, the rows that arrive are meant for the crew."""

    side: str
    names: frozenset[str] = frozenset()
    is_edited: bool = False

    def select_rows(self, rows: list[Fighter], players: str) -> tuple[list[Fighter], list[Fighter]]:
        """Return the rows to take and the rows to leave out, given which of their sides is the `players`."""
        ours = [row for row in rows if players and is_on(row, players)]
        if self.is_edited:
            foes, joining, offered = [], ours or rows, rows
        else:
            # A file that holds only the players' side brings help for the crew.
            joining = [row for row in ours if len(ours) == len(rows) and row.name not in self.names]
            foes, offered = foes_in(rows, players, self.side), ours
        taken = foes + [replace(row, side=self.side, players_side=False) for row in joining]
        return taken, [row for row in offered if row not in joining]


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
