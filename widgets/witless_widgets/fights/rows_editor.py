"""Editing the rows of a roster: adding, ordering, loading, and keeping one as a character."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from witless import WitlessError
from witless.minion.fights import Fighter
from witless.minion.fights.roster.arrivals import Crew, crew_in
from witless.minion.fights.roster.files import check_file_size, read_sheet
from witless.minion.fights.roster.model import (
    RANGES,
    check_headcount,
    is_on,
    mark_players,
    marked_sides,
    players_side,
    same_side,
    side_named,
    sides_of,
)
from witless.words import listed
from witless_widgets.fights.cards import name_with_count
from witless_widgets.fights.character_form import character_form
from witless_widgets.fights.fighter_list import NEW, ROSTER_FILES, FighterList, load_notice
from witless_widgets.fights.stored import (
    LIBRARY_KEY,
    as_character,
    identical,
    library_of,
    library_text,
    namesake,
)
from witless_widgets.kit import (
    Child,
    Choice,
    Html,
    Number,
    action,
    button,
    fold,
    form,
    hint,
    row,
    stack,
    tag,
    upload,
)


class Import(NamedTuple):
    """Rows that are being imported: in place of those there, or `adding` to them. Undo shows `told`."""

    rows: Sequence[Fighter]
    told: str
    adding: bool = False


def players_control(sides: Sequence[str], chosen: str | None, action: str, why: str) -> Html:
    """Draw the menu for the players' side. It stands out, and says `why` it matters, until one is chosen."""
    options = ({} if chosen else {"": "Choose one…"}) | {side: side for side in sides}
    menu = Choice("players", "The players' side", "", options).bound(chosen or "", action)
    if chosen:
        return tag("div", menu, class_="w-controls")
    return tag("div", menu, hint(why), class_="w-stack w-notice w-warn")


class RowsEditor(FighterList):
    """A panel with `rows` of fighters. They may be too few for a fight while they are being edited."""

    def __init__(self, **options: Any) -> None:
        self.rows: list[Fighter] = []
        # A DOM key for each row. It moves with the row, so that an open editor does too.
        self._keys: list[int] = []
        # A roster that waits for the reader to say which of its sides is the players'.
        self._waiting: Import | None = None
        super().__init__(**options)

    def keep_rows(self, told: str) -> None:
        """Store `rows`, which the reader has changed. If that lost anything, `told` says what."""
        raise NotImplementedError

    def crew(self) -> Crew | None:
        """Return the crew of the scene being edited, or None if the rows are a whole roster."""
        return None

    def fighters(self) -> list[Fighter]:
        return self.rows

    def show_rows(self, rows: list[Fighter]) -> None:
        """Put rows in the editor that the reader has not changed."""
        if rows != self.rows:
            self._keys, self.remarks, self._waiting = self._new_keys(len(rows)), (), None
        self.rows = rows

    def take_rows(self, rows: list[Fighter], told: str = "", keys: list[int] | None = None) -> None:
        """Change the rows. `keys` are those of the first of them, if they were there before."""
        check_headcount(sum(each.count for each in rows))
        check_file_size(rows)
        # The mark belongs to the side, and does not move with a row that changes sides.
        for side in marked_sides(self.rows) if keys is not None else ():
            if any(is_on(row, side) for row in rows):
                rows = mark_players(rows, side)
        kept, before, self._waiting = keys or [], (self.rows, self._keys), None
        self.rows, self._keys = rows, kept + self._new_keys(len(rows) - len(kept))
        try:
            self.keep_rows(told)
        except WitlessError:
            self.rows, self._keys = before
            raise

    def replace_at(self, index: int, fighters: list[Fighter], told: str = "") -> None:
        rows, keys = list(self.rows), list(self._keys)
        rows[index : index + 1], keys[index : index + 1] = fighters, [keys[index]] * len(fighters)
        self.take_rows(rows, told, keys)

    def _new_keys(self, count: int) -> list[int]:
        first = max(self._keys, default=0) + 1
        return list(range(first, first + count))

    @action
    def add(self, fields: dict[str, str]) -> None:
        fighter = self.character(fields["character"])
        self.take_rows(
            [*self.rows, replace(fighter, side=fields.get("side") or fighter.side)], keys=self._keys
        )

    @action
    def move_up(self, index: int) -> None:
        rows, keys = list(self.rows), list(self._keys)
        if 0 < index < len(rows):
            rows.insert(index - 1, rows.pop(index))
            keys.insert(index - 1, keys.pop(index))
            self.take_rows(rows, keys=keys)

    @action
    def load_roster(self, name: str, data: bytes | str) -> None:
        sheet = read_sheet(data, self.rules, name)
        self.import_rows(Import(sheet.fighters, f"Loaded {name}."), sheet.remarks)

    @action
    def add_roster(self, name: str, data: bytes | str) -> None:
        sheet = read_sheet(data, self.rules, name)
        self.import_rows(Import(sheet.fighters, f"Added the fighters in {name}.", adding=True), sheet.remarks)

    def import_rows(self, arriving: Import, remarks: Sequence[str] = (), players: str | None = None) -> None:
        """Take the rows that belong here: all of a whole roster, or else its crew or its foes.

        If that takes knowing the `players` among the rows' sides, and they do not say, ask the reader first.
        """
        rows, crew = list(arriving.rows), self.crew()
        if crew:
            players = crew_in(rows, crew.side) if players is None else players
            if players is None:
                self._waiting, self.remarks = arriving, remarks
                return
            rows, left_out = crew.select_rows(rows, players)
            why = "who are not on the players' side" if crew.is_edited else "since the crew is here already"
            if left_out:
                remarks = (*remarks, f"Left out {listed([name_with_count(row) for row in left_out])}, {why}.")
        if arriving.adding:
            self.take_rows([*self.rows, *rows], arriving.told, self._keys)
        else:
            self.take_rows(rows, arriving.told)
        self.remarks = remarks

    @action
    def answer_players(self, side: str) -> None:
        if self._waiting:
            self.import_rows(self._waiting, self.remarks, side)

    @action
    def set_players(self, side: str) -> None:
        if side:
            self.rows = mark_players(self.rows, side_named(side, self.sides()))
            self.take_rows(self.rows, keys=self._keys)

    def players_view(self, why: str) -> Html | None:
        sides = self.sides()
        return players_control(sides, players_side(self.rows), "set_players", why) if len(sides) > 1 else None

    def _players_question(self) -> Html | None:
        if not (self._waiting and (crew := self.crew())):
            return None
        answers = {side: side for side in sides_of(self._waiting.rows)}
        answers |= {} if crew.is_edited else {"": "None: they are all foes"}
        buttons = row(button(label, "answer_players", side) for side, label in answers.items())
        return load_notice(tag("p", "Which side in that roster is the players'?"), buttons)

    @action
    def keep_character(self, index: int) -> None:
        character, library = as_character(self.fighter_at(index)), library_of(self.shared)
        if earlier := namesake(character, library):
            self.undoable(f"Replaced {earlier.name} in your characters.")
        kept = [character if each is earlier else each for each in library]
        self.shared[LIBRARY_KEY] = library_text(kept if earlier else [*kept, character])

    def sides(self) -> list[str]:
        """Return the sides, in the order that gives each its colour."""
        return sides_of(self.rows)

    def sides_to_join(self) -> dict[str, str]:
        sides = self.sides()
        new = {"foes": "foes (a new side)"} if len(sides) == 1 else {}
        return {"": "Their usual side"} | {side: side for side in sides} | ({} if "foes" in sides else new)

    def roster_view(self) -> Html:
        sides = self.sides()
        rows = (
            self._row(n, each, sides.index(same_side(each.side, sides))) for n, each in enumerate(self.rows)
        )
        adding = form(
            "add",
            Choice("character", "Who", "", self.character_choices() | {NEW: "Someone new"}).in_form(),
            Choice("side", "Joins", "", self.sides_to_join()).in_form(),
            submit="Add",
        )
        files = row(
            upload("Load a roster", "load_roster", ROSTER_FILES, raw=True),
            upload("Add from a file", "add_roster", ROSTER_FILES, raw=True),
            button("Save as CSV", "save_roster", "csv"),
            button("Save as TOML", "save_roster", "toml"),
        )
        too_few = not self.rows if self.crew() else len(sides) < 2
        return stack(
            tag("div", rows, class_="f-rows"),
            fold("Add a fighter, load or save", adding, files, key="add", opened=too_few),
            self.remarks_view(),
            self._players_question(),
        )

    def _row(self, index: int, fighter: Fighter, side: int) -> Child:
        count = Number("count", f"Number of {fighter.name}", 0, *RANGES["count"])
        moves = row(
            button("Move up", "move_up", index, disabled=not index),
            button("Remove", "remove", index),
            self._keep_button(index, fighter),
        )
        fields = character_form(fighter, self.rules, "edit", index, without=["count"])
        stepper = count.bound(fighter.count, "edit", index, "count")
        return self.row_view(fighter, side, self._keys[index], fields, moves, beside=stepper)

    def _keep_button(self, index: int, fighter: Fighter) -> Html:
        earlier = namesake(fighter, self.library())
        if earlier and identical(earlier, as_character(fighter)):
            return button("Among your characters", "keep_character", index, disabled=True)
        return button("Update my character" if earlier else "Keep as my character", "keep_character", index)
