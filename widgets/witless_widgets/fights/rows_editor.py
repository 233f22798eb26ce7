"""Editing the rows of a roster: adding, ordering, loading, and keeping one as a character."""

from dataclasses import replace
from typing import Any

from witless import WitlessError
from witless.minion.fights import Fighter
from witless.minion.fights.roster.model import check_headcount, same_side
from witless_widgets.fights.answers import side_colour
from witless_widgets.fights.cards import stat_line
from witless_widgets.fights.character_form import character_form, fighter_fields
from witless_widgets.fights.fighter_list import NEW, ROSTER_FILES, FighterList
from witless_widgets.fights.stored import LIBRARY_KEY, alike, as_character, library_of, library_text, namesake
from witless_widgets.kit import Child, Choice, Html, action, button, fold, form, row, stack, tag, upload


class RowsEditor(FighterList):
    """A panel with `rows` of fighters. They may be too few for a fight while they are being edited."""

    def __init__(self, **options: Any) -> None:
        self.rows: list[Fighter] = []
        # A name for each row that goes where the row goes, and takes its open editor along.
        self._keys: list[int] = []
        super().__init__(**options)

    def keep_rows(self, told: str) -> None:
        """The reader has changed `rows`. If anything was lost by it, `told` says what."""
        raise NotImplementedError

    def fighters(self) -> list[Fighter]:
        return self.rows

    def show_rows(self, rows: list[Fighter]) -> None:
        """Put rows in the editor that the reader has not changed."""
        if rows != self.rows:
            self._keys, self.remarks = self._new_keys(len(rows)), ()
        self.rows = rows

    def take_rows(self, rows: list[Fighter], told: str = "", keys: list[int] | None = None) -> None:
        """Change the rows. `keys` are those of the first of them, if they were there before."""
        check_headcount(sum(each.count for each in rows))
        kept, before = keys or [], (self.rows, self._keys)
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
        sheet = self.read(name, data)
        self.take_rows(list(sheet.fighters), f"Loaded {name}.")
        self.remarks = sheet.remarks

    @action
    def add_roster(self, name: str, data: bytes | str) -> None:
        sheet = self.read(name, data)
        self.take_rows([*self.rows, *sheet.fighters], f"Added the fighters in {name}.", self._keys)
        self.remarks = sheet.remarks

    @action
    def keep_character(self, index: int) -> None:
        character, library = as_character(self.fighter_at(index)), library_of(self.shared)
        if earlier := namesake(character, library):
            self.undoable(f"Replaced {earlier.name} in your characters.")
        kept = [character if each is earlier else each for each in library]
        self.shared[LIBRARY_KEY] = library_text(kept if earlier else [*kept, character])

    def sides(self) -> list[str]:
        """The sides, in the order that gives each its colour."""
        sides: list[str] = []
        for each in self.rows:
            if (side := same_side(each.side, sides)) not in sides:
                sides.append(side)
        return sides

    def sides_to_join(self) -> dict[str, str]:
        sides = self.sides()
        new = {"foes": "foes (a new side)"} if len(sides) == 1 else {}
        return {"": "Their usual side"} | {side: side for side in sides} | ({} if "foes" in sides else new)

    def needs_fighters(self) -> bool:
        return len(self.sides()) < 2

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
        return stack(
            tag("div", rows, class_="f-rows"),
            fold("Add a fighter, load or save", adding, files, key="add", opened=self.needs_fighters()),
            self.remarks_view(),
        )

    def _row(self, index: int, fighter: Fighter, side: int) -> Child:
        count = replace(fighter_fields(fighter, self.rules)["count"], label=f"Number of {fighter.name}")
        moves = row(
            button("Move up", "move_up", index, disabled=not index),
            button("Remove", "remove", index),
            self._keep_button(index, fighter),
        )
        return tag(
            "div",
            tag("p", tag("strong", fighter.name), tag("span", fighter.side, class_="f-aside")),
            count.bound(fighter.count, "edit", index, "count"),
            tag("p", stat_line(fighter, self.rules), class_="w-hint"),
            fold(
                ["Edit", tag("span", f" {fighter.name}", class_="w-hidden")],
                character_form(fighter, self.rules, "edit", index, without=["count"]),
                moves,
                key="edit",
            ),
            class_="f-row",
            style=side_colour(side),
            data_key=self._keys[index],
        )

    def _keep_button(self, index: int, fighter: Fighter) -> Html:
        earlier = namesake(fighter, self.library())
        if earlier and alike(earlier, as_character(fighter)):
            return button("Among your characters", "keep_character", index, disabled=True)
        return button("Update my character" if earlier else "Keep as my character", "keep_character", index)
