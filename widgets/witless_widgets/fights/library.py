"""The GM's own characters, kept in the browser and offered beside the cast."""

from dataclasses import replace
from typing import Any, Literal

from witless import WitlessError
from witless.errors import shown
from witless.minion import words
from witless.minion.fights import Fighter
from witless.minion.fights.engine import unused_name
from witless.minion.fights.roster.files import read_sheet
from witless_widgets.fights.cards import cast_choices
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
    action,
    button,
    form,
    hint,
    notice,
    row,
    tag,
    upload,
)

Settlement = Literal["replace", "both", "mine"]


class CharacterLibrary(FighterList):
    """Make, edit, import and export characters. Every roster's menu then offers them."""

    title = "Your characters"
    file_name = "characters"
    can_link = False

    def __init__(self, **options: Any) -> None:
        # Imported characters who differ from a namesake, until the reader says which to keep.
        self._clashing: list[Fighter] = []
        self._newest = -1
        super().__init__(**options)

    def fighters(self) -> tuple[Fighter, ...]:
        return library_of(self.shared)

    def replace_at(self, index: int, fighters: list[Fighter], told: str = "") -> None:
        characters = list(self.fighters())
        del characters[index]
        if fighters and namesake(fighters[0], characters):
            raise WitlessError(f"You already have a character called {shown(fighters[0].name)}.")
        characters[index:index] = fighters
        self._newest = self._newest if fighters else -1
        self._store(characters, told)

    def _store(self, characters: list[Fighter], told: str = "") -> None:
        self.shared[LIBRARY_KEY] = library_text(characters)
        self.undoable(told)

    @action
    def add(self, fields: dict[str, str]) -> None:
        characters = list(self.fighters())
        self._store([*characters, _with_unique_name(self.character(fields["character"]), characters)])
        self._newest = len(characters)

    @action
    def add_roster(self, name: str, data: bytes | str) -> None:
        sheet, characters = read_sheet(data, self.rules, name), list(self.fighters())
        arrivals: list[Fighter] = []
        for each in sheet.fighters:
            arrivals.append(_with_unique_name(as_character(each), arrivals))
        new = [each for each in arrivals if not namesake(each, characters)]
        self._store(
            characters + new, f"Added {words.count(len(new), 'character')} from {name}." if new else ""
        )
        self._clashing = [
            each for each in arrivals if not identical(each, namesake(each, characters) or each)
        ]
        self.remarks = sheet.remarks
        if not new and not self._clashing:
            self.remarks = (*sheet.remarks, f"You already have everyone in {name}.")

    @action
    def settle(self, keep: Settlement) -> None:
        characters, told = list(self.fighters()), ""
        if keep == "replace":
            characters = [namesake(each, self._clashing) or each for each in characters]
            told = f"Replaced {', '.join(each.name for each in self._clashing)}."
        for each in self._clashing if keep == "both" else ():
            characters.append(_with_unique_name(each, characters))
        self._store(characters, told)
        if keep == "mine":
            names = words.listed([each.name for each in self._clashing])
            self.remarks = (f"Kept your {names}. To take the file's version after all, import it again.",)
        self._clashing = []

    @action
    def start_afresh(self) -> None:
        self._store([], "Emptied your characters.")

    def summary(self) -> str:
        return f"You have {words.count(len(self.library()), 'character')}."

    def view(self) -> Child:
        try:
            characters = self.fighters()
        except WitlessError as error:
            return notice(str(error), tone="bad"), button("Start afresh", "start_afresh")
        sides = list(dict.fromkeys(each.side for each in characters))
        rows = [self._row(n, each, sides.index(each.side)) for n, each in enumerate(characters)]
        models = Choice("character", "Start from", "", {NEW: "A blank sheet"} | cast_choices(self.rules))
        return (
            tag("div", rows, class_="f-rows") if rows else hint("Nobody yet. Make one, or import a roster."),
            form("add", models.in_form(), submit="Make a character"),
            row(
                upload("Import", "add_roster", ROSTER_FILES, raw=True),
                button("Save as CSV", "save_roster", "csv", disabled=not rows),
                button("Save as TOML", "save_roster", "toml", disabled=not rows),
            ),
            self.remarks_view(),
            self._question(),
        )

    def _question(self) -> Html | None:
        if not self._clashing:
            return None
        names = ", ".join(each.name for each in self._clashing)
        answers = {"replace": "Replace mine", "both": "Keep both", "mine": "Keep mine"}
        buttons = row(button(label, "settle", keep) for keep, label in answers.items())
        return load_notice(tag("p", f"The file has another version of {names}."), buttons)

    def _row(self, index: int, character: Fighter, side: int) -> Html:
        fields = character_form(
            character, self.rules, "edit", index, without=["count", "gambits", "powers_off"]
        )
        # Removing one closes every editor, so that none is left open on somebody else.
        key, removal = f"{index} of {len(self.fighters())}", row(button("Remove", "remove", index))
        return self.row_view(character, side, key, fields, removal, opened=index == self._newest)


def _with_unique_name(character: Fighter, others: list[Fighter]) -> Fighter:
    earlier = namesake(character, others)
    return (
        replace(character, name=unused_name(earlier.name, (each.name for each in others)))
        if earlier
        else character
    )
